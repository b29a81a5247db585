"""Scoring the kitchen against labels of what is true. docs/kitchen.md says what counts as right."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.corpus.states import EventState
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon

_NEAR = 0.1


class Mark(NamedTuple):
    """Of one labelled event. `place` is None where the label has none."""

    found: bool
    made_of: bool
    place: bool | None
    confidence: float
    tool: tuple[bool, float] | None = None  # of an inferred one, where tools are labelled: if it is right, and how sure

    @property
    def state(self) -> bool:
        return self.made_of and self.place is not False


def mark(label: EventState, ours: EventState | None) -> Mark:
    wanted, said = _nouns(label.place), _nouns(ours.place if ours else ())
    place = bool(said) and said <= wanted if wanted else None
    if ours is None:
        return Mark(False, False, place, -1)
    is_inferred = label.tool is not None and ours.tool and ours.confidences[-1] < 1
    tool = (_nouns(ours.tool or ()) <= _nouns(label.tool or ()), ours.confidences[-1]) if is_inferred else None
    return Mark(True, set(ours.made_of) ^ set(label.made_of) <= set(label.maybe), place, ours.confidence, tool)


def marks(labels: Iterable[EventState], states: Iterable[EventState]) -> Iterator[Mark]:
    ours = {(state.step, state.start): state for state in states}
    return (mark(label, ours.get((label.step, label.start))) for label in labels)


def _nouns(places: Iterable[str]) -> set[str]:
    return {head(place) for place in places} - lexicon().noun_lists["burners"]


def kitchen_scores(marked: Sequence[Mark]) -> dict[str, float]:
    """In percent, but for the number of events."""
    surest = sorted(marked, key=lambda one: -one.confidence)[: len(marked) // 2]
    figures = {
        "found": [one.found for one in marked],
        "made_of": [one.made_of for one in marked],
        "place": [one.place for one in marked if one.place is not None],
        "state": [one.state for one in marked],
        "sure_half": [one.state for one in surest],
        "inferred_tool": [one.tool[0] for one in marked if one.tool],
    }
    for level in (0.5, 0.7, 0.9):
        figures[f"right_near_{level}"] = [one.state for one in marked if abs(one.confidence - level) <= _NEAR]
    shares = {name: round(100 * sum(values) / len(values), 1) for name, values in figures.items() if values}
    return {"events": len(marked), **shares}
