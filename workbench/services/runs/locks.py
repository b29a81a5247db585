"""Locks that the system lets go of when their process ends, however it ends."""

import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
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


class Locks:
    def __init__(self) -> None:
        self._held = ExitStack()

    def take(self, paths: Sequence[Path]) -> bool:
        """All of them or none."""
        from filelock import FileLock, Timeout  # late, since only a run's job locks anything

        with ExitStack() as taken:
            for path in paths:
                try:
                    taken.enter_context(FileLock(path, mode=0o666, blocking=False))  # open to other users' runs
                except Timeout:
                    return False
                except OSError as error:
                    remedy = "let every login write to it, or start the run with --share"
                    raise WorkbenchError(f"{path}: cannot be locked ({error.strerror}); {remedy}") from error
            self._held.push(taken.pop_all())
        return True

    def release(self) -> None:
        self._held.close()
