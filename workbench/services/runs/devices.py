"""Taking turns at the devices."""

import socket
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.qa.gpus import Gpu, cards, cpu_warning, is_gpu_expected, usable_gpus
from workbench.services.runs.locks import Locks, gpu_lock_files


def device_warning(*runs: Settings) -> str:
    is_left_to_us = any(settings.device == "auto" and settings.needs_a_device for settings in runs)
    return cpu_warning() if is_left_to_us else ""


class Claim:
    """A GPU's lock is seen from every store and login; the CPU's, from one store."""

    def __init__(self, settings: Settings, runs: Path) -> None:
        self._settings, self._runs, self._locks = settings, runs, Locks()
        self.gpus: list[Gpu] = []

    def take(self) -> bool:
        """False if it must wait."""
        if not self._settings.needs_a_device:
            return True
        if not self._candidates:
            self._runs.mkdir(exist_ok=True)
            return self._settings.share or self._locks.take([self._runs / f".{socket.gethostname()}.lock"])
        used = {uuid: int(card.used) for uuid, card in cards().items() if card.used.isdigit()}
        for gpu in sorted(self._candidates, key=lambda gpu: used.get(gpu.uuid, 0)):
            if self._gets(gpu):
                self.gpus.append(gpu)
            if len(self.gpus) == self._settings.processes:
                return True
        self._locks.release()  # all or none, or two runs could each wait for the other's
        self.gpus = []
        return False

    def _gets(self, gpu: Gpu) -> bool:
        if not self._settings.share:
            return self._locks.take(gpu_lock_files(gpu.uuid))
        with suppress(WorkbenchError):
            self._locks.take(gpu_lock_files(gpu.uuid))  # if it can, so that others wait
        return True

    @cached_property
    def _candidates(self) -> list[Gpu]:
        """None for a run that takes no NVIDIA GPU."""
        device, needed = self._settings.device, self._settings.processes
        kind, _, numbers = device.partition(":")
        if kind != "cuda" and not (kind == "auto" and is_gpu_expected()):
            return []
        present, obstacle = usable_gpus()
        if not present and kind == "auto":
            return []
        if not present:
            raise WorkbenchError(f"it needs {device}, but {obstacle}; choose another --device")
        named = {int(number) for number in numbers.split(",") if number}
        wanted = [gpu for gpu in present if not named or gpu.number in named]
        if len(wanted) < needed:
            here = ", ".join(f"cuda:{gpu.number}" for gpu in present)
            raise WorkbenchError(
                f"it needs {needed} of {device}, and the GPUs here are: {here}; change --device or --processes"
            )
        return wanted
