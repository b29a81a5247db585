"""A reading by rule of thumb, for the annotator: it needs only hints of the state, and needs them quickly."""

from workbench.recipes.following.acting import Turn, acts_on_food, turns_of
from workbench.recipes.following.constraints import Limits
from workbench.recipes.following.course import Course
from workbench.recipes.following.heaps import LEFT, REST, Move, State, after
from workbench.recipes.following.script import Script
from workbench.recipes.following.search import Reading
from workbench.recipes.reading.model import Mood, Role


def follow_roughly(script: Script) -> Course:
    events = [action.event for action in script.actions]
    chances = [float(event.mood is Mood.DONE and event.kind not in ("", "adjust")) for event in events]
    turns = turns_of(script, list(map(acts_on_food, script.actions, chances)))
    state, readings = State(), []
    for turn in turns:
        move = _move(script, state, turn)
        state, made = after(state, turn, move)
        readings.append(Reading(move, made, state))
    return Course(turns, readings, [Limits()] * len(turns), [], [])


def _move(script: Script, state: State, turn: Turn) -> Move:
    """It takes what it names. If it lacks an object, or adds to something, it also takes what was handled last."""
    taking_part = [said for said in turn.said if said.takes_part]
    named = 0
    for said in taking_part:
        named |= 0 if said.is_made else said.best
    names = {said.mention.head for said in taking_part if said.is_made}
    heaps = [heap for heap in state.heaps if heap.status not in (LEFT, REST)]
    taken = [h for h in heaps if named & (h.lines & ~script.minor or h.lines) or not names.isdisjoint(h.names)]
    has_object = any(said.role == Role.OBJECT and not said.is_made for said in taking_part)
    is_elsewhere = turn.vessel is not None and turn.vessel.mention.determiner in ("a", "another")
    goes_to_something = turn.action.event.kind in ("add", "dress") and not is_elsewhere and len(taken) < 2
    if goes_to_something or not (has_object or taken):
        taken += [heap for heap in heaps if heap not in taken and (not has_object or heap.vessel or heap.groups[1:])][
            :1
        ]
    return Move(named & ~Move(0, tuple(taken)).gathered, tuple(taken))
