"""The titled border of a table, a pane or a card. The class `bare` takes it away."""

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from .text import plain


class Framed(Widget):
    """`border_title` and `border_subtitle` may be given any text, which is never read as markup."""

    def render_str(self, text_content: str | Content) -> Content:
        return plain(text_content) if isinstance(text_content, str) else text_content


class Card(Framed, Static):
    """A few lines about whatever is under the cursor."""

    def __init__(self, title: str = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.border_title = title or None
