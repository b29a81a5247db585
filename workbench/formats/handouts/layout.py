"""What a printed sheet and its key say, for the worksheet, the Word file and the app's preview alike."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from workbench.corpus import ASPECTS, Document, Question, Span
from workbench.corpus.question import GAP
from workbench.corpus.text import capitalised, folded
from workbench.formats.handouts.numbering import NumberedText
from workbench.formats.handouts.sheet import Sheet, one_line

BOX = "☐"
_BLANK = "_" * 20  # as long for every answer, so that it tells nothing
_HANDWRITTEN_LINE = 45  # characters
_MOST_LINES = 4
_SHORT_OPTION = 34  # characters; two such fit side by side
_LONGEST_QUOTE = 200  # characters
_MOST_OTHER_ANSWERS = 3


class Option(NamedTuple):
    label: str
    text: str


class Task(NamedTuple):
    """A question as a pupil sees it."""

    number: int
    form: str
    wording: str
    options: tuple[Option, ...] = ()
    columns: int = 1
    lines: int = 0  # to write on
    blanks: str = ""  # for the letters of an ordering


class Solution(NamedTuple):
    number: int
    wording: str
    answer: str
    source: str  # where it is found
    notes: tuple[str, ...] = ()


def tasks(sheet: Sheet) -> list[Task]:
    return [_task(number, question, sheet) for number, question in enumerate(sheet.questions, 1)]


def _task(number: int, question: Question, sheet: Sheet) -> Task:
    task = Task(number, question.form, one_line(question.question))
    if question.form == "gap":
        return task._replace(wording=task.wording.replace(GAP, _BLANK))
    if question.form == "true_false":
        return task._replace(options=tuple(Option(BOX, one_line(text)) for text in question.choices), columns=2)
    if question.form == "choice":
        columns = 2 if max(map(len, question.choices)) <= _SHORT_OPTION else 1
        return task._replace(options=lettered(question.choices), columns=columns)
    if question.form == "ordering":
        blanks = "  →  ".join(["____"] * len(question.steps))
        return task._replace(options=lettered(question.steps), blanks=f"{sheet.words['order']}:  {blanks}")
    lines = 1 + len(question.answer) // _HANDWRITTEN_LINE if question.answer else _MOST_LINES
    return task._replace(lines=min(lines, _MOST_LINES))


def lettered(texts: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(f"{letter})", one_line(text)) for letter, text in zip(ascii_uppercase, texts, strict=False))


def solutions(sheet: Sheet, text: NumberedText) -> list[Solution]:
    key = []
    for number, question in enumerate(sheet.questions, 1):
        answer, found = shown_answer(question) or sheet.words["no_answer"], source(question, sheet.document, text)
        key.append(Solution(number, one_line(question.question), answer, found, tuple(_notes(question, sheet))))
    return key


def shown_answer(question: Question) -> str:
    if question.form == "choice":
        return " ".join(lettered(question.choices)[question.choices.index(question.answer)])
    return one_line(question.answer)


def _notes(question: Question, sheet: Sheet) -> Iterator[str]:
    if (question.made_from or question.id) in sheet.doubtful:
        yield f"† {sheet.words['check']}"
    if question.form == "true_false":
        yield from map(one_line, filter(None, question.why_false))
    elif question.form == "choice":
        for option, why in zip(lettered(question.choices), question.why_false, strict=False):
            if why:
                yield f"{option.label} {one_line(why)}"
    elif others := other_answers(question):
        yield f"{sheet.words['also_right']}: {'; '.join(others)}"


def other_answers(question: Question) -> list[str]:
    """Those that say something new: a person who marks needs no telling that 'knife' is 'a knife'."""
    others, said = [], _long_words(question.answer)
    for answer in question.answers[1:]:
        if not _long_words(answer) <= said:
            others.append(one_line(answer))
            said |= _long_words(answer)
    return others[:_MOST_OTHER_ANSWERS]


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", folded(text))) - {"the"}


def source(question: Question, document: Document, text: NumberedText) -> str:
    """'Paragraph 2: “The lamp burned whale oil.”'; '' if that is not known."""
    spans = _spans(question, document)
    place = text.place(spans)
    place = capitalised(place)
    if not place or document.kind != "passage" or question.form == "ordering":
        return place
    quote = _quote(spans[0], document)
    return f"{place}: {quote}" if re.search('["“”«»]', quote) else f"{place}: “{quote}”"


def _spans(question: Question, document: Document) -> tuple[Span, ...]:
    spans = question.evidence.spans
    if question.family in ASPECTS and spans:
        return spans if question.form == "ordering" else spans[:1]
    if spans:  # of a recipe: all that the question rests on, unless one of them states the answer
        return tuple(span for span in spans if question.answer in document.text[slice(*span)]) or spans
    if question.form in ("true_false", "ordering") or not question.answer:
        return ()
    pattern = rf"(?<!\w){re.escape(question.answer.rstrip('.'))}(?!\w)"
    found = [match.span() for match in re.finditer(pattern, document.text, re.IGNORECASE)]
    return tuple(found) if len(found) == 1 else ()


def _quote(span: Span, document: Document) -> str:
    """The sentence, or as much of it as is near the span."""
    _, offset, sentence = [placed for placed in document.step_sentences() if placed[1] <= span[0]][-1]
    text = sentence.surface
    if len(text) <= _LONGEST_QUOTE:
        return one_line(text)
    start = max(0, min(span[0] - offset - _LONGEST_QUOTE // 3, len(text) - _LONGEST_QUOTE))
    part = text[start : start + _LONGEST_QUOTE]
    if start:
        part = f"…{part.partition(' ')[2]}"
    if start + _LONGEST_QUOTE < len(text):
        part = f"{part.rpartition(' ')[0]}…"
    return one_line(part)
