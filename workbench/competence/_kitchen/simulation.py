"""Cooking the recipe, one event at a time."""

from dataclasses import dataclass, replace

from workbench.competence._english import head
from workbench.competence._kitchen.effects import carry_out
from workbench.competence._kitchen.equipment import Equipment
from workbench.competence._kitchen.model import Food, Moment, Position, Use, Utensil
from workbench.competence._kitchen.pantry import Pantry
from workbench.competence._kitchen.participants import Participants, find_participants, inferred
from workbench.competence._reading.alignment import align_events
from workbench.competence._reading.listing import IngredientList
from workbench.competence._reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Role
from workbench.competence._reading.kinds import habitat_sort
from workbench.competence._usage import usual
from workbench.corpus import Document

LOOSE_END = "an ingredient that may belong in it is unaccounted for"

# The sorts of vessel that food stays in for each kind of verb. Nobody fries on a cutting board.
_CARRIES_OVER = {
    "add": ("pan", "bakeware", "bowl", ""),
    "mix": ("pan", "bakeware", "bowl", ""),
    "cook": ("pan",),
    "bake": ("pan", "bakeware"),
    "dress": ("pan", "bakeware", "bowl", "surface", ""),
    "rest": ("pan", "bakeware", "bowl", "surface", ""),
    "tend": ("pan", "bakeware", "bowl", "surface", ""),
    "prepare": ("surface",),
}


@dataclass(frozen=True)
class Kitchen:
    """A recipe with one moment for each of its events."""

    document: Document
    moments: tuple[Moment, ...]
    utensils: tuple[Utensil, ...]

    @property
    def done(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.event.mood is Mood.DONE]

    def may_lack_something(self, food: Food, event: int) -> bool:
        """Whether some food was left stranded by then, so that it probably went in unnoticed."""
        final = self.moments[-1].after
        event = max((m.event.index for m in self.done if m.event.index <= event and len(m.inputs) > 1 and any(food.keys & o.keys for o in m.outputs)), default=event)
        for stranded in final:
            handled = [m.event for m in self.done if any(output.keys & stranded.keys for output in m.outputs)]
            if stranded.doubt or stranded.keys & food.keys or not handled or handled[-1].index > event:
                continue
            is_used_up = handled[-1].kind in ("remove", "discard", "serve", "drain") or (len(stranded.ingredients) == 1 and stranded.is_medium)
            is_used_up |= any(stranded in m.inputs and stranded not in m.outputs for m in self.done)
            is_final = any(food.key == held.key or not held.name and food.key in held.keys for held in final)
            if not is_used_up and (is_final or handled[-1].index >= min(leaf.event for leaf in food.ingredients) - 2):
                return True
        return False


def cook(document: Document) -> Kitchen:
    pantry, equipment = Pantry(IngredientList(document)), Equipment()
    history: list[Moment] = []
    for event in align_events(document):
        if event.mood in (Mood.STATE, Mood.PURPOSE):
            history.append(Moment(event, before=dict(pantry.places), after=dict(pantry.places)))
        elif event.mood is Mood.DONE:
            history.append(_Step(event, pantry, equipment, history).perform())
        else:
            imagined = _Step(event, pantry.copy(), equipment, history).perform()
            history.append(replace(imagined, outputs=(), before=dict(pantry.places), after=dict(pantry.places)))
    return Kitchen(document, tuple(history), tuple(equipment.utensils))


