import glob
import os
import shutil
from contextlib import suppress
from pathlib import Path

from workbench.processes import is_running


def draft_of(target: Path) -> Path:
    """The name to write under until the work is whole. Drafts that killed processes left are removed."""
    for old in target.parent.glob(f".{glob.escape(target.name)}.*.tmp"):
        pid = old.name.removeprefix(f".{target.name}.").removesuffix(".tmp")
        with suppress(OSError, OverflowError):
            if pid.isdecimal() and not is_running(int(pid)):
                if old.is_dir():
                    shutil.rmtree(old)
                else:
                    old.unlink()
    return target.with_name(f".{target.name}.{os.getpid()}.tmp")
