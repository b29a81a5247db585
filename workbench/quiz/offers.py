"""What a recipe or a passage offers towards a question's forms, and picking options that give nothing away."""

import random
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, Protocol, TypeVar

from workbench.corpus import Evidence, Question
from workbench.quiz.words import words_of

FEWEST, MOST = 2, 3  # distractors
_FEWEST_STEPS, _USUAL_STEPS = 3, 4
_Step = TypeVar("_Step")
_CONSIDERED = 9
# What a set of distractors costs, beside their places among the tempting ones.
_STANDS_OUT, _UNEVEN, _OFF_ITS_RANK = 12, 4, 7
_MUCH_LONGER = 1.7


class Distractor(NamedTuple):
    """Two with a common entry in `meanings` may be taken for one another. `size` is what a figure amounts to."""

    text: str
    why_false: str
    meanings: frozenset[object] = frozenset()
    size: float = 0


class Offer(NamedTuple):
    """The most tempting distractors come first. `wording` is that of the question, if it differs from the open one."""

    answer: str
    distractors: Sequence[Distractor]
    wording: str = ""
    size: float = 0
    runs_long: bool = False  # such an answer often cannot help being the longest, so it is never made so


class Gap(NamedTuple):
    sentence: str
    accepted: Sequence[str]


class Steps(NamedTuple):
    instruction: str
    in_order: Sequence[str]
    evidence: Evidence


class Source(Protocol):
    """A document, understood."""

    def options(self, question: Question) -> Offer | None: ...

    def statements(self, question: Question) -> Offer | None:
        """The true one as the answer, and false ones as the distractors."""

    def gap(self, question: Question) -> Gap | None: ...

    def steps(self, question: Question) -> Steps | None: ...


def picked(offer: Offer, wording: str, draw: random.Random) -> Sequence[Distractor]:
    """As many as can stand together, among which the answer has a drawn rank by length or size; none if too few."""
    distinct = {d.text.lower(): d for d in reversed(offer.distractors) if d.text.lower() != offer.answer.lower()}
    tempting = sorted(distinct.values(), key=offer.distractors.index)[:_CONSIDERED]
    for count in (MOST, FEWEST):
        rank = draw.randrange(count if offer.runs_long else count + 1)
        sets = [chosen for chosen in combinations(tempting, count) if _are_apart(chosen)]
        sets = [chosen for chosen in sets if not _dwarfs(offer.answer, chosen)]
        if sets:
            return min(sets, key=lambda chosen: sum(map(tempting.index, chosen)) + _cost(offer, wording, chosen, rank))
    return ()


def run_near(steps: Sequence[_Step], distance: Callable[[_Step], float]) -> Sequence[_Step]:
    """Of even runs of three to five steps, the one with the nearest step; none if there are too few."""
    if len(steps) < _FEWEST_STEPS:
        return ()
    runs = min(-(-len(steps) // _USUAL_STEPS), len(steps) // _FEWEST_STEPS)
    ends = [round(number * len(steps) / runs) for number in range(runs + 1)]
    return min((steps[start:end] for start, end in pairwise(ends)), key=lambda run: min(map(distance, run)))


def _are_apart(distractors: Sequence[Distractor]) -> bool:
    return all(one.meanings.isdisjoint(other.meanings) for one, other in combinations(distractors, 2))


def _dwarfs(answer: str, distractors: Sequence[Distractor]) -> bool:
    return len(answer) > _MUCH_LONGER * max(len(distractor.text) for distractor in distractors) + len("the ")


def _cost(offer: Offer, wording: str, distractors: Sequence[Distractor], rank: int) -> float:
    asked, lengths = words_of(wording), [len(distractor.text) for distractor in distractors]
    shared = [len(asked & words_of(distractor.text)) for distractor in distractors]
    stands_out = len(asked & words_of(offer.answer)) > max(shared)
    sizes, own = ([d.size for d in distractors], offer.size) if offer.size else (lengths, len(offer.answer))
    below = sum((size < own) + (size == own) / 2 for size in sizes)
    unevenness = max(*lengths, len(offer.answer)) / min(*lengths, len(offer.answer)) - 1
    return _STANDS_OUT * stands_out + _UNEVEN * unevenness + _OFF_ITS_RANK * abs(below - rank)
