"""Taking food out of a mixture: lifting it, draining it, or using a portion."""

from dataclasses import replace

from workbench.language.en.inflection import head
from workbench.recipes.kitchen.model import Food, Position, Referent
from workbench.recipes.kitchen.pantry import Pantry, without
from workbench.recipes.kitchen.participants import Participants
from workbench.recipes.reading.model import AlignedEvent, Origin

LEFT_BEHIND = "the recipe does not say what stays behind"


def is_a_portion(event: AlignedEvent, referent: Referent) -> bool:
    return referent.entity.portion in ("some of", "half of") and referent.food.event != event.index


def separate(event: AlignedEvent, found: Participants, position: Position, pantry: Pantry) -> list[Food]:
    """The foods that the verb acts on, taken out of their mixtures if that is what it does."""
    objects: list[Food] = []
    targets = {referent.holder for referent in found.targets}
    for holder in dict.fromkeys(referent.holder for referent in found.objects):
        own = [referent for referent in found.objects if referent.holder is holder]
        stays = event.kind == "remove" and position.vessel is not None and position.vessel.origin is Origin.INFERRED
        if holder in targets or stays:
            objects.append(holder)
        elif is_a_portion(event, own[0]) and event.kind != "prepare":
            objects.append(pantry.divide(holder))
        elif event.kind == "drain" or (event.kind == "discard" and own[0].food.sort in ("liquid", "fat")):
            objects += _drain(holder, event, pantry)
        elif event.kind in ("remove", "discard", "move", "prepare") or event.particle == "aside":
            objects += _take_out(holder, own, event, pantry)
        else:
            objects.append(holder)
    return objects


def _drain(holder: Food, event: AlignedEvent, pantry: Pantry) -> list[Food]:
    if event.verb != "drain" and event.kind == "drain":
        return [pantry.swap(holder, replace(holder, doubt=LEFT_BEHIND) if holder.parts else holder)]
    rest = without(holder, lambda food: food.sort in ("liquid", "fat") and not food.parts) or holder
    pantry.swap(holder, rest)
    return [] if event.kind == "discard" else [rest]


def _take_out(holder: Food, own: list[Referent], event: AlignedEvent, pantry: Pantry) -> list[Food]:
    keys = {referent.food.key for referent in own}
    at = pantry.places[holder]
    in_pan = at.vessel is not None and at.vessel.utensil.sort == "pan"
    is_named_so = all(head(r.entity.name) == head(r.food.name) for r in own)
    lifted = event.kind in ("remove", "discard") or (in_pan and event.verb != "pour")
    if holder.key in keys or not lifted or not is_named_so or len(holder.ingredients) == 1:
        return [holder]
    if own[0].entity.origin is not Origin.WRITTEN and event.kind != "remove":
        keys |= {part.key for part in holder.parts if not part.is_minor}
    rest = without(holder, lambda food: food.key in keys)
    if rest is None or not any(leaf.is_medium or not leaf.is_minor for leaf in rest.ingredients):
        return [holder]
    pantry.swap(holder, rest)
    if all(leaf.is_minor for leaf in rest.ingredients):
        del pantry.places[rest]  # cooking water or fat: the recipe names it again if it is used again
    taken = [holder.find(key) for key in sorted(keys)]
    taken = [food for food in taken if not any(food is not other and food.key in other.keys for other in taken)]
    pantry.places.update(dict.fromkeys(taken, at))
    return taken
