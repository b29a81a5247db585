"""Finding GPUs without loading torch. Only CUDA knows its own order, so nvidia-smi's are matched to it by UUID."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

from workbench.qa.cuda import Sight

_QUERY = (
    "nvidia-smi",
    "--query-gpu=index,uuid,utilization.gpu,memory.used,memory.total",
    "--format=csv,noheader,nounits",
)
_NO_DEVICES = 6  # nvidia-smi's exit status
_HIDING_ALL = ("", "-1", "NoDevFiles")  # the last is Slurm's


class Card(NamedTuple):
    """A line of nvidia-smi's. The figures are text, since some cards give '[N/A]'."""

    number: str
    uuid: str
    use: str
    used: str
    memory: str


class Gpu(NamedTuple):
    number: int  # the N of cuda:N
    name: str  # what stands for it in CUDA_VISIBLE_DEVICES
    uuid: str


def cards() -> dict[str, Card]:
    """By UUID. nvidia-smi ignores CUDA_VISIBLE_DEVICES, so some may not be ours."""
    return _query()[0]


def _query() -> tuple[dict[str, Card], str]:
    """The cards, and what nvidia-smi said if it failed."""
    try:
        result = subprocess.run(_QUERY, capture_output=True, text=True, errors="replace", timeout=20)
    except subprocess.TimeoutExpired:
        return {}, "it does not answer"
    except OSError:
        return {}, ""
    rows = [line.split(",") for line in result.stdout.splitlines()]
    present = [Card(*map(str.strip, cells)) for cells in rows if len(cells) == len(Card._fields)]
    complaint = (result.stdout + result.stderr).strip().partition("\n")[0].partition(". ")[0]
    return {card.uuid: card for card in present}, "" if result.returncode in (0, _NO_DEVICES) else complaint


def is_gpu_expected() -> bool:
    """Whether the driver or a scheduler speaks of one. It is quick, where asking torch takes seconds."""
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return visible.strip() not in _HIDING_ALL
    return any(_query())


def usable_gpus() -> tuple[list[Gpu], str]:
    """Those that torch can use here, in CUDA's order; or none, and why."""
    sight = _ask_torch()
    if not sight.uuids:
        present, complaint = _query()
        is_the_driver = complaint and not present
        return [], f"nvidia-smi fails ({complaint}); have the driver repaired" if is_the_driver else sight.obstacle
    # Names are handed on as they came, so that a part of them can never be outside a scheduler's set.
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    names = [name.strip() for name in visible.split(",")] if visible else list(map(str, range(len(sight.uuids))))
    return [
        Gpu(number, name, name if name.startswith("MIG-") else uuid)  # the slices of a card may give the card's UUID
        for number, (name, uuid) in enumerate(zip(names, sight.uuids, strict=False))
    ], ""


def _ask_torch() -> Sight:
    command = [sys.executable, "-P", "-m", "workbench.qa.cuda"]
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300)
    except subprocess.TimeoutExpired:
        return Sight([], "torch hangs when it looks for a GPU; have the driver checked")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or f"status {result.returncode}"
        return Sight([], f"torch fails when it looks for a GPU ({cause}); install it again")
    return Sight(*json.loads(result.stdout.splitlines()[-1]))


def cpu_warning() -> str:
    """What to say before `--device auto` takes the CPU. '' if it will not, or if nobody would expect a GPU."""
    obstacle = usable_gpus()[1] if is_gpu_expected() else ""
    return f"The GPU cannot be used, so this runs on the CPU, which is far slower: {obstacle}." if obstacle else ""


def in_words(gpus: Sequence[Gpu]) -> list[str]:
    present, lines = cards(), []
    for gpu in gpus:
        if card := present.get(gpu.uuid):
            load = f"{card.use}% busy, {card.used} of {card.memory} MiB"
            lines.append(f"cuda:{gpu.number} (nvidia-smi's GPU {card.number}): {load}")
        else:
            lines.append(f"cuda:{gpu.number} ({gpu.uuid})")
    return lines
