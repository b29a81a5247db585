import subprocess
import sys

import pytest

from tests.conftest import SAMPLES
from workbench import api
from workbench.asset_files import asset_path
from workbench.formats.records import Entry
from workbench.formats.writing import WRITERS, write_file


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


@pytest.mark.slow
def test_a_program_that_uses_us_keeps_spacy_with_torch(parser):
    program = (
        "import sys; from workbench import api; assert list(api.ask(sys.argv[1]));"
        "import spacy, thinc.compat; print(thinc.compat.has_torch, spacy.tokens.Token.has_extension('inflect'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, asset_path("lasagna.md")], text=True)
    assert printed.split() == ["True", "True"]


@pytest.mark.slow
def test_our_own_process_asks_without_loading_torch_or_pandas(parser):
    program = (
        "import atexit, sys; from workbench.__main__ import run;"
        "atexit.register(lambda: print(sorted({'spacy', 'torch', 'pandas'} & set(sys.modules)))); run()"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, "ask", asset_path("lasagna.md")], text=True)
    assert printed.splitlines()[-1] == "['spacy']"
