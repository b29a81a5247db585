"""What is known of an event, as the lines of a table in plain words."""

from collections.abc import Iterable, Sequence

from workbench.corpus.question import DOUBTFUL
from workbench.editing.facts import Fact
from workbench.recipes.reading.verbs import is_left_to_the_kitchen

from ..widgets.table import Column, Order
from ..widgets.text import ACTION, ANSWER, DOUBT, INGREDIENT, MUTED, PLACE, TOOL, UNWRITTEN

_STYLES = {"HABITAT": PLACE, "TOOL": TOOL, "EVENT": ACTION}
# A wrong answer most often comes from the food's contents or its place, so those are never scrolled away.
_SORTS = ("event", "state", "HABITAT", "TOOL", "RESULT")
_SEMANTIC = ("frame", "role")
_HINTS = {
    "event": "Enter: is it done? · x: it is no action",
    "state": "Enter: tick what it holds",
    "mention": "Enter: change · m: the same thing as… · x: remove",
    "hidden": "Enter: choose another · x: there is none",
}


def plainly(name: str) -> str:
    """Of a role or a kind of mention."""
    return name.replace("habitat", "place").replace("event", "action")


def _is_empty(fact: Fact) -> bool:
    return not (fact.text or fact.note or fact.inferred)


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    def rank(fact: Fact) -> tuple[bool, bool, int]:
        topic = next((n for n, sort in enumerate(_SORTS) if sort in (fact.sort, fact.key.upper())), len(_SORTS))
        return (True, True, 0) if fact.sort in _SEMANTIC else (False, _is_empty(fact) or _is_unused(fact), topic)

    return sorted(facts, key=rank)


def _is_unused(fact: Fact) -> bool:
    return fact.sort == "hidden" and any(map(is_left_to_the_kitchen, fact.predictions))


def without_repeats(facts: Sequence[Fact]) -> list[Fact]:
    """Less the unused predictions that say only what the kitchen infers."""
    inferred = {(fact.key, name) for fact in facts for name in fact.inferred}
    return [fact for fact in facts if not (_is_unused(fact) and (fact.key, fact.text) in inferred)]


def hint_for(fact: Fact) -> str:
    return "Enter: fill it in" if _is_empty(fact) else _HINTS.get(fact.sort, "Enter: change · x: remove")


def _title(fact: Fact) -> str:
    return plainly(fact.title).lower().replace("role ", "role: ").capitalize()


def _text(fact: Fact) -> str:
    if fact.is_inferred:
        return f"{', '.join(fact.inferred)}  (inferred)"
    if _is_unused(fact):
        return f"{fact.text}  (a guess, unused unless confirmed)"
    if fact.sort == "frame" and fact.text:
        return fact.text.lower().replace("_", ", ").replace("-", " ")
    note = f"({fact.note.replace('no event', 'no action')})" if fact.note else ""
    return f"{fact.text or '–'}  {note}"


def _style(fact: Fact) -> str:
    if fact.sort in _SEMANTIC or _is_unused(fact) or not (fact.text or fact.is_inferred):
        return MUTED
    style = _STYLES.get(fact.key.upper(), INGREDIENT)
    return f"{style} {UNWRITTEN}" if fact.sort == "hidden" else style


def _confidence(fact: Fact) -> float | None:
    return min([p.confidence for p in fact.unconfirmed] + [claim.confidence for claim in fact.claims], default=None)


def _sureness(fact: Fact) -> str:
    if (confidence := _confidence(fact)) is None:
        return "✓" if fact.predictions else ""
    return f"? {confidence:.0%}" if confidence < DOUBTFUL else f"{confidence:.0%}"


def _sureness_style(fact: Fact) -> str:
    if (confidence := _confidence(fact)) is None:
        return ANSWER
    return DOUBT if confidence < DOUBTFUL else MUTED


def _least_sure_first(fact: Fact) -> tuple[bool, float]:
    confidence = _confidence(fact)
    return confidence is None, confidence or 0


FACT_COLUMNS = (
    Column[Fact]("What", 18, _title),
    Column[Fact]("Is read as", -1, _text, style=_style),
    Column[Fact](
        "Sure", 5, _sureness, right=True, style=_sureness_style, orders=(Order("least sure first", _least_sure_first),)
    ),
)
