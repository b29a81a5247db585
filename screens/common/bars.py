"""The line of sections at the top of a screen, and the line of keys at its foot."""

from collections.abc import Mapping
from pathlib import Path

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from ..widgets.text import KEY, MUTED, plain
from .places import TABS
from .tabs import tab

_KEY_NAMES = {"escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp"}


def key_name(app: App[None], binding: Binding) -> str:
    if binding.key.startswith("ctrl+") or binding.key in ("enter", "space", "home", "end"):
        return binding.key.title()
    return _KEY_NAMES.get(binding.key) or app.get_key_display(binding)


class SectionBar(Widget):
    def __init__(self, section: str, path: Path, own_keys: Mapping[str, str]) -> None:
        super().__init__()
        self._section, self._own_keys = section, own_keys
        self._path = str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)

    def render(self) -> Content:
        keys = [self._own_keys.get(place.id, place.key).partition(",")[0] for place in TABS]
        tabs = Content("").join(
            tab(key, place.name, place.name == self._section) for key, place in zip(keys, TABS, strict=True)
        )
        room = max(self.size.width - tabs.cell_length - 2, 4)
        path = self._path if len(self._path) <= room else f"…{self._path[1 - room :]}"
        return tabs + plain(f" {path.rjust(room)}", MUTED)


class KeyBar(Widget):
    """The keys that apply. Where they do not all fit, the last give way, and Help still lists them."""

    def __init__(self) -> None:
        super().__init__()
        self._can_sort = False
        self._ends: list[tuple[int, str]] = []  # where each key's label ends, for a click

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def offer_sorting(self, can_sort: bool) -> None:
        if can_sort != self._can_sort:
            self._can_sort = can_sort
            self.refresh()

    def _offered(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        is_typing = isinstance(self.screen.focused, Input)
        for active in self.screen.active_bindings.values():
            if is_typing and len(key_name(self.app, active.binding)) == 1:  # which would be typed
                continue
            if active.binding.show or (self._can_sort and active.binding.id == "sort.table"):
                by_action.setdefault(active.binding.action, active.binding)
        return sorted(by_action.values(), key=lambda b: (b.id == "help", b.key == "escape", b.id == "sort.table"))

    def _label(self, binding: Binding) -> Content:
        key = binding.key_display or key_name(self.app, binding)
        return plain(key, KEY) + plain(f" {binding.description}")

    def render(self) -> Content:
        labels = [(binding, self._label(binding)) for binding in self._offered()]

        def spare(gap: int) -> int:
            return self.size.width - 2 + gap - sum(label.cell_length + gap for _, label in labels)

        gap = 2 if spare(2) >= 0 else 1
        while spare(gap) < 0 and (optional := [pair for pair in labels if not _always_shows(pair[0])]):
            labels.remove(optional[-1])
        line, self._ends = plain(" "), []
        for binding, label in labels:
            line += label.pad_left(max(spare(gap), 0) if binding.id == "help" else 0).pad_right(gap)
            self._ends.append((line.cell_length, binding.key))
        return line.truncate(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if key := next((key for end, key in self._ends if event.x < end), None):
            self.app.simulate_key(key)


def _always_shows(binding: Binding) -> bool:
    return binding.id == "help" or binding.key == "escape"
