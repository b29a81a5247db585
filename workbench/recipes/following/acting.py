"""Which verbs do something to food, and what their words alone say of how."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from workbench.language.en.lexicon import has_trait, lexicon
from workbench.language.en.word_classes import PRONOUNS
from workbench.learning.network import Decision, bucket
from workbench.recipes.following.script import Action, Lines, Place, Said, Script
from workbench.recipes.reading.model import Entity, Mood, Role

# The answers of the network, beside `NOTHING`: how many foods that were in play already the action takes up.
TAKEN_UP = ("none", "one", "several")
_LEAST_IF_DONE = 0.08
_LEAST_OTHERWISE = 0.18
_LEAST_BY_MOOD = {Mood.OPTIONAL: 0.3, Mood.NEGATED: 0.6}


def verb_features(action: Action) -> list[str]:
    """What every decision about the action knows of it."""
    event = action.event
    roles = sorted({said.role for said in action.said if said.takes_part})
    vessel = action.vessel
    has_pronoun = not PRONOUNS.isdisjoint(action.after[:2])
    return [
        f"verb={event.sense}",
        f"kind={event.kind}",
        f"kind roles={event.kind} {' '.join(roles)} {has_pronoun}",
        f"verb roles={event.sense} {' '.join(roles)}",
        f"particle={event.particle}",
        f"+1={''.join(action.after[:1])}",
        f"-1={''.join(action.before[:1])}",
        f"vessel={vessel.role} {vessel.mention.preposition}" if vessel else "no vessel",
        *([f"vessel is={vessel.newness}"] if vessel else []),
        *(f"cue={word}" for word in sorted(action.words & lexicon().verb_lists["cues"])),
        *([f"mood={event.mood}"] if event.mood is not Mood.DONE else []),
        *(["concurrent"] if event.concurrent else []),
    ]


def acting_decision(script: Script, action: Action, said_before: Lines) -> Decision:
    event = action.event
    before, after = [*action.before[:3], "", "", ""], [*action.after[:2], "", ""]
    objects = " ".join(sorted({entity.kind for entity in event.objects}))
    return Decision(
        [
            *verb_features(action),
            *[f"mood={event.mood}"] * 2,
            f"mood kind={event.mood} {event.kind}",
            f"mood -1={event.mood} {before[0]}",
            f"-2={before[1]}",
            f"-2-1={before[1]} {before[0]}",
            f"+2={after[1]}",
            f"form={script.document.text[event.span[1] - 2 : event.span[1]] if event.mood is not Mood.DONE else ''}",
            f"objects={event.kind} {objects}",
            f"verb objects={event.sense} {objects}",
            f"annotated={event.annotated}",
            f"no action={has_trait(event.sense, 'not_actions')}",
            f"alone={not event.phrases} {event.kind}",
            f"opens={''.join(action.before[-1:])}",
            f"first={not said_before}",
            f"to end={bucket(len(script.actions) - event.index)}",
            *(f"object={entity.name.rpartition(' ')[2]}" for entity in event.objects[:1]),
            *(f"earlier={word}" for word in sorted(lexicon().verb_lists["hedges"].intersection(action.before))),
            *{f"said={s.standing} {s.is_made} {bool(s.best & said_before)} {s.cue}": 0 for s in action.said},
        ]
    )


def acting_decisions(script: Script) -> list[Decision]:
    decisions, said_before = [], 0
    for action in script.actions:
        decisions.append(acting_decision(script, action, said_before))
        for said in action.said:
            said_before |= said.best
    return decisions


def acts_on_food(action: Action, chance: float) -> bool:
    """The reading rules have the first say, and a person the last."""
    event = action.event
    if event.holds:
        return True
    if event.mood is not Mood.DONE:
        return not event.is_ruled_on and chance >= _LEAST_BY_MOOD.get(event.mood, _LEAST_OTHERWISE)
    if action.readies_a_vessel:
        return False
    has_food = any(said.role == Role.OBJECT and said.takes_part for said in action.said)
    is_plainly_so = event.kind == "serve" or (has_food and event.kind not in ("", "adjust")) or event.is_ruled_on
    return is_plainly_so or chance >= _LEAST_IF_DONE


@dataclass(eq=False)
class Turn:
    """An action on food. It takes over the mentions and vessels of the idle verbs around it."""

    number: int
    action: Action
    said: list[Said]
    readied: list[Action] = field(default_factory=list)  # the idle verbs since the last turn: "Heat a pan."

    @cached_property
    def features(self) -> list[str]:
        return verb_features(self.action)

    def said_of(self, entity: Entity) -> list[Said]:
        """The mentions within a written noun."""
        start, end = entity.span or (0, 0)
        return [said for said in self.action.said if start < said.mention.span[1] and said.mention.span[0] < end]

    @cached_property
    def vessel(self) -> Place | None:
        """The one that it names, or else one that has just been made ready."""
        named = [action.vessel for action in (*self.readied, self.action) if action.vessel]
        return named[-1] if named else None

    @cached_property
    def lines(self) -> Lines:
        """Those that any of its mentions fits."""
        lines = 0
        for said in self.said:
            lines |= said.lines
        return lines


def turns_of(script: Script, acting: Sequence[bool]) -> list[Turn]:
    turns: list[Turn] = []
    idle: list[Action] = []
    waiting: list[Said] = []
    unattached = script.unattached[::-1]
    for action, acts in zip(script.actions, acting, strict=True):
        event = action.event
        while unattached and unattached[-1].mention.span[0] < event.span[0]:
            waiting.append(unattached.pop())
        if acts:
            turns.append(Turn(len(turns), action, [*waiting, *action.said], idle))
            idle, waiting = [], []
            continue
        idle.append(action)
        if action.readies_a_vessel or event.mood is Mood.NEGATED:
            continue
        if turns and turns[-1].action.event.sentence == event.sentence:
            turns[-1].said += [replace(said, role=f"later {event.mood}") for said in action.said]
        else:
            waiting += [replace(said, role=f"earlier {event.mood}") for said in action.said]
    return turns
