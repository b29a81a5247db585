"""The job that starts a run's processes, copies their progress into the store, and says why they ended."""

import os
import re
import signal
import socket
import subprocess
import time
from collections import deque
from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from statistics import fmean
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Reply
from workbench.qa.folder import Ask, RunFolder
from workbench.qa.gpus import Gpu, in_words
from workbench.qa.working import DISK_FULL
from workbench.services.logs import read_log
from workbench.services.progress import CancelledError, KilledError, Progress, Waiting
from workbench.services.runs import asking
from workbench.services.runs.collecting import collect
from workbench.services.runs.devices import Claim
from workbench.services.runs.judging import judge
from workbench.services.runs.launching import end, launch
from workbench.services.runs.planning import folder_of
from workbench.services.runs.preparing import check_run
from workbench.store.runs import Run
from workbench.store.store import Tables

_POLL_SECONDS = 0.5
_GPU_POLLS = 6
_PATIENCE_SECONDS = 120  # for a cancelled run to save its checkpoint
_ANSWERS_PER_EXAMPLE = 5  # an answer takes about a fifth as long as training on an example


def run_job(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `run`, its name."""
    run = store.runs.get(arguments["run"])
    folder = folder_of(store, run)
    if not folder.is_prepared:  # its check failed or was cut short
        for progress in check_run(store, arguments):
            yield Waiting(0, 1, progress.summary)
    claim = Claim(run.settings, folder.path.parent)
    while not claim.take():
        yield Waiting(0, 1, f"{run.name} waits for its device")
        time.sleep(_POLL_SECONDS)
    summaries = []
    if not run.is_finished:
        replies = yield from _replies(store, store.runs.get(run.name), folder, claim.gpus)
        summaries.append(collect(store, run.name, folder, replies))
    if run.settings.judge and store.runs.get(run.name).is_finished:
        chat = run.settings.judges_chat
        device = f"cuda:{claim.gpus[0].number}" if claim.gpus else chat.device
        summaries.append((yield from judge(store, run.name, replace(chat, device=device))))
    yield Progress(1, 1, f"{run.name}: {'; '.join(summaries)}")


def _replies(
    store: Tables, run: Run, folder: RunFolder, gpus: list[Gpu]
) -> Generator[Progress, None, dict[Ask, Reply]]:
    """A chat model's. Other models leave their answers in the folder."""
    if run.settings.is_served and not run.settings.predictions:
        return (yield from asking.served_replies(store, run, folder))
    try:
        with asking.sharing_the_cache(store, run, folder) as cached:
            if len(folder.done()) < len(folder.asks):
                yield from _supervised(store, run, folder, gpus)
    except OSError as error:
        raise WorkbenchError(f"{error.filename or folder.path}: {error.strerror}") from error
    return asking.local_replies(folder, cached)


def _supervised(store: Tables, run: Run, folder: RunFolder, claimed: list[Gpu]) -> Generator[Progress, None, None]:
    for stale in (folder.stop, folder.events):
        stale.unlink(missing_ok=True)
    folder.owner.write_text(f"{socket.gethostname()} {os.getpid()}", "utf-8")
    tally = _Tally(store, run, folder)
    process = launch(run.settings, folder, claimed)
    try:
        for poll in count():
            has_ended = process.poll() is not None
            if claimed and poll % _GPU_POLLS == 0:
                tally.facts["gpus"] = in_words(claimed)
            progress = tally.read()
            if has_ended:
                break
            folder.owner.touch()
            yield progress
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
    except CancelledError:
        folder.stop.touch()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_PATIENCE_SECONDS if tally.is_training else 0)
        tally.read()
        raise
    finally:
        end(process)
        folder.owner.unlink(missing_ok=True)
        store.runs.note(run.number, {"gpus": None})
    if process.returncode:
        raise _failure(store, run, folder, tally, process.returncode)


