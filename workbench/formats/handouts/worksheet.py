"""A page to print from a browser."""

from collections.abc import Iterator, Sequence
from html import escape

from workbench.formats.handouts.layout import Solution, Task, solutions, tasks
from workbench.formats.handouts.numbering import Block, NumberedText
from workbench.formats.handouts.sheet import Sheet, language_of, one_line

_STYLE = """
@page { margin: 18mm 20mm; @bottom-center { content: counter(page); font: 9pt Arial, sans-serif; color: #555; } }
body { font: 11pt/1.4 Arial, Helvetica, sans-serif; color: #000; background: #fff; overflow-wrap: break-word; }
@media screen { body { max-width: 170mm; margin: 2em auto; padding: 0 1em; }
  section + section { margin-top: 3em; padding-top: 3em; border-top: 1px dashed #888; } }
section + section { break-before: page; }
h1 { font-size: 19pt; line-height: 1.2; margin: 0.9em 0 0.5em; }
h2 { font-size: 13pt; margin: 1.2em 0 0.5em; padding-bottom: 0.15em; border-bottom: 1px solid #000; }
h3 { font-size: 11pt; margin: 0.9em 0 0.3em 2.2em; }
h1, h2, h3 { break-after: avoid; }
p { margin: 0; orphans: 2; widows: 2; }
.version { float: right; font-size: 11pt; font-weight: normal;
  margin: 0.3em 0 0 1em; padding: 0.1em 0.5em; border: 1px solid; }
.pupil { display: flex; gap: 0.5em; padding-top: 0.6em; }
.pupil span { flex: 1; border-bottom: 1px solid #000; }
.pupil span:first-of-type { flex: 3; margin-right: 1em; }
.text p { position: relative; padding-left: 2.2em; }
.text .opens { margin-top: 0.5em; }
.text [data-number]::before { content: attr(data-number); position: absolute; left: 0; width: 1.6em; text-align: right;
  font-size: 9pt; line-height: 15.4pt; color: #555; }
.text .ingredient::before { content: "•"; position: absolute; left: 1em; }
ol { margin: 0; padding-left: 2.2em; }
ol > li { break-inside: avoid; margin-top: 0.9em; }
ol > li::marker { font-weight: bold; }
.gap { line-height: 2; }
.options { display: grid; gap: 0.15em 1.5em; margin-top: 0.25em; }
.columns-2 { grid-template-columns: 1fr 1fr; }
.options p { padding-left: 1.7em; text-indent: -1.7em; }
.options span { display: inline-block; width: 1.7em; text-indent: 0; }
.blanks { margin-top: 0.9em; white-space: pre-wrap; }
.line { height: 9mm; border-bottom: 1px solid #888; }
.key li { margin-top: 0.6em; }
.note { font-size: 9.5pt; color: #444; }
"""


def write(sheets: Sequence[Sheet]) -> Iterator[str]:
    """The keys come last, on pages of their own, so the sheets can be printed without them."""
    title = one_line(sheets[0].title) if len({sheet.title for sheet in sheets}) == 1 else "Worksheets"
    yield f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n'
    texts = [NumberedText(sheet.document, sheet.numbering) for sheet in sheets]
    for sheet, text in zip(sheets, texts, strict=True):
        name, date, questions = (escape(sheet.words[word]) for word in ("name", "date", "questions"))
        yield f'<section lang="{language_of(sheet.document)}">\n'
        yield f'<p class="pupil">{name}: <span></span> {date}: <span></span></p>\n{_title(sheet, sheet.title)}'
        yield f'<div class="text">\n{"".join(map(_block, text.blocks))}</div>\n<h2>{questions}</h2>\n'
        yield f'<ol class="questions">\n{"".join(map(_task, tasks(sheet)))}</ol>\n</section>\n'
    for sheet, text in zip(sheets, texts, strict=True):
        yield f'<section lang="{language_of(sheet.document)}">\n'
        yield _title(sheet, f"{sheet.words['key']}: {sheet.title}")
        yield f'<ol class="key">\n{"".join(map(_solution, solutions(sheet, text)))}</ol>\n</section>\n'


def _title(sheet: Sheet, title: str) -> str:
    version = f'<p class="version">{escape(sheet.version_name)}</p>' if sheet.version else ""
    return f"<header>{version}<h1>{escape(one_line(title))}</h1></header>\n"


def _block(block: Block) -> str:
    text = escape(block.text).replace("\n", "<br>")
    if block.kind == "heading":
        return f"<h3>{text}</h3>\n"
    if block.kind == "ingredient":
        return f'<p class="ingredient">{text}</p>\n'
    opens = ' class="opens"' if block.opens else ""
    number = f' data-number="{block.number}"' if block.number else ""
    return f"<p{opens}{number}>{text}</p>\n"


def _task(task: Task) -> str:
    options = "".join(f"<p><span>{option.label} </span>{escape(option.text)}</p>" for option in task.options)
    parts = [
        f'<div class="options columns-{task.columns}">{options}</div>' if options else "",
        f'<p class="blanks">{escape(task.blanks)}</p>' if task.blanks else "",
        '<div class="line"></div>' * task.lines,
    ]
    return f'<li class="{task.form}"><p>{escape(task.wording)}</p>{"".join(parts)}</li>\n'


def _solution(solution: Solution) -> str:
    notes = "".join(f'<p class="note">{escape(note)}</p>' for note in (solution.source, *solution.notes) if note)
    return f"<li><p>{escape(solution.wording)}</p><p><b>{escape(solution.answer)}</b></p>{notes}</li>\n"
