"""A screen that is styled and painted once when it opens."""

from typing import TypeVar

from textual import events
from textual.screen import Screen
from textual.theme import Theme

Result = TypeVar("Result")
WIDE = 130  # columns, from which a screen may show two things side by side
TALL = 36  # lines


class FittedScreen(Screen[Result]):
    """Textual would style every widget again on finding the terminal's size, and each time that the screen shows."""

    _has_stale_styles = False

    def on_compose(self) -> None:
        width, height = self.app.size
        self.add_class("-wide" if width >= WIDE else "-narrow", "-tall" if height >= TALL else "-short", update=False)
        self.app.theme_changed_signal.subscribe(self, self._note_new_theme, immediate=True)

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    def _note_new_theme(self, _: Theme) -> None:
        self._has_stale_styles = True

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual calls the handler of each base class in turn, so its own sees the change."""
        event.refresh_styles &= self._has_stale_styles
        self._has_stale_styles = False

    def _compositor_refresh(self) -> None:
        """What is painted during a batch is thrown away, so it waits."""
        if self.app._batch_count:
            self.refresh()
        else:
            super()._compositor_refresh()
