"""Which of two events comes first, and what happens at the same time."""

from workbench.competence.families.common import PLAIN, Family
from workbench.competence.families.event_order import additions, steps

FAMILY = Family(
    PLAIN,
    recipe_rules=(
        steps.first,
        additions.added_first,
        additions.added_last,
        steps.following,
        steps.meanwhile,
    ),
)
