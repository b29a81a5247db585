"""What a mixture holds (Algorithm 1), how it came about, and what becomes of one food."""

from workbench.competence.families.common import BOTH, Family
from workbench.competence.families.lifespan import contents, handling, making, uses

FAMILY = Family(
    BOTH,
    event_rules=(
        contents.group,
        contents.stage,
    ),
    recipe_rules=(
        contents.contents,
        contents.outsider,
        making.origin,
        handling.method,
        handling.preparation,
        handling.between,
        uses.rest,
        uses.twice,
        uses.use,
    ),
)
