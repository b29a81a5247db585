from collections.abc import Sequence
from random import Random

_POOL = 50  # batches that are sorted together


def batches_by_length(lengths: Sequence[int], size: int, seed: int, epoch: int) -> list[list[int]]:
    """Every position once. Like lengths go together, so little is padding, and the batches come in random order."""
    chance = Random(f"{seed} {epoch}")
    shuffled, batches = chance.sample(range(len(lengths)), len(lengths)), []
    for start in range(0, len(shuffled), size * _POOL):
        pool = sorted(shuffled[start : start + size * _POOL], key=lengths.__getitem__)
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    chance.shuffle(batches)
    return batches
