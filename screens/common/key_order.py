"""Keys that arrive in a burst, as over a slow SSH link, act as if typed one by one.

Textual hands each key to whatever has the focus on its arrival. So Enter could overtake the text
before it, and text could miss the dialog that the key before it opens.
"""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 1.0  # a widget that is being removed may never answer


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._is_feeding = False

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self._typed.put_nowait(event)
        if not self._is_feeding:
            self._is_feeding = True
            self.run_worker(self._feed(), name="keys", group="keys")

    async def _feed(self) -> None:
        while not self._typed.empty():
            self.call_later(super().on_event, self._typed.get_nowait())
            await self._settle()
        self._is_feeding = False

    async def _settle(self) -> None:
        """Follow the key down to the focus and up again, until the focus stays where it is."""
        await _drained(self)
        path: list[MessagePump] = []
        while self.screen_stack and path != (now := [self.screen, *(self.focused or self.screen).ancestors_with_self]):
            path = list(now)
            for pump in path:
                await _drained(pump)


async def _drained(pump: MessagePump) -> None:
    reached = asyncio.Event()
    if pump.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _PATIENCE_SECONDS)
