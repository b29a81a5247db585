"""Seeded splits that never separate near-duplicate documents."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from networkx.utils import UnionFind

_SHINGLE_WORDS = 3
_NEAR_DUPLICATE = 0.5  # Jaccard similarity of shingles
_COMMON_SHINGLE = 50  # "preheat the oven" says nothing about who copied whom


def assign_splits(texts: Iterable[tuple[str, str]], ratios: Mapping[str, float], seed: int) -> dict[str, str]:
    """Map each id of the (id, text) pairs to a split."""
    groups = near_duplicate_groups(texts)
    groups.sort(key=lambda group: hashlib.blake2b(f"{seed}:{group[0]}".encode()).digest())
    per_ratio = sum(map(len, groups)) / sum(ratios.values())
    room = {name: ratio * per_ratio for name, ratio in ratios.items()}
    splits = {}
    for group in groups:
        name = max(room, key=lambda name: room[name] / ratios[name])
        room[name] -= len(group)
        splits.update(dict.fromkeys(group, name))
    return splits


def near_duplicate_groups(texts: Iterable[tuple[str, str]]) -> list[list[str]]:
    shingles_of = {document: _shingles(text) for document, text in sorted(texts)}
    holders: dict[int, list[str]] = defaultdict(list)
    groups = UnionFind(shingles_of)
    for document, shingles in shingles_of.items():
        shared: Counter[str] = Counter()
        for shingle in shingles:
            earlier = holders[shingle]
            shared.update(earlier[:_COMMON_SHINGLE])
            earlier.append(document)
        for other, count in shared.items():
            if count > len(shingles) / 10 and _jaccard(shingles, shingles_of[other]) >= _NEAR_DUPLICATE:
                groups.union(document, other)
    return sorted(sorted(group) for group in groups.to_sets())


def _shingles(text: str) -> set[int]:
    words = re.findall(r"\w+", text.lower())
    starts = range(max(len(words) - _SHINGLE_WORDS + 1, 1))
    return {hash(tuple(words[start : start + _SHINGLE_WORDS])) for start in starts}


def _jaccard(first: set[int], second: set[int]) -> float:
    return len(first & second) / len(first | second)
