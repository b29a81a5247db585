"""Writing reference questions for sampled sentences, for `compare`."""

import hashlib
from itertools import zip_longest

from workbench.corpus import ASPECTS, Evidence, Question
from workbench.corpus.references import REFERENCE
from workbench.store import Filter
from workbench.store.store import Tables

Spot = tuple[str, int]  # a document, and the number of a sentence


class ReferenceWriter:
    def __init__(self, store: Tables, writer: str) -> None:
        self._store, self._writer, self._rule = store, writer, f"{REFERENCE}.{writer}"
        self.sample = _sample(list(store.questions(Filter(kinds=("passage",), families=ASPECTS))))

    def first_unwritten(self) -> int:
        done = {(question.document, question.evidence.events[0]) for question in self._by_this_writer()}
        return next((n for n, spot in enumerate(self.sample) if spot not in done), 0)

    def _by_this_writer(self, *documents: str) -> list[Question]:
        chosen = Filter(documents=documents, families=(REFERENCE,), statuses=("human",))
        return [
            question
            for question in self._store.questions(chosen)
            if question.rule == self._rule and question.evidence.events
        ]

    def written(self, spot: Spot) -> list[Question]:
        return [question for question in self._by_this_writer(spot[0]) if question.evidence.events == spot[1:]]

    def add(self, spot: Spot, wording: str) -> None:
        document, number = spot
        _, start, sentence = list(self._store.library.get(document).step_sentences())[number]
        evidence = Evidence((number,), ((start, start + len(sentence.surface)),))
        # The subset keeps apart one wording written for two sentences, or by two people.
        subset, text = f"{self._writer} {number + 1}", " ".join(wording.split())
        self._store.asked.add_written(
            Question(document, REFERENCE, subset, self._rule, text, "", evidence=evidence, status="human")
        )


def _sample(questions: list[Question]) -> list[Spot]:
    """The sentences that have questions, taking the aspects in turn."""
    by_aspect: dict[str, set[Spot]] = {}
    for question in questions:
        by_aspect.setdefault(question.family, set()).add((question.document, question.evidence.events[0]))
    queues = [
        sorted(spots, key=lambda spot: hashlib.blake2b(repr(spot).encode()).digest())
        for _, spots in sorted(by_aspect.items())
    ]
    return list(dict.fromkeys(spot for row in zip_longest(*queues) for spot in row if spot))
