"""What the questions about order share."""

from collections.abc import Callable, Iterable

from workbench.competence.drafts import Clause, Support
from workbench.competence.recipe import Recipe
from workbench.competence.rivals import fits
from workbench.competence.word_lists import says
from workbench.recipes.reading.model import Role

EVENTS_TO_PAIR = 30
_PAIRS_PER_RULE = 5


def has_a_fixed_time(recipe: Recipe, clause: Clause) -> bool:
    if clause.event.concurrent or says(recipe.sentence(clause.moment), "out_of_order") or clause.of(Role.FREQUENCY):
        return False
    # "Rolling the balls" may mean rolling them into shape, or later in sugar.
    return not (clause.of(Role.SHAPE) and any(fits(clause.objects, (), other) for other in recipe.rivals.like(clause)))


def best_pairs(
    recipe: Recipe, pairs: Iterable[tuple[Clause, Clause]], is_dull: Callable[[Clause, Clause], bool]
) -> list[tuple[Clause, Clause]]:
    """A few, by lot, and first those whose steps name their food. An event is in two at most, once on each side."""

    def rank(pair: tuple[Clause, Clause]) -> tuple[bool, bool, float]:
        return not all(clause.stated for clause in pair), is_dull(*pair), recipe.lot(*pair)

    chosen: list[tuple[Clause, Clause]] = []
    for earlier, later in sorted(pairs, key=rank):
        if len(chosen) < _PAIRS_PER_RULE and all(earlier is not one and later is not other for one, other in chosen):
            chosen.append((earlier, later))
    return chosen


def is_swapped(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    """Either position is as likely to be right."""
    return recipe.lot(later, earlier) < 0.5


def order_support(recipe: Recipe, earlier: Clause, later: Clause) -> Support:
    one, other = earlier.event, later.event
    why = f"“{one.verb}” (step {one.step}) comes before “{other.verb}” (step {other.step})"
    return recipe.prover.objects(later) + recipe.prover.objects(earlier) + Support(reasoning=(why,))
