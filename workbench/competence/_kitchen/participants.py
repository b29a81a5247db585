"""Who takes part in an event: its foods, written, hidden or inferred."""

from dataclasses import dataclass, field

from workbench.competence._english import head
from workbench.competence._kitchen.model import Food, Moment, Referent
from workbench.competence._kitchen.pantry import Pantry
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Role

_WORKS_ON_A_MIXTURE = ("add", "mix", "cook", "move", "dress", "bake", "tend")


@dataclass
class Participants:
    objects: list[Referent] = field(default_factory=list)
    targets: list[Referent] = field(default_factory=list)  # what the objects are added to
    additions: list[Referent] = field(default_factory=list)  # "with salt", and implied ingredients
    referents: dict[Entity, Referent] = field(default_factory=dict)
    doubt: str = ""


def find_participants(event: AlignedEvent, pantry: Pantry, history: list[Moment]) -> Participants:
    found = Participants()

    def resolve(entities: tuple[Entity, ...], is_added: bool) -> list[Referent]:
        for entity in entities:
            if entity not in found.referents and pantry.could_be_food(entity):
                found.referents[entity] = pantry.resolve(entity, event.index, is_added)
        return [found.referents[entity] for entity in entities if entity in found.referents]

    places = (Role.DESTINATION, Role.LOCATION)
    # Rinsing water, a bed of lettuce, or the water bath of a bowl does not join the food.
    rinses = event.verb in ("run", "rinse", "wash", "serve") or any(e.kind is Kind.HABITAT for e in event.objects)
    found.targets = resolve(event.entities(*places) * (not rinses), is_added=False)
    in_vessel = tuple(e for p in event.phrases if p.role in places for e in p.entities + p.inner)
    if not rinses and any(entity.kind is Kind.HABITAT for entity in in_vessel):
        found.targets = resolve(in_vessel, is_added=False)
    found.objects = resolve(event.objects, is_added=_brings_objects(event))
    if event.kind != "serve":
        found.additions = resolve(event.entities(Role.CO_PATIENT), is_added=True)
    resolve(event.entities(Role.SOURCE), is_added=False)
    for phrase in event.phrases:
        if phrase.label == "linked" and phrase.role is Role.OTHER and event.kind in _WORKS_ON_A_MIXTURE:
            found.additions += [r for r in resolve(phrase.entities, is_added=False) if r.food.event == event.index]

    known = tuple(e for e in event.implied if pantry.holder(pantry.key_of(e.chain)) and not _is_medium(e, pantry))
    dropped = event.hidden_of(Kind.INGREDIENT) + known
    if not dropped and not event.objects and event.kind in ("serve", "bake"):
        dropped = event.implied
    written = {referent.holder for referent in found.referents.values()}
    hidden = [referent for referent in resolve(dropped, is_added=False) if referent.holder not in written]
    if event.kind == "dress":
        found.additions += resolve(tuple(e for e in event.implied if e not in dropped), is_added=True)
    if not event.objects or (not found.objects and all(head(e.name) in lexicon().foods["side"] for e in event.objects)):
        found.objects = hidden
    elif event.kind in _WORKS_ON_A_MIXTURE or event.kind == "dip":
        found.targets += hidden
    if not event.objects and not found.objects and event.kind not in ("adjust", "") and not _acts_on_equipment(event):
        found.objects = _understood_objects(event, pantry, history, written)
        if event.kind == "prepare" and any(not r.holder.name and len(r.holder.mains) > 1 for r in found.objects):
            found.doubt = "the recipe does not say which part is meant"
    return found


def _is_medium(entity: Entity, pantry: Pantry) -> bool:
    key = pantry.key_of(entity.chain)
    holder = pantry.holder(key)
    return key is not None and holder is not None and holder.find(key).is_minor


def _brings_objects(event: AlignedEvent) -> bool:
    if event.kind in ("add", "mix", "cook", "move"):
        return event.kind == "add" or len(event.objects) > 1 or bool(event.entities(Role.DESTINATION, Role.LOCATION)) or any(e.portion for e in event.objects) or event.verb == "pour"
    return event.kind == "dress" and event.verb in ("sprinkle", "drizzle", "dot", "splash") and not event.entities(Role.CO_PATIENT)


def _acts_on_equipment(event: AlignedEvent) -> bool:
    return event.verb in ("wipe", "grease") or any(phrase.role is Role.OBJECT and not phrase.whole for phrase in event.phrases)


def _understood_objects(event: AlignedEvent, pantry: Pantry, history: list[Moment], taken: set[Food]) -> list[Referent]:
    """With no object, a verb acts on what was handled last."""
    for moment in reversed(history):
        if moment.event.mood is Mood.DONE and moment.outputs:
            holders = dict.fromkeys(pantry.holder(food.key) for food in moment.outputs)
            return [inferred(food) for food in holders if food and food not in taken]
        if moment.event.mood is Mood.DONE and moment.event.objects and moment.event.kind in ("dress", "prepare", "cook", "move"):
            break  # an empty pan, or something unknown
    return []


def inferred(food: Food) -> Referent:
    return Referent(Entity(Kind.INGREDIENT, food.name, origin=Origin.INFERRED), food, food)
