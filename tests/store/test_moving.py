"""A store that is renamed, moved or deleted while it is open."""

import os
import shutil
from pathlib import Path

import pytest

from workbench.store import StoreError, connection
from workbench.store.health import health
from workbench.store.store import Tables

RESCUED = "work/store.rescued-1.sqlite"


def to_another_disk(path):
    """As `mv` does it, and in a process of its own: closing the file in ours would drop SQLite's locks."""
    assert os.spawnlp(os.P_WAIT, "cp", "cp", str(path), str(path.with_name("far.sqlite"))) == 0
    path.unlink()


def replace_with_another(path):
    Tables(path.with_name("other.sqlite")).close()
    path.with_name("other.sqlite").replace(path)


def rate(store, question, criterion):
    store.ratings.set(question, "ana", criterion, 4)


def saved(path, question):
    assert health(path).damage == []
    with Tables(path) as store:
        return set(store.ratings.of(question, "ana")), store.asked.get(question).decision


@pytest.fixture
def opened(tmp_path, monkeypatch, samples, sample_questions):
    """A store with a rating and a decision on a question."""
    monkeypatch.setenv("HOME", str(tmp_path))

    def open_it():
        store = Tables(tmp_path / "work/store.sqlite")
        store.library.add(samples[0])
        store.asked.replace({samples[0].id: sample_questions[samples[0].id]})
        question = next(store.questions()).id
        rate(store, question, "relevance")
        store.decisions.accept(question, "ana")
        return store, question

    return open_it


@pytest.mark.parametrize(
    ("leave", "kept_in"),
    [
        (lambda path: path.rename(path.with_name("new.sqlite")), "work/new.sqlite"),
        (lambda path: path.rename(path.parents[1] / "up.sqlite"), "up.sqlite"),
        (lambda path: path.parent.rename(path.parents[1] / "play"), "play/store.sqlite"),
        (to_another_disk, RESCUED),
        (Path.unlink, RESCUED),
        (lambda path: path.rename(path.with_name(".nfs0001")), RESCUED),
        (lambda path: shutil.rmtree(path.parent), "store.rescued-1.sqlite"),
    ],
)
def test_the_next_write_is_kept_and_is_the_last(opened, tmp_path, leave, kept_in):
    store, question = opened()
    leave(store.path)
    for criterion in ("grammaticality", "completeness"):
        with pytest.raises(StoreError, match="was moved, renamed or deleted") as stop:
            rate(store, question, criterion)
        assert f"is in {tmp_path / kept_in};" in str(stop.value)
    store.close()
    assert saved(tmp_path / kept_in, question) == ({"relevance", "grammaticality"}, "accepted")
    assert not store.path.exists()


def test_closing_notices_it_too(opened, tmp_path):
    store, question = opened()
    store.path.rename(tmp_path / "new.sqlite")
    with pytest.raises(StoreError, match=r"new\.sqlite"):
        store.close()
    assert saved(tmp_path / "new.sqlite", question) == ({"relevance"}, "accepted")


def test_a_store_put_in_its_place_gets_none_of_its_writes(opened, tmp_path):
    store, question = opened()
    replace_with_another(store.path)
    with store, pytest.raises(StoreError, match="rescued"):
        rate(store, question, "completeness")
    assert saved(tmp_path / RESCUED, question) == ({"relevance"}, "accepted")
    assert health(store.path)[1:] == (0, [])


@pytest.mark.parametrize("name", ["new.sqlite", "store.sqlite"])
def test_another_process_may_be_first_to_either_name(opened, tmp_path, command, name):
    store, question = opened()
    store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    rate(store, question, "completeness")
    store.path.rename(store.path.with_name("new.sqlite"))
    errors = command("--store", f"work/{name}", "import", "--samples").stderr
    assert ("store.sqlite-wal.stray-1 is the log of an earlier store" in errors) == (name == "store.sqlite")
    with pytest.raises(StoreError, match="All that was saved") as refusal:
        store.close()
    kept_in = Path(str(refusal.value).partition("saved is in ")[2].partition("; go on")[0])
    assert saved(kept_in, question) == ({"relevance", "completeness"}, "accepted")
    assert health(tmp_path / "work" / name)[1:] == (10, [])


@pytest.mark.parametrize(
    ("leave", "kept_in"), [(Path.unlink, RESCUED), (lambda path: path.rename(path.with_name("new")), "work/new")]
)
def test_on_a_network_the_write_is_refused_and_the_rest_kept(opened, tmp_path, monkeypatch, leave, kept_in):
    monkeypatch.setattr(connection, "network_file_system", lambda path: "nfs")
    store, question = opened()
    leave(store.path)
    with store, pytest.raises(StoreError, match="was moved, renamed or deleted"):
        rate(store, question, "completeness")
    assert saved(tmp_path / kept_in, question) == ({"relevance"}, "accepted")
