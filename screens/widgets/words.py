from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from workbench.corpus import Sentence

from .text import CURSOR, plain


class WordsField(Widget, can_focus=True):
    """A stretch of a sentence's words."""

    KEYS = ("H L shorter, longer",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "move(1)", "Move right", show=False),
        Binding("h,left", "move(-1)", "Move left", show=False),
        Binding("L,shift+right", "grow(1)", "Longer", show=False),
        Binding("H,shift+left", "grow(-1)", "Shorter", show=False),
    ]

    def __init__(self, sentence: Sentence, start: int, end: int) -> None:
        super().__init__(classes="options")
        self._sentence, self.start, self.end = sentence, start, end

    def action_move(self, by: int) -> None:
        if 0 <= self.start + by < len(self._sentence.tokens):
            self.start, self.end = self.start + by, self.end + by
            self.action_grow(0)

    def action_grow(self, by: int) -> None:
        self.end = max(self.start + 1, min(self.end + by, len(self._sentence.tokens)))
        self.refresh(layout=True)

    def render(self) -> Content:
        text, offsets = self._sentence.surface, self._sentence.offsets
        first, last = offsets[self.start][0], offsets[self.end - 1][1]
        return (
            plain(text[:first])
            + plain(f"[{text[first:last]}]", CURSOR if self.has_focus else "bold")
            + plain(text[last:])
        )
