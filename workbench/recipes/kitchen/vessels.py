"""The vessels that a turn might leave its food in, each with its features, and those that common sense rules out."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from workbench.language.en.lexicon import has_trait, lexicon
from workbench.learning.network import bucket
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import Heap
from workbench.recipes.following.script import Action, Place
from workbench.recipes.kitchen.equipment import noun_of
from workbench.recipes.kitchen.model import Use, Utensil
from workbench.recipes.reading.model import AlignedEvent, Origin, Role

_LOOKAHEAD = 8


class Option(NamedTuple):
    use: Use
    features: list[str]
    is_at_hand: bool = False  # the turn names it, its food is in it, or it was made ready and waits


def named_vessels(named: list[tuple[Place, Use]], carried: dict[Heap, Use]) -> Iterator[Option]:
    vessels = [(place, use) for place, use in named if not place.is_appliance]
    for number, (place, use) in enumerate(vessels):
        mention, is_carried = place.mention, any(other.utensil is use.utensil for other in carried.values())
        features = [
            "named",
            f"n preposition={mention.preposition}",
            f"n role={place.role} {mention.holds_it}",
            f"n number={min(number, 2)} of {min(len(vessels), 3)}",
            f"n sort={place.sort} {mention.holds_it}",
            f"n noun={place.noun}",
            f"n carried={is_carried} {mention.preposition}",
        ]
        yield Option(use, features, is_at_hand=True)


def carried_vessels(turn: Turn, carried: dict[Heap, Use], lost: Collection[Heap]) -> Iterator[Option]:
    """`lost` are the heaps that were last known to be in theirs, but may have left it."""
    kind = turn.action.event.kind
    for heap, use in carried.items():
        roles = {said.role for said in turn.said if said.best & heap.lines or said.mention.head in heap.names}
        is_current = heap not in lost
        features = [
            "carried",
            f"c sort={use.utensil.sort} {kind}",
            f"c sort={use.utensil.sort} {turn.action.event.sense}",
            f"c noun={noun_of(use.utensil.name)}",
            f"c known={is_current} {use.utensil.origin}",
            f"c roles={' '.join(sorted(roles))} {len(carried) > 1} {kind}",
            f"c heap={heap.is_heated} {heap.status} {len(carried) > 1}",
            f"c distance={bucket(turn.number - heap.turn)}",
            f"c other named={turn.action.vessel is not None} {turn.vessel is not None} {kind}",
            f"c joins={_joins_other(turn, heap)} {' '.join(sorted(roles))} {use.utensil.sort}",
        ]
        yield Option(use._replace(origin=Origin.INFERRED), features, is_at_hand=True)


def _joins_other(turn: Turn, heap: Heap) -> bool:
    """Whether the turn names a food to go into, and it is not this one."""
    places = [said for said in turn.said if said.role in (Role.DESTINATION, Role.LOCATION) and said.takes_part]
    return any(not said.lines & heap.lines and said.mention.head not in heap.names for said in places)


def earlier_vessel(turn: Turn, use: Use, state: str, rank: int, has_its_own: bool) -> Option:
    """`state` is occupied, emptied or waiting. `has_its_own` says that the food comes in a vessel."""
    event = turn.action.event
    features = [
        f"earlier={state}",
        f"e state={state} {event.kind} {use.utensil.sort}",
        f"e rank={rank} {state} {has_its_own}",
        f"e distance={bucket(event.index - use.since)} {state}",
        f"e origin={use.utensil.origin}",
        *[f"e readied={any(action.event.index == use.since for action in turn.readied)}"] * 2,
    ]
    return Option(use._replace(origin=Origin.INFERRED), features, is_at_hand=state == "waiting")


def vessel_ahead(turn: Turn, turns: Sequence[Turn], has_its_own: bool) -> Iterator[Option]:
    """One that a later step speaks of as known: 'Fry the leek. Take the skillet off the heat.'"""
    event = turn.action.event
    for later in turns[turn.number + 1 :][:_LOOKAHEAD]:
        is_near = later.action.event.sentence == event.sentence
        for place in later.action.places:
            is_spoken_of_as_known = place.newness.endswith(("new", "akin")) and place.mention.determiner in (
                "",
                "the",
            )
            if not place.is_appliance and (is_near or is_spoken_of_as_known):
                utensil = Utensil(place.mention.name, place.sort, event.index, Origin.INFERRED)
                features = [
                    f"ahead={place.newness} {is_near}",
                    f"a sort={place.sort} {event.kind}",
                    f"a distance={bucket(later.number - turn.number)} {has_its_own}",
                    f"a verb={later.action.event.kind} {place.mention.preposition}",
                ]
                yield Option(Use(utensil, Origin.INFERRED, event.index), features)
                return


def suits(use: Use, event: AlignedEvent, appliance: Use | None) -> bool:
    """Nobody fries on a plate, or bakes in the mixing bowl, unless the text says so."""
    sort, inside = use.utensil.sort, noun_of(appliance.utensil.name) if appliance else ""
    if use.origin is Origin.WRITTEN or inside == "microwave":
        return True
    if inside in ("oven", "broiler", "grill"):
        return sort in ("pan", "bakeware") or noun_of(use.utensil.name) in lexicon().noun_lists["ovenproof"]
    return sort in ("pan", "bakeware", "") or event.kind != "cook" or event.sense in ("melt", "soften")


def takes_it_out(action: Action) -> bool:
    """Dough is not rolled out in its bowl, and what is lifted from the pan is no longer in it."""
    event = action.event
    if event.kind == "remove":
        sources = [place for place in action.places if not place.is_appliance and not place.mention.holds_it]
        return (
            bool(sources or event.entities(Role.SOURCE))
            and not event.is_off_the_heat
            and not any(place.is_appliance for place in action.places)
        )
    return has_trait(event.sense, "leave_the_vessel") and event.particle != "in"
