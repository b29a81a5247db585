"""A Word file to print, or to go on editing."""

import io
import zipfile
from collections.abc import Iterator, Sequence

import docx
from docx.document import Document
from docx.enum.section import WD_SECTION
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from workbench.formats.handouts import word_styles
from workbench.formats.handouts.layout import Solution, Task, solutions, tasks
from workbench.formats.handouts.numbering import Block, NumberedText
from workbench.formats.handouts.sheet import Sheet, language_of, one_line
from workbench.formats.handouts.zipping import zipped

_LONGEST_PROPERTY = 255  # characters
_LONGEST_FOOTER = 80


def write(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    """The keys come last. Each part starts on a new leaf, so no key is printed on the back of a pupil's sheet."""
    file = _File(sheets)
    texts = [NumberedText(sheet.document, sheet.numbering) for sheet in sheets]
    for sheet, text in zip(sheets, texts, strict=True):
        file.begin_part(sheet.name)
        file.add("Pupil", f"{sheet.words['name']}: \t   {sheet.words['date']}: \t")
        _add_title(file, sheet, sheet.title)
        for block in text.blocks:
            _add_block(file, block)
        file.add("Heading 1", sheet.words["questions"])
        for task in tasks(sheet):
            _keep_together(_add_task(file, task))
    for sheet, text in zip(sheets, texts, strict=True):
        file.begin_part(f"{sheet.words['key']}: {sheet.name}")
        _add_title(file, sheet, f"{sheet.words['key']}: {sheet.title}")
        for solution in solutions(sheet, text):
            _keep_together(_add_solution(file, solution))
    yield file.as_bytes()


class _File:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._document: Document = docx.Document()
        word_styles.set_up(self._document, sheets[0].words["paper"] if sheets else "")
        self._style_ids = {style.name: style.style_id for style in self._document.styles}
        self._parts = 0
        properties = self._document.core_properties
        properties.author = properties.comments = ""
        if sheets:
            properties.title = one_line(sheets[0].title)[:_LONGEST_PROPERTY]
            for language in self._document.styles.element.xpath(".//w:lang"):  # for the spelling checker
                language.set(qn("w:val"), language_of(sheets[0].document))
        for mode in self._document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")

    def begin_part(self, name: str) -> None:
        """With its own footer, and pages counted from 1."""
        section = self._document.add_section(WD_SECTION.ODD_PAGE) if self._parts else self._document.sections[0]
        if not self._parts:  # later sections copy it
            columns = self._document.element.xpath("w:body/w:sectPr/w:cols")[0]
            columns.addprevious(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
        self._parts += 1
        section.footer.is_linked_to_previous = False
        footer = section.footer.paragraphs[0]
        footer.text = f"{name if len(name) <= _LONGEST_FOOTER else name[:_LONGEST_FOOTER] + '…'}\t"
        page = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        page.append(footer.add_run("1").element)
        footer.paragraph_format.element.append(page)

    def add(self, style: str, text: str = "") -> Paragraph:
        paragraph = self._document.add_paragraph(text)
        paragraph.paragraph_format.element.style = self._style_ids[style]  # by name, it is searched for each time
        return paragraph

    def add_numbered(self, style: str, number: str, text: str, number_style: str) -> Paragraph:
        paragraph = self.add(style, "\t")
        paragraph.add_run(number).element.style = self._style_ids[number_style]
        paragraph.add_run(f"\t{text}")
        return paragraph

    def as_bytes(self) -> bytes:
        self._document.save(buffer := io.BytesIO())
        with zipfile.ZipFile(buffer) as archive:
            return zipped({name: archive.read(name) for name in archive.namelist()})


def _add_title(file: _File, sheet: Sheet, title: str) -> None:
    paragraph = file.add("Title", one_line(title))
    if sheet.version:
        paragraph.add_run("\t" + sheet.version_name.replace(" ", "\xa0"), "Version")


def _add_block(file: _File, block: Block) -> None:
    if block.kind == "heading":
        file.add("Heading 2", block.text)
    elif block.kind == "ingredient":
        file.add_numbered("Passage Line", "•", block.text, "Margin Number")
    else:
        file.add_numbered("Passage" if block.opens else "Passage Line", block.number, block.text, "Margin Number")


def _add_task(file: _File, task: Task) -> list[Paragraph]:
    added = [file.add_numbered("Gap" if task.form == "gap" else "Question", f"{task.number}.", task.wording, "Strong")]
    for first in range(0, len(task.options), task.columns):
        row = task.options[first : first + task.columns]
        added.append(file.add("Option", "\t".join(f"{option.label}\t{option.text}" for option in row)))
    if task.blanks:
        added.append(file.add("Order", task.blanks))
    return added + [file.add("Writing Line", "\t") for _ in range(task.lines)]


def _add_solution(file: _File, solution: Solution) -> list[Paragraph]:
    return [
        file.add_numbered("Key Question", f"{solution.number}.", solution.wording, "Strong"),
        file.add("Key Answer", solution.answer),
        *(file.add("Key Note", note) for note in (solution.source, *solution.notes) if note),
    ]


def _keep_together(paragraphs: list[Paragraph]) -> None:
    for paragraph in paragraphs:
        paragraph.paragraph_format.keep_together = True
    for paragraph in paragraphs[:-1]:
        paragraph.paragraph_format.keep_with_next = True
