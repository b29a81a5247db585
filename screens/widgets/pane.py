from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from .frame import Framed

# The lines, the number of the one to keep in view or a range of them, and how many at the top never scroll.
Drawing = tuple[list[Content], int | range, int]


def scrolled_to(first: int, last: int, top: int, height: int) -> int:
    """The nearest top that shows those lines, with a margin if there is room. If they do not fit, the first shows."""
    margin = max(min(2, (height - 1 - (last - first)) // 2), 0)
    return min(max(top, last + margin - height + 1), first - margin)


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
        super().__init__(title, id)
        self._hint = ""
        self._draw, self._has_hint = draw, has_hint
        self.top = 0
        self._follows = True

    def redraw(self) -> None:
        self._follows = True
        self.repaint_changes()

    def action_page(self, by: int) -> None:
        self.show_from(self.top + by * max(self.size.height - 3, 1))

    def show_from(self, line: int) -> None:
        self.top, self._follows = line, False
        self.repaint_changes()

    def draw_lines(self) -> list[Content]:
        width = self.size.width
        drawn, focus, fixed = self._draw(width)
        length, height = len(drawn) - fixed, max(self.size.height - fixed, 1)
        if self._follows:
            first, last = (focus, focus) if isinstance(focus, int) else (focus[0], focus[-1])
            self.top = scrolled_to(first - fixed, last - fixed, self.top, height)
        self.top = max(0, min(self.top, length - height))
        shown = [*drawn[:fixed], *drawn[fixed + self.top : fixed + self.top + height]]
        shown = [part for line in shown for part in line.split(allow_blank=True)]
        if self._has_hint:
            self._hint_at(is_more_above=self.top > 0, is_more_below=self.top + height < length)
        return [line.truncate(width, ellipsis=True) if len(line.plain.rstrip()) > width else line for line in shown]

    def _hint_at(self, is_more_above: bool, is_more_below: bool) -> None:
        arrows = ("↑" if is_more_above else "") + ("↓" if is_more_below else "")
        if arrows != self._hint:
            self._hint = arrows
            self.call_later(setattr, self, "border_subtitle", f"{arrows} more" if arrows else None)
