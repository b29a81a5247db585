"""Where each turn leaves its food: a choice among the vessels in play, the usual ones, and not knowing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus.states import EventState
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.learning.network import NOTHING, Answer, Decision
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, Heap
from workbench.recipes.following.script import Action, Place, Script, members
from workbench.recipes.following.search import Reading
from workbench.recipes.kitchen.equipment import Equipment, noun_of
from workbench.recipes.kitchen.model import Position, Use, Utensil
from workbench.recipes.kitchen.place_choice import Choice, Chooser
from workbench.recipes.kitchen.vessels import (
    Option,
    carried_vessels,
    earlier_vessel,
    named_vessels,
    suits,
    takes_it_out,
    vessel_ahead,
)
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Entity, Kind, Origin

_LEAST_VESSEL = 0.15
_LEAST_VESSEL_IN_AN_APPLIANCE = 0.6  # the appliance says where it is, so a doubtful vessel adds only risk
_LEAST_APPLIANCE = 0.5
_EARLIER_VESSELS = 3


class Placed(NamedTuple):
    position: Position  # where the event happens
    left_at: Position
    utensils: dict[Entity, Utensil]
    chances: dict[str, float]  # of the networks' answers, even where that is not knowing


class Placer:
    def __init__(self, script: Script, turns: Sequence[Turn], choose: Chooser) -> None:
        self._script, self._turns, self._choose = script, turns, choose
        self.equipment = Equipment()
        self._left_at: dict[int, Position] = {}  # by event
        self._last_known: dict[int, Use | None] = {}  # the vessel that its food was last known to be in
        self._seen: dict[Utensil, Use] = {}  # the most recent last
        self._filled: set[Utensil] = set()
        self._heaps: tuple[Heap, ...] = ()
        self._chances: dict[str, float] = {}
        self._appliances = sorted(
            {noun_of(p.noun) for action in script.actions for p in action.places if p.is_appliance}
        )

    def where(self, heap: Heap) -> Position:
        return self._left_at[heap.last_event]

    def idle(self, action: Action) -> Placed:
        """For a verb that touches no food: 'Grease a tin.'"""
        utensils, named = self._identified(action, None)
        uses = [use for place, use in named if place.mention.holds_it] + self._annotated(action, utensils)
        position = Position(_first(uses, is_appliance=False), _first(uses, is_appliance=True))
        self._notice(position.vessel)
        return Placed(position, position, utensils, {})

    def place(self, turn: Turn, reading: Reading, label: EventState | None) -> Placed:
        action, event, taken = turn.action, turn.action.event, reading.move.taken
        carried = self._carried(taken)
        if takes_it_out(action):
            carried = {heap: use for heap, use in carried.items() if use.utensil.sort == "surface"}
        current = max(carried, key=lambda heap: heap.is_heated, default=None)
        utensils, named = self._identified(action, carried[current].utensil if current else None)
        annotated, self._chances = self._annotated(action, utensils), {}
        if label:  # a verified state outranks a hidden role
            annotated = [use for use in annotated if use.utensil.name in label.place]
        shared = [*turn.features, *self._about(turn, reading)]
        appliance = _first(annotated, is_appliance=True) or self._appliance(turn, shared, named)
        vessel = _first([use for use in annotated if use.utensil.is_vouched or not action.vessel], is_appliance=False)
        if vessel is None:
            options = [
                option for option in self._options(turn, taken, named, carried) if suits(option.use, event, appliance)
            ]
            vessel = self._vessel(turn, shared, options, appliance)
        if "Habitat" in event.lacks:
            vessel, appliance = (use if use and use.origin is Origin.WRITTEN else None for use in (vessel, appliance))
        position = Position(vessel, appliance)
        # Annotators give the place that food is taken from, drained in or dipped in, and it does not stay there.
        passes_through = event.kind in ("remove", "drain", "dip") and not event.is_off_the_heat
        left_at = Position(*(None if passes_through and use in annotated else use for use in (vessel, appliance)))
        is_out = event.kind in ("remove", "drain", "serve") or reading.move.left
        self._left_at[event.index] = left_at
        self._last_known[event.index] = left_at.vessel or (carried[current] if current and not is_out else None)
        self._filled |= {vessel.utensil} if vessel else set()
        self._notice(vessel)
        self._heaps = reading.after.heaps
        return Placed(position, left_at, utensils, self._chances)

    def _ask(self, choice: Choice) -> tuple[Answer, float]:
        answer, self._chances[choice.network] = self._choose(choice)
        return answer, self._chances[choice.network]

    def _notice(self, use: Use | None) -> None:
        if use:
            self._seen.pop(use.utensil, None)
            self._seen[use.utensil] = use

    def _occupied(self) -> set[Utensil]:
        return {use.utensil for heap in self._heaps if (use := self.where(heap).vessel) and heap.status != LEFT}

    def _identified(
        self, action: Action, current: Utensil | None
    ) -> tuple[dict[Entity, Utensil], list[tuple[Place, Use]]]:
        event, occupied = action.event, self._occupied() - {current}
        waiting = [utensil for utensil in self._seen if utensil not in self._filled]
        written = [entity for phrase in event.phrases for entity in phrase.entities]
        entities = [entity for entity in (*written, *event.hidden) if entity.kind in (Kind.TOOL, Kind.HABITAT)]
        of_place = {place: _entity_of(place, entities) for place in action.places}
        utensils = {
            entity: self.equipment.identify(entity, event.index, occupied, current, waiting)
            for entity in dict.fromkeys((*entities, *of_place.values()))
        }
        return utensils, [(place, Use(utensils[e], Origin.WRITTEN, event.index)) for place, e in of_place.items()]

    @staticmethod
    def _annotated(action: Action, utensils: dict[Entity, Utensil]) -> list[Use]:
        """A blender holds the food, but a mixer does not."""
        event = action.event
        holding = [e for e in event.hidden_of(Kind.TOOL) if habitat_sort(e.name) == "bowl" and head(e.name) != "mixer"]
        hidden = [entity for entity in (*event.hidden_of(Kind.HABITAT), *holding) if not entity.is_predicted]
        return [Use(utensils[e], Origin.HIDDEN, event.index) for e in hidden if utensils[e].sort != "tool"]

    def _about(self, turn: Turn, reading: Reading) -> Iterator[str]:
        move, event = reading.move, turn.action.event
        yield f"sources={min(move.fresh.bit_count(), 2)} {min(len(move.taken), 2)} {event.kind}"
        yield f"lifted={bool(move.left)} {event.is_off_the_heat}"
        yield f"heated={any(heap.is_heated for heap in move.taken)} {event.kind}"
        yield from {f"has={self._script.sorts[line]}": 0 for line in members(move.lines)}
        yield from (f"named={place.noun} {place.mention.preposition}" for place in turn.action.places)
        yield from (f"word={word}" for word in sorted(turn.action.words & lexicon().noun_lists["of_places"]))
        for heap in move.taken[:2]:
            at, last = self.where(heap), self._turns[heap.turn].action.event
            yield f"was={at.vessel and at.vessel.utensil.sort} {event.kind}"
            yield f"was in={at.appliance and noun_of(at.appliance.utensil.name)} {event.kind}"
            yield f"was in={at.appliance and noun_of(at.appliance.utensil.name)} {last.sentence == event.sentence}"
            yield f"last={last.sense}"
        yield from (f"recipe has={noun} {event.kind}" for noun in self._appliances)
        for distance, later in enumerate(self._turns[turn.number + 1 :][:3]):
            yield f"next {distance}={later.action.event.kind}"
            yield f"soon={later.action.event.sense}"
        for later in self._turns[turn.number + 1 :][:1]:
            yield from (f"next named={place.noun} {place.mention.preposition}" for place in later.action.places)

    def _appliance(self, turn: Turn, shared: list[str], named: list[tuple[Place, Use]]) -> Use | None:
        names = {noun_of(name): name for name in lexicon().unwritten["appliance"]}
        nouns: dict[Answer, str] = {noun: noun for noun in names}
        answer, chance = self._ask(Choice("appliance", turn, Decision(shared), nouns, _LEAST_APPLIANCE))
        if implied := lexicon().implied.get(turn.action.event.sense, frozenset()) & names.keys():
            answer, chance = min(implied), 1.0
        written = [use for place, use in named if place.is_appliance and place.mention.holds_it]
        if use := next(
            (use for use in written if answer == noun_of(use.utensil.name) or use.utensil.sort == "burner"), None
        ):
            return use
        if answer == NOTHING:
            return None
        index, entity = turn.action.event.index, Entity(Kind.HABITAT, names[str(answer)], origin=Origin.INFERRED)
        utensil = self.equipment.identify(entity, index)
        before = self._left_at[self._turns[turn.number - 1].action.event.index].appliance if turn.number else None
        return Use(utensil, Origin.INFERRED, before.since if before and before.utensil is utensil else index, chance)

    def _options(
        self, turn: Turn, taken: Sequence[Heap], named: list[tuple[Place, Use]], carried: dict[Heap, Use]
    ) -> Iterator[Option]:
        yield from named_vessels(named, carried)
        yield from carried_vessels(turn, carried, [heap for heap in carried if self.where(heap).vessel is None])
        theirs = {use.utensil for use in self._carried(taken).values()}
        occupied = self._occupied()
        since = self._turns[turn.number - 1].action.event.index if turn.number else -1
        earlier = [use for utensil, use in reversed(self._seen.items()) if utensil not in theirs or use.since > since]
        if (kind := turn.action.event.kind) in ("dip", "mix"):  # the eggs are not beaten in the flour's bowl
            apart = (heap for heap in self._heaps if heap not in taken and (kind == "dip" or heap.status != LEFT))
            others = (self.where(heap).vessel for heap in apart)
            in_use = {use.utensil for use in others if use}
            earlier = [use for use in earlier if use.utensil not in in_use]
        for rank, use in enumerate(earlier[:_EARLIER_VESSELS]):
            state = "occupied" if use.utensil in occupied else "emptied" if use.utensil in self._filled else "waiting"
            yield earlier_vessel(turn, use, state, rank, bool(theirs))
        yield from vessel_ahead(turn, self._turns, bool(theirs))

    def _carried(self, heaps: Sequence[Heap]) -> dict[Heap, Use]:
        return {heap: use for heap in heaps if (use := self._last_known[heap.last_event])}

    def _vessel(self, turn: Turn, shared: list[str], options: list[Option], appliance: Use | None) -> Use | None:
        is_inside = appliance is not None and (appliance.utensil.sort == "chamber" or turn.action.event.kind == "bake")
        usual = {noun_of(name): name for name in lexicon().unwritten["vessel"]}
        nouns: dict[Answer, str] = {n: noun_of(option.use.utensil.name) for n, option in enumerate(options)}
        decision = Decision([*shared, f"inside={is_inside}"], [option.features for option in options])
        least = _LEAST_VESSEL_IN_AN_APPLIANCE if is_inside else _LEAST_VESSEL
        nouns |= {noun: noun for noun in usual}
        is_first_at_hand = bool(options) and options[0].is_at_hand
        answer, chance = self._ask(Choice("vessel", turn, decision, nouns, least, is_first_at_hand))
        if answer == NOTHING:
            return None
        if isinstance(answer, int):
            use = options[answer].use
        else:
            index = turn.action.event.index
            use = Use(
                Utensil(usual[answer], habitat_sort(usual[answer]), index, Origin.INFERRED), Origin.INFERRED, index
            )
        self.equipment.adopt(use.utensil)
        return use._replace(confidence=1.0 if use.origin is Origin.WRITTEN else chance)


def _first(uses: Sequence[Use], is_appliance: bool) -> Use | None:
    return next((use for use in uses if use.utensil.is_appliance == is_appliance), None)


def _entity_of(place: Place, entities: Sequence[Entity]) -> Entity:
    """The reading rules leave some vessels inside a phrase: 'a pot of water'."""
    mention = place.mention
    for entity in entities:
        is_named_so = habitat_sort(entity.name) == mention.sort or not mention.sort
        if entity.span and entity.span[0] < mention.span[1] <= entity.span[1] and is_named_so:
            return entity
    return Entity(Kind.HABITAT, mention.name, span=mention.span, determiner=mention.determiner)
