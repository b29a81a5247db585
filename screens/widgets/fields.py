"""One-line form fields that work by keyboard."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from .text import CURSOR, HEADING, MUTED, lines, plain, wrapped

_IN_FOCUS = f"{HEADING} underline"


class _Options(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "move(1)", "Next option", show=False),
        Binding("h,left", "move(-1)", "Previous option", show=False),
        Binding("space", "pick", "Pick", show=False),
    ]

    def __init__(self, options: Sequence[str], cursor: int = 0) -> None:
        super().__init__(classes="options")
        self.options, self.cursor = options, cursor

    def action_move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.options)
        self.refresh()

    def _label(self, option: str) -> str:
        raise NotImplementedError

    def _is_chosen(self, option: str) -> bool:
        raise NotImplementedError

    def _style(self, option: str) -> str:
        if self.has_focus and option == self.options[self.cursor]:
            return CURSOR
        return "" if self._is_chosen(option) else MUTED

    def render(self) -> Content:
        # No-break spaces keep a mark on the line of its label.
        labels = [plain(self._label(option).replace(" ", "\xa0"), self._style(option)) for option in self.options]
        return lines(*(line for _, line in wrapped(Content("  ").join(labels), self.size.width)))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrapped(plain("  ".join(self._label(o).replace(" ", "\xa0") for o in self.options)), width))


class Choice(_Options):
    """One of several. `labels` maps each value to what is shown for it."""

    def __init__(self, labels: Mapping[str, str] | Sequence[str], value: str) -> None:
        self._labels = dict(labels) if isinstance(labels, Mapping) else {option: option for option in labels}
        options = list(self._labels)
        super().__init__(options, options.index(value) if value in options else 0)

    @property
    def value(self) -> str:
        return self.options[self.cursor]

    def action_pick(self) -> None:
        self.action_move(1)

    def _is_chosen(self, option: str) -> bool:
        return option == self.value

    def _label(self, option: str) -> str:
        return f"({'•' if option == self.value else ' '}) {self._labels[option]}"


class Toggles(_Options):
    """Any of several."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "only", "Only this", show=False),
        Binding("a", "all", "All", show=False),
    ]

    def __init__(self, options: Sequence[str], chosen: Collection[str], named: Callable[[str], str] = str) -> None:
        super().__init__(options)
        self._chosen, self._named = set(chosen or options), named

    @property
    def value(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option in self._chosen)

    @property
    def narrowed(self) -> tuple[str, ...]:
        """As a filter takes it: empty when everything is chosen."""
        return self.value if len(self.value) < len(self.options) else ()

    def action_pick(self) -> None:
        self._choose(self._chosen ^ {self.options[self.cursor]})

    def action_only(self) -> None:
        self._choose({self.options[self.cursor]})

    def action_all(self) -> None:
        self._choose(set(self.options))

    def _choose(self, chosen: set[str]) -> None:
        self._chosen = chosen or self._chosen
        self.refresh()

    def _is_chosen(self, option: str) -> bool:
        return option in self._chosen

    def _label(self, option: str) -> str:
        return f"[{'x' if option in self._chosen else ' '}] {self._named(option) or '(none)'}"


class FieldList(VerticalScroll, can_focus=False):
    """It draws the fields' labels in their left margin. A widget for each label and row would be slow to open."""

    def __init__(self, fields: Mapping[str, Widget], classes: str) -> None:
        super().__init__(classes=classes)
        self._fields = fields

    def render(self) -> Content:
        labels = {
            field.virtual_region.y - self.scroll_offset.y: plain(label, _IN_FOCUS if field.has_focus else MUTED)
            for label, field in self._fields.items()
            if field.display
        }
        return lines(*(labels.get(y, Content("")) for y in range(self.size.height)))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.refresh()

    def on_descendant_focus(self) -> None:
        self.refresh()
