"""The tools of an event: as written or annotated, or else the one that nearly every cook would take."""

from workbench.corpus.states import EventState
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.learning.network import NOTHING, Decision
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.script import Script, members
from workbench.recipes.following.search import Reading
from workbench.recipes.kitchen.equipment import Equipment, noun_of
from workbench.recipes.kitchen.model import Use, Utensil
from workbench.recipes.kitchen.place_choice import Choice, Chooser
from workbench.recipes.kitchen.placing import Placed
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Origin, Role

_LEAST_TOOL = 0.5


def stated_tools(event: AlignedEvent, placed: Placed, label: EventState | None) -> tuple[Use, ...]:
    """A verified state outranks a hidden role."""
    uses: dict[Utensil, Use] = {}
    for entity in (*event.entities(Role.INSTRUMENT), *event.hidden):
        is_overruled = label and entity.origin is Origin.HIDDEN and entity.name not in (label.tool or ())
        if entity.kind is Kind.TOOL and not is_overruled:
            uses.setdefault(placed.utensils[entity], Use(placed.utensils[entity], entity.origin, event.index))
    return tuple(uses.values())


def tool_choice(script: Script, turn: Turn, reading: Reading, placed: Placed) -> Choice | None:
    """None if the text or a person has settled it."""
    event, vessel = turn.action.event, placed.position.vessel
    in_machine = vessel and head(vessel.utensil.name) in lexicon().noun_lists["machines"]
    names_one = event.entities(Role.INSTRUMENT) or any(entity.kind is Kind.TOOL for entity in placed.utensils)
    is_cutting_in = (event.sense, event.particle) == ("cut", "in")  # with a blender, two knives or the fingers
    if in_machine or names_one or is_cutting_in or "Tool" in event.lacks:
        return None
    lines, verb = list(members(reading.move.lines)), event.sense
    features = [
        *turn.features,
        *[f"verb={verb}"] * 2,
        f"in={vessel and vessel.utensil.sort} {verb}",
        f"several={len(lines) > 1} {verb}",
        *(f"role={phrase.role} {verb}" for phrase in event.phrases),
        *(f"object={head(entity.name)} {verb}" for entity in event.objects[:2]),
        *{f"has={script.sorts[line]} {verb}": 0 for line in lines[:4]},
    ]
    nouns = [noun_of(name) for name in lexicon().unwritten["tool"]]
    return Choice("tool", turn, Decision(features), {noun: noun for noun in nouns}, _LEAST_TOOL)


def inferred_tools(choice: Choice, choose: Chooser, equipment: Equipment) -> tuple[Use, ...]:
    answer, chance = choose(choice)
    if answer == NOTHING:
        return ()
    name = next(name for name in lexicon().unwritten["tool"] if noun_of(name) == answer)
    index = choice.turn.action.event.index
    utensil = equipment.identify(Entity(Kind.TOOL, name, origin=Origin.INFERRED), index)
    return (Use(utensil, Origin.INFERRED, index, chance),)
