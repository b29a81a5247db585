"""Bringing back ratings that were made elsewhere."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from workbench.corpus.study import Rating, Value


@dataclass
class Merge:
    """`conflicts` are their rating with our value, which is None if it was taken back here."""

    new: list[Rating] = field(default_factory=list)
    known: int = 0
    conflicts: list[tuple[Rating, Value | None]] = field(default_factory=list)


def merge(ours: Iterable[Rating], theirs: Iterable[Rating]) -> Merge:
    """Both are histories, oldest first. A spreadsheet's has one entry for each rating, and no times."""
    here, result = _by_key(ours), Merge()
    for key, their_history in _by_key(theirs).items():
        latest, our_history = their_history[-1], here.get(key, [])
        current = our_history[-1].value if our_history else None
        is_stale = any((r.value, r.rated_at) == (latest.value, latest.rated_at) for r in our_history)
        is_a_revision = bool(our_history) and any(
            (r.value, r.rated_at) == (current, our_history[-1].rated_at) for r in their_history
        )
        if latest.value == current or is_stale:
            result.known += 1
        elif not our_history or is_a_revision:
            seen = {(rating.value, rating.rated_at) for rating in our_history}
            result.new += [rating for rating in their_history if (rating.value, rating.rated_at) not in seen]
        else:
            result.conflicts.append((latest, current))
    return result


def _by_key(history: Iterable[Rating]) -> dict[tuple[str, str, str], list[Rating]]:
    histories: dict[tuple[str, str, str], list[Rating]] = {}
    for rating in history:
        histories.setdefault(rating[:3], []).append(rating)
    return histories
