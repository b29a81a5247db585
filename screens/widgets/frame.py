"""The titled border of a table, a pane or a card. The class `bare` takes it away."""

from textual.content import Content
from textual.geometry import Size

from .lined import Lined
from .text import plain


class Framed(Lined):
    """`border_title` and `border_subtitle` may be given any text, which is never read as markup."""

    def __init__(self, title: str = "", id: str | None = None, classes: str | None = None) -> None:
        self._titles: dict[str, object] = {}
        super().__init__(id=id, classes=classes)
        self.border_title = title or None

    def __setattr__(self, name: str, value: object) -> None:
        """Setting a title repaints the whole widget, so setting it to what it is does nothing."""
        if name in ("border_title", "border_subtitle"):
            if name in self._titles and self._titles[name] == value:
                return
            self._titles[name] = value
        super().__setattr__(name, value)

    def render_str(self, text_content: str | Content) -> Content:
        return plain(text_content) if isinstance(text_content, str) else text_content


class Card(Framed):
    """A few lines about whatever is under the cursor, wrapped to its width."""

    def __init__(self, title: str = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(title, id, classes)
        self.content = Content("")
        self._wrapping: tuple[int, list[Content]] | None = None  # the width, and the lines

    def update(self, content: Content) -> None:
        """The screen is laid out again only if the card's height may change."""
        earlier, self._wrapping, self.content = self._wrapping, None, content
        may_grow = self.styles.height is None or self.styles.height.is_auto
        if may_grow and (earlier is None or len(earlier[1]) != len(self._wrapped(earlier[0]))):
            self.refresh(layout=True)
        self.clear_cached_dimensions()
        self.repaint_changes()

    def _wrapped(self, width: int) -> list[Content]:
        if self._wrapping is None or self._wrapping[0] != width:
            rows: list[Content] = []
            for paragraph in self.content.split(allow_blank=True):
                rows += [paragraph] if paragraph.cell_length <= width else paragraph.wrap(max(width, 2))
            self._wrapping = width, rows
        return self._wrapping[1]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def draw_lines(self) -> list[Content]:
        return self._wrapped(self.size.width)
