"""How alike two words are in meaning, by small vectors that ship in assets/."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from workbench.asset_files import asset_path


@cache
def _vectors(language: str) -> tuple[dict[str, int], NDArray[np.float32]]:
    with np.load(asset_path(f"models/words-{language}.npz")) as stored:
        words, table = stored["words"].tobytes().decode().split(), stored["vectors"].astype(np.float32)
        rows = dict(zip(words, stored["rows"].tolist(), strict=True))
    return rows, table / np.linalg.norm(table, axis=1, keepdims=True)


def likeness(language: str, one: str, other: str) -> float | None:
    """From about 0 for unrelated words to 1; None if either is too rare to have a vector."""
    rows, table = _vectors(language)
    return float(table[rows[one]] @ table[rows[other]]) if one in rows and other in rows else None
