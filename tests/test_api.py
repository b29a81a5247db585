import importlib
import pkgutil
from pathlib import Path

import pytest

import workbench
from tests.conftest import SAMPLES
from workbench import api
from workbench.asset_files import asset_path
from workbench.formats.records import Entry
from workbench.formats.writing import WRITERS, write_file

PUBLIC = {
    "annotate": {"Annotator"},
    "cli": {"main"},
    "competence": {"Options", "generate"},
    "formats": {"read_file"},
    "store": {"Filter", "Store", "StoreError"},
    "wh": {"generate"},
}


def test_the_three_steps_give_what_ask_gives(parsed):
    for name in ("lasagna.md", "lighthouse.md"):
        (document,) = api.read(asset_path(name))
        with pytest.raises(api.WorkbenchError, match="no annotation"):
            api.generate(document)
        (annotated,) = api.annotate([document])
        assert api.generate(annotated) == list(api.ask(asset_path(name))) != []
    assert {q.family for q in api.ask(SAMPLES, api.Options(families=("elision",)))} == {"elision"}


def test_reading_names_the_file_that_cannot_be_read(tmp_path):
    (tmp_path / "broken.json").write_text('{"steps": [\n1,,')
    with pytest.raises(api.InputError, match=r"broken\.json:2: not valid JSON"):
        list(api.read(tmp_path))


def test_all_else_is_marked_internal():
    modules = [own for own in pkgutil.walk_packages(workbench.__path__, "workbench.") if "._" not in own.name]
    assert [own.name for own in modules if not own.ispkg] == ["workbench.api"]
    offered = {own.name.partition(".")[2]: getattr(importlib.import_module(own.name), "__all__", []) for own in modules}
    assert {name: set(own) for name, own in offered.items() if own and name not in ("api", "corpus")} == PUBLIC


def test_exports_load_in_datasets_as_they_are(tmp_path, samples, sample_questions, annotator, parsed):
    """In small chunks, as a large file is: gold recipes, then one with doubts, then a passage."""
    from datasets import load_dataset

    entries = [Entry(document, document.title, "", sample_questions[document.id]) for document in samples]
    later = [*api.read(asset_path("lasagna.md")), *api.read(asset_path("lighthouse.md"))]
    entries += [Entry(document, document.title, "val", api.generate(document)) for document in api.annotate(later)]
    questions = [question for entry in entries for question in entry.questions]

    def loaded(name, **options):
        write_file(path := tmp_path / f"{name}.json", WRITERS[name](entries))
        return load_dataset("json", data_files=str(path), split="train", cache_dir=str(tmp_path), **options)

    rows = loaded("jsonl", chunksize=300_000)
    assert list(rows["answers"]) == [list(question.answers) for question in questions]
    assert any(rows["doubts"]) and rows[-1]["context"].startswith(rows[-1]["answer"], rows[-1]["answer_start"])
    asked = [qa["id"] for article in loaded("squad", field="data") for qa in article["paragraphs"][0]["qas"]]
    assert asked == [question.id for question in questions]


def test_only_commands_reach_for_the_screens():
    """import-linter cannot follow `workbench.screens` to its folder."""
    root = Path(workbench.__file__).parent
    assert {path.parent.name for path in root.rglob("*.py") if "workbench.screens" in path.read_text("utf-8")} == {
        "cli"
    }
