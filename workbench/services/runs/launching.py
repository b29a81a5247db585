"""Starting and ending the processes that train and answer."""

import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil

from workbench.corpus.run import Settings
from workbench.qa.folder import RunFolder
from workbench.qa.gpus import Gpu
from workbench.qa.threads import threads_for

_GRACE_SECONDS = 10


def launch(settings: Settings, folder: RunFolder, gpus: Sequence[Gpu]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(_command(settings, folder), env=_environment(settings, gpus), start_new_session=True)


def _command(settings: Settings, folder: RunFolder) -> list[str]:
    python, module = [sys.executable, "-P"], ["-m", "workbench.qa", str(folder.path)]
    if settings.launcher:
        return [*shlex.split(settings.launcher), *module]
    if settings.processes == 1:
        return [*python, *module]
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # Not `accelerate launch`, which takes GPUs and much else from the user's config file before it calls this.
    options = f"--nnodes 1 --nproc-per-node {settings.processes} --master-addr 127.0.0.1 --master-port {port}"
    return [*python, "-m", "torch.distributed.run", *options.split(), *module]


def _environment(settings: Settings, gpus: Sequence[Gpu]) -> dict[str, str]:
    if settings.launcher:
        return dict(os.environ)
    # accelerate's variables, like its config file, can choose another device than ours.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ACCELERATE_")}
    environment["PYTHONSAFEPATH"] = "1"  # -P, for the launcher's own processes
    threads = str(threads_for(settings, settings.processes))
    environment |= {f"{library}_NUM_THREADS": threads for library in ("OMP", "MKL", "OPENBLAS", "RAYON")}
    if gpus:
        environment["CUDA_VISIBLE_DEVICES"] = ",".join(gpu.name for gpu in gpus)
    return environment


def end(process: "subprocess.Popen[bytes]") -> None:
    """With all that it started, since a launcher that is killed leaves its processes on their GPUs."""
    if process.poll() is not None:
        return
    descendants = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
