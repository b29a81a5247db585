"""Who rates what, and in which order."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from workbench.corpus import WorkbenchError
from workbench.corpus.study import CHECK, Item, Provenance
from workbench.study.rubric import Rubric

Queues = dict[str, tuple[str, ...]]


def with_blind_ids(name: str, items: Sequence[Item]) -> list[Item]:
    """The ids come from the whole study, which no rater has, so they tell nothing and fit no other study."""
    secret = hashlib.blake2b(repr((name, items)).encode()).digest()
    # The letter keeps a spreadsheet from reading an id as a number.
    ids = (f"i{hashlib.blake2b(str(n).encode(), key=secret, digest_size=5).hexdigest()}" for n in range(len(items)))
    return [replace(item, id=blind) for item, blind in zip(items, ids, strict=True)]


def attention_checks(items: Sequence[Item], rubric: Rubric, count: int, chance: Random) -> list[Item]:
    """Each looks like an item, but its question says which key to press."""
    common = set.intersection(*(set(criterion.points) for criterion in rubric.criteria))
    if count and not common:
        raise WorkbenchError(
            "attention checks need a score that every criterion allows; change the rubric, or leave them out"
        )
    keys = sorted(common - {point for criterion in rubric.criteria for point in criterion.needs_comment} or common)
    checks = []
    for number in range(count):
        like, key = chance.choice(items), chance.choice(keys)
        question = f"To show that you are reading, would you give this item a {key} for everything?"
        checks.append(Item("", like.text, question, like.answer, Provenance(CHECK, str(number + 1), expected=key)))
    return checks


def assign(items: Sequence[Item], raters: Sequence[str], per_item: int, seed: int) -> Queues:
    """Loads differ by one item at most, raters meet in varied teams, and everyone gets every check."""
    chance, shares = Random(seed), {rater: list[str]() for rater in raters}
    for item in sorted(items, key=lambda item: (item.provenance.source != CHECK, item.provenance.source)):
        team = sorted(raters, key=lambda rater: (len(shares[rater]), chance.random()))
        for rater in team if item.provenance.source == CHECK else team[:per_item]:
            shares[rater].append(item.id)
    return {rater: tuple(Random(f"{seed} {rater}").sample(ids, len(ids))) for rater, ids in shares.items()}


def reassign(
    queues: Mapping[str, Sequence[str]], items: Sequence[str], heirs: Sequence[str], checks: Collection[str]
) -> Queues:
    """What each heir gains. A newcomer gets the attention checks too."""
    chance, gained = Random(repr(items)), {heir: list[str]() for heir in heirs}
    had = {heir: set(queues.get(heir, ())) for heir in heirs}
    load = Counter({heir: len(ids) for heir, ids in had.items()})
    for item in items:
        if item in checks:
            continue
        if not (free := [heir for heir in heirs if item not in had[heir]]):
            raise WorkbenchError("everyone named already has one of these items; name a new rater to take them")
        heir = min(free, key=load.__getitem__)
        gained[heir].append(item)
        load[heir] += 1
    for heir, ids in gained.items():
        if ids and not had[heir]:
            ids.extend(sorted(checks))
    return {heir: tuple(chance.sample(ids, len(ids))) for heir, ids in gained.items() if ids}
