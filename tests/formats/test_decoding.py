"""Encodings, and files that are not read."""

import io
import zipfile

import pytest

from tests.formats.files import told
from workbench import api

PORTUGUESE = "O João não comeu o pão, porque a avó já o tinha dado à vizinha."
SHORT_TEXTS = [
    PORTUGUESE,
    "The café closed in May.",
    "It’s the mill that closed.",
    "Ana said “no” to it – twice… or more.",
    "The loaf cost £2 or €3.",
    "The oven was at 180°C.",
    "The loaf cost £2 in May, or €3 abroad.",
    "Zoë ate ½ of the crêpe.",
    "É a mãe que não vê.",
    "The mill closed in May.",
]


@pytest.mark.parametrize("text", SHORT_TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_a_short_text_is_decoded(text, encoding):
    assert [told((text + end).encode(encoding))[0][0].text for end in ("", "\r\n")] == [text, text]


@pytest.mark.parametrize(
    "content",
    [
        PORTUGUESE.encode("mac_roman"),
        "The café closed in May. Zoë’s mill didn’t.".encode("mac_roman"),
        "The café closed in May.\n".encode() + "The café opened in June.".encode("cp1252"),
        "It’s the mill that closed.\n".encode() + "It’s the inn that opened.".encode("cp1252"),
    ],
)
def test_another_encoding_or_a_mixture_does_not_pass_in_silence(content):
    (item,), account = told(content)
    assert "--encoding" in (account or str(item))


@pytest.mark.parametrize(("text", "encoding"), [(PORTUGUESE, "mac_roman"), ("The mill stood in Łódź.", "cp1250")])
def test_a_stated_encoding_is_used(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [document.text for document in api.read(tmp_path / "a.txt", encoding=encoding)] == [text]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "a.txt:2: the line is not valid utf-8"), ("klingon", "no encoding is called"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_refused(tmp_path, encoding, message):
    (tmp_path / "a.txt").write_bytes(f"Lisboa\n{PORTUGUESE}".encode("cp1252"))
    with pytest.raises(api.WorkbenchError, match=message):
        list(api.read(tmp_path / "a.txt", encoding=encoding))


def archive(name, content=""):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
NOT_READ = {
    "a.odt": (archive("mimetype", "application/vnd.oasis.opendocument.text"), "OpenDocument text"),
    "a.ods": (archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument spreadsheets"),
    "a.epub": (archive("mimetype", "application/epub+zip"), "EPUB"),
    "a.pptx": (archive("ppt/presentation.xml"), "PowerPoint"),
    "a.zip": (archive("soup.md"), "a zip archive"),
    "a.xls": (OLD_OFFICE, "Excel's old .xls"),
    "a.doc": (OLD_OFFICE, "Word's old .doc"),
    "locked.docx": (OLD_OFFICE, "no password"),
    "a.xlsx": (archive("xl/workbook.xml"), "damaged or locked workbook"),
    "a.pdf": (b"%PDF-1.4 and no more", "damaged or locked PDF"),
    "a.rtf": (rb"{\rtf1\ansi The mill closed in May.}", "RTF"),
    "a.tex": (b"% a paper\n\\documentclass{article}\nThe mill closed in May.", "LaTeX"),
    "a.png": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "Portable Network Graphics"),
}


@pytest.mark.parametrize("name", NOT_READ)
def test_a_format_that_is_not_read_is_called_by_its_name(name):
    content, message = NOT_READ[name]
    (error,), _ = told(content, name)
    assert error.source == name and message in error.cause
