"""Drawing a study's questions, and matching each with the likest of another source."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from workbench.corpus import ASPECTS, Document, Question
from workbench.corpus.study import GENERATED, Item, Provenance
from workbench.study.similarity import bleu

STRATA = ("family", "subset", "aspect", "none")
_EXCERPT_WORDS = 120


class Candidate(NamedTuple):
    id: str
    family: str
    subset: str


Rivals = Mapping[str, Callable[[str], Sequence[Question]]]  # by source: a document's questions


def in_drawing_order(candidates: Iterable[Candidate], by: str, chance: Random) -> Iterator[str]:
    """The strata take turns, so any first N are as even as the strata allow."""
    strata: dict[str, list[str]] = defaultdict(list)
    for candidate in sorted(candidates):
        if by != "aspect" or candidate.family in ASPECTS:
            stratum = {"none": "", "subset": candidate.subset}.get(by, candidate.family)
            strata[stratum].append(candidate.id)
    queues = [chance.sample(ids, len(ids)) for _, ids in sorted(strata.items())]
    chance.shuffle(queues)
    return (question for turn in zip_longest(*queues) for question in turn if question)


class Matcher:
    """Makes a generated question's item, and one for its match from each other source. No match serves twice."""

    def __init__(self, rivals: Rivals, shows_answer: bool) -> None:
        self._rivals, self.shows_answer = rivals, shows_answer
        self._used: set[tuple[str, str, str]] = set()

    def items(self, document: Document, question: Question) -> list[Item]:
        """None if a source has no match. All show the same text, or it would tell them apart."""
        by_source = {question.rule if question.is_rival else GENERATED: question}
        text = _excerpt(document, question)
        for source, questions_of in self._rivals.items():
            fitting = [
                rival
                for rival in questions_of(document.id)
                if (source, document.id, rival.question) not in self._used
                and _words(rival) not in map(_words, by_source.values())  # one wording cannot be told from itself
                and (rival.answer or not self.shows_answer)
                and (document.kind == "recipe" or _sentence_of(document, rival) == _sentence_of(document, question))
                and _shows_quotations(text, document, rival)
            ]
            if not fitting:
                return []
            scores = bleu([(question.question, rival.question) for rival in fitting])
            by_source[source] = fitting[scores.index(max(scores))]
        self._used |= {(source, document.id, match.question) for source, match in by_source.items()}
        return [_item(document, text, source, match, question) for source, match in by_source.items()]


def _shows_quotations(text: str, document: Document, question: Question) -> bool:
    """A model's question may rest on more than its own sentence, and is not to be rated without that."""
    return not question.is_rival or all(document.text[slice(*span)] in text for span in question.evidence.spans)


def _words(question: Question) -> list[str]:
    return re.findall(r"\w+", question.question.lower())


def _item(document: Document, text: str, source: str, question: Question, generated: Question) -> Item:
    made_by = (question.family, question.subset, question.rule) if source == GENERATED else ("", "", "")
    provenance = Provenance(
        source, question.id, document.id, document.language, *made_by, question.answers, generated.id
    )
    if question.form != "open":
        provenance = replace(provenance, form=question.form, choices=question.choices, steps=question.steps)
    return Item("", text, question.in_full, question.answer, provenance)


def _sentence_of(document: Document, question: Question) -> int:
    """Where it is not known: the sentence that has its answer, and most of its words."""
    if question.evidence.events:
        return question.evidence.events[0]
    asked = set(_words(question))
    texts = [sentence.surface.lower() for _, _, sentence in document.step_sentences()]
    fits = [(question.answer.lower() in text, len(asked & set(re.findall(r"\w+", text)))) for text in texts]
    return fits.index(max(fits))


def _excerpt(document: Document, question: Question) -> str:
    """A whole recipe; of a passage, the sentence with as many around it in its paragraph as fit.

    Choices and steps come from all over a passage, so they are shown with all of it.
    """
    if document.kind == "recipe" or question.choices or question.steps:
        return document.text
    placed, number = list(document.step_sentences()), _sentence_of(document, question)
    texts, kept = [sentence.surface for _, _, sentence in placed], [number]
    for other in (number - 1, number - 2, number + 1):
        is_near = 0 <= other < len(texts) and placed[other][0] == placed[number][0] and {other - 1, other + 1} & {*kept}
        if is_near and sum(texts[n].count(" ") + 1 for n in (*kept, other)) <= _EXCERPT_WORDS:
            kept.append(other)
    excerpt = " ".join(texts[n] for n in sorted(kept))
    return excerpt if _shows_quotations(excerpt, document, question) else document.text
