import json
import os
import signal
from dataclasses import replace

import pytest

from tests.conftest import SAMPLES, wait_for
from tests.llm.tasks import printed
from workbench.jobs import control
from workbench.store import Filter


@pytest.fixture
def long_job(store, samples):
    """A generation that has begun, and has far to go."""
    with store.transaction():
        for copy in range(100):
            for document in samples:
                store.library.add(replace(document, id=f"{document.id}-{copy}"))
    number = control.start(store, "generate", {"options": {}})
    wait_for(lambda: store.jobs.get(number).done)
    yield store.jobs.get(number)
    control.cancel(store, number)
    wait_for(lambda: not control.active_jobs(store))


def test_the_list_of_jobs_keeps_its_columns(store):
    for kind in ("import", "evaluate judge"):
        store.jobs.update(store.jobs.create(kind, {}), state="done", summary="All done")
    assert printed(store, "jobs").splitlines() == [
        "job  kind            state",
        "1    import          done   All done",
        "2    evaluate judge  done   All done",
    ]


def test_detached_jobs_outlive_their_command_and_take_turns(command, store):
    command("import", "--samples", "--detach")
    command("generate", "--detach")
    command("jobs", "--wait", 2)
    assert [job["state"] for job in json.loads(command("jobs", "--json").stdout)] == ["done", "done"]
    assert [listing.questions > 0 for listing in store.library.page(Filter())] == [True] * 10
    assert "elision.object" in command("jobs", "--log", 2).stdout


@pytest.mark.slow
def test_a_cancelled_job_keeps_what_it_finished(store, long_job):
    assert long_job.seconds_left > 0
    control.cancel(store, long_job.number)
    wait_for(lambda: not control.active_jobs(store))
    job = store.jobs.get(long_job.number)
    assert job.state == "cancelled"
    assert 0 < job.done == sum(listing.questions > 0 for listing in store.library.page(Filter())) < job.total


@pytest.mark.slow
def test_a_killed_job_is_marked_dead_and_holds_up_no_other(store, long_job):
    waiting = control.start(store, "import", {"paths": [str(SAMPLES)]})
    os.killpg(long_job.pid, signal.SIGKILL)
    wait_for(lambda: not control.active_jobs(store))
    assert [store.jobs.get(number).state for number in (long_job.number, waiting)] == ["dead", "done"]


def test_a_job_that_fails_says_why(store):
    number = control.start(store, "generate", {"options": {}})
    wait_for(lambda: not control.active_jobs(store))
    job = store.jobs.get(number)
    assert job.state == "failed"
    assert "no recipes" in job.summary
