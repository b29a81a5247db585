"""What the families share."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from workbench.competence.drafts import Adjunct, Answer, Clause, Draft, Support
from workbench.competence.recipe import Recipe
from workbench.recipes.reading.model import Role

UNUSUAL_TOOL = "the text never names the tool, and it is an unusual one"
PLACES = (Role.LOCATION, Role.DESTINATION)


# How a family names things: plainly, in dense paraphrase, or both ways.
PLAIN, DENSE, BOTH = (False,), (True,), (False, True)


class Family(NamedTuple):
    styles: tuple[bool, ...]
    event_rules: tuple[Callable[[Recipe, Clause], Iterator[Draft]], ...] = ()
    recipe_rules: tuple[Callable[[Recipe], Iterator[Draft]], ...] = ()


def about(
    clause: Clause,
    rule: str,
    answer: Answer,
    support: Support,
    topic: str,
    without: Iterable[Role] = (),
    showing: Iterable[Adjunct] = (),
) -> Draft:
    """A draft about one event. It leaves out the adjuncts in the roles `without`, but for those `showing`."""
    hidden, shown = set(without), list(showing)
    fixed = tuple(a for a in clause.adjuncts if a in shown or (a.required and a.role not in hidden))
    optional = tuple(a for a in clause.adjuncts if a.usable and a.role not in hidden and a not in fixed)
    flaw = clause.flaw or ("" if all(a.usable for a in fixed) else "a phrase that it needs is not fully understood")
    return Draft(rule, answer, support, clause, fixed, optional, topic, flaw=flaw)


def first_flaw(*checks: tuple[object, str]) -> str:
    """The reason of the first (condition, reason) pair whose condition holds, or ''."""
    return next((reason for condition, reason in checks if condition), "")
