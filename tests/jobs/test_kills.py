"""Each kind of job, killed at random moments. KILLS=20 sets how many, and adds the longer kinds."""

import os
import random
import shutil
import signal
import time
from contextlib import suppress
from dataclasses import asdict, replace

import numpy as np
import pytest

from tests.conftest import as_r2vq, plain, wait_for
from tests.runs import add_recipes
from workbench import pipeline
from workbench.asset_files import asset_path
from workbench.competence import Options
from workbench.corpus import Reference
from workbench.corpus.run import Settings
from workbench.formats import read_file
from workbench.jobs import control
from workbench.jobs import runs as run_jobs
from workbench.services.logs import read_log
from workbench.services.runs import planning
from workbench.store import Filter
from workbench.store.health import health
from workbench.store.store import Tables

KILLS = int(os.environ.get("KILLS", 2))
on_request = pytest.mark.skipif("KILLS" not in os.environ, reason="set KILLS")


def copies(documents, count):
    return [replace(document, id=f"{document.id}-{copy}") for copy in range(count) for document in documents]


def add(store, documents):
    with store.transaction():
        for document in documents:
            store.library.add(document)


def starter(kind, **arguments):
    return lambda store: control.start(store, kind, arguments)


def importing(store, fixture):
    (source := fixture("tmp_path") / "recipes.csv").write_text(as_r2vq(*copies(fixture("samples"), 25)), "utf-8")
    return starter("import", paths=[str(source)])


def generating(store, fixture):
    add(store, copies(fixture("samples"), 4))
    return starter("generate", options={})


def annotating(store, fixture):
    fixture("parser")
    add(store, copies([plain("Slice the onions. Fry them in the oil until soft.", "2 onions", "oil")], 150))
    return starter("annotate", parser="spacy")


def exporting(store, fixture):
    add(store, documents := copies(fixture("samples"), 10))
    asked = fixture("sample_questions")
    store.asked.replace({d.id: [replace(q, document=d.id) for q in asked[d.id.rpartition("-")[0]]] for d in documents})
    return starter("export", format="jsonl", path=str(fixture("tmp_path") / "live/out.jsonl"), filter=asdict(Filter()))


def fitting(store, fixture):
    fixture("parser")
    add(store, fixture("samples"))
    return starter("fit", models=str(fixture("tmp_path") / "live/models"), layers=["links"], parser="spacy")


def comparing(store, fixture):
    (story,) = fixture("annotator").annotate(list(read_file(asset_path("lighthouse.md"))))
    add(store, documents := copies([replace(story, references=(Reference("1", "Who built it?", None),))], 20))
    store.asked.replace({document.id: pipeline.generate(document, Options()).questions for document in documents})
    return starter("compare", bert="")


def checking(store, fixture):
    add_recipes(store)
    settings = Settings(
        model=fixture("tiny"), questions="imported", eval_split="val", epochs=40, max_answer=8, checkpoint_seconds=0
    )
    store.runs.add("r", settings)
    return lambda store: store.runs.set_job(1, number := control.start(store, "check", {"run": "r"})) or number


def running(store, fixture):
    checking(store, fixture)(store)
    wait_for(lambda: not control.active_jobs(store))

    def start(store):
        if store.runs.get("r").state != "done":
            run_jobs.start(store, "r")
        return store.runs.get("r").job.number

    return start


def by_document(store):
    everything = Filter(statuses=("kept", "dropped"))
    return {
        listing.id: (
            listing,
            store.library.get(listing.id),
            list(store.questions(replace(everything, documents=(listing.id,)))),
        )
        for listing in store.library.page(everything)
    }


def results(store):
    """All but the documents, which may be finished one by one."""
    folder = store.path.parent
    files = {
        path.name: path.read_bytes() for pattern in ("out.jsonl", "*.runs/1/model/*") for path in folder.glob(pattern)
    }
    fitted = {path.name: [array.tobytes() for array in np.load(path).values()] for path in folder.glob("models/*.npz")}
    examples = [planning.folder_of(store, store.runs.get(name)).tests for name in store.runs.names()]
    compared = store.comparisons.latest().get("aspects")
    return files, fitted, examples, compared, store.runs.answers(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "prepare",
    [
        importing,
        pytest.param(generating, marks=pytest.mark.long),
        exporting,
        *(pytest.param(kind, marks=on_request) for kind in (annotating, fitting, comparing, checking, running)),
    ],
)
def test_a_killed_job_leaves_no_half_work_and_a_rerun_makes_up_for_it(tmp_path, request, prepare):
    live, chance = tmp_path / "live", random.Random(prepare.__name__)

    def run_to_the_end(store):
        number = start(store)
        wait_for(lambda: not control.active_jobs(store))
        assert store.jobs.get(number).state == "done", read_log(store, number)
        assert not list(live.rglob(".*.tmp"))
        return by_document(store), results(store)

    with Tables(live / "store.sqlite") as store:
        start = prepare(store, request.getfixturevalue)
    shutil.copytree(live, tmp_path / "before")
    with Tables(live / "store.sqlite") as store:
        before, began = by_document(store), time.monotonic()
        unbroken = run_to_the_end(store)
        job = store.jobs.latest()[0]
        seconds = min(time.monotonic() - began, job.seen_at - job.created_at)

    kills = 0
    while kills < KILLS:
        shutil.rmtree(live)
        shutil.copytree(tmp_path / "before", live)
        with Tables(live / "store.sqlite") as store:
            for _ in range(min(4, KILLS - kills)):
                number = start(store)
                time.sleep(chance.uniform(0.2, 1) * seconds)
                with suppress(ProcessLookupError):
                    os.killpg(store.jobs.get(number).pid, signal.SIGKILL)
                wait_for(lambda: not control.active_jobs(store))
                assert health(store.path).damage == []
                assert all(state in (before.get(name), unbroken[0][name]) for name, state in by_document(store).items())
                if (live / "out.jsonl").exists():
                    assert (live / "out.jsonl").read_bytes() == unbroken[1][0]["out.jsonl"]
                if store.jobs.get(number).state != "dead":
                    break
                kills += 1
            assert run_to_the_end(store) == unbroken
