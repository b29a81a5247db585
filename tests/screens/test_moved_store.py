"""The app stops when its store leaves its place, and what was rated is kept."""

import asyncio
import shutil
import sys

import pytest

from tests.conftest import wait_for
from tests.screens.driving import see
from tests.studies import start
from tests.terminal import Terminal
from workbench.screens.app import Workbench
from workbench.screens.rating_app import RatingApp
from workbench.store.store import Tables


async def stopped(app):
    async with asyncio.timeout(20):
        while app.return_code is None:
            await asyncio.sleep(0.05)
    return app.return_code


async def test_a_rater_is_stopped_when_the_store_is_deleted(full_store, tmp_path):
    study = start(full_store, size=3, per_item=3)
    async with RatingApp(full_store, study, "ana").run_test() as pilot:
        await pilot.press("5", "4", "3")
        await see(pilot, "1 of 3 done")
        full_store.path.unlink()
        assert await stopped(pilot.app) == 1
    with Tables(tmp_path / "store.rescued-1.sqlite") as rescued:
        assert sorted(rating.value for rating in rescued.studies.ratings("s").current()) == [3, 4, 5]


async def test_the_app_stays_until_there_is_somewhere_to_keep_the_work(samples, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    with Tables(tmp_path / "work/store.sqlite") as store:
        store.library.add(samples[0])
        async with Workbench(store, "ana").run_test(size=(160, 48), notifications=True) as pilot:
            shutil.rmtree(tmp_path / "work")
            async with asyncio.timeout(20):
                await see(pilot, "until then")
            assert pilot.app.return_code is None
            (tmp_path / "home").mkdir()
            assert await stopped(pilot.app) == 1
    with Tables(tmp_path / "home/store.rescued-1.sqlite") as rescued:
        assert [document.id for document in rescued.documents()] == [samples[0].id]


@pytest.mark.slow
def test_the_terminal_is_told_where_the_ratings_are(full_store, tmp_path):
    start(full_store, size=3, per_item=3)
    full_store.close()
    # The shell outlives the app, so that its last words can be read.
    script = '"$0" -m workbench study rate --rater ana; echo "exit $?"; read line'
    with Terminal(["sh", "-c", script, sys.executable], tmp_path) as terminal:
        terminal.see("0 of 3 done")
        terminal.type("543")
        terminal.see("1 of 3 done")
        full_store.path.rename(tmp_path / "new.sqlite")
        wait_for(lambda: "exit 1" in terminal.output)
        assert f"All that was saved is in {tmp_path / 'new.sqlite'}" in terminal.output
        assert "Traceback" not in terminal.output
    with Tables(tmp_path / "new.sqlite") as moved:
        assert len(moved.studies.ratings("s").current()) == 3
