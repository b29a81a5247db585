from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from workbench.annotate.sheet import Sheet
from workbench.learning.network import Answer, Decision, Odds

Case = TypeVar("Case")


@dataclass(frozen=True)
class Step(Generic[Case]):
    """One network's work. A case is whatever the step needs to remember about a decision.

    `lessons` reads the right answers off an annotated sheet: a set for each example that the case gives.
    `apply` writes a sheet's answers into it, in the order of its cases.
    """

    name: str
    layer: str
    cases: Callable[[Sheet], Iterable[tuple[Case, Decision]]]
    lessons: Callable[[Sheet, Case], Iterable[Sequence[Answer]]]
    apply: Callable[[Sheet, list[tuple[Case, Odds]]], None]
