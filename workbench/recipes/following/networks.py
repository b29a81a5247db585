"""The kitchen's fitted networks, and where they come from."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from workbench.asset_files import asset_path
from workbench.learning.network import Network

NAMES = ("acting", "entering", "reconsidering", "taking", "leaving", "vessel", "appliance", "tool", "trust")
Networks = Mapping[str, Network]


def file_name(name: str) -> str:
    return f"kitchen-{name}.npz"


def load_networks(*folders: Path) -> Networks:
    """Each from the first of the folders that has it, and otherwise from assets/."""
    networks = {}
    for name in NAMES:
        paths = [folder / file_name(name) for folder in (*folders, asset_path("models"))]
        path = next((path for path in paths if path.is_file()), paths[-1])
        networks[name] = _loaded(path, path.stat().st_mtime_ns)
    return networks


@lru_cache(maxsize=2 * len(NAMES))
def _loaded(path: Path, _changed_at: int) -> Network:
    return Network.load(path)
