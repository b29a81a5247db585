"""Finding GPUs without torch, and taking turns at them."""

import fcntl
import os
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings

_QUERY = (
    "nvidia-smi",
    "--query-gpu=index,uuid,utilization.gpu,memory.used,memory.total",
    "--format=csv,noheader,nounits",
)


class Gpu(NamedTuple):
    """The figures are text, since some cards give '[N/A]'."""

    number: str
    uuid: str
    use: str
    used: str
    memory: str

    def __str__(self) -> str:
        return f"GPU {self.number}: {self.use}% busy, {self.used} of {self.memory} MiB"


def gpus() -> list[Gpu]:
    """Those that this process may use."""
    try:
        lines = subprocess.run(_QUERY, capture_output=True, text=True, timeout=20, check=True).stdout.splitlines()
    except (OSError, subprocess.SubprocessError):
        return []
    rows = [line.split(",") for line in lines]
    present = [Gpu(*map(str.strip, cells)) for cells in rows if len(cells) == len(Gpu._fields)]
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return present
    names = visible.split(",")
    uuids = tuple(name for name in names if name.startswith("GPU-"))
    return [gpu for gpu in present if gpu.number in names or gpu.uuid.startswith(uuids)]


class Claim:
    """The system lets go of a lock when its process ends, however it ends. A GPU's lock is seen from every store."""

    def __init__(self, settings: Settings, runs: Path) -> None:
        self._settings, self._runs, self._locks = settings, runs, list[int]()
        self.gpus: list[Gpu] = []

    def take(self) -> bool:
        """False if it must wait. A launcher of the user's own finds its own devices."""
        settings = self._settings
        if settings.endpoint or settings.predictions or settings.launcher:
            return True
        kind, _, numbers = settings.device.partition(":")
        present = gpus() if kind in ("auto", "cuda") else []
        if not present and not numbers:
            self._runs.mkdir(exist_ok=True)
            return settings.share or self._lock(self._runs / f".{socket.gethostname()}.lock")
        wanted = [gpu for gpu in present if not numbers or gpu.number in numbers.split(",")]
        if len(wanted) < settings.processes:
            here = ", ".join(gpu.number for gpu in present) or "none"
            raise WorkbenchError(f"it needs {settings.processes} of {settings.device}, and the GPUs here are: {here}")
        for gpu in sorted(wanted, key=lambda gpu: int(gpu.used) if gpu.used.isdigit() else 0):
            if self._lock(Path(tempfile.gettempdir(), f"qg-workbench-{gpu.uuid}.lock")) or settings.share:
                self.gpus.append(gpu)
            if len(self.gpus) == settings.processes:
                return True
        while self._locks:  # all or none, or two runs could each wait for the other's
            os.close(self._locks.pop())
        self.gpus = []
        return False

    def _lock(self, path: Path) -> bool:
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL))
            path.chmod(0o666)  # for other users' runs
        descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return False
        self._locks.append(descriptor)
        return True
