"""Which of two events comes first."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations

from workbench.competence import wording
from workbench.competence.disambiguation import fits, landmarks, like_events
from workbench.competence.drafts import Anchor, Clause, Draft, Support
from workbench.competence.families.common import PLAIN, Family
from workbench.competence.recipe import Recipe
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role

_PAIRS_PER_RECIPE = 4
_EVENTS_TO_PAIR = 30


def first(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Melt the [butter].
    -> Peeling the pears or melting the butter, which comes first? peeling the pears
    """
    events = [
        (clause, anchor)
        for clause in recipe.done
        if (anchor := landmarks(recipe).get(clause)) and _has_a_fixed_time(recipe, clause)
    ]
    events = sorted(
        nsmallest(_EVENTS_TO_PAIR, events, key=lambda e: recipe.lot(e[0])), key=lambda e: e[0].moment.event.index
    )
    pairs = [(a, b) for a, b in combinations(events, 2) if a[0].moment.event.sentence != b[0].moment.event.sentence]
    for earlier, later in nsmallest(_PAIRS_PER_RECIPE, pairs, key=lambda pair: recipe.lot(pair[0][0], pair[1][0])):
        yield _draft(recipe, earlier, later, swapped=recipe.lot(later[0], earlier[0]) < 0.5)


def _has_a_fixed_time(recipe: Recipe, clause: Clause) -> bool:
    event = clause.moment.event
    sentence = recipe.kitchen.document.text[slice(*event.sentence)].lower()
    is_shifted = any(
        cue in sentence for cue in ("before", "ahead", "in advance", "meanwhile", "while", "meantime", "earlier")
    )
    if event.concurrent or is_shifted or event.kind == "serve" or clause.of(Role.FREQUENCY):
        return False
    # "Rolling the balls" may mean rolling them into shape, or later in sugar.
    return not (clause.of(Role.SHAPE) and any(fits(clause.objects, (), other) for other in like_events(recipe, clause)))


def _draft(recipe: Recipe, earlier: tuple[Clause, Anchor], later: tuple[Clause, Anchor], swapped: bool) -> Draft:
    position = "second" if swapped else "first"
    answer = wording.answer(wording.describe(earlier[1], english.gerund), f"the {position} event", f"the {position}")
    support = recipe.prover.objects(later[0]) + recipe.prover.objects(earlier[0])
    events = earlier[0].moment.event, later[0].moment.event
    support += Support(
        reasoning=(
            f"“{events[0].verb}” (step {events[0].step}) comes before “{events[1].verb}” (step {events[1].step})",
        )
    )
    pair = (later[1], earlier[1]) if swapped else (earlier[1], later[1])
    return Draft("event_order.first", answer, support, pair=pair, subset="extra")


FAMILY = Family(PLAIN, recipe_rules=(first,))
