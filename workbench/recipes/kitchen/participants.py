"""Who takes part in an event: its foods, written, hidden or inferred."""

from dataclasses import dataclass, field

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, is_food
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.kitchen.pantry import Pantry
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Role

_WORKS_ON_A_MIXTURE = ("add", "mix", "cook", "move", "dress", "bake", "tend")
_PLACES = (Role.DESTINATION, Role.LOCATION)


@dataclass
class Participants:
    objects: list[Referent] = field(default_factory=list)
    targets: list[Referent] = field(default_factory=list)  # what the objects are added to
    additions: list[Referent] = field(default_factory=list)  # "with salt", and implied ingredients
    referents: dict[Entity, Referent] = field(default_factory=dict)
    doubt: str = ""


def find_participants(event: AlignedEvent, pantry: Pantry, history: list[Moment]) -> Participants:
    found = Participants()
    _add_written(found, event, pantry)
    written = {referent.holder for referent in found.referents.values()}
    _add_hidden(found, event, pantry, written)
    if not event.objects and not found.objects and _may_infer_object(event) and "Drop" not in event.lacks:
        found.objects = [inferred(food) for food in _last_handled(pantry, history) if food not in written]
        if event.kind == "prepare" and any(not r.holder.name and len(r.holder.mains) > 1 for r in found.objects):
            found.doubt = "the recipe does not say which part is meant"
    _extend_names(found, event, pantry)
    return found


def inferred(food: Food) -> Referent:
    return Referent(Entity(Kind.INGREDIENT, food.name, origin=Origin.INFERRED), food, food)


def _resolve(
    found: Participants,
    entities: tuple[Entity, ...],
    event: AlignedEvent,
    pantry: Pantry,
    is_added: bool = False,
) -> list[Referent]:
    for entity in entities:
        if entity not in found.referents and pantry.could_be_food(entity):
            found.referents[entity] = pantry.resolve(entity, event.index, is_added)
    return [found.referents[entity] for entity in entities if entity in found.referents]


def _add_written(found: Participants, event: AlignedEvent, pantry: Pantry) -> None:
    # The water bath of a bowl, like rinsing water, does not join the food.
    if not has_trait(event.verb, "keep_apart") and not any(e.kind is Kind.HABITAT for e in event.objects):
        places = event.entities(*_PLACES)
        if any(entity.kind is Kind.HABITAT for entity in places):  # "in a pot of water"
            places += tuple(entity for phrase in event.phrases if phrase.role in _PLACES for entity in phrase.inner)
        found.targets = _resolve(found, places, event, pantry)
    found.objects = _resolve(found, event.objects, event, pantry, _brings_objects(event))
    if event.kind != "serve":
        found.additions = _resolve(found, event.entities(Role.CO_PATIENT), event, pantry, is_added=True)
    _resolve(found, event.entities(Role.SOURCE), event, pantry)
    if event.kind in _WORKS_ON_A_MIXTURE:
        strays = tuple(e for p in event.phrases if (p.label, p.role) == ("linked", Role.OTHER) for e in p.entities)
        found.additions += [r for r in _resolve(found, strays, event, pantry) if r.food.event == event.index]


def _add_hidden(found: Participants, event: AlignedEvent, pantry: Pantry, written: set[Food]) -> None:
    """An elided ingredient is the object if the verb has none, and else what the object is added to."""
    elided = event.hidden_of(Kind.INGREDIENT) + tuple(e for e in event.implied if _is_in_play(e, pantry))
    # Water that appears from nowhere is what one rinses or boils in, and not what one rinses.
    elided = tuple(e for e in elided if e.name != "water" or event.objects or pantry.key_of(e.chain) is not None)
    if not elided and not event.objects and event.kind in ("serve", "bake"):
        elided = event.implied
    hidden = [referent for referent in _resolve(found, elided, event, pantry) if referent.holder not in written]
    if event.kind in ("bake", "rest", "serve", "prepare"):  # what is baked is the dish, not the cheese on it
        hidden = [inferred(r.holder) if r.food.is_finish and not r.entity.is_vouched else r for r in hidden]
    if event.kind == "dress":
        implied = tuple(entity for entity in event.implied if entity not in elided)
        found.additions += _resolve(found, implied, event, pantry, is_added=True)
    if not found.objects and all(is_food(head(entity.name), "side") for entity in event.objects):
        found.objects = hidden
    elif event.kind in (*_WORKS_ON_A_MIXTURE, "dip"):
        found.targets += hidden


def _is_in_play(entity: Entity, pantry: Pantry) -> bool:
    """Annotators sometimes write Shadow for Drop; then it is a food that the recipe already has."""
    key = pantry.key_of(entity.chain)
    holder = pantry.holder(key)
    return key is not None and holder is not None and not holder.find(key).is_minor


def _brings_objects(event: AlignedEvent) -> bool:
    if event.kind == "dress":
        return has_trait(event.verb, "put_on_top") and not event.entities(Role.CO_PATIENT)
    is_measured_out = len(event.objects) > 1 or any(entity.portion for entity in event.objects)
    goes_somewhere = event.verb == "pour" or bool(event.entities(*_PLACES))
    return event.kind == "add" or (event.kind in ("mix", "cook", "move") and (is_measured_out or goes_somewhere))


def _may_infer_object(event: AlignedEvent) -> bool:
    has_unclear_one = any(phrase.role is Role.OBJECT and not phrase.whole for phrase in event.phrases)
    return not has_unclear_one and event.kind not in ("adjust", "") and event.verb not in ("wipe", "grease")


def _last_handled(pantry: Pantry, history: list[Moment]) -> list[Food]:
    for moment in reversed(history):
        if moment.outputs:
            return [holder for holder in dict.fromkeys(pantry.holder(food.key) for food in moment.outputs) if holder]
        event = moment.event
        if event.mood is Mood.DONE and event.objects and event.kind in ("dress", "prepare", "cook", "move"):
            break  # an empty pan, or something unknown
    return []


def _extend_names(found: Participants, event: AlignedEvent, pantry: Pantry) -> None:
    """Let a mixture's name cover what has been added to it, and point each referent at the result."""
    groups = (found.objects, found.targets, found.additions)
    for referent in (referent for group in groups for referent in group):
        holder = pantry.holder(referent.food.key)
        if holder and not holder.name:
            named = holder.find(referent.food.key)
            alone = sum(other.food.key in holder.keys for other in found.objects) <= 1
            if _names_the_whole(referent.entity, named, holder, event, alone):
                pantry.extend_name(holder, named)
    for group in groups:
        for number, referent in enumerate(group):
            key = referent.food.key
            holder = pantry.holder(key) or pantry.holder(referent.food.ingredients[0].key) or referent.holder
            group[number] = Referent(referent.entity, holder.find(key) if key in holder.keys else holder, holder)
            if referent.entity in found.referents:
                found.referents[referent.entity] = group[number]


def _names_the_whole(entity: Entity, named: Food, holder: Food, event: AlignedEvent, alone: bool) -> bool:
    if len(named.ingredients) == 1 or named not in holder.parts:
        return False
    is_written = entity.origin is Origin.WRITTEN
    if (is_written and event.kind in ("remove", "drain", "discard")) or (named.is_finish and not is_written):
        return False
    is_the_only_mixture = sum(len(part.ingredients) > 1 for part in holder.parts) == 1
    return alone or (is_the_only_mixture and head(named.name) in ("batter", "dough", "soup"))
