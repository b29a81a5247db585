"""Testing a chat model in the app, and judging its answers."""

import pytest

from tests.conftest import HOSTILE
from tests.qa.test_subject import subject_and_judge
from tests.runs import add_recipes
from tests.screens.driving import see, shown
from workbench.screens.app import Workbench


async def fill(pilot, *values):
    for value in values:
        pilot.app.focused.value = value
        await pilot.press("down")


@pytest.mark.slow
async def test_a_chat_model_is_tested_judged_and_overruled(store, mock_server):
    def script(body):
        reply = subject_and_judge(body)
        return reply | {"reason": HOSTILE} if isinstance(reply, dict) else reply

    add_recipes(store)
    mock_server.script = script
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("U", "e")
        await fill(pilot, "mock")
        assert "Endpoint" not in shown(pilot.app) and "Device" not in shown(pilot.app)
        await pilot.press("right", "down")
        await see(pilot, "Endpoint")
        await fill(pilot, mock_server.url, "", "", "", "", "1")
        await pilot.press("down", "down", "right", *["down"] * 3, "left", "enter")
        await see(pilot, "Press s to start")
        await pilot.press("p")
        await see(pilot, "Example 1:")
        await pilot.press("escape", "s")
        await see(pilot, "exact match 50.0")
        await pilot.press("m")
        await fill(pilot, "wise", mock_server.url)
        await pilot.press("enter")
        await see(pilot, "wise accepts 1 of 2")
        await pilot.press("w")
        await see(pilot, "Wrong: 1 of 1")
        await see(pilot, "Wrong, says the model wise: =cmd() [bold]x[/]")
        await pilot.press("a")
        await see(pilot, "Right, says ana")
        await see(pilot, "✓ for fun")
        await pilot.press("escape", "enter")
        await see(pilot, "Exact match and F1 by family")
        await pilot.press("n", "n", "n")
        await see(pilot, "People ruled on 1")
