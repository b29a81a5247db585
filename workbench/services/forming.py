"""Stored questions in another form, for studies and runs."""

from collections.abc import Callable
from functools import lru_cache

from workbench.corpus import Question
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
