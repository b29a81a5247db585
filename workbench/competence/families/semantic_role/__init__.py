"""What the text states: its answers are in a sentence, or in the list."""

from workbench.competence.families.common import BOTH, Family
from workbench.competence.families.semantic_role import lines, modifiers, participants, statements

FAMILY = Family(
    BOTH,
    event_rules=(
        modifiers.time,
        modifiers.stay,
        modifiers.frequency,
        modifiers.result,
        modifiers.shape,
        modifiers.goal,
        modifiers.extent,
        modifiers.temperature,
        modifiers.manner,
        participants.instrument,
        participants.place,
        participants.source,
        modifiers.purpose,
        participants.co_patient,
        participants.vessel,
        statements.quantity,
        statements.lid,
        statements.moment,
        statements.remedy,
    ),
    recipe_rules=(
        lines.alternative,
        lines.optional,
        lines.to_taste,
        lines.listed_purpose,
    ),
)
