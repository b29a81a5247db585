"""What a store's place on disk allows."""

import os
import re
from pathlib import Path

import psutil

# How their types begin, with or without "fuse.".
_NETWORK_FILE_SYSTEMS = (
    *("nfs", "cifs", "smb", "afs", "afp", "sshfs", "davfs", "webdav", "curlftpfs"),  # file servers
    *("lustre", "gpfs", "mmfs", "beegfs", "fhgfs", "ceph", "gluster", "weka", "panfs", "pvfs", "orangefs"),  # clusters
    *("daos", "dfuse", "dvs", "quobyte", "mfs", "moosefs", "lizardfs", "juicefs", "gfs", "ocfs", "cvfs"),
    *("s3fs", "gcsfuse", "blobfuse", "goofys", "rclone"),  # object stores
    *("9p", "virtiofs", "vboxsf", "vmhgfs", "drvfs", "prl_fs"),  # folders shared with a virtual machine
)
_ON_A_SERVER = re.compile(r"//[^/]+/|[^/\\]{2,}:(/|\d+)")  # //host/share, host:/export, host:port
_OWN_ENDING = re.compile(r"|-(wal|shm|journal).*|\.(logs|runs|models|.*backup.*)")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def belongs_to(store: Path, path: Path) -> bool:
    """Whether it is the store, or one of the files and folders that are kept beside it."""
    is_named_so = path.name.startswith(store.name) and _OWN_ENDING.fullmatch(path.name.removeprefix(store.name))
    return bool(is_named_so) and path.parent.resolve() == store.parent.resolve()


def is_read_only(path: Path) -> bool:
    """SQLite writes its journal beside the file, so the folder counts too."""
    return path.is_file() and not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK))


def network_file_system(path: Path) -> str:
    """Its type, or '' for a local disk."""
    mounts = [m for m in psutil.disk_partitions(all=True) if path.resolve().is_relative_to(m.mountpoint)]
    if not mounts:
        return ""
    mount = max(reversed(mounts), key=lambda m: len(m.mountpoint))
    is_listed = mount.fstype.lower().removeprefix("fuse.").startswith(_NETWORK_FILE_SYSTEMS)
    return mount.fstype if is_listed or _ON_A_SERVER.match(mount.device) else ""


def models_folder(store: Path, named: str | Path | None = None) -> Path:
    """Where `annotate --fit` writes, and where annotation and the kitchen look first."""
    return Path(named) if named else beside(store, ".models")
