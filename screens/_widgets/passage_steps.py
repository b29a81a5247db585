"""A passage's text, and a sentence's sequences with what matched, as in the paper's Table 1."""

from collections.abc import Sequence as Of
from itertools import groupby

from textual.content import Content

from workbench.corpus import Span
from workbench.wh._generation import Attempt, Passage
from workbench.wh._sequences import Sequence

from .pane import Drawing
from .text import EVIDENCE, HEADING, MUTED, plain, wrapped

_ASKED, _ANSWER = "bold $text-primary", "bold $text-error"


def draw_passage(passage: Passage, cursor: int, spans: Of[Span], width: int) -> Drawing:
    """A sentence on each line, and a blank line between paragraphs. `spans` are an answer and a match."""
    drawn: list[Content] = []
    focus, previous = 0, 1
    for number, (paragraph, offset, sentence) in enumerate(passage.document.step_sentences()):
        drawn += [Content("")] * (paragraph != previous)
        text, previous = plain(sentence.surface, "bold" * (number == cursor)), paragraph
        if number == cursor:
            focus = len(drawn)
            for (start, end), style in list(zip(spans, (f"underline {EVIDENCE}", _ASKED), strict=False))[::-1]:
                text = text.stylize(style, start - offset, end - offset)
        gutter = f"{'>' if number == cursor else ' '}{number + 1:>3} "
        drawn += [plain(" " * 5 if n else gutter, MUTED) + line for n, (_, line) in enumerate(wrapped(text, width - 5))]
    return drawn, focus, 0


def labels(sequence: Sequence, attempt: Attempt | None) -> Content:
    """A name has a label for each of its words, as in the paper."""

    def part(position: int) -> str:
        element = sequence.elements[position]
        if attempt is None or attempt.sequence != sequence or element not in attempt.match.elements:
            return ""
        return "answer" if element is attempt.match.answer else "asked"

    pieces = []
    for kind, positions in groupby(range(len(sequence.elements)), part):
        elements = [sequence.elements[position] for position in positions]
        text = "-".join(e.label for e in elements for _ in (e.nodes if sequence.aspect == "syntactic" else [e]))
        pieces.append(
            {"answer": plain(f"[{text}]", _ANSWER), "asked": plain(f"‹{text}›", _ASKED), "": plain(text)}[kind]
        )
    return Content("-").join(pieces) + plain(f" ({sequence.connector})" * bool(sequence.connector), MUTED)


def steps_of(attempt: Attempt) -> list[Content]:
    match, question = attempt.match, attempt.question
    assert question is not None
    kept = "-".join(element.label for element in match.elements if element is not match.answer)
    formulation = f"“{' '.join(question.question.split()[:2])} …” for [{match.answer.label}]" + f" + {kept}" * bool(
        kept
    )
    return [
        plain("Sequence     ", MUTED) + labels(attempt.sequence, attempt),
        plain("Pattern      ", MUTED) + plain(f"{match.pattern.notation}  ({question.rule}, {question.subset})"),
        plain("Formulation  ", MUTED) + plain(f"{formulation} + ?"),
        plain("Question     ", MUTED) + plain(question.question, "bold") + plain(f" → {question.answer}"),
    ]


def draw_steps(passage: Passage, number: int, attempts: list[Attempt], shown: Attempt | None, width: int) -> Drawing:
    rows = [plain(passage.trees[number].text, "bold")]
    focus_row = 0
    for (aspect, restatement), own in groupby(passage.sequences(number), lambda s: (s.aspect, s.restatement)):
        rows.append(plain(aspect, HEADING) + plain(f", restated: {restatement}" * bool(restatement), MUTED))
        for sequence in own:
            focus_row = len(rows) if shown and shown.sequence == sequence else focus_row
            rows.append(plain("  ") + labels(sequence, shown))
            rows += [_outcome(attempt, attempt is shown) for attempt in attempts if attempt.sequence == sequence]
    lines = [[line for _, line in wrapped(row, width - 1)] for row in rows]
    return [plain(" ") + line for row in lines for line in row], sum(map(len, lines[:focus_row])), 0


def _outcome(attempt: Attempt, is_shown: bool) -> Content:
    match, mark = attempt.match, ">" if is_shown else "✗" if attempt.reason else " "
    said = attempt.question.question if attempt.question else f"“{match.answer.head.form}”"
    opening = plain(f"  {mark} {match.pattern.notation}: ", MUTED)
    return (
        opening
        + plain(said, MUTED * bool(attempt.reason))
        + plain(f" ({attempt.reason})" * bool(attempt.reason), MUTED)
    )
