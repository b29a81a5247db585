"""Choosing a set of questions: good ones, spread over the text and over kinds, of which none answers another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import heapify, heappop, heappush

from workbench.corpus import ASPECTS, Question
from workbench.corpus.document import LANGUAGES
from workbench.corpus.handout import BEST
from workbench.language.vocabulary import vocabulary

_NOT_FOR_A_CLASS = ("cardinality", "unanswerable")
# What a question's merit loses for each chosen one in the same place, and for each question that it would rule out.
_SAME_EVENT, _SAME_PART, _SAME_RULE, _SAME_KIND, _RULING_OUT = 0.12, 0.03, 0.04, 0.02, 0.012
_LEAST_WORTH = 0.5
_ENDING = re.compile(r"(?<=\w{3})((?<=([^ls]))\2?(ing|ed)|ing|ed|es|s|e)$")
_STEM = 5  # letters


def for_a_handout(questions: Iterable[Question], count: int = BEST) -> list[Question]:
    """Counts and unanswerable questions confuse a class, and slight ones waste its time; but a person may want them."""
    fit = (
        q
        for q in questions
        if q.is_vouched_for or (q.family not in _NOT_FOR_A_CLASS and (q.worth or 1) >= _LEAST_WORTH)
    )
    return choose(fit, count)


def choose(questions: Iterable[Question], count: int) -> list[Question]:
    """At most `count` of the kept ones, in the order of the text."""
    kept = [question for question in questions if question.status == "kept"]
    clashes, used, chosen, ruled_out = _clashes(kept), Counter[object](), list[Question](), set[int]()
    last = max((event for question in kept for event in question.evidence.events[:1]), default=0) + 1

    def places(question: Question) -> dict[object, float]:
        event = question.evidence.events[:1]
        kind = question.question.partition(" ")[0] if question.family in ASPECTS else question.family
        part = "part", sum(event) * min(count, BEST) // 2 // last
        share = min(BEST / count, 1)  # a large set cannot help repeating a kind
        return {
            event: _SAME_EVENT,
            part: _SAME_PART * share,
            question.rule: _SAME_RULE * share,
            kind: _SAME_KIND * share,
        }

    def cost(n: int) -> float:
        repeats = sum(loss * used[place] for place, loss in places(kept[n]).items())
        return repeats + _RULING_OUT * min(len(clashes[n]), BEST) - _merit(kept[n])

    waiting = [(cost(n), n) for n in range(len(kept))]
    heapify(waiting)
    while waiting and len(chosen) < count:
        earlier, n = heappop(waiting)
        if n in ruled_out:
            continue
        if cost(n) > earlier:  # costs only rise, so one that has not is still the least
            heappush(waiting, (cost(n), n))
            continue
        chosen.append(kept[n])
        used.update(places(kept[n]).keys())
        ruled_out |= clashes[n]
    return in_text_order(chosen)


def in_text_order(questions: Iterable[Question]) -> list[Question]:
    """Those that a person added have no place in it, and come last."""
    return sorted(questions, key=lambda q: (not q.evidence.events, q.evidence.events[:1], q.evidence.spans[:1]))


def _merit(question: Question) -> float:
    """The chance that it is usable and worthwhile. One from before there was a judge has only its confidence."""
    if question.is_vouched_for:
        return 2.0
    return question.confidence if question.quality is None else question.quality * (question.worth or 1)


def _clashes(questions: Sequence[Question]) -> list[set[int]]:
    """For each one, those that cannot be on a sheet with it."""
    asked, answers = ([_stems(getattr(q, part)) for q in questions] for part in ("question", "answer"))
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
            if is_given_away or is_the_same_fact or (is_of_prose and answers[n] == answers[other]):
                clashes[n].add(other)
                clashes[other].add(n)
    return clashes


def _stems(text: str) -> frozenset[str]:
    """Of the words that tell something, cut so that 'put' meets 'putting' and 'eggs' meets 'egg'."""
    words = re.findall(r"\w+", text.lower())
    telling = [word for word in words if word not in _small_words()] or words
    return frozenset(_ENDING.sub("", word)[:_STEM] for word in telling)


@cache
def _small_words() -> frozenset[str]:
    return frozenset().union(*(vocabulary(language)["small_words"] for language in LANGUAGES))
