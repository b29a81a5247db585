"""Stored questions as studies, runs and releases take them: in another form, or with more that counts as right."""

from collections.abc import Callable
from functools import lru_cache

from workbench.corpus import ASPECTS, Question
from workbench.formats.handouts.sheet import language_of
from workbench.quiz.marking.habits import habits_of
from workbench.quiz.marking.names import People
from workbench.services.candidates import Candidates
from workbench.store.store import Tables

_DOCUMENTS_IN_MIND = 64


def in_form(store: Tables, form: str) -> Callable[[Question], Question | None]:
    """The function gives None for a question that cannot take the form, and for an item that it has given before."""
    candidates_of = lru_cache(_DOCUMENTS_IN_MIND)(lambda name: Candidates(store, store.library.get(name)))
    given: set[tuple[str, str]] = set()

    def formed(question: Question) -> Question | None:
        candidates = candidates_of(question.document)
        item = candidates.shapes.of(candidates.of(question), form)
        if item is None or (item.document, item.in_full) in given:
            return None
        given.add((item.document, item.in_full))
        return item

    return formed if form != "open" else lambda question: question


def with_other_names(store: Tables) -> Callable[[Question], Question]:
    """The function lets one of our open questions about prose be answered by any name that its text gives a person."""

    @lru_cache(_DOCUMENTS_IN_MIND)
    def people_of(name: str) -> People:
        document = store.library.get(name)
        return People(document, habits_of(language_of(document)))

    def widened(question: Question) -> Question:
        is_ours = question.family in ASPECTS and question.status == "kept" and question.form == "open"
        return people_of(question.document).with_other_names(question) if is_ours else question

    return widened
