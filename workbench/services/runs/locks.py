"""Locks that the system lets go of when their process ends, however it ends."""

import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from workbench.corpus import WorkbenchError

# Never $TMPDIR, which is a login's or a job's own. Slurm can give a job its own /tmp too, and not every
# system lets users write to /run/lock, so a GPU is locked in both.
_SEEN_BY_ALL = (Path("/tmp"), Path("/run/lock"))


def gpu_lock_files(uuid: str) -> list[Path]:
    if named := os.environ.get("QG_WORKBENCH_LOCKS"):
        folders = [Path(named)]
    else:
        folders = [folder for folder in _SEEN_BY_ALL if os.access(folder, os.W_OK)] or [Path(tempfile.gettempdir())]
    name = re.sub(r"[^\w-]", "-", uuid)
    return [folder / f"qg-workbench-{name}.lock" for folder in dict.fromkeys(map(Path.resolve, folders))]


def _open_to_all(path: Path) -> int:
    """Nothing is ever written to it. In /tmp, Linux may refuse O_CREAT on another login's file, hence two steps."""
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        path.chmod(0o666)
    return os.open(path, os.O_RDWR | getattr(os, "O_NOFOLLOW", 0))


class Locks:
    """They are held until `release`, or the end of the process."""

    def __init__(self) -> None:
        self._held = ExitStack()

    def take(self, paths: Sequence[Path]) -> bool:
        """All of them or none."""
        # Not its FileLock, which refuses a file that another login made. Late, since only a run's job locks anything.
        from filelock import lock_descriptor

        with ExitStack() as taken:
            for path in paths:
                try:
                    descriptor = _open_to_all(path)
                    taken.callback(os.close, descriptor)
                    if not lock_descriptor(descriptor, blocking=False):
                        return False
                except OSError as error:
                    remedy = "let every login write to it, or start the run with --share"
                    raise WorkbenchError(f"{path}: cannot be locked ({error.strerror}); {remedy}") from error
            self._held.push(taken.pop_all())
        return True

    def release(self) -> None:
        self._held.close()
