"""Counts and totals across the whole recipe."""

from workbench.competence.families.cardinality import actions, durations, ingredients, utensils
from workbench.competence.families.common import PLAIN, Family

FAMILY = Family(
    PLAIN,
    event_rules=(ingredients.combined,),
    recipe_rules=(
        utensils.kinds,
        utensils.times,
        actions.actions,
        ingredients.in_a_mixture,
        ingredients.whole_list,
        ingredients.pieces,
        ingredients.more,
        actions.repeats,
        actions.uses,
        durations.total_time,
        durations.longer,
    ),
)
