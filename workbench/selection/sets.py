"""Choosing a set of questions: good ones, spread over the text and over kinds, of which none answers another."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import islice

from workbench.corpus import ASPECTS, Question, Span
from workbench.corpus.document import LANGUAGES
from workbench.corpus.handout import BEST
from workbench.language.vocabulary import language_table

_NOT_FOR_A_CLASS = ("cardinality", "unanswerable")
# What a question's merit loses for each chosen one in the same place, and for each question that it would rule out.
_SAME_EVENT, _SAME_PART, _SAME_RULE, _SAME_KIND, _RULING_OUT = 0.12, 0.03, 0.04, 0.02, 0.012
_LEAST_WORTH = 0.5
_ENDING = re.compile(r"(?<=\w{3})((?<=([^ls]))\2?(ing|ed)|ing|ed|es|s|e)$")
_TEMPERATURE = re.compile(r"\d ?(°|degrees|[CF]\b)")  # an oven is preheated to the one that it bakes at
_STEM = 5  # letters


def suits_a_class(question: Question) -> bool:
    """Counts and unanswerable questions confuse a class, and slight ones waste its time; but a person may want them."""
    return question.is_vouched_for or (
        question.family not in _NOT_FOR_A_CLASS and (question.worth or 1) >= _LEAST_WORTH
    )


def choose(
    questions: Iterable[Question], count: int, favour: Callable[[Question], float] = lambda question: 0
) -> list[Question]:
    """At most `count` of the kept ones, in the order of the text."""
    kept = [question for question in questions if question.status == "kept"]
    chooser, chosen = Chooser(kept, count, favour), []
    for n in islice(chooser.best_first(), count):
        chooser.take(n)
        chosen.append(kept[n])
    return sorted(chosen, key=place_in_text)


class Chooser:
    """Knows questions by their positions. `count` is how many will be taken, and `favour` adds to a merit."""

    def __init__(
        self, questions: Sequence[Question], count: int, favour: Callable[[Question], float] = lambda question: 0
    ) -> None:
        self._questions, self._count = questions, count
        self._merits = [_merit(question) + favour(question) for question in questions]
        self._clashes, self._used, self._ruled_out = _clashes(questions), Counter[object](), set[int]()
        self._last = max((event for question in questions for event in question.evidence.events[:1]), default=0) + 1

    def best_first(self) -> Iterator[int]:
        """Each is the best to go with those that have been taken by then."""
        waiting = [(self._cost(n), n) for n in range(len(self._questions))]
        heapify(waiting)
        while waiting:
            earlier, n = heappop(waiting)
            if n in self._ruled_out:
                continue
            if (cost := self._cost(n)) > earlier:  # costs only rise, so one that has not is still the least
                heappush(waiting, (cost, n))
            else:
                yield n

    def take(self, n: int) -> None:
        self._used.update(self._places(self._questions[n]).keys())
        self._ruled_out |= {n, *self._clashes[n]}

    def _places(self, question: Question) -> dict[object, float]:
        event = question.evidence.events[:1]
        kind = question.question.partition(" ")[0] if question.family in ASPECTS else question.family
        part = "part", sum(event) * min(self._count, BEST) // 2 // self._last
        share = min(BEST / self._count, 1)  # a large set cannot help repeating a kind
        return {
            event: _SAME_EVENT,
            part: _SAME_PART * share,
            question.rule: _SAME_RULE * share,
            kind: _SAME_KIND * share,
        }

    def _cost(self, n: int) -> float:
        repeats = sum(loss * self._used[place] for place, loss in self._places(self._questions[n]).items())
        return repeats + _RULING_OUT * min(len(self._clashes[n]), BEST) - self._merits[n]


def place_in_text(question: Question) -> tuple[bool, tuple[int, ...], tuple[Span, ...]]:
    """To sort by. Those that a person added have none, and come last."""
    evidence = question.evidence
    return not evidence.events, evidence.events[:1], evidence.spans[:1]


def _merit(question: Question) -> float:
    """The chance that it is usable and worthwhile. One from before there was a judge has only its confidence."""
    if question.is_vouched_for:
        return 2.0
    return question.confidence if question.quality is None else question.quality * (question.worth or 1)


def _clashes(questions: Sequence[Question]) -> list[set[int]]:
    """For each one, those that cannot be on a sheet with it."""
    asked, answers = ([stems(getattr(q, part)) for q in questions] for part in ("question", "answer"))
    holding: dict[str, list[int]] = defaultdict(list)
    by_event: dict[tuple[int, ...], set[int]] = defaultdict(set)
    for n, question in enumerate(questions):
        by_event[question.evidence.events[:1]].add(n)
        for stem in asked[n] | answers[n]:
            holding[stem].append(n)
    clashes: list[set[int]] = [set() for _ in questions]
    for n, question in enumerate(questions):
        rarest = min(answers[n] or asked[n], key=lambda stem: len(holding[stem]), default="")
        is_of_prose, near = question.family in ASPECTS, by_event[question.evidence.events[:1]]
        for other in {*holding[rarest], *near} - {n}:
            is_given_away = bool(answers[n]) and answers[n] <= asked[other]
            told = len(answers[n] & (asked[other] | answers[other])) / max(len(answers[n]), 1)
            is_the_same_fact = (other in near and told >= (0.5 if is_of_prose else 1)) or asked[n] == asked[other]
            is_repeated = answers[n] == answers[other] and (is_of_prose or bool(_TEMPERATURE.search(question.answer)))
            if is_given_away or is_the_same_fact or is_repeated:
                clashes[n].add(other)
                clashes[other].add(n)
    return clashes


def stems(text: str) -> frozenset[str]:
    """Of the words that tell something, cut so that 'put' meets 'putting' and 'eggs' meets 'egg'."""
    words = re.findall(r"\w+", text.lower())
    telling = [word for word in words if word not in small_words()] or words
    return frozenset(map(stem_of, telling))


def stem_of(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM]


@cache
def small_words() -> frozenset[str]:
    """Not through `vocabulary`, whose dictionary would delay the app's first frame."""
    lists = (language_table(language)["lists"]["small_words"] for language in LANGUAGES)
    return frozenset(" ".join(lists).split())
