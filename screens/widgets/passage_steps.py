"""A sentence's sequences with what matched, as in the paper's Table 1."""

from itertools import groupby

from textual.content import Content

from workbench.wh.generation import Attempt, Passage
from workbench.wh.sequences import Sequence

from .pane import Drawing
from .text import HEADING, MUTED, hanging, plain

ASKED, _ANSWER = "bold $text-primary", "bold $text-error"


def labels(sequence: Sequence, attempt: Attempt | None) -> Content:
    """A name has a label for each of its words, as in the paper."""

    def part(position: int) -> str:
        element = sequence.elements[position]
        if attempt is None or attempt.sequence != sequence or element not in attempt.match.elements:
            return ""
        return "answer" if element is attempt.match.answer else "asked"

    pieces = []
    for kind, positions in groupby(range(len(sequence.elements)), part):
        names = []
        for position in positions:
            element = sequence.elements[position]
            repeats = len(element.nodes) if sequence.aspect == "syntactic" else 1
            names += [element.label] * repeats
        text = "-".join(names)
        pieces.append(
            {"answer": plain(f"[{text}]", _ANSWER), "asked": plain(f"‹{text}›", ASKED), "": plain(text)}[kind]
        )
    return Content("-").join(pieces) + plain(f" ({sequence.connector})" if sequence.connector else "", MUTED)


def steps_of(attempt: Attempt, width: int) -> list[Content]:
    match, question = attempt.match, attempt.question
    assert question is not None
    formulation = f"[{match.answer.label}] gives way to “{' '.join(question.question.split()[:2])} …”"
    return [
        (plain("Sequence     ", MUTED) + labels(attempt.sequence, attempt)).truncate(width, ellipsis=True),
        plain("Pattern      ", MUTED) + plain(f"{match.pattern.notation}  ({question.rule}, {question.subset})"),
        plain("Formulation  ", MUTED) + plain(formulation),
        plain("Question     ", MUTED) + plain(question.question, "bold") + plain(f" → {question.answer}"),
    ]


def draw_steps(passage: Passage, number: int, attempts: list[Attempt], shown: Attempt | None, width: int) -> Drawing:
    drawn, focus = _hanging(" ", plain(passage.trees[number].text, "bold"), width), 0
    for (aspect, restatement), sequences in groupby(passage.sequences(number), lambda s: (s.aspect, s.restatement)):
        heading = plain(aspect, HEADING) + plain(f", restated: {restatement}" if restatement else "", MUTED)
        drawn += _hanging(" ", heading, width)
        for sequence in sequences:
            focus = len(drawn) if shown and shown.sequence == sequence else focus
            drawn += _hanging("   ", labels(sequence, shown), width)
            for attempt in attempts:
                if attempt.sequence == sequence and _is_worth_showing(attempt):
                    mark = ">" if attempt is shown else "✗" if attempt.reason else " "
                    drawn += _hanging(f"   {mark} ", _outcome(attempt), width)
    return drawn, focus, 0


def _is_worth_showing(attempt: Attempt) -> bool:
    """Our own patterns are broad, and most of their matches come to nothing."""
    pattern = attempt.match.pattern
    return attempt.question is not None or pattern.is_from_the_paper or pattern.name.endswith(".typed")


def _hanging(gutter: str, content: Content, width: int) -> list[Content]:
    return hanging(plain(gutter, MUTED), content, width)


def _outcome(attempt: Attempt) -> Content:
    wording = attempt.question.question if attempt.question else f"“{attempt.match.answer.head.form}”"
    outcome = plain(f"{wording} ({attempt.reason})", MUTED) if attempt.reason else plain(wording)
    return plain(f"{attempt.match.pattern.notation}: ", MUTED) + outcome
