"""How a sentence is read: its words over their labels, and the questions that came of them."""

from itertools import groupby

from textual.content import Content

from workbench.corpus.plain_names import plain_name
from workbench.wh.generation import Attempt, Passage
from workbench.wh.phrases import spelled
from workbench.wh.sequences import Element, Sequence

from .changes import with_answer
from .pane import Drawing
from .text import ANSWER, HEADING, MUTED, POINTER, WRONG, hanging, plain

_ASKED = "bold $foreground"
_WORD_STYLES = {"answer": ANSWER, "asked": _ASKED, "": ""}
_INDENT = 3


def _part(sequence: Sequence, element: Element, attempt: Attempt | None) -> str:
    if attempt is None or attempt.sequence != sequence or element not in attempt.match.elements:
        return ""
    return "answer" if element is attempt.match.answer else "asked"


def _label(sequence: Sequence, element: Element) -> str:
    """A name has a label for each of its words, and so has a pattern that matches it."""
    return "-".join([element.label] * (len(element.nodes) if sequence.aspect == "syntactic" else 1))


def _marked(text: str, part: str) -> Content:
    if part == "answer":
        return plain(f"[{text}]", f"bold {ANSWER}")
    return plain(f"‹{text}›", _ASKED) if part else plain(text)


def _labels(attempt: Attempt) -> Content:
    sequence, pieces = attempt.sequence, []
    for part, elements in groupby(sequence.elements, lambda element: _part(sequence, element, attempt)):
        pieces.append(_marked("-".join(_label(sequence, element) for element in elements), part))
    return Content("-").join(pieces) + plain(f" ({sequence.connector})" if sequence.connector else "", MUTED)


def _glossed(sequence: Sequence, shown: Attempt | None, width: int) -> list[Content]:
    """Pairs of lines: the words, and under each stretch of them its label."""
    rows: list[list[Content]] = []
    room = 0
    for element in sequence.elements:
        part = _part(sequence, element, shown)
        words = plain(spelled(element.nodes) or element.head.form, _WORD_STYLES[part])
        label = _marked(_label(sequence, element), part)
        size = min(max(words.cell_length, label.cell_length), width - _INDENT)
        if not rows or size > room:
            rows, room = [*rows, [], []], width - _INDENT
        rows[-2].append(words.truncate(size, ellipsis=True, pad=True))
        rows[-1].append(label.pad_right(max(size - label.cell_length, 0), "─" if len(element.nodes) > 1 else " "))
        room -= size + 1
    drawn = [Content(" ").join(row).pad_left(_INDENT) for row in rows]
    return [line.stylize_before(MUTED) if number % 2 else line for number, line in enumerate(drawn)]


def steps_of(attempt: Attempt, width: int, shows_details: bool) -> list[Content]:
    match, question = attempt.match, attempt.question
    assert question is not None
    rule = f"  {question.rule} · {question.subset}" if shows_details else ""
    formulation = f"[{match.answer.label}] gives way to “{' '.join(question.question.split()[:2])} …”"
    return [
        (plain("Sequence     ", MUTED) + _labels(attempt)).truncate(width, ellipsis=True),
        plain("Pattern      ", MUTED) + plain(match.pattern.notation) + plain(rule, MUTED),
        plain("Formulation  ", MUTED) + plain(formulation),
        *hanging(plain("Question     ", MUTED), with_answer(question).stylize("bold"), width),
    ]


def draw_steps(passage: Passage, number: int, attempts: list[Attempt], shown: Attempt | None, width: int) -> Drawing:
    drawn, focus = hanging(plain(" "), plain(passage.trees[number].text), width), 0
    for (aspect, restatement), sequences in groupby(passage.sequences(number), lambda s: (s.aspect, s.restatement)):
        heading = plain(plain_name(aspect).capitalize(), HEADING) + plain(f"  {aspect}", MUTED)
        heading += plain(f", restated: {restatement}" if restatement else "", MUTED)
        drawn += [Content(""), *hanging(plain(" "), heading, width)]
        for sequence in sequences:
            drawn += _glossed(sequence, shown, width - 1)
            for attempt in attempts:
                if attempt.sequence == sequence and _is_worth_showing(attempt):
                    focus = len(drawn) if attempt is shown else focus
                    mark = plain(POINTER, HEADING) if attempt is shown else plain(" ")
                    mark += plain("  ✗ ", WRONG) if attempt.reason else plain("  ↳ ", MUTED)
                    drawn += hanging(mark, _outcome(attempt), width - 1)
    return drawn, focus, 0


def _is_worth_showing(attempt: Attempt) -> bool:
    """Our own patterns are broad, and most of their matches come to nothing."""
    pattern = attempt.match.pattern
    return attempt.question is not None or pattern.is_from_the_paper or pattern.name.endswith(".typed")


def _outcome(attempt: Attempt) -> Content:
    pattern = plain(f"  {attempt.match.pattern.notation}", MUTED)
    if attempt.question and not attempt.reason:
        return with_answer(attempt.question) + pattern
    wording = attempt.question.question if attempt.question else f"“{attempt.match.answer.head.form}”"
    return plain(f"{wording} ({attempt.reason})", MUTED) + pattern
