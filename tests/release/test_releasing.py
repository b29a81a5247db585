"""A release of the sample recipes, from the command to a model's scores."""

import hashlib
import json
import runpy
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import yaml

from tests.chat import SMALLEST
from tests.conftest import HOSTILE, SAMPLES
from tests.screens.driving import finish_jobs, see
from workbench.corpus import WorkbenchError
from workbench.corpus.study import GENERATED, Item, Provenance, Study
from workbench.formats.records import Entry, records
from workbench.screens.app import Workbench
from workbench.services.releasing import release
from workbench.services.runs import planning, reporting
from workbench.services.runs.running import run_job
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.rubric import read_rubric


def released(store, folder, name="v1", chosen=None, **terms):
    arguments = {"terms": {"name": name, **terms}, "folder": str(folder), "filter": chosen or {}}
    return list(release(store, arguments))[-1]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows(folder, form="open", split="test"):
    return [json.loads(line) for line in (folder / f"data/{form}/{split}.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def made(tmp_path_factory, samples, sample_questions):
    """A folder with the store, and its release v1."""
    folder = tmp_path_factory.mktemp("made")
    with Tables(folder / "store.sqlite") as store:
        for n, document in enumerate(samples):
            store.library.add(document, str(SAMPLES), "train" if n % 3 == 0 else "test")
        store.asked.replace(sample_questions)
        released(store, folder / "v1")
    return folder


@pytest.fixture
def store(made, tmp_path):
    with closing(sqlite3.connect(made / "store.sqlite")) as connection:
        connection.execute("VACUUM INTO ?", [str(tmp_path / "store.sqlite")])
    with Tables(tmp_path / "store.sqlite") as tables:
        yield tables


def scores(store, **options):
    (run,) = planning.add(store, "", "run", planning.testing(store, options))
    list(run_job(store, {"run": run.name}))
    return reporting.figures(store, [run.name])[run.name]


def test_datasets_loads_both_forms_with_the_exports_fields(made, store, tmp_path):
    from datasets import load_dataset

    asked = load_dataset(str(made / "v1"), cache_dir=tmp_path)
    choices = load_dataset(str(made / "v1"), "choice", cache_dir=tmp_path)
    assert {split: len(part) for split, part in asked.items()} == store.releases.get("v1").splits()
    row = asked["test"][0]
    entry = Entry(store.library.get(row["document"]), row["title"], "test", [store.asked.get(row["id"])])
    assert row == json.loads(json.dumps(next(iter(records([entry]))))) | {"pair": row["pair"]}
    assert all(choice["choices"][choice["label"]] == choice["answer"] for choice in choices["test"])


def test_a_pair_is_two_questions_of_one_recipe_with_different_answers(made):
    paired = [row for split in ("train", "test") for row in rows(made / "v1", split=split) if row["pair"]]
    assert paired
    for pair in {row["pair"] for row in paired}:
        first, second = (row for row in paired if row["pair"] == pair)
        assert first["document"] == second["document"] and not set(first["answers"]) & set(second["answers"])


def test_every_kept_question_is_released_or_listed_as_removed(made, store):
    removed = map(json.loads, (made / "v1/removed.jsonl").read_text("utf-8").splitlines())
    ids = [
        row["id"] for row in (*rows(made / "v1"), *rows(made / "v1", split="train"), *removed) if row["form"] == "open"
    ]
    assert sorted(ids) == sorted(question.id for question in store.questions())


def test_the_manifest_has_the_digest_of_every_other_file(made):
    files = contents(made / "v1")
    digests = json.loads(files.pop("manifest.json"))["sha256"]
    assert digests == {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}
    assert not any(str(made).encode() in content or bytes(SAMPLES.parent) in content for content in files.values())


@pytest.mark.slow
def test_the_command_gives_the_same_bytes_and_overwrites_nothing(made, store, command, tmp_path):
    result = command("release", "v1", "-o", "again", PYTHONHASHSEED="7")
    assert contents(tmp_path / "again") == contents(made / "v1")
    assert "its answer stands in the question" in result.stderr and "licence of" in result.stderr
    assert "overwrites nothing" in command("release", "v2", "-o", "again", expect=1).stderr
    assert "cannot name a release" in command("release", "../v2", expect=1).stderr
    command("release", "v1", "--copy", "-o", "copy")
    assert contents(tmp_path / "copy") == contents(made / "v1")


def test_later_edits_change_neither_the_release_nor_its_runs(made, store, tmp_path):
    asked = rows(made / "v1")
    store.decisions.reject(asked[0]["id"], "ana")
    with pytest.raises(WorkbenchError, match="v1 was already released"):
        released(store, tmp_path / "changed")
    assert not (tmp_path / "changed").exists() and store.releases.files("v1") == contents(made / "v1")
    (tmp_path / "answers.json").write_text(json.dumps({row["id"]: row["answer"] or "Unanswerable" for row in asked}))
    figures = scores(store, predictions=str(tmp_path / "answers.json"), release="v1")["all"]
    assert (figures["questions"], figures["exact"]) == (len(asked), 100)


def test_the_card_tells_of_filters_people_and_licences_and_keeps_text_as_text(store, tmp_path):
    first, second = list(store.questions(Filter(families=("elision",))))[:2]
    store.decisions.accept(first.id, "ana")
    store.ratings.set(first.id, "ana", "grammaticality", 5)
    store.decisions.reject(second.id, "ana")
    licence = f"non-commercial {HOSTILE[1:]} {{{{ x }}}}\n# more"
    progress = released(store, tmp_path / "v2", "v2", {"families": ["elision"]}, licences=[licence], seed=3)
    _, front_matter, card = (tmp_path / "v2/README.md").read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(front_matter)["license"] == ["other"] and "non-commercial" in progress.summary
    for line in ("| filters | families elision |", "| seed | 3 |", "or wrote | 1 |", "a person rated | 1 |"):
        assert line in card
    assert "is non-commercial" in card and "\\<b\\>" in card and "{{ x }}" in card
    assert "\x1b" not in card and "\n# more" not in card and "semantic" not in card
    assert second.id not in "".join(map(bytes.decode, contents(tmp_path / "v2").values()))


def test_a_released_question_that_failed_in_a_study_is_warned_of(made, store, tmp_path):
    row = rows(made / "v1")[0]
    item = Item("i1", row["context"], row["question"], row["answer"], Provenance(GENERATED, row["id"]))
    store.studies.add(Study("s", read_rubric("usable"), (item,), {"ana": ("i1",)}))
    store.studies.ratings("s").set("i1", "ana", "right", 0)
    remarks = released(store, tmp_path / "v2", "v2").remarks
    assert any("1 question that failed in a study" in line for line in remarks)
    assert "a person rated | 1 |" in (tmp_path / "v2/README.md").read_text("utf-8")


@pytest.mark.slow
def test_someone_elses_folder_is_taken_in_only_if_it_is_unchanged(made, tmp_path, command):
    folder = shutil.copytree(made / "v1", tmp_path / "theirs")
    (tmp_path / "answers.json").write_text(json.dumps({row["id"]: "A" for row in rows(folder, "choice")}))
    call = ["qa", "eval", "--predictions", "answers.json", "--release", "theirs", "--form", "choice"]
    assert "v1, choice" in command(*call).stdout
    (folder / "data/open/test.jsonl").write_text("")
    assert "test.jsonl: it has been changed" in command(*call, expect=1).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"release": "v9"}, "the store has: v1"),
        ({"release": "v1", "form": "gap"}, "no questions in the form gap"),
        ({"release": "v1", "context": "roles"}, "has only plain texts"),
        ({"release": "v1", "eval_split": "val"}, "the release has: train, test"),
    ],
)
def test_what_a_release_lacks_is_said(store, options, message):
    with pytest.raises(WorkbenchError, match=message):
        planning.add(store, "", "run", planning.testing(store, {"model": "m", "batch": "b"} | options))


