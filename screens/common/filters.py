"""A filter in words, its next order, and how long a key waits for it."""

from dataclasses import replace

from workbench.corpus.generators import OURS
from workbench.corpus.plain_names import plain_name
from workbench.store import Filter
from workbench.store.filter import ORDERS

DECISIONS = {"undecided": "", "accepted": "accepted", "reworded": "reworded", "added": "added", "rejected": "rejected"}


def in_the_next_order(chosen: Filter) -> Filter:
    orders = list(ORDERS)
    return replace(chosen, order=orders[(orders.index(chosen.order) + 1) % len(orders)])


def for_weeding(chosen: Filter) -> Filter:
    """Without what is decided, unless it asks for that."""
    return replace(chosen, decisions=chosen.decisions or ("",))


def patience_for(chosen: Filter) -> float:
    """The seconds after which a read is left to a thread. A sorted one is either indexed or far slower."""
    return 0.02 if chosen.order else 0.15


def described(chosen: Filter) -> str:
    """The filter in a few words, for a status line."""
    parts = [_generators_in_words(chosen.generators), " + ".join(map(plain_name, chosen.families))]
    for names in (chosen.subsets, chosen.splits):
        parts.append("+".join(name or "no split" for name in names))
    if chosen.verified:
        parts.append("verified")
    if chosen.text:
        parts.append(f"“{chosen.text}”")
    if chosen.min_confidence:
        parts.append(f"confidence ≥ {chosen.min_confidence:g}")
    if chosen.min_quality is not None:
        parts.append(f"quality ≥ {chosen.min_quality:g}")
    parts += ["+".join(name or "undecided" for name in chosen.decisions if name in DECISIONS.values()), chosen.order]
    if chosen.statuses != ("kept",):
        parts.append("+".join(chosen.statuses))
    parts.append({True: "archived", None: "archived too", False: ""}[chosen.archived])
    return " · ".join(filter(None, parts))


def _generators_in_words(generators: tuple[str, ...]) -> str:
    if not set(OURS) <= set(generators):
        return "+".join(generators) or "every generator"
    rivals = "+".join(name for name in generators if name not in OURS)
    return f"with {rivals}" if rivals else ""
