import pytest

from workbench import cores
from workbench.services.parallel import Appetite, processes_for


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
