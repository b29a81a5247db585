"""A widget that draws lines of text, and repaints only those that have changed."""

from itertools import pairwise, zip_longest
from typing import Any, Self

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.cache import LRUCache
from textual.content import Content, Span
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

_Line = tuple[str, tuple[Span, ...]]
_BLANK: _Line = "", ()
_REMEMBERED_LINES = 300


class Lined(Widget):
    """Textual would wrap, style and send all of a widget again for any change, which takes most of a key's time."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        self._lines: list[_Line] | None = None
        self._may_have_changed = False
        self._look: tuple[Strip, int, Style, str] | None = None  # all that the remembered strips depend on
        self._edges: tuple[list[Segment], list[Segment]] = [], []
        self._strips = LRUCache[_Line, Strip](_REMEMBERED_LINES)
        self._mixtures: dict[tuple[Style | str, ...], RichStyle | None] = {}
        super().__init__(id=id, classes=classes)

    def draw_lines(self) -> list[Content]:
        """Those in view. What is too wide is cut off."""
        return []

    def repaint_changes(self) -> None:
        """Once the message in hand has been dealt with, so its handler may go on changing what is drawn."""
        self._may_have_changed = True
        self.check_idle()

    def on_idle(self) -> None:
        if not self._may_have_changed:
            return
        self._may_have_changed, earlier = False, self._lines
        if earlier is None or not self.size:
            self.refresh()
            return
        self._lines, height = self._drawn_lines(), self.size.height
        left, width = -self.styles.gutter.left, self.outer_size.width  # with its edges, a line needs no cutting
        pairs = zip_longest(earlier[:height], self._lines[:height], fillvalue=_BLANK)
        if changed := [Region(left, y, width, 1) for y, (old, new) in enumerate(pairs) if old != new]:
            self.refresh(*changed)

    def refresh(self, *regions: Region, **wishes: Any) -> Self:
        if not regions:
            self._lines = None
        return super().refresh(*regions, **wishes)

    def _drawn_lines(self) -> list[_Line]:
        return [(line.plain, tuple(line.spans)) for line in self.draw_lines()]

    def render_line(self, y: int) -> Strip:
        """Textual draws only the frame."""
        return Strip.blank(self.size.width, self.visual_style.rich_style)

    def render_lines(self, crop: Region) -> list[Strip]:
        (width, height), gutter, outer_width = self.size, self.styles.gutter, self.outer_size.width
        inside = range(max(crop.y, gutter.top), min(crop.bottom, gutter.top + height))
        if not (width and inside):
            return super().render_lines(crop)
        (blank,) = super().render_lines(Region(0, gutter.top, outer_width, 1))
        if (look := (blank, height, self.visual_style, self.app.theme)) != self._look:
            self._look, self._lines, self._mixtures = look, None, {}
            self._edges = list(blank.crop(0, gutter.left)), list(blank.crop(gutter.left + width))
            self._strips.clear()
        if self._lines is None:
            self._lines = self._drawn_lines()
        lines = [*self._lines, *[_BLANK] * height]
        strips = [self._strip(lines[y - gutter.top], width, outer_width) for y in inside]
        if crop.width != outer_width:
            strips = [strip.crop(crop.x, crop.right) for strip in strips]
        above = Region(crop.x, crop.y, crop.width, inside.start - crop.y)
        below = Region(crop.x, inside.stop, crop.width, crop.bottom - inside.stop)
        return [*self._frame_lines(above), *strips, *self._frame_lines(below)]

    def _frame_lines(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop) if crop.height else []

    def _strip(self, line: _Line, width: int, outer_width: int) -> Strip:
        if (strip := self._strips.get(line)) is None:
            text, spans = set_cell_size(line[0].replace("\n", " "), width), line[1]
            cuts = sorted({0, len(text), *(span.start for span in spans), *(span.end for span in spans)})
            segments = [
                Segment(text[start:end], self._mixed(tuple([s.style for s in spans if s.start <= start < s.end])))
                for start, end in pairwise(cuts)
                if start < len(text)
            ]
            strip = self._strips[line] = Strip([*self._edges[0], *segments, *self._edges[1]], outer_width)
        return strip

    def _mixed(self, styles: tuple[Style | str, ...]) -> RichStyle | None:
        if styles not in self._mixtures:
            parsed = (Style.parse(style) if isinstance(style, str) else style for style in styles)
            sample = [Segment(" ", sum(parsed, self.visual_style).rich_style)]
            for line_filter in self.get_line_filters():  # such as that for NO_COLOR
                sample = line_filter.apply(sample, self.background_colors[1])
            self._mixtures[styles] = sample[0].style
        return self._mixtures[styles]


class Line(Lined):
    """One line, which ends in … if it is too long."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._content = Content("")

    def update(self, content: Content) -> None:
        if not content.is_same(self._content):
            self._content = content
            self.repaint_changes()

    def draw_lines(self) -> list[Content]:
        return [self._content.split()[0].truncate(self.size.width, ellipsis=True)]
