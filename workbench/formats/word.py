"""A Word document, with its tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

import mammoth

from workbench.corpus import InputError
from workbench.corpus.text import counted
from workbench.formats.containers import WORD, damaged
from workbench.formats.lines import MAX_TEXT_LENGTH
from workbench.formats.outline import read_outline
from workbench.formats.page import page_blocks, parsed
from workbench.formats.plain import Item, Origin

_STYLES = """p[style-name='Title'] => h1:fresh
p[style-name^='List Number'] => ol > li:fresh
p[style-name^='List Bullet'] => ul > li:fresh"""
_IGNORED = re.compile(r"unrecognised element was ignored: (?:\{.*\}|\w+:)(oMath|altChunk|move\w*To$|ruby)")
_IN_WORDS = {"oMath": "equations", "altChunk": "an embedded document"}
_WRAPPER = re.compile(rb"</?w:(fldSimple|dir|bdo)\b[^<>]*>")


def read(binary: BinaryIO, origin: Origin) -> Iterator[Item]:
    try:
        result = mammoth.convert_to_html(_prepared(binary, origin), style_map=_STYLES, convert_image=lambda _: [])
    except InputError:
        raise
    except Exception as error:  # the library fails in many ways on a damaged file
        raise damaged(origin.source, WORD, error) from error
    for name in sorted({found[1] for message in result.messages if (found := _IGNORED.search(message.message))}):
        origin.note(f"left out {_IN_WORDS.get(name, 'text that Word marks as ' + name)}")
    page = parsed(result.value, origin.source)
    if notes := page.select("li[id^=footnote-], li[id^=endnote-]"):
        origin.note(f"left out {counted(len(notes), 'footnote')}")
    for tag in notes:
        tag.clear()
    if not (blocks := page_blocks(page)):
        raise InputError(origin.source, "the document has no text; a scan needs text recognition (OCR) first")
    return read_outline(blocks, origin, {})


def _prepared(binary: BinaryIO, origin: Origin) -> BinaryIO:
    """mammoth drops the words inside a simple field, such as a cross-reference, or a change of direction."""
    with zipfile.ZipFile(binary) as original, zipfile.ZipFile(copy := BytesIO(), "w") as archive:
        for name in original.namelist():
            if name.endswith((".xml", ".rels")):
                part = original.read(name)
                if len(re.sub(rb"<[^<>]*>", b"", part)) > MAX_TEXT_LENGTH:
                    raise InputError(
                        origin.source, f"the document has more than {MAX_TEXT_LENGTH:,} characters; divide it"
                    )
                archive.writestr(name, _WRAPPER.sub(b"", part))
    return copy
