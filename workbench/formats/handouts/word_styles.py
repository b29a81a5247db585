"""The look of a Word handout. It is all in named styles, so a teacher can change it in one place."""

from typing import NamedTuple

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}  # mm
_WIDTH = 170  # mm, of the text on either paper
_INDENT = 9
_OPTION = _INDENT + 7
_SECOND_COLUMN = (_WIDTH + _INDENT) / 2
_FONT = "Arial"  # or one of the same widths, on every system, so that a numbered line fits
_GREY = RGBColor(0x44, 0x44, 0x44)
_RIGHT, _LEFT = WD_TAB_ALIGNMENT.RIGHT, WD_TAB_ALIGNMENT.LEFT


class _Look(NamedTuple):
    size: float = 11
    before: float = 0  # pt
    after: float = 0
    indent: float = 0  # mm
    hanging: float = 0
    is_bold: bool = False
    is_grey: bool = False
    stays_with_next: bool = False
    tabs: tuple[tuple[float, WD_TAB_ALIGNMENT], ...] = ()
    rules: tuple[float, ...] = ()  # tabs that draw a line to write on


_NUMBERED = _Look(indent=_INDENT, hanging=_INDENT, tabs=((_INDENT - 3, _RIGHT), (_INDENT, _LEFT)))
_LOOKS = {
    "Normal": _Look(),
    "Title": _Look(19, 16, 6, is_bold=True, stays_with_next=True, tabs=((_WIDTH, _RIGHT),)),
    "Heading 1": _Look(13, 16, 2, is_bold=True, stays_with_next=True),
    "Heading 2": _Look(11, 10, 2, _INDENT, is_bold=True, stays_with_next=True),
    "Footer": _Look(9, is_grey=True, tabs=((_WIDTH, _RIGHT),)),
    "Pupil": _Look(before=6, rules=(120, _WIDTH)),
    "Passage": _NUMBERED._replace(before=6),
    "Passage Line": _NUMBERED,
    "Question": _NUMBERED._replace(before=11),
    "Gap": _NUMBERED._replace(before=13),
    "Option": _Look(
        before=2,
        indent=_OPTION,
        hanging=7,
        tabs=tuple((at, _LEFT) for at in (_OPTION, _SECOND_COLUMN, _SECOND_COLUMN + 7)),
    ),
    "Order": _Look(before=11, indent=_INDENT),
    "Writing Line": _Look(before=12, indent=_INDENT, is_grey=True, rules=(_WIDTH,)),
    "Key Question": _NUMBERED._replace(before=8),
    "Key Answer": _Look(indent=_INDENT, is_bold=True),
    "Key Note": _Look(9.5, indent=_INDENT, is_grey=True),
}


def set_up(document: Document, paper: str) -> None:
    section, (width, height) = document.sections[0], PAPERS.get(paper, PAPERS["A4"])
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = Mm((width - _WIDTH) / 2)
    section.top_margin, section.bottom_margin, section.footer_distance = Mm(18), Mm(20), Mm(10)
    _leave_out_the_unused(document)
    styles = document.styles
    for name, look in _LOOKS.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = None if name == "Normal" else styles["Normal"]
        _give(style, look)
    styles["Gap"].paragraph_format.line_spacing = 1.3
    _underline(styles["Heading 1"])
    margin = styles.add_style("Margin Number", WD_STYLE_TYPE.CHARACTER).font
    margin.size, margin.color.rgb = Pt(9), _GREY
    version = styles.add_style("Version", WD_STYLE_TYPE.CHARACTER).font
    version.size, version.bold = Pt(11), False


def _leave_out_the_unused(document: Document) -> None:
    """python-docx's template has 160 styles, which would bury ours in Word's list, and a picture of another page."""
    for style in list(document.styles):
        if style.name not in (*_LOOKS, "Strong") and not style.element.default:
            style.delete()
    for link in document.styles.element.xpath("w:style/w:link"):
        link.getparent().remove(link)
    for relations in (document.part.rels, document.part.package.rels):
        for name, relation in list(relations.items()):
            if relation.reltype.endswith(("/stylesWithEffects", "/thumbnail", "/numbering")):
                del relations[name]


def _give(style: ParagraphStyle, look: _Look) -> None:
    for inherited in style.element.xpath("w:pPr | w:rPr"):  # the template's colours, borders and fonts
        style.element.remove(inherited)
    font, shape = style.font, style.paragraph_format
    font.name, font.size, font.bold = _FONT, Pt(look.size), look.is_bold
    if look.is_grey:
        font.color.rgb = _GREY
    shape.space_before, shape.space_after, shape.line_spacing = Pt(look.before), Pt(look.after), 1.1
    shape.left_indent, shape.first_line_indent = Mm(look.indent), Mm(-look.hanging)
    shape.keep_with_next, shape.widow_control = look.stays_with_next, True
    for position, alignment in look.tabs:
        shape.tab_stops.add_tab_stop(Mm(position), alignment)
    for position in look.rules:
        shape.tab_stops.add_tab_stop(Mm(position), _RIGHT if position == _WIDTH else _LEFT, WD_TAB_LEADER.LINES)


def _underline(style: ParagraphStyle) -> None:
    borders = OxmlElement("w:pBdr")
    borders.append(OxmlElement("w:bottom", {qn("w:val"): "single", qn("w:sz"): "6", qn("w:space"): "1"}))
    style.element.xpath("w:pPr/w:spacing")[0].addprevious(borders)  # Word minds the order
