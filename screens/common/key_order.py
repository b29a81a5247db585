"""Keys that arrive in a burst, as over a slow SSH link, act as if typed one by one.

Textual hands each key to whatever has the focus on its arrival. So Enter could overtake the text
before it, and text could miss the dialog that the key before it opens.
"""

import asyncio
from contextlib import suppress
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen

_PATIENCE_SECONDS = 1.0  # a widget that is being removed may never answer


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._is_feeding = self._has_lost_a_frame = False

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self._typed.put_nowait(event)
        if not self._is_feeding:
            self._is_feeding = True
            self.run_worker(self._feed(), name="keys", group="keys")

    async def _feed(self) -> None:
        """All that a key changes is painted at once. A second frame would have to wait a sixtieth of a second."""
        while not self._typed.empty():
            with self.batch_update():
                self.call_later(super().on_event, self._typed.get_nowait())
                await self._settle()
            if self.screen_stack:
                if self._has_lost_a_frame:
                    self.screen.refresh()
                self.screen.check_idle()
            self._has_lost_a_frame = False
        self._is_feeding = False

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual throws away what a resize paints during a batch."""
        self._has_lost_a_frame |= bool(self._batch_count) and renderable is not None
        super()._display(screen, renderable)

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual waits to hide a half-made screen, which `_feed` hides already."""

    async def _settle(self) -> None:
        """Follow the key down to the focus and up again, until the focus stays where it is."""
        await _drained(self)
        path: list[MessagePump] = []
        while self.screen_stack and path != (now := [self.screen, *(self.focused or self.screen).ancestors_with_self]):
            path = list(now)
            for pump in (*path, *path[1:]):  # the second time, for the messages that the key's action sends
                await _drained(pump)


async def _drained(pump: MessagePump) -> None:
    reached = asyncio.Event()
    if pump.call_later(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await reached.wait()
