"""Stores that are old, damaged, read-only, on a full disk or on a network."""

import json
import os
import shutil
import sqlite3
from collections import namedtuple
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.conftest import SAMPLES, STORES
from workbench.store import Filter, Store, StoreError, migrations
from workbench.store.connection import journal_of
from workbench.store.health import health
from workbench.store.store import Tables

Mount = namedtuple("Mount", "mountpoint fstype device", defaults=["none"])


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(STORES / "format-1.sqlite", tmp_path / "store.sqlite"))


def room_for(size):
    if not shutil.which("prlimit"):
        pytest.skip("needs prlimit")
    return ["prlimit", f"--fsize={size}"]


@pytest.fixture
def unprivileged():
    """What to put before a command so that permissions hold for it, even under root."""
    prefix = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or os.spawnvp(os.P_WAIT, "setpriv", [*prefix, "true"])):
        pytest.skip("root cannot give up its privileges here")
    return prefix


def test_a_store_is_backed_up_before_it_is_upgraded(old, command):
    before, backup = dump(old), old.with_name("store.sqlite.format-1.backup")
    assert "older" in command("doctor").stdout and dump(old) == before
    assert f"{backup.name} is the store as it was" in command("export").stderr
    assert dump(backup) == before != dump(old)
    assert "upgraded" not in command("export").stderr and len(list(old.parent.glob("*.backup"))) == 1
    with Store(old) as store:
        assert list(store.questions(Filter(text="pea")))


def test_an_upgrade_that_fails_changes_nothing(old, monkeypatch):
    before, scripts = dump(old), migrations.scripts() | {"9999.sql": "CREATE TABLE a (b); SELECT c FROM a;"}
    monkeypatch.setattr(migrations, "scripts", lambda: scripts)
    with pytest.raises(StoreError, match="no such column"):
        Store(old)
    assert dump(old) == before and list(old.parent.iterdir()) == [old]


def test_no_upgrade_without_room_for_the_backup(old, command):
    before = dump(old)
    assert "could not be backed up" in command("stats", under=room_for(50_000), expect=1).stderr
    assert dump(old) == before and list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("locked", ["store.sqlite", "."])
@pytest.mark.parametrize("fixture", sorted(path.name for path in STORES.glob("*.sqlite")))
def test_a_read_only_store_is_read_and_left_as_it_is(tmp_path, command, unprivileged, locked, fixture):
    path = Path(shutil.copy(STORES / fixture, tmp_path / "store.sqlite"))
    (tmp_path / locked).chmod(0o555)
    exported = command("export", under=unprivileged)
    assert "read-only for you" in exported.stderr and json.loads(exported.stdout.splitlines()[0])["question"]
    assert "work on a copy" in command("import", "--samples", under=unprivileged, expect=1).stderr
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == (STORES / fixture).read_bytes()


def test_a_reader_sees_what_the_owner_has_just_written(full_store, command, unprivileged):
    full_store.ratings.set(next(full_store.questions()).id, "ana", "relevance", 4)
    full_store.path.chmod(0o444)
    assert ",ana,relevance,4," in command("export", "--format", "ratings", under=unprivileged).stdout


@pytest.mark.slow
def test_a_full_disk_is_named_and_loses_nothing(command, tmp_path):
    command("import", SAMPLES)
    full = room_for((tmp_path / "store.sqlite").stat().st_size + 100_000)
    assert "the disk is full" in command("generate", under=full, expect=1).stderr
    assert health(tmp_path / "store.sqlite")[1:] == (10, [])
    command("generate")
    (tmp_path / "out.jsonl").write_text("earlier")
    little = room_for(100_000)
    assert "out.jsonl: cannot be written" in command("export", "-o", "out.jsonl", under=little, expect=1).stderr
    assert [path.read_text() for path in tmp_path.glob("*out.jsonl*")] == ["earlier"]


def test_a_damaged_store_gets_a_remedy(command, tmp_path):
    path = Path(shutil.copy(max(STORES.glob("*.sqlite")), tmp_path / "store.sqlite"))
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'questions'").fetchone()
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    assert "qg-workbench doctor" in command("export", expect=1).stderr
    assert "go back to a copy" in command("doctor", expect=1).stdout


@pytest.mark.parametrize("is_moved_there", [False, True])
def test_a_store_on_a_network_does_without_the_write_ahead_log(tmp_path, monkeypatch, is_moved_there):
    path = tmp_path / "store.sqlite"
    if is_moved_there:
        Store(path).close()
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [Mount("/", "ext4"), Mount(str(tmp_path), "nfs4")])
    with Tables(path) as store:
        assert journal_of(store._db) == "delete" and "network file system (nfs4)" in store.notices[0]


@pytest.mark.parametrize(
    ("kind", "device", "journal"),
    [
        *((kind, "none", "delete") for kind in ("wekafs", "panfs", "glusterfs", "fuse.glusterfs", "fuse.ceph-fuse")),
        ("fuse.juicefs", "JuiceFS:lab", "delete"),
        ("unheardof", "files.example:/home", "delete"),
        ("fuse", "mfs#master:9421", "delete"),
        ("unheardof", "//files/home", "delete"),
        ("fuseblk", "/dev/sdb1", "wal"),
        ("xfs", "/dev/disk/by-path/pci-0000:00:1f.2", "wal"),
        ("zfs", "tank/home", "wal"),
        ("NTFS", "C:\\", "wal"),
    ],
)
def test_a_network_is_told_by_its_type_or_its_server(tmp_path, monkeypatch, kind, device, journal):
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [Mount(str(tmp_path), kind, device)])
    with Tables(tmp_path / "store.sqlite") as store:
        assert journal_of(store._db) == journal


@pytest.mark.parametrize("name", ["store.sqlite", "store.sqlite-wal", "link", "hard-link"])
def test_no_export_goes_over_the_store(full_store, command, tmp_path, name):
    (tmp_path / "link").symlink_to(full_store.path)
    (tmp_path / "hard-link").hardlink_to(full_store.path)
    assert "is the store itself" in command("export", "-o", name, expect=1).stderr
    assert health(full_store.path)[1:] == (10, [])
