"""How often a corpus uses each tool and habitat with a verb, to tell the plausible ones from the far-fetched."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from workbench.asset_files import read_table
from workbench.corpus import Document
from workbench.language.en.inflection import head
from workbench.recipes.reading.alignment import align_events
from workbench.recipes.reading.model import AlignedEvent, Kind, Mood

_MIN_COUNT = 8
_MIN_PLAUSIBLE_SHARE = 0.07
_WELL_KNOWN = 30


def plausible(event: AlignedEvent, kind: Kind) -> list[str]:
    """The tools or habitats that the verb takes often enough for any cook to think of them."""
    return [name for name, share in shares(event, kind).items() if share >= _MIN_PLAUSIBLE_SHARE]


def shares(event: AlignedEvent, kind: Kind) -> dict[str, float]:
    """Of the times that the verb has a tool, or a habitat, how often it is each."""
    usage = _table().get(_verb(event), {})
    return {name: count / usage[f"with_{kind}"] for name, count in usage.get(kind.value, {}).items()}


def is_far_fetched(event: AlignedEvent, kind: Kind, name: str) -> bool:
    """Whether the corpus knows the verb well, and seldom gives it this one."""
    is_well_known = _table().get(_verb(event), {}).get(f"with_{kind}", 0) >= _WELL_KNOWN
    return is_well_known and _generic(name) not in plausible(event, kind)


@cache
def _table() -> dict[str, Any]:
    return read_table("usage.toml")


def _verb(event: AlignedEvent) -> str:
    # "Cut in" is no kind of cutting.
    return f"{event.sense} in" if event.particle == "in" else event.sense


def usage_table(documents: Iterable[Document]) -> Iterator[str]:
    """The lines of a usage.toml fitted on the documents."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    names: dict[tuple[str, Kind], Counter[str]] = defaultdict(Counter)
    for document in documents:
        for event in align_events(document):
            if event.mood is Mood.DONE and event.annotated:
                totals[_verb(event)]["events"] += 1
                entities = [*event.hidden, *(e for phrase in event.phrases for e in phrase.entities)]
                for kind in (Kind.TOOL, Kind.HABITAT):
                    found = {_generic(entity.name) for entity in entities if entity.kind is kind}
                    totals[_verb(event)][f"with_{kind}"] += bool(found)
                    names[_verb(event), kind].update(sorted(found))
    for verb, total in sorted(totals.items()):
        if max(total["with_tool"], total["with_habitat"]) >= _MIN_COUNT:
            cells = [f"{key} = {count}" for key, count in total.items()]
            for kind in (Kind.TOOL, Kind.HABITAT):
                top = ", ".join(f"{json.dumps(name)} = {n}" for name, n in names[verb, kind].most_common(4))
                cells.append(f"{kind} = {{{top}}}")
            yield f"{json.dumps(verb)} = {{{', '.join(cells)}}}\n"


def _generic(name: str) -> str:
    last = head(name)
    return {"pin": "rolling pin", "fridge": "refrigerator", "board": "cutting board", "hand": "hands"}.get(last, last)
