"""What a store's place on disk allows."""

import os
from pathlib import Path

import psutil

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "lustre", "gpfs", "ceph", "beegfs", "afs", "fuse.sshfs", "9p")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def is_read_only(path: Path) -> bool:
    """SQLite writes its journal beside the file, so the folder counts too."""
    return path.is_file() and not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK))


def network_file_system(path: Path) -> str:
    """Its type, or '' for a local disk."""
    mounts = [m for m in psutil.disk_partitions(all=True) if path.resolve().is_relative_to(m.mountpoint)]
    kind = max(reversed(mounts), key=lambda m: len(m.mountpoint)).fstype if mounts else ""
    return kind if kind.startswith(_NETWORK_FILE_SYSTEMS) else ""


def models_folder(store: Path, named: str | Path | None = None) -> Path:
    """Where `annotate --fit` writes, and where annotation and the kitchen look first."""
    return Path(named) if named else beside(store, ".models")
