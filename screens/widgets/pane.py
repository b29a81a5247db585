from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from .frame import Framed
from .text import lines

# The lines, the number of the one to keep in view, and how many at the top never scroll.
Drawing = tuple[list[Content], int, int]


class Pane(Framed, can_focus=True):
    """Shows what `draw` makes of the width, scrolled to the line that matters.

    With `has_hint`, its lower border says when there is more to see. Without, `border_subtitle` is its owner's.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown,ctrl+d", "page(1)", "Scroll down", show=False, id="pane.page_down"),
        Binding("pageup,ctrl+u", "page(-1)", "Scroll up", show=False, id="pane.page_up"),
    ]

    def __init__(
        self, draw: Callable[[int], Drawing], id: str | None = None, has_hint: bool = True, title: str = ""
    ) -> None:
        super().__init__(id=id)
        self.border_title, self._hint = title or None, ""
        self._draw, self._has_hint = draw, has_hint
        self.top = 0
        self._follows = True

    def redraw(self) -> None:
        self._follows = True
        self.refresh()

    def action_page(self, by: int) -> None:
        self.show_from(self.top + by * max(self.size.height - 3, 1))

    def show_from(self, line: int) -> None:
        self.top, self._follows = line, False
        self.refresh()

    def render(self) -> Content:
        width = self.size.width
        drawn, focus, fixed = self._draw(width)
        length, height = len(drawn) - fixed, max(self.size.height - fixed, 1)
        if self._follows:
            margin = min(2, (height - 1) // 2)
            self.top = max(min(self.top, focus - fixed - margin), focus - fixed + margin - height + 1)
        self.top = max(0, min(self.top, length - height))
        shown = [*drawn[:fixed], *drawn[fixed + self.top : fixed + self.top + height]]
        if self._has_hint:
            self._hint_at(is_more_above=self.top > 0, is_more_below=self.top + height < length)
        return lines(*(line.truncate(width, ellipsis=len(line.plain.rstrip()) > width) for line in shown))

    def _hint_at(self, is_more_above: bool, is_more_below: bool) -> None:
        arrows = ("↑" if is_more_above else "") + ("↓" if is_more_below else "")
        if arrows != self._hint:
            self._hint = arrows
            self.call_later(setattr, self, "border_subtitle", f"{arrows} more" if arrows else None)
