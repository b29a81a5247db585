"""Where an event happens and with what: as stated, or else as the kitchen and the corpus suggest."""

from dataclasses import replace

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.recipes.kitchen.equipment import Equipment
from workbench.recipes.kitchen.model import Food, Moment, Position, Referent, Use, Utensil
from workbench.recipes.kitchen.pantry import Pantry
from workbench.recipes.kitchen.participants import Participants, inferred
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Role
from workbench.recipes.usage import usual

NO_TARGET = "the recipe does not say what this is added to"

_HEATPROOF = ("pan", "bakeware")
_MIXING = (*_HEATPROOF, "bowl", "")
_HOLDING = (*_MIXING, "surface")
# The sorts of vessel that food stays in for each kind of verb. Nobody fries on a cutting board.
_CARRIES_OVER = {
    "add": _MIXING,
    "mix": _MIXING,
    "cook": ("pan",),
    "bake": _HEATPROOF,
    "dress": _HOLDING,
    "rest": _HOLDING,
    "tend": _HOLDING,
    "prepare": ("surface",),
}


class Placing:
    """Finding the position may also find what the event adds to, which goes into `found`."""

    def __init__(
        self,
        event: AlignedEvent,
        found: Participants,
        pantry: Pantry,
        equipment: Equipment,
        history: list[Moment],
    ) -> None:
        self._event, self._found, self._pantry = event, found, pantry
        self._equipment, self._history = equipment, history
        self.utensils = self._identify_utensils()

    def position(self) -> Position:
        position = stated = self._stated_position()
        if "Drop" not in self._event.lacks:
            if position.vessel:
                self._take_contents(position.vessel)
            elif self._needs_target(position):
                position = replace(position, vessel=self._find_target())
        if "Habitat" in self._event.lacks:
            return stated
        appliance = position.appliance or self._carried_appliance()
        vessel = position.vessel or self._carried_vessel(appliance)
        return Position(vessel, appliance or self._usual_appliance())

    def tools(self, position: Position) -> tuple[Use, ...]:
        instruments = self._event.entities(Role.INSTRUMENT)
        uses: dict[Utensil, Use] = {}
        for entity in (*instruments, *self._event.hidden):
            if entity.kind is Kind.TOOL:
                uses.setdefault(self.utensils[entity], self._use(entity))
        in_machine = position.vessel and head(position.vessel.utensil.name) in lexicon().noun_lists["machines"]
        is_settled = instruments or in_machine or "Tool" in self._event.lacks
        if is_settled or any(entity.kind is Kind.TOOL for entity in self.utensils):
            return tuple(uses.values())
        return tuple(filter(None, [self._usual(Kind.TOOL)]))

    def _identify_utensils(self) -> dict[Entity, Utensil]:
        event, found = self._event, self._found
        staying = found.targets + (found.objects if event.kind in _CARRIES_OVER else [])
        vessels = [at.vessel for at in self._places(staying) if at.vessel]
        if event.kind == "add":
            vessels += [moment.position.vessel for moment in reversed(self._history) if moment.position.vessel]
        current = vessels[0].utensil if vessels else None
        occupied = self._pantry.occupied() - {current}
        entities = (*(entity for phrase in event.phrases for entity in phrase.entities), *event.hidden)
        return {
            entity: self._equipment.identify(entity, event.index, occupied, current)
            for entity in entities
            if entity.kind in (Kind.TOOL, Kind.HABITAT)
        }

    def _stated_position(self) -> Position:
        event = self._event
        entities = [entity for entity in event.objects if entity.kind is Kind.HABITAT]
        entities += event.entities(Role.DESTINATION, Role.LOCATION)
        entities += [e for e in (*event.entities(Role.INSTRUMENT), *event.hidden) if e.kind is Kind.HABITAT]
        # A blender holds the food, but a mixer does not.
        entities += [
            e for e in event.hidden_of(Kind.TOOL) if habitat_sort(e.name) == "bowl" and head(e.name) != "mixer"
        ]
        uses = [self._use(e) for e in entities if e in self.utensils and self.utensils[e].sort != "tool"]
        vessel = next((use for use in uses if not use.utensil.is_appliance), None)
        return Position(vessel, next((use for use in uses if use.utensil.is_appliance), None))

    def _take_contents(self, vessel: Use) -> None:
        """'Stir', with the pot as its habitat, stirs what the pot holds; 'cover the pot' covers it."""
        event, found = self._event, self._found
        contents = [inferred(food) for food in self._pantry.contents(vessel.utensil)]
        if any(referent.entity.origin is not Origin.INFERRED for referent in found.objects):
            return
        if event.objects:
            if self.utensils.get(event.objects[0]) is vessel.utensil:
                found.targets = found.targets or contents
        elif vessel.origin is Origin.HIDDEN and event.kind not in ("add", "move", "dip"):
            found.objects = contents or found.objects

    def _needs_target(self, position: Position) -> bool:
        event, found = self._event, self._found
        if found.targets or not found.objects or event.entities(Role.CO_PATIENT):
            return False
        if event.kind == "cook":
            return all(referent.food.event == event.index for referent in found.objects)
        says_on_top = any(p.role is Role.DESTINATION and p.text.endswith(" top") for p in event.phrases)
        if position.appliance or (event.kind != "add" and not event.objects and not says_on_top):
            return False
        goes_on_top = all(entity.kind is Kind.OTHER for entity in event.entities(Role.DESTINATION))
        is_put_down = event.kind == "move" and goes_on_top and event.verb not in ("divide", "scoop", "press", "scrape")
        return event.kind == "add" or is_put_down or (event.kind == "dress" and has_trait(event.verb, "put_on_top"))

    def _find_target(self) -> Use | None:
        """'Add the salt' adds it to the last mixture that was worked on, or else to the vessel that is waiting."""
        event, found = self._event, self._found
        own = {referent.holder for referent in found.objects}
        for moment in reversed(self._history):
            foods = [holder for food in moment.outputs if (holder := self._pantry.holder(food.key))]
            if self._is_beside_the_point(moment, foods, own):
                continue
            if event.kind == "cook" and not _is_ready_to_cook_in(moment, foods):
                return None
            earlier, vessel = moment.event, moment.position.vessel
            foods = [food for food in foods if food not in own]
            if len(foods) == 1 or (foods and earlier.kind == "prepare"):
                found.targets = [inferred(food) for food in foods]
                is_at_hand = earlier.sentence == event.sentence or (vessel and vessel.origin is Origin.INFERRED)
                if earlier.particle == "aside" or (earlier.kind in ("remove", "prepare") and not is_at_hand):
                    found.doubt = NO_TARGET
                return None
            if vessel and vessel.utensil.mixes and earlier.kind not in ("remove", "drain"):
                return _carried(vessel)
        found.doubt = NO_TARGET if event.kind == "add" else found.doubt
        return None

    def _is_beside_the_point(self, moment: Moment, foods: list[Food], own: set[Food]) -> bool:
        """Events that only got the addition ready, or worked on something else at the side."""
        earlier, vessel = moment.event, moment.position.vessel
        if earlier.mood is not Mood.DONE or earlier.kind in ("adjust", "discard", "") or earlier.verb == "store":
            return True
        if own.intersection(foods):
            return earlier.kind in ("remove", "drain", "move", "prepare") or len(foods[0].ingredients) > 1
        is_at_the_side = earlier.kind == "prepare" and not (vessel and vessel.utensil.mixes)
        return is_at_the_side and not (self._event.kind == "add" and earlier.sentence == self._event.sentence)

    def _carried_vessel(self, appliance: Use | None) -> Use | None:
        """Where the text gives no vessel, food stays where it is, if that suits the verb."""
        event, found = self._event, self._found
        staying = found.targets + found.objects + (found.additions if event.kind != "dress" else [])
        sorts: tuple[str, ...] = _CARRIES_OVER.get(event.kind, ())
        if found.targets and event.kind in ("add", "move", "dip"):
            staying, sorts = found.targets, sorts or _HOLDING
        elif appliance and appliance.utensil.sort == "chamber" and event.kind in ("move", "cook"):
            staying, sorts = found.objects, _HEATPROOF if head(appliance.utensil.name) == "oven" else _MIXING
        elif appliance and event.kind == "move":
            staying, sorts = found.objects, _HEATPROOF
        elif event.is_off_the_heat:
            sorts = _HEATPROOF
        vessels = [at.vessel for at in self._places(staying) if at.vessel and at.vessel.utensil.sort in sorts]
        if event.kind != "prepare":
            vessels = [use for use in vessels if head(use.utensil.name) not in ("board", "towel")]
        is_clear = found.targets or len({use.utensil for use in vessels}) == 1
        return _carried(vessels[0]) if vessels and is_clear else None

    def _carried_appliance(self) -> Use | None:
        """Food stays in the oven to be baked, cooked or basted, and comes out for anything else."""
        event, found = self._event, self._found
        use = next((at.appliance for at in self._places(found.targets + found.objects) if at.appliance), None)
        if use is None:
            return None
        bakes = event.kind == "bake" and head(use.utensil.name) in ("oven", "broiler")
        was_just_put_there = event.verb == "cook" and self._history[-1].event.kind == "move"
        return _carried(use) if bakes or was_just_put_there or (event.kind == "tend" and event.concurrent) else None

    def _usual_appliance(self) -> Use | None:
        """The corpus never supplies a vessel: which bowl it is would be a guess."""
        is_appliance = habitat_sort(usual(self._event, Kind.HABITAT)) in ("chamber", "burner")
        return self._usual(Kind.HABITAT) if is_appliance and self._found.objects else None

    def _usual(self, kind: Kind) -> Use | None:
        name, index = usual(self._event, kind), self._event.index
        if not name:
            return None
        utensil = self._equipment.identify(Entity(kind, name, origin=Origin.INFERRED), index, set(), None)
        return Use(utensil, Origin.INFERRED, index)

    def _use(self, entity: Entity) -> Use:
        return Use(self.utensils[entity], entity.origin, self._event.index)

    def _places(self, referents: list[Referent]) -> list[Position]:
        return [self._pantry.places.get(referent.holder, Position()) for referent in referents]


def _carried(use: Use) -> Use:
    return replace(use, origin=Origin.INFERRED)


def _is_ready_to_cook_in(moment: Moment, foods: list[Food]) -> bool:
    """An empty pan, or hot oil or water."""
    vessel = moment.position.vessel
    if vessel and vessel.utensil.sort == "pan":
        return all(leaf.is_minor for food in foods for leaf in food.ingredients)
    return moment.event.kind == "cook" and bool(foods) and all(food.is_medium for food in foods)
