"""What went wrong in a wrong answer, by the clues that the kitchen left with its question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus.run import FAILURES, Answered, Clue
from workbench.language.en import inflection as english
from workbench.language.en.word_classes import HEDGES, MEASURES, PREPOSITIONS
from workbench.qa.choosing import chosen
from workbench.qa.matching import normalised
from workbench.qa.verdicts import is_right

_BETWEEN_ITEMS = re.compile(r"[,;\n]|\b(?:and|with)\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^)]*\)?")
_IDLE_WORDS = PREPOSITIONS | HEDGES | {"a", "an", "some", "still", "your", "back"}
_ACCEPTED = ("right", "left_out")
_IN_BRIEF = {
    "earlier_place": "earlier place",
    "later_place": "later place",
    "left_out": "food left out",
    "comes_later": "food too soon",
    "goes_elsewhere": "stray food",
}


class Failure(NamedTuple):
    kind: str
    names: tuple[str, ...]  # of the place or the ingredients
    step: int | None
    text: str


def failures(answered: Answered) -> list[Failure]:
    """Empty for an answer that is right, and for one that cannot be read with certainty."""
    example = answered.example
    if not example.clues or not _is_wrong(answered):
        return []
    answer = (chosen(example.choices, answered.answer) or "") if example.choices else answered.answer
    return explained(answer, example.clues)


def mistake_in_brief(answered: Answered) -> str:
    """What the kitchen finds, or else how its words differ from a valid answer's. '' unless it is wrong."""
    example = answered.example
    if not _is_wrong(answered):
        return ""
    if found := failures(answered):
        return ", ".join(dict.fromkeys(_IN_BRIEF[failure.kind] for failure in found))
    if example.choices:
        return "other option" if chosen(example.choices, answered.answer) else "no one option"
    if not example.answers:
        return "unanswerable"
    given, *valid = (set(normalised(text).split()) for text in (answered.answer, *example.answers))
    if not given:
        return "gave up"
    if any(words and words < given for words in valid):
        return "says too much"
    if any(given < words for words in valid):
        return "part missing"
    return "partly alike" if any((given & words) - _IDLE_WORDS - {"and"} for words in valid) else "other words"


def explained(answer: str, clues: Sequence[Clue]) -> list[Failure]:
    items = [item for item in _BETWEEN_ITEMS.split(_ASIDE.sub(" ", answer)) if _words(item)]
    if any(clue.is_place for clue in clues):
        return list(_of_a_place(items[0], clues)) if len(items) == 1 else []
    return list(_of_ingredients(items, clues))


def counts(answered: Sequence[Answered]) -> dict[str, int] | None:
    """`traced` counts the wrong answers whose questions have clues. None if no question has any."""
    if not any(result.example.clues for result in answered):
        return None
    wrong = list(filter(_is_wrong, answered))
    traced = [{failure.kind for failure in failures(result)} for result in wrong if result.example.clues]
    by_kind = Counter(kind for kinds in traced for kind in kinds)
    totals = {"wrong": len(wrong), "traced": len(traced), "unexplained": traced.count(set())}
    return totals | {kind: by_kind[kind] for kind in FAILURES}


def _is_wrong(answered: Answered) -> bool:
    return answered.is_scored and not is_right(answered)


def _words(text: str) -> frozenset[str]:
    return english.content_words(text) - _IDLE_WORDS


def _meant(words: frozenset[str], clues: Sequence[Clue]) -> list[Clue]:
    """Those that the words could name."""
    return [clue for clue in clues if words <= set(clue.words) and not words.isdisjoint(clue.heads)]


def _agreed(meant: Sequence[Clue]) -> Clue | None:
    """The plainest, if the kitchen says the same of them all."""
    is_agreed = len({(clue.role, clue.step) for clue in meant}) == 1
    return min(meant, key=lambda clue: len(clue.name)) if is_agreed else None


def _of_a_place(item: str, clues: Sequence[Clue]) -> Iterator[Failure]:
    place = _agreed(_meant(_words(item), clues))
    if place and place.role in ("earlier_place", "later_place"):
        food = "part of the food" if place.is_partial else "the food"
        when, verb = ("an earlier", "was") if place.role == "earlier_place" else ("a later", "will be")
        text = f"gave {when} place, the {place.name}, where {food} {verb} in step {place.step}"
        yield Failure(place.role, (place.name,), place.step, text)


def _of_ingredients(items: Sequence[str], clues: Sequence[Clue]) -> Iterator[Failure]:
    """An item that names no ingredient, such as 'the batter', may hold what seems to be left out."""
    meanings = [_meant(_without_amounts(item, clues), clues) for item in items]
    named = {clue for meant in meanings for clue in meant}
    missing = tuple(dict.fromkeys(clue.name for clue in clues if clue.role == "left_out" and clue not in named))
    if missing and all(meanings) and any(clue.role in _ACCEPTED for clue in named):
        yield Failure("left_out", missing, None, f"left out the {english.listed(missing)}")
    for clue in dict.fromkeys(filter(None, map(_agreed, meanings))):
        if clue.role == "comes_later":
            comes = "come" if english.is_plural(clue.name) else "comes"
            text = f"added the {clue.name}, which {comes} later, in step {clue.step}"
            yield Failure(clue.role, (clue.name,), clue.step, text)
        elif clue.role == "goes_elsewhere":
            text = f"added the {clue.name}, which step {clue.step} uses in another food"
            yield Failure(clue.role, (clue.name,), clue.step, text)


def _without_amounts(item: str, clues: Sequence[Clue]) -> frozenset[str]:
    """'2 cups of chopped leeks' -> leek. A word stays if it tells ingredients apart, as in 'dried basil'."""
    words = _words(item)
    if _meant(words, clues):
        return words
    return frozenset(word for word in words if word not in MEASURES and not english.is_participle(word))
