"""Wrong amounts: those of the recipe's other lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.competence.answers import Things
from workbench.competence.families.listed import additions
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.quiz.cooking.cases import Case
from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.words import quiz_words
from workbench.recipes.reading.quantities import Amount, amounts_in, listed_amount, with_plain_fractions

_DIMENSIONS = ("spoons", "volumes", "weights", "pieces")
_WHOLE = re.compile(r"(?<![\w.,/])(?:[1-9]|10|12|[1-9]\d?[05])(?![\d/]|[.,]\d)")
_BY_VOLUME = {"spoons", "volumes"}
# Ratios. Nobody takes two amounts for the same that are so far apart, and foods differ in density.
_APART, _APART_BY_WEIGHT_AND_VOLUME = 1.2, 2.5
_DENSEST = 4  # grams in a millilitre, with room to spare
_ABSURD, _ABSURD_IN_ANOTHER_UNIT = 17, 6.1
_SAME_UNIT, _LIKE_UNIT, _BORROWED_UNIT = range(3)  # the most tempting first


class Measure(NamedTuple):
    least: float
    most: float
    dimension: str = ""

    def ratio(self, other: "Measure") -> float:
        """Under 1 where the two ranges overlap."""
        return max(self.least / other.most, other.least / self.most)

    def differs_from(self, other: "Measure") -> bool:
        is_across = (self.dimension == "weights") != (other.dimension == "weights")
        return self.ratio(other) >= (_APART_BY_WEIGHT_AND_VOLUME if is_across else _APART)

    def is_surely_less_than(self, other: "Measure") -> bool:
        """A few spoons weigh less than a pound, whatever is in them."""
        dimensions = self.dimension, other.dimension
        if dimensions == ("spoons", "weights"):
            return self.most * _DENSEST < other.least
        is_alike = self.dimension == other.dimension or set(dimensions) == _BY_VOLUME
        return is_alike and self.most < other.least and self.differs_from(other)


def _measure(amount: Amount) -> Measure | None:
    unit, table = _unit(amount).lower(), quiz_words("cooking")
    dimension = next((name for name in _DIMENSIONS if unit in table[name]), "")
    least, most = sorted(float(bound) for bound in amount.bounds)
    if not dimension or not least or re.search(r"[-–].*/", amount.number) or (dimension == "pieces" and least % 1):
        return None
    return Measure(
        least * table[dimension][unit], most * table[dimension][unit], unit if dimension == "pieces" else dimension
    )


def _unit(amount: Amount) -> str:
    return amount.unit.removesuffix("es" if amount.unit.endswith("hes") else "s" if amount.unit != "tbs" else "")


def amount(case: Case) -> Offer | None:
    """The recipe's other amounts: the most alike in unit first, and of those the nearest."""
    right = next(amounts_in(f"{case.question.answer} "), None)
    own = _measure(right) if right else None
    if right is None or own is None:
        return None
    true, ranked = [own, *_given_elsewhere(case)], []
    for other, where in figures(case):
        for likeness, wrong, measure in _believable(other, right, own):
            if all(map(measure.differs_from, true)):
                meanings = frozenset({round(measure.least, 1)})
                distractor = Distractor(_spelled(wrong), f"that figure is from {where}", meanings, measure.least)
                ranked.append((likeness, measure.ratio(own), distractor))
    ranked.sort(key=lambda entry: entry[:2])
    return Offer(_spelled(right), [distractor for _, _, distractor in ranked], size=own.least)


def _given_elsewhere(case: Case) -> Iterator[Measure]:
    """The food's line may give its amount in two systems, and a step may give it again."""
    text, name = case.recipe.kitchen.document.text, english.head(case.asked.thing.name)
    for part in re.split(r"\n|(?<=[a-z])\. (?=[A-Z])", text):
        if name in english.content_words(part):
            yield from filter(None, map(_measure, amounts_in(f"{part} ")))


def _believable(other: Amount, right: Amount, own: Measure) -> Iterator[tuple[int, Amount, Measure]]:
    """`other` as it stands, and its figure with the right amount's unit; each after its likeness to that amount."""
    measure, borrowed = _measure(other), Amount(other.number, right.unit)
    borrowed_measure = _measure(borrowed)
    if measure and measure == borrowed_measure:
        if measure.ratio(own) < _ABSURD:
            yield _SAME_UNIT, borrowed, measure
        return
    if measure and measure.ratio(own) < _absurd_ratio(measure, own):
        yield _LIKE_UNIT, other, measure
    if borrowed_measure and borrowed_measure.ratio(own) < _ABSURD_IN_ANOTHER_UNIT:
        yield _BORROWED_UNIT, borrowed, borrowed_measure


def _absurd_ratio(one: Measure, other: Measure) -> float:
    """Spoons may stand beside cups, but at no ratio beside grams."""
    if one.dimension == other.dimension:
        return _ABSURD
    return _ABSURD_IN_ANOTHER_UNIT if {one.dimension, other.dimension} == _BY_VOLUME else 0


def pieces(case: Case) -> Offer | None:
    """'2 to 3', among ranges that follow on from it."""
    ends = re.fullmatch(r"(\d+) to (\d+)", case.question.answer)
    if ends is None:
        return None
    low, high = map(int, ends.groups())
    starts = [low + steps * (high - low + 1) for steps in (-1, 1, -2, 2, -3, 3)]
    ranges = [Distractor(f"{n} to {n + high - low}", f"the list has {ends[0]}", size=n) for n in starts if n > 0]
    return Offer(ends[0], ranges, size=low)


def figures(case: Case) -> Iterator[tuple[Amount, str]]:
    """Every amount and round figure in the recipe, with where it stands."""
    document = case.recipe.kitchen.document
    for line in (line.surface.strip() for line in document.ingredients):
        if found := listed_amount(line):
            yield found[0], f"“{line}”"
    for step, _, sentence in document.step_sentences():
        yield from ((other, f"step {step}") for other in amounts_in(sentence.surface))
        yield from ((Amount(figure, ""), f"step {step}") for figure in _WHOLE.findall(sentence.surface))


def _spelled(amount: Amount) -> str:
    """One way for all, so that no spelling stands out: '1½ Tbsps' -> '1 1/2 tbsp'."""
    number = with_plain_fractions(amount.number)
    is_several = _unit(amount) in lexicon().noun_lists["loose_units"] and amount.bounds[1] > 1
    unit = english.plural(_unit(amount)) if is_several else _unit(amount)
    return Amount("1" if number in ("a", "one") else number, unit).words


def most(case: Case) -> Offer | None:
    """The ingredients that the list has less of, by any measure."""
    assert isinstance(case.answer, Things)
    measured = [(a, _measure(a.amount)) for a in additions(case.recipe) if a.amount and a.is_measured]
    own = next((measure for addition, measure in measured if addition.noun == case.answer.nouns[0]), None)
    lines, distractors = case.recipe.kitchen.document.ingredients, []
    for addition, measure in sorted(measured, key=lambda pair: -pair[1].most if pair[1] else 0):
        if own and measure and measure.is_surely_less_than(own):
            why = f"the list has only “{lines[addition.line].surface.strip()}”"
            distractors.append(Distractor(phrases.noun_phrase([addition.noun]), why))
    return Offer(case.question.answer, distractors)
