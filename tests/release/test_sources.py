import json
from dataclasses import replace

import pytest

from tests.conftest import plain
from workbench.corpus import WorkbenchError
from workbench.formats import read_file
from workbench.release import licences, splits
from workbench.release.items import Text
from workbench.store.documents import Added

STEW = "Fry the leeks in the butter for five minutes, add the stock and the peas, and simmer until all is soft."


def text(name, step="Stir.", split="", source="", **fields):
    return Text(replace(plain(step), id=name, **fields), name, split, source, "none")


def test_near_duplicates_stay_only_in_the_split_that_is_tested():
    texts = [text("a", STEW, "train"), text("b", f"{STEW} Serve.", "test"), text("c", "Bake it.", "train"), text("d")]
    assert splits.misplaced(splits.with_splits(texts)) == {"a": splits.NEAR_DUPLICATE, "d": splits.IN_NO_SPLIT}


def test_documents_that_were_never_divided_are_all_for_testing():
    assert [t.split for t in splits.with_splits([text("a"), text("b")])] == ["test", "test"]


@pytest.mark.parametrize("name", ["held out", "../up", "all"])
def test_a_split_that_datasets_cannot_load_is_refused(name):
    with pytest.raises(WorkbenchError, match="cannot load a split"):
        splits.with_splits([text("a", split=name)])


TEXTS = [
    text("a", source="/home/ana/book/a.md"),
    text("b", source="/home/ana/book/b.md", licence="https://creativecommons.org/licenses/by-nc/4.0/"),
    text("c", source="/home/ana/web.jsonl"),
    text("d", source="/home/ana/web.jsonl"),
]


def test_sources_are_named_without_their_paths_and_doubtful_licences_are_warned_of():
    sources = licences.sources_of(TEXTS, ["web.jsonl=MIT"])
    assert sources == [("book", "CC-BY-NC-4.0", 1), ("book", "unknown", 1), ("web.jsonl", "MIT", 2)]
    assert licences.hub_ids(sources) == ["cc-by-nc-4.0", "mit", "unknown"]
    non_commercial, unknown = licences.warnings(sources)
    assert "1 document of book is non-commercial" in non_commercial and "is unknown" in unknown


def test_a_licence_for_all_does_not_override_a_documents_own():
    assert {licence for _, licence, _ in licences.sources_of(TEXTS, ["Unlicense"])} == {"Unlicense", "CC-BY-NC-4.0"}
    with pytest.raises(WorkbenchError, match=r"the sources are book, web\.jsonl"):
        licences.sources_of(TEXTS, ["books=MIT"])


def test_r2vq_is_known_by_its_metadata():
    metadata = tuple((key, "1") for key in ("url", "num_steps", "avg_len_steps", "num_ingres"))
    (warning,) = licences.warnings(licences.sources_of([text("a", source="x.csv", metadata=metadata)], ["MIT"]))
    assert "R2VQ" in warning


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"---\nlicence: MIT\n---\n# Stew\n## Ingredients\n- 2 leeks\n## Method\n1. {STEW}\n"),
        ("a.json", json.dumps({"@type": "Recipe", "recipeInstructions": STEW, "license": "MIT"})),
        ("a.jsonl", json.dumps({"text": "The mill closed because the river had dried up.", "license": "MIT"})),
    ],
)
def test_a_files_own_licence_is_stored_and_does_not_change_what_the_file_is(tmp_path, store, name, content):
    (tmp_path / name).write_text(content)
    (document,) = read_file(tmp_path / name)
    store.library.add(document)
    assert store.library.get(document.id).licence == "MIT"
    assert store.library.add(replace(document, licence="")) is Added.SAME
