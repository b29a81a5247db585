from textual.events import Paste

from tests.prose import PORTUGUESE, SECOND
from tests.screens.driving import finish_jobs, see
from workbench.screens.app import Workbench


def notices(app):
    return " ".join(notice.message for notice in app._notifications)


async def test_the_form_takes_an_encoding_and_what_was_left_out_is_told(store, tmp_path, monkeypatch):
    generations = []
    monkeypatch.setattr(Workbench, "generate", lambda app, arguments: generations.append(arguments["documents"]))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_bytes(f"{PORTUGUESE}[1]".encode("mac_roman"))
    async with Workbench(store, "rater").run_test() as pilot:
        await see(pilot, "This store is empty")
        await pilot.press("i", "end", "home", "enter")
        await see(pilot, f"Import every file in {tmp_path.name}/"[:40])
        await pilot.press("escape")
        await see(pilot, "▌Import every file in this folder")
        await pilot.press(*"old", "enter", "escape")
        await see(pilot, "▌old.txt")
        await pilot.press("enter", "up", *"mac", "enter")
        await see(pilot, "no encoding is called 'mac'")
        await pilot.press(*"roman", "enter")
        await finish_jobs(pilot, 1)
        assert "with notes on 1 file: left out 1 footnote mark" in notices(pilot.app)
    assert [document.text for document in store.documents()] == [PORTUGUESE]
    assert generations == [[document.id for document in store.documents()]]


async def test_what_was_left_out_of_pasted_text_is_told(store, monkeypatch):
    monkeypatch.setattr(Workbench, "generate", lambda app, arguments: None)
    async with Workbench(store, "rater").run_test() as pilot:
        await see(pilot, "This store is empty")
        pilot.app.post_message(Paste(f"{SECOND}[1]"))
        await see(pilot, "Paste a recipe or a passage")
        await pilot.press("ctrl+s")
        assert "left out 1 footnote mark" in notices(pilot.app)