def _failure(store: Tables, run: Run, folder: RunFolder, tally: "_Tally", status: int) -> WorkbenchError:
    if tally.is_disk_full or status == DISK_FULL:
        return WorkbenchError(f"the disk is full at {folder.path}; make room, and `qa resume {run.name}` goes on")
    if tally.error:
        return WorkbenchError(tally.error)
    job = store.runs.get(run.name).job
    log = read_log(store, job.number if job else 0)
    if cause := _fatal_signal(status, log):
        hint = ", as when memory runs out" if cause == "SIGKILL" else ""
        return KilledError(f"Its process was killed by {cause}{hint}. `qa resume {run.name}` goes on")
    errors = [line for line in log.splitlines() if "Error" in line]
    first_error = f": {errors[0].strip()[:200]}" if errors else ""
    return WorkbenchError(f"its process ended with status {status}{first_error}; see the log")


def _fatal_signal(status: int, log: str) -> str:
    """torch's launcher ends with 1 whatever befell its processes, and only logs how they ended."""
    reported = [int(code) for code in re.findall(r"\bexitcode *: (-\d+)", log)]
    if status > 0:  # SIGTERM is what the launcher sends to the rest when one has failed
        status = next((code for code in reported if code != -signal.SIGTERM), status)
    return signal.Signals(-status).name if status < 0 else ""


class _Tally:
    """Progress counts from this attempt's start, so that the time left is right after resuming."""

    def __init__(self, store: Tables, run: Run, folder: RunFolder) -> None:
        self._store, self._run, self._folder, self._offset = store, run, folder, 0
        self._first = self._step = self._steps = 0
        self._answered = self._earlier = len(folder.done())
        self._asks, self._recent = len(folder.asks), deque[dict[str, Any]](maxlen=20)
        self.facts: dict[str, Any] = {}
        self.error, self.is_disk_full = "", False

    @property
    def is_training(self) -> bool:
        return self._steps > 0 and not self._folder.model.exists()

    def read(self) -> Progress:
        events, self._offset = self._folder.events_since(self._offset)
        steps = [event for event in events if "step" in event]
        for event in events:
            self.facts |= event.get("facts", {})
            self._first, self._steps = event.get("first_step", self._first), event.get("steps", self._steps)
            self._step = event.get("step", event.get("first_step", self._step))
            self._answered += event.get("answered", 0)
            self.error = self.error or event.get("error", "")
            self.is_disk_full = self.is_disk_full or "disk_full" in event
        self._recent += steps
        if steps:
            speed = sum(step["examples"] for step in self._recent) / sum(step["seconds"] for step in self._recent)
            self.facts |= {"step": self._step, "steps": self._steps, "examples_per_second": speed}
        if self.facts:
            self._store.runs.note(self._run.number, self.facts, [(step["step"], step["loss"]) for step in steps])
            self.facts = {}
        return self._progress(tuple(event["note"] for event in events if "note" in event), steps)

    def _progress(self, notes: tuple[str, ...], steps: list[dict[str, Any]]) -> Progress:
        weight = self._run.settings.batch_size * _ANSWERS_PER_EXAMPLE
        done = (self._step - self._first) * weight + self._answered - self._earlier
        total = (self._steps - self._first) * weight + self._asks - self._earlier + 1
        every = max(self._steps // 50, 1)
        logged = tuple(f"step {step['step']}: loss {step['loss']:.3f}" for step in steps if step["step"] % every == 0)
        if self._answered > self._earlier or self._step == self._steps > 0:
            return Progress(
                done,
                total,
                f"{self._run.name} has given {self._answered:,} of {self._asks:,} answers",
                (),
                notes + logged,
            )
        if not self._recent:
            return Progress(0, total, f"{self._run.name} is starting", report=notes, restarts_clock=True)
        loss = fmean(step["loss"] for step in self._recent)
        return Progress(
            done, total, f"{self._run.name} at step {self._step} of {self._steps}, loss {loss:.3f}", (), notes + logged
        )
