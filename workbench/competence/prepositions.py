"""The preposition before a tool or habitat that the text leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import has_trait, lexicon

MOVING = {"in": "into", "on": "onto"}


@dataclass(frozen=True, slots=True)
class Gap:
    """'pour the batter ___ the pan'. `action` is the clause before the gap."""

    action: str
    verb: str
    verb_kind: str
    name: str
    is_tool: bool


class Prepositions(Protocol):
    def choose(self, gaps: Sequence[Gap]) -> list[str]: ...


class PrepositionTable:
    """By the sort of utensil, and whether the verb moves things."""

    def choose(self, gaps: Sequence[Gap]) -> list[str]:
        return [_from_table(gap) for gap in gaps]


def resting_preposition(name: str) -> str:
    """For what lies there: in the bowl, on the plate."""
    if name.endswith("pie plate"):
        return "in"
    return lexicon().habitat_prepositions.get(head(name), "in")


def moving_preposition(name: str) -> str:
    """For what is put there: into the bowl, onto the plate."""
    resting = resting_preposition(name)
    return MOVING.get(resting, resting)


def _from_table(gap: Gap) -> str:
    if gap.is_tool:
        if gap.verb in ("wrap", "bake", "roast") and head(gap.name) in ("foil", "wrap", "paper", "towel"):
            return "in"
        if gap.verb_kind == "drain" and head(gap.name) in ("towel", "paper"):
            return "on"
        preposition = lexicon().tool_prepositions.get(head(gap.name), "with")
        return "with" if preposition == "through" and gap.verb == "sift" else preposition
    if has_trait(gap.verb, "go_to"):
        return "to"
    if gap.verb_kind == "remove":
        return "from"
    moves = gap.verb_kind == "add" or (gap.verb, gap.verb_kind) == ("turn", "move") or has_trait(gap.verb, "go_into")
    return moving_preposition(gap.name) if moves and gap.verb != "put" else resting_preposition(gap.name)
