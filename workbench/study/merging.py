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
    for key, there in _by_key(theirs).items():
        latest, own = there[-1], here.get(key, [])
        current = own[-1].value if own else None
        is_stale = any((r.value, r.rated_at) == (latest.value, latest.rated_at) for r in own)
        is_a_revision = bool(own) and any((r.value, r.rated_at) == (current, own[-1].rated_at) for r in there)
        if latest.value == current or is_stale:
            result.known += 1
        elif not own or is_a_revision:
            seen = {(rating.value, rating.rated_at) for rating in own}
            result.new += [rating for rating in there if (rating.value, rating.rated_at) not in seen]
        else:
            result.conflicts.append((latest, current))
    return result


def _by_key(history: Iterable[Rating]) -> dict[tuple[str, str, str], list[Rating]]:
    found: dict[tuple[str, str, str], list[Rating]] = {}
    for rating in history:
        found.setdefault(rating[:3], []).append(rating)
    return found
