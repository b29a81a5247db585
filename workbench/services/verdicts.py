"""What the people who use a store have said of its questions, as labels for the judge."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from workbench.corpus.generators import names_a_rival
from workbench.corpus.study import GENERATED
from workbench.services.studies.panels import panel_of
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.panels import MODELS, PEOPLE

# In the quick review. A relevance of 3 is trivial, and no fault.
_USABLE_FROM = {"grammaticality": 4, "relevance": 3, "completeness": 4}
_WORTHWHILE_FROM = 4


class Verdict(NamedTuple):
    document: str
    question: str
    usable: bool
    worthwhile: bool | None = None
    is_by_a_model: bool = False


def verdicts_in(store: Tables, with_reviews: bool = False, with_model_ratings: bool = False) -> list[Verdict]:
    """One for each question: a decision outranks the quick review, that a study, and any person a model."""
    reviews = store.reviews.verdicts() if with_reviews else []
    of_a_model = (Verdict(name, asked, verdict == "keep", None, True) for name, asked, verdict in reviews)
    rated_by_models = _of_studies(store, MODELS) if with_model_ratings else ()
    found = (*of_a_model, *rated_by_models, *_of_studies(store, PEOPLE), *_of_the_review(store), *_of_decisions(store))
    return list({verdict.question: verdict for verdict in found}.values())


def _of_decisions(store: Tables) -> Iterator[Verdict]:
    decided = Filter(statuses=(), archived=None, decisions=("accepted", "rejected", "replaced"), generators=())
    for question in store.questions(decided):
        is_accepted = question.decision == "accepted"
        yield Verdict(question.document, question.id, is_accepted, is_accepted or None)


def _of_the_review(store: Tables) -> Iterator[Verdict]:
    scores: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in store.ratings.all():
        if isinstance(row["value"], int) and row["criterion"] in _USABLE_FROM:
            scores[str(row["document"]), str(row["id"])][str(row["criterion"])].append(row["value"])
    for (document, question), own in scores.items():
        usable = all(fmean(values) >= _USABLE_FROM[criterion] for criterion, values in own.items())
        if len(own) == len(_USABLE_FROM):
            yield Verdict(document, question, usable, fmean(own["relevance"]) >= _WORTHWHILE_FROM)
        elif not usable:
            yield Verdict(document, question, usable)


def _of_studies(store: Tables, rated_by: str) -> Iterator[Verdict]:
    for name in store.studies.names():
        panel = replace(panel_of(store, name), rated_by=rated_by)
        for outcome in panel.outcomes(store.studies.decisions(name)):
            origin = outcome.item.provenance
            is_settled = outcome.standing != "unrated" and not outcome.is_provisional
            is_generated = origin.source == GENERATED or names_a_rival(origin.source)
            if is_settled and is_generated and store.asked.get(origin.original):
                is_usable = outcome.standing in ("accepted", "passed")
                yield Verdict(origin.document, origin.original, is_usable, is_by_a_model=rated_by == MODELS)
