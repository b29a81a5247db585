"""What a cook knows without being told again."""

from workbench.competence.families.common import BOTH, Family
from workbench.competence.families.implicit import cooking, equipment

FAMILY = Family(
    BOTH,
    event_rules=(
        equipment.tool,
        equipment.machine,
        equipment.tool_how,
        equipment.bakeware,
        equipment.habitat,
        cooking.temperature,
        cooking.heat,
        cooking.medium,
    ),
    recipe_rules=(cooking.variety,),
)
