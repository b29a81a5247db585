"""Leaving out what could be guessed, and what would let one document weigh too much."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import NamedTuple

from workbench.corpus import Question
from workbench.qa.matching import normalised
from workbench.release.guessing import accepted_answers, chance, guesses
from workbench.release.items import Item, Terms, with_whole_pairs

NO_ANSWER_GIVEN = "nobody has given its answer"
REPEATED = "its document has the same question already"
ANSWER_OFFERED = "its answer stands in the question"
ANSWER_TOO_COMMON = "its answer is too common in its family"
GUESSED = "it can be guessed without the text"
OVER_THE_CAP = "its document has given enough"

COMMONEST_SHARE = 0.1  # of a family's questions in a split, for any one answer
GUESSED_SHARE = 0.04  # of a split's open questions; for choices it is chance
_REPEATS_OF_FEW = 4  # a family has few answers if each comes this often, on average
_ROUNDS = 2  # the guesser learns again from what is left


class Removed(NamedTuple):
    item: Item
    reason: str


def thinned(items: Iterable[Item], terms: Terms) -> tuple[list[Item], list[Removed]]:
    """Of items in one form. Those that stay keep their order."""
    offered, removed = with_whole_pairs(list(items)), []
    left = sorted(offered, key=lambda item: _merit(item, terms.seed))
    steps: list[tuple[str, Callable[[list[Item]], list[Item]]]] = [
        (NO_ANSWER_GIVEN, _answered),
        (REPEATED, _first_of_each_wording),
        (ANSWER_OFFERED, _not_offering_the_answer),
        (ANSWER_TOO_COMMON, _balanced),
        (GUESSED, _hard_to_guess),
        (OVER_THE_CAP, lambda items: _capped(items, terms.per_document)),
        *[(GUESSED, _hard_to_guess), (ANSWER_TOO_COMMON, _balanced)] * _ROUNDS,
    ]
    for reason, step in steps:
        staying = _ids(step(left))
        removed += [Removed(item, reason) for item in left if item.question.id not in staying]
        left = [item for item in left if item.question.id in staying]
    staying = _ids(left)
    return with_whole_pairs([item for item in offered if item.question.id in staying]), removed


def _merit(item: Item, seed: int) -> tuple[object, ...]:
    """Pairs come first, then what people vouch for, what reaches beyond its step, and the likeliest to be usable."""
    question, lot = item.question, Random(f"{seed}:{item.question.id}").random()
    quality = round(question.quality or 0, 1)  # which leaves near equals to the lot
    return not item.pair, item.pair, not question.is_vouched_for, not question.evidence.reach, -quality, lot


def _ids(items: list[Item]) -> set[str]:
    return {item.question.id for item in items}


def _grouped(items: list[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _answered(items: list[Item]) -> list[Item]:
    return [item for item in items if item.question.answer or item.question.family == "unanswerable"]


def _first_of_each_wording(items: list[Item]) -> list[Item]:
    return [same[0] for same in _grouped(items, lambda item: (item.question.document, item.question.in_full))]


def _not_offering_the_answer(items: list[Item]) -> list[Item]:
    """'Which comes first, A or B?' is right half of the time by lot. As a choice, its chance is known."""
    return [item for item in items if item.question.choices or not _offers_its_answer(item.question)]


def _offers_its_answer(question: Question) -> bool:
    return bool(answer := normalised(question.answer)) and f" {answer} " in f" {normalised(question.question)} "


def _balanced(items: list[Item]) -> list[Item]:
    return [item for family in _grouped(items, lambda i: (i.split, i.question.family)) for item in _levelled(family)]


def _levelled(family: list[Item]) -> list[Item]:
    """A family with few different answers cannot reach the share, so its three commonest are only made equal."""
    counts = Counter(normalised(item.question.answer) for item in family)
    has_few_answers = len(family) >= _REPEATS_OF_FEW * len(counts)
    least = counts.most_common(3)[-1][1] if has_few_answers else 1
    cap, given, staying = max(int(COMMONEST_SHARE * len(family)), least), Counter[str](), []
    for item in family:
        answers = accepted_answers(item.question)
        if all(given[answer] < cap for answer in answers):
            given.update(answers)
            staying.append(item)
    return family if len(staying) == len(family) else _levelled(staying)


def _hard_to_guess(items: list[Item]) -> list[Item]:
    """Some that were guessed stay, or a model could gain by avoiding the obvious answer."""
    guess_for, staying = guesses([item.question for item in items]), []
    for split in _grouped(items, lambda item: item.split):
        share = chance([item.question for item in split]) if split[0].question.choices else GUESSED_SHARE
        missed = [item for item in split if not guess_for[item.question.id].is_right]
        guessed = [item for item in split if guess_for[item.question.id].is_right]
        guessed.sort(key=lambda item: (not item.pair, guess_for[item.question.id].support))
        staying += missed + guessed[: round(len(missed) * share / (1 - share))]
    return staying


def _capped(items: list[Item], most: int) -> list[Item]:
    """After a document's pairs, its families take turns."""
    staying = []
    for asked in _grouped(items, lambda item: item.question.document):
        families = _grouped([item for item in asked if not item.pair], lambda item: item.question.family)
        turns = sorted((turn for family in families for turn in enumerate(family)), key=lambda turn: turn[0])
        staying += [*(item for item in asked if item.pair), *(item for _, item in turns)][:most]
    return staying
