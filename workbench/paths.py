import os
from pathlib import Path


def typed_path(text: str | Path) -> Path:
    """With ~ expanded. `Path.expanduser` would raise on a name such as ~draft.csv."""
    return Path(os.path.expanduser(text))  # noqa: PTH111
