import os

import pytest

from workbench import cores
from workbench.services.parallel import Appetite, in_batches, processes_for
from workbench.services.progress import CancelledError, Progress


@pytest.mark.parametrize(
    ("allowed", "granted", "documents", "workers", "processes"),
    [
        (2, "", 10_000, None, 2),
        (6, "", 10_000, None, 4),
        (64, "", 10_000, None, 32),
        (16, "16", 10_000, None, 16),
        (64, "", 300, None, 6),
        (2, "", 300, 12, 12),
    ],
)
def test_a_job_takes_a_fair_share_of_the_cores(monkeypatch, allowed, granted, documents, workers, processes):
    monkeypatch.setattr(cores, "cores", lambda: allowed)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", granted)
    assert processes_for(documents, workers, Appetite(megabytes=1, documents=50)) == processes


def test_no_more_are_started_than_fit_in_memory():
    assert processes_for(10_000, None, Appetite(megabytes=1 << 30, documents=1)) < 2


def with_its_process(batch):
    return batch, os.getpid()


@pytest.mark.parametrize("cancels", [False, True])
def test_this_process_and_its_helper_report_each_batch_that_they_began_once(cancels):
    documents, outcomes = [str(n) for n in range(21)], []

    def report(done, outcome):
        outcomes.append(outcome)
        return Progress(done, len(documents), "")

    steps = in_batches(documents, 2, 2, with_its_process, report)
    next(steps)
    if cancels:
        steps.throw(CancelledError())
        with pytest.raises(CancelledError):
            list(steps)
    else:
        assert list(steps)[-1].done == len(documents)
    done = sorted((name for batch, _ in outcomes for name in batch), key=int)
    assert done == (documents[:6] if cancels else documents)
    assert os.getpid() in (processes := {pid for _, pid in outcomes}) and len(processes) == 2
