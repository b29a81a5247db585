"""Making PDFs, Word files and workbooks, and seeing what is read from a file."""

import io

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from workbench.corpus import Document
from workbench.formats.reading import read_numbered

# Helvetica, in which code 1 is the ligature fi, 2 is a glyph with no letter, and 3 is a ligature of no known width.
_FONT = b"""<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /BaseEncoding
/WinAnsiEncoding /Differences [1 /fi /uni0000 /f_l] >> >> >> >>"""


def told(content, name="file.dat", **stated):
    """The documents or errors, and the line about the file."""
    lines, data = [], content if isinstance(content, bytes) else content.encode()
    return [item for _, item in read_numbered(data, name, tell=lines.append, **stated)], "".join(lines)


def parts(document):
    assert isinstance(document, Document), document
    steps = [" ".join(sentence.text for sentence in step.sentences) for step in document.steps]
    return document.title, [line.text for line in document.ingredients], steps


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def column(*lines, x=50, y=750, size=12):
    """Each line as a PDF's drawing operators. A line that opens with a bracket is operators already."""
    shown = [line if line.startswith(("(", "[")) else f"({line}) Tj" for line in lines]
    return [f"BT /F {size} Tf {x} {y - 14 * n} Td {line} ET" for n, line in enumerate(shown)]


def pdf(*pages):
    writer = PdfWriter()
    for operators in pages:
        page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
        page[NameObject("/Resources")] = DictionaryObject.read_from_stream(io.BytesIO(_FONT), None)
        stream.set_data(" ".join(operators).encode("cp1252"))
        page.replace_contents(stream)
    return saved(writer.write)


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{text if "<" in text else run(text)}</w:p>'


def grid(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word(*blocks):
    document = docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w', 'm')}>{''.join(blocks)}</w:body>")
    return saved(document.save)


def workbook(*rows, **other_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name, other_rows in other_sheets.items():
        sheet = book.create_sheet(name)
        for row in other_rows:
            sheet.append(row)
    return saved(book.save)
