"""Questions and answers as plain text."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from workbench.corpus import FAMILIES, Question
from workbench.corpus.plain_names import answer_in_words, why_in_words
from workbench.corpus.question import quality_in_words
from workbench.corpus.references import REFERENCE
from workbench.corpus.text import printable
from workbench.formats.handouts.layout import lettered, other_answers, shown_answer
from workbench.formats.records import Entry


def write(entries: Iterable[Entry], why: bool = False, details: bool = False) -> Iterator[str]:
    for entry in entries:
        yield printable("".join(f"{line}\n" for line in _lines(entry, why, details)))


def _lines(entry: Entry, why: bool, details: bool) -> Iterator[str]:
    yield f"# {entry.title} ({entry.document.id})"
    rivals = sorted({question.rule for question in entry.questions if question.is_rival})
    # A passage's questions are ranked, and stay in that order.
    for heading in (*((*FAMILIES, REFERENCE) if entry.document.kind == "recipe" else [""]), *rivals):
        questions = [q for q in entry.questions if heading in ((q.rule,) if q.is_rival else ("", q.family))]
        if questions:
            yield f"\n## {heading}" if heading else ""
        for question in questions:
            yield question.question
            yield from (f"    {line}" for line in _below(question, why, details))
    yield ""


def _below(question: Question, why: bool, details: bool) -> Iterator[str]:
    options = lettered(question.choices if question.form == "choice" else question.steps)
    yield from (f"{option.label} {option.text}" for option in options)
    yield f"answer: {shown_answer(question)}" if options else answer_in_words(question)
    yield from remarks(question, why, details)


def remarks(question: Question, why: bool, details: bool) -> Iterator[str]:
    """What follows its answer."""
    if question.form == "gap" and (others := other_answers(question)):
        yield f"also right: {'; '.join(others)}"
    if question.reason:
        yield f"dropped: {question.reason}"
    if question.evidence.doubts:
        yield f"doubtful: {'; '.join(question.evidence.doubts)}"
    if not why:
        return
    yield f"why: {why_in_words(question, details)}"
    if details:
        yield f"rule: {question.rule} ({question.subset})"
    names = ascii_uppercase if question.form == "choice" else question.choices
    yield from (f"why not {name}: {reason}" for name, reason in zip(names, question.why_false, strict=False) if reason)
    if question.quality is not None:
        yield f"quality: {quality_in_words(question)}"
