"""Where a run's examples come from: the store's own questions, or a release."""

from collections.abc import Iterable
from typing import Protocol

from workbench.corpus import FAMILIES, Question
from workbench.corpus.release import data_file
from workbench.corpus.run import Example, Settings
from workbench.qa.contexts import with_hidden_roles
from workbench.release.data import read_items
from workbench.services.forming import in_form, with_other_names
from workbench.store import Filter
from workbench.store.store import Tables


class Source(Protocol):
    def splits(self) -> Iterable[str]: ...

    def examples(self, split: str) -> list[Example]: ...

    def text(self, document: str) -> str:
        """Of a document that `examples` has given."""


def source_of(store: Tables, settings: Settings) -> Source:
    return _Released(store, settings) if settings.release else _Stored(store, settings)


class _Stored:
    def __init__(self, store: Tables, settings: Settings) -> None:
        self._store, self._settings = store, settings

    def splits(self) -> Iterable[str]:
        return self._store.library.splits()

    def examples(self, split: str) -> list[Example]:
        """An imported question that came without its answer is left out."""
        settings = self._settings
        statuses = ("kept",) if settings.questions == "generated" else ("human",)
        chosen = Filter(splits=(split,), families=settings.families, subsets=settings.subsets, statuses=statuses)
        questions = [q for q in self._store.questions(chosen) if q.answer or q.family == "unanswerable"]
        formed = filter(None, map(in_form(self._store, settings.form), questions))
        return list(map(_example, map(with_other_names(self._store), formed)))

    def text(self, document: str) -> str:
        stored = self._store.library.get(document)
        return with_hidden_roles(stored) if self._settings.context == "roles" else stored.text


class _Released:
    def __init__(self, store: Tables, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._texts: dict[str, str] = {}

    def splits(self) -> Iterable[str]:
        return self._store.releases.get(self._settings.release).splits(self._settings.form)

    def examples(self, split: str) -> list[Example]:
        settings, examples = self._settings, []
        content = self._store.releases.file(settings.release, data_file(settings.form, split))
        for (question, _, pair), released_id, text in read_items(content):
            self._texts[question.document] = text
            is_of_the_families = not settings.families or question.family in settings.families
            if is_of_the_families and (not settings.subsets or question.subset in settings.subsets):
                examples.append(_example(question)._replace(id=released_id, pair=pair))
        return examples

    def text(self, document: str) -> str:
        return self._texts[document]


def _example(question: Question) -> Example:
    answers = tuple(filter(None, question.answers or (question.answer,)))
    reach = question.evidence.reach if question.family in FAMILIES and question.status == "kept" else None
    return Example(
        question.id,
        question.document,
        question.in_full,
        answers,
        question.family,
        question.subset,
        question.unordered,
        reach,
        question.choices,
    )