class _Step:
    def __init__(self, event: AlignedEvent, pantry: Pantry, equipment: Equipment, history: list[Moment]) -> None:
        self.event, self.pantry, self.equipment, self.history = event, pantry, equipment, history
        self.utensils: dict[Entity, Utensil] = {}

    def perform(self) -> Moment:
        event = self.event
        found = find_participants(event, self.pantry, self.history)
        self._refresh(found)
        self._identify_utensils(found)
        position = self._stated_position()
        self._infer_from_vessel(found, position)
        if self._needs_target(found, position):
            position = self._infer_target(found, position)
        position = self._carry_over(found, position)
        before = dict(self.pantry.places)
        inputs, outputs = carry_out(event, found, position, self.pantry, self._resting())
        return Moment(
            event,
            tuple(found.objects),
            tuple(found.targets),
            found.referents,
            self.utensils,
            self._tools(position),
            position,
            inputs,
            outputs,
            before,
            dict(self.pantry.places),
            found.doubt,
        )

    def _refresh(self, found: Participants) -> None:
        """Let a mixture's name cover what has been added to it, and point each referent at the result."""
        for referent in [*found.objects, *found.targets, *found.additions]:
            holder = self.pantry.holder(referent.food.key)
            is_whole = self.event.kind not in ("remove", "drain", "discard") or referent.entity.origin is not Origin.WRITTEN
            if holder and not holder.name and is_whole:
                named = holder.find(referent.food.key)
                is_alone = sum(self.pantry.holder(r.food.key) is holder for r in found.objects) <= 1
                is_alone |= head(named.name) in ("batter", "dough", "soup") and sum(len(p.ingredients) > 1 for p in holder.parts) == 1
                is_base = not named.is_finish or referent.entity.origin is Origin.WRITTEN
                if len(named.ingredients) > 1 and named in holder.parts and is_alone and is_base:
                    self.pantry.extend_name(holder, named)
        for group in (found.objects, found.targets, found.additions):
            for number, referent in enumerate(group):
                holder = self.pantry.holder(referent.food.key)
                if holder is None:
                    holder = self.pantry.holder(referent.food.ingredients[0].key) or referent.holder
                food = holder.find(referent.food.key) if referent.food.key in holder.keys else holder
                group[number] = replace(referent, food=food, holder=holder)
                if referent.entity in found.referents:
                    found.referents[referent.entity] = group[number]

    def _identify_utensils(self, found: Participants) -> None:
        staying = found.targets + (found.objects if self.event.kind in _CARRIES_OVER else [])
        vessels = [at.vessel.utensil for r in staying if (at := self.pantry.places[r.holder]).vessel]
        current = vessels[0] if vessels else self._last_vessel() if self.event.kind == "add" else None
        written = (entity for phrase in self.event.phrases for entity in phrase.entities)
        for entity in (*written, *self.event.hidden):
            if entity.kind in (Kind.TOOL, Kind.HABITAT):
                occupied = self.pantry.occupied() - {current}
                self.utensils[entity] = self.equipment.identify(entity, self.event.index, occupied, current)

    def _stated_position(self) -> Position:
        event = self.event
        entities = [*(e for e in event.objects if e.kind is Kind.HABITAT), *event.entities(Role.DESTINATION, Role.LOCATION)]
        entities += [e for e in event.entities(Role.INSTRUMENT) if e.kind is Kind.HABITAT]
        entities += event.hidden_of(Kind.HABITAT)
        entities += [e for e in event.hidden_of(Kind.TOOL) if habitat_sort(e.name) == "bowl" and head(e.name) != "mixer"]
        uses = [Use(self.utensils[e], e.origin, event.index) for e in entities if e in self.utensils]
        uses = [use for use in uses if use.utensil.sort != "tool"]
        vessels = [use for use in uses if not use.utensil.is_appliance]
        appliances = [use for use in uses if use.utensil.is_appliance]
        return Position(next(iter(vessels), None), next(iter(appliances), None))

    def _infer_from_vessel(self, found: Participants, position: Position) -> None:
        """'Stir [in the pot]' stirs what the pot holds; 'cover the pot' covers it."""
        guessed = all(referent.entity.origin is Origin.INFERRED for referent in found.objects)
        if position.vessel is None or not guessed:
            return
        contents = self.pantry.contents(position.vessel.utensil)
        if self.event.objects:
            names_vessel = self.utensils.get(self.event.objects[0]) is position.vessel.utensil
            found.targets += [inferred(food) for food in contents if names_vessel and not found.targets]
        elif contents and self.event.kind not in ("add", "move", "dip") and position.vessel.origin is Origin.HIDDEN:
            found.objects = [inferred(food) for food in contents]

    def _needs_target(self, found: Participants, position: Position) -> bool:
        event = self.event
        if found.targets or position.vessel or event.entities(Role.CO_PATIENT) or not found.objects:
            return False
        if position.appliance and event.kind != "cook":
            return False
        onto_something = event.kind == "move" and event.verb not in ("divide", "scoop", "press", "scrape") and all(e.kind is Kind.OTHER for e in event.entities(Role.DESTINATION))
        is_new = all(referent.food.event == event.index for referent in found.objects)
        sprinkles = event.verb in ("sprinkle", "drizzle", "dot", "rub", "brush") and bool(event.objects)
        return event.kind == "add" or sprinkles or (onto_something and bool(event.objects)) or (event.kind == "cook" and is_new)

    def _infer_target(self, found: Participants, position: Position) -> Position:
        """'Add the salt' adds it to the last mixture that was worked on, or to the pan that is waiting."""
        own = {referent.holder for referent in found.objects}
        for moment in reversed(self.history):
            if moment.event.mood is not Mood.DONE or moment.event.kind in ("adjust", "discard", "") or moment.event.verb == "store":
                continue
            foods = [f for food in moment.outputs if (f := self.pantry.holder(food.key))]
            vessel = moment.position.vessel
            is_apart = moment.event.kind == "prepare" and not (vessel and vessel.utensil.mixes)
            if is_apart and (moment.event.sentence != self.event.sentence or self.event.kind != "add"):
                continue
            if own.intersection(foods):
                if moment.event.kind in ("remove", "drain", "move", "prepare") or len(foods[0].ingredients) > 1 if foods else True:
                    continue
            if self.event.kind == "cook":
                is_ready = vessel and vessel.utensil.sort == "pan" and all(leaf.is_minor for f in foods for leaf in f.ingredients)
                if not is_ready and not (moment.event.kind == "cook" and foods and all(f.is_medium for f in foods)):
                    return position
            foods = [food for food in foods if food not in own]
            if foods and (len(foods) == 1 or moment.event.kind == "prepare"):
                found.targets = [inferred(food) for food in foods]
                is_close = moment.event.sentence == self.event.sentence or (vessel and vessel.origin is Origin.INFERRED)
                if moment.event.particle == "aside" or (moment.event.kind in ("remove", "prepare") and not is_close):
                    found.doubt = "the recipe does not say what this is added to"
                return position
            if vessel and vessel.utensil.mixes and moment.event.kind not in ("remove", "drain"):
                return replace(position, vessel=replace(vessel, origin=Origin.INFERRED))
        if self.event.kind == "add":
            found.doubt = "the recipe does not say what this is added to"
        return position

    def _carry_over(self, found: Participants, position: Position) -> Position:
        """Where the text gives no habitat, food stays where it is."""
        event = self.event
        stays = found.targets + (found.objects + found.additions * (event.kind != "dress") if event.kind != "add" or not found.targets else [])
        sorts = _CARRIES_OVER.get(event.kind, ())
        previous = self.history[-1] if self.history else None
        if event.verb == "cook" and previous and previous.event.kind == "move" and previous.position.appliance and not position.appliance:
            position = replace(position, appliance=replace(previous.position.appliance, origin=Origin.INFERRED))
            sorts = _CARRIES_OVER["bake"]
        if event.kind in ("move", "dip"):
            stays, sorts = found.targets, _CARRIES_OVER["dress"]
            if position.appliance and not found.targets:
                stays, sorts = found.objects, ("pan", "bakeware", "bowl") if head(position.appliance.utensil.name) != "oven" else ("pan", "bakeware")
        if _is_only_off_the_heat(event):
            sorts = ("pan", "bakeware")
        places = [self.pantry.places[referent.holder] for referent in stays]
        vessels = [at.vessel for at in places if at.vessel and at.vessel.utensil.sort in sorts]
        if event.kind != "prepare":
            vessels = [use for use in vessels if head(use.utensil.name) not in ("board", "towel")]
        if position.vessel is None and vessels and (found.targets or len({use.utensil for use in vessels}) == 1):
            position = replace(position, vessel=replace(vessels[0], origin=Origin.INFERRED))
        if position.appliance is None and event.kind in ("bake", "tend"):
            appliances = [at.appliance for at in places if at.appliance and (event.kind == "bake" or event.concurrent)]
            if appliances and (event.kind == "tend" or appliances[0].utensil.sort == "chamber" and head(appliances[0].utensil.name) in ("oven", "broiler")):
                position = replace(position, appliance=replace(appliances[0], origin=Origin.INFERRED))
        return self._with_usual_habitat(position) if found.objects else position

    def _with_usual_habitat(self, position: Position) -> Position:
        use = self._usual(Kind.HABITAT) if position.appliance is None else None
        if use and use.utensil.is_appliance:
            return replace(position, appliance=use)
        return position

    def _tools(self, position: Position) -> tuple[Use, ...]:
        entities = (*self.event.entities(Role.INSTRUMENT), *self.event.hidden_of(Kind.TOOL))
        uses = {self.utensils[e]: Use(self.utensils[e], e.origin, self.event.index) for e in reversed(entities) if e.kind is Kind.TOOL}
        in_machine = position.vessel and head(position.vessel.utensil.name) in ("blender", "processor", "mixer", "mortar")
        has_any = uses or in_machine or self.event.entities(Role.INSTRUMENT) or any(e.kind is Kind.TOOL for e in self.utensils)
        usual_tool = None if has_any else self._usual(Kind.TOOL)
        return (usual_tool,) if usual_tool else tuple(reversed(uses.values()))

    def _usual(self, kind: Kind) -> Use | None:
        name = usual(self.event, kind)
        if not name:
            return None
        entity = Entity(kind, name, origin=Origin.INFERRED)
        return Use(self.equipment.identify(entity, self.event.index, set(), None), Origin.INFERRED, self.event.index)

    def _last_vessel(self) -> Utensil | None:
        return next((m.position.vessel.utensil for m in reversed(self.history) if m.position.vessel), None)

    def _resting(self) -> set[Food]:
        """Foods that were set aside, and not touched since."""
        return {food for moment in self.history if moment.event.particle == "aside" or moment.event.verb == "reserve" for food in moment.outputs}


def _is_only_off_the_heat(event: AlignedEvent) -> bool:
    sources = {head(entity.name) for entity in event.entities(Role.SOURCE)}
    return event.kind == "remove" and bool(sources & {"heat", "fire", "flame", "stove", "oven", "burner"})
