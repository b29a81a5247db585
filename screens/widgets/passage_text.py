"""A passage's text, with a sentence on each line and a blank line between paragraphs."""

from bisect import bisect_right
from collections.abc import Sequence

from textual.content import Content

from workbench.corpus import Document, Span

from .pane import Drawing
from .text import EVIDENCE, HEADING, MUTED, POINTER, ROW, hanging, plain


class PassageText:
    """It is wrapped once for a width, so that a key redraws only the sentences that it marks."""

    def __init__(self, document: Document) -> None:
        self._sentences = list(document.step_sentences())
        self._width, self._lines, self._starts = 0, list[Content](), list[int]()
        self._marked: set[int] = set()

    def draw(self, cursor: int, spans: Sequence[Span], width: int) -> Drawing:
        """`spans` are an answer, which may be in another sentence, and a match."""
        if not self._sentences:
            return [], 0, 0
        if width != self._width:
            self._wrap(width)
        marked = {cursor, *(self._sentence_at(start) for start, _ in spans)}
        for number in self._marked | marked:
            drawn, start = self._sentence(number, number == cursor, spans), self._starts[number]
            self._lines[start : start + len(drawn)] = drawn
        self._marked = marked
        return self._lines, self._starts[cursor], 0

    def _wrap(self, width: int) -> None:
        self._width, self._lines, self._starts, previous = width, [], [], 1
        for number, (paragraph, _, _) in enumerate(self._sentences):
            if paragraph != previous:
                self._lines.append(Content(""))
            self._starts.append(len(self._lines))
            self._lines += self._sentence(number, False, ())
            previous = paragraph

    def _sentence_at(self, offset: int) -> int:
        return max(bisect_right(self._sentences, offset, key=lambda sentence: sentence[1]) - 1, 0)

    def _sentence(self, number: int, is_current: bool, spans: Sequence[Span]) -> list[Content]:
        _, offset, sentence = self._sentences[number]
        text = plain(sentence.surface)
        for (start, end), style in list(zip(spans, (f"underline {EVIDENCE}", "bold"), strict=False))[::-1]:
            if self._sentence_at(start) == number:
                text = text.stylize(style, start - offset, end - offset)
        rows = hanging(plain(f"{number + 1:>3}  ", MUTED), text, self._width - 2)
        if not is_current:
            return [plain(" ") + row for row in rows]
        return [(plain(POINTER, HEADING) + row).truncate(self._width, pad=True).stylize_before(ROW) for row in rows]