def test_a_run_without_the_text_is_given_none(store, mock_server):
    scores(store, model="m", endpoint=mock_server.url, release="v1", context="none", max_eval=3)
    folder = planning.folder_of(store, store.runs.get("run"))
    assert [folder.pair(*ask)[1] for ask in folder.asks] == ["", "", ""]


def test_the_harness_tasks_score_as_qa_eval_does(made, store, tmp_path):
    task, asked = runpy.run_path(str(made / "v1/tasks/utils.py")), rows(made / "v1")
    replies = [f" {task['target'](row).upper()}." if n % 3 else "the pan and oil" for n, row in enumerate(asked)]
    samples = [{"doc": row, "filtered_resps": [reply]} for row, reply in zip(asked, replies, strict=True)]
    (tmp_path / "samples.jsonl").write_text("\n".join(map(json.dumps, samples)))
    ours = scores(store, predictions=str(tmp_path / "samples.jsonl"), release="v1")
    theirs = [task["score_open"](sample["doc"], sample["filtered_resps"]) for sample in samples]
    for our_name, their_name in (("exact", "exact_match"), ("f1", "f1"), ("any_order", "any_order")):
        assert ours["all"][our_name] == pytest.approx(100 * sum(s[their_name] for s in theirs) / len(theirs))
    assert 60 < ours["all"]["exact"] < 80
    assert task["both_right"]([("a", 1), ("a", 1), ("b", 1), ("b", 0), ("cut", 1)]) == 0.5


@pytest.mark.long
def test_the_real_harness_runs_both_tasks_and_agrees(made, store, tmp_path):
    harness = [
        sys.executable,
        "-m",
        "lm_eval",
        "--model",
        "hf",
        "--model_args",
        f"pretrained={SMALLEST}",
        "--device",
        "cpu",
    ]
    tasks = ["--include_path", made / "v1/tasks", "--tasks", "v1_open,v1_choice", "--limit", "6"]
    subprocess.run([*harness, *tasks, "--log_samples", "-o", tmp_path / "out"], check=True, cwd=tmp_path)
    theirs = json.loads(next(tmp_path.glob("out/*/results_*.json")).read_text())["results"]
    for form, our_name, their_name in (("open", "f1", "f1,none"), ("choice", "accuracy", "acc,none")):
        (samples,) = tmp_path.glob(f"out/*/samples_v1_{form}_*.jsonl")
        ours = scores(store, predictions=str(samples), release="v1", form=form)["all"]
        assert ours["questions"] == 6 and ours[our_name] == pytest.approx(100 * theirs[f"v1_{form}"][their_name])


@pytest.mark.slow
async def test_the_app_releases_the_listed_questions(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = Workbench(store, "ana")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("Q")
        await see(pilot, "Question 1 of")
        await pilot.press("b", "enter")
        await see(pilot, "cannot name a release")
        await pilot.press("v", "2", "down", "down", *"MIT", "enter")
        await finish_jobs(pilot, 1)
        await pilot.press("U", "e")
        await see(pilot, "(•)\xa0v2")
    assert "| samples.csv | MIT |" in (tmp_path / "v2/README.md").read_text("utf-8")
