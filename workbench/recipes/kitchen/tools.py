"""The tools of an event: as written or annotated, or else the one that the verb nearly always takes."""

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.equipment import Equipment
from workbench.recipes.kitchen.model import Use, Utensil
from workbench.recipes.kitchen.placing import Placed
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Origin, Role
from workbench.recipes.usage import shares, usual


def tools_of(event: AlignedEvent, placed: Placed, equipment: Equipment) -> tuple[Use, ...]:
    instruments, vessel = event.entities(Role.INSTRUMENT), placed.position.vessel
    uses: dict[Utensil, Use] = {}
    for entity in (*instruments, *event.hidden):
        if entity.kind is Kind.TOOL:
            utensil = placed.utensils[entity]
            uses.setdefault(utensil, Use(utensil, entity.origin, event.index, entity.confidence))
    in_machine = vessel and head(vessel.utensil.name) in lexicon().noun_lists["machines"]
    is_settled = instruments or in_machine or "Tool" in event.lacks
    if is_settled or any(entity.kind is Kind.TOOL for entity in placed.utensils):
        return tuple(uses.values())
    if not (name := usual(event, Kind.TOOL)):
        return ()
    utensil = equipment.identify(Entity(Kind.TOOL, name, origin=Origin.INFERRED), event.index)
    return (Use(utensil, Origin.INFERRED, event.index, shares(event, Kind.TOOL)[name]),)
