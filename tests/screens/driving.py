"""Reading the screen of a running app, and waiting for it."""

import asyncio
import time

import pytest

SIZES = [(80, 24), pytest.param((160, 48), marks=pytest.mark.long)]


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def see(pilot, text):
    deadline = time.monotonic() + 90
    while text not in shown(pilot.app):
        assert time.monotonic() < deadline, f"{text!r} is not in\n{shown(pilot.app)}"
        await asyncio.sleep(0.05)
        await pilot.pause()


async def finish_jobs(pilot, count):
    deadline = time.monotonic() + 90
    while [job.state for job in pilot.app.store.jobs.latest()] != ["done"] * count or pilot.app.activity:
        assert time.monotonic() < deadline, pilot.app.store.jobs.latest()
        await asyncio.sleep(0.05)
    await pilot.pause()
