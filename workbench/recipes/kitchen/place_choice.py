"""A choice of vessel, appliance or tool, and the ways to make it: by a network, by the text alone, or by a label."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.corpus.states import EventState
from workbench.learning.network import NOTHING, Answer, Decision
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.networks import Networks
from workbench.recipes.kitchen.equipment import noun_of
from workbench.recipes.reading.kinds import habitat_sort


class Choice(NamedTuple):
    """For the network of that name. `nouns` are what each answer would say, the likeliest sort of answer first."""

    network: str
    turn: Turn
    decision: Decision
    nouns: dict[Answer, str]
    least: float
    is_first_at_hand: bool = False  # of the vessels that are its options


Chooser = Callable[[Choice], tuple[Answer, float]]


def by_network(networks: Networks) -> Chooser:
    def choose(choice: Choice) -> tuple[Answer, float]:
        (odds,) = networks[choice.network].weigh([choice.decision])
        by_noun: dict[str, float] = {}
        for answer, noun in choice.nouns.items():
            by_noun[noun] = by_noun.get(noun, 0) + odds.of(answer)
        noun = max(by_noun, key=by_noun.__getitem__)
        answer = next(answer for answer in choice.nouns if choice.nouns[answer] == noun)
        # "Pan" and "skillet" share what is really one belief.
        chance = sum(share for other, share in by_noun.items() if habitat_sort(other) == habitat_sort(noun))
        chance = chance if choice.network == "vessel" else by_noun[noun]
        return (answer, chance) if chance >= choice.least else (NOTHING, odds.of(NOTHING))

    return choose


def as_stated(choice: Choice) -> tuple[Answer, float]:
    """The vessel that the turn names, or else the one that its food was in."""
    return (0 if choice.decision.options else NOTHING), 1.0


def by_rule_of_thumb(choice: Choice) -> tuple[Answer, float]:
    """As stated, but for a vessel that other food was in. Food with none is cooked in a pan, and mixed in a bowl."""
    if choice.network != "vessel":
        return NOTHING, 1.0
    if choice.is_first_at_hand:
        return 0, 1.0
    return {"cook": "pan", "mix": "bowl"}.get(choice.turn.action.event.kind, NOTHING), 1.0


def right_answers(choice: Choice, label: EventState) -> list[Answer]:
    nouns = {noun_of(name) for name in ((label.tool or ()) if choice.network == "tool" else label.place)}
    if choice.network == "appliance" and "pot" in nouns and choice.turn.action.event.kind != "bake":
        nouns -= {"oven"}  # a Dutch oven
    return [answer for answer, noun in choice.nouns.items() if noun in nouns] or [NOTHING]
