"""The questions that passed a study, with the fields of an ordinary export and what the study adds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from workbench.corpus import Document, Question
from workbench.corpus.generators import generator_of_family
from workbench.corpus.question import lettered
from workbench.corpus.study import GENERATED, HUMAN, Item, Provenance
from workbench.formats.records import Entry, records
from workbench.store.store import Tables
from workbench.study.outcomes import Outcome


def passed_record(store: Tables, outcome: Outcome, models: Sequence[str]) -> dict[str, Any]:
    item, provenance, decision = outcome.item, outcome.item.provenance, outcome.decision
    stored = _stored(store, item)
    entry = stored or _as_rated(item)
    (rated,) = entry.questions
    answer = decision.answer or item.answer
    question = replace(
        rated,
        question=decision.question or item.question,
        answer=answer,
        answers=rated.answers if answer == item.answer else (answer,),
        decision=decision.verdict or rated.decision,
    )
    if provenance.form:
        question = _in_its_form(question, provenance)
    (record,) = records([replace(entry, questions=[question])])
    record["id"] = provenance.original
    if answer != item.answer:
        record["answer_start"] = -1
    if not stored:
        record |= {"family": provenance.family, "context": item.text, "generator": _generator(item)}
    return record | {
        "source": provenance.source,
        "standing": outcome.standing,
        "provisional": outcome.is_provisional,
        "rated_question": item.question,
        "rated_context": item.text,
        "scores": {criterion.name: outcome.of(criterion) for criterion in outcome.rubric.criteria},
        "model_raters": [model for model in models if any(model in raters for raters in outcome.scores.values())],
    }


def _in_its_form(question: Question, provenance: Provenance) -> Question:
    """If a rewording has changed its options, they stay in its words."""
    shown = lettered(provenance.steps or (provenance.choices if provenance.form == "choice" else ()))
    if not question.question.endswith(shown) or question.answer not in (provenance.choices or [question.answer]):
        return replace(question, form=provenance.form)
    stem = question.question.removesuffix(shown)
    return replace(question, question=stem, form=provenance.form, choices=provenance.choices, steps=provenance.steps)


def _stored(store: Tables, item: Item) -> Entry | None:
    """None if it has left the store, or the text that was rated has changed since."""
    question = store.asked.get(item.provenance.original)
    if question is None or (question.question, question.answer) != (item.question, item.answer):
        return None
    document, listing = store.library.get(question.document), store.library.listing(question.document)
    if " ".join(item.text.split()) not in " ".join(document.text.split()):
        return None
    return Entry(document, listing.title, listing.split, [question])


def _as_rated(item: Item) -> Entry:
    """All that the study itself knows. It has no family here, since one of prose promises a span for the answer."""
    provenance = item.provenance
    answers = provenance.answers or tuple(filter(None, [item.answer]))
    question = Question(
        provenance.document, "", provenance.subset, provenance.rule, item.question, item.answer, answers
    )
    return Entry(Document(provenance.document, (), language=provenance.language), "", "", [question])


def _generator(item: Item) -> str:
    if item.provenance.source == GENERATED:
        return generator_of_family(item.provenance.family)
    return "person" if item.provenance.source == HUMAN else item.provenance.source
