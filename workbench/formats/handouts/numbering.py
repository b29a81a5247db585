"""A document's text with numbers in its margin, and the number at which something stands."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from workbench.corpus import Document, Span
from workbench.formats.handouts.sheet import one_line, words_for

_LINE = re.compile(r"\S.{0,83}(?= |$)|\S+", re.MULTILINE)  # as much as fits across a page
_EVERY = 5  # lines
_LONG_PARAGRAPH = 150  # words


class Block(NamedTuple):
    """A `heading`, an `ingredient`, a `paragraph`, or a `line`, which `opens` a paragraph or goes on with one."""

    kind: str
    text: str  # a paragraph of verse has line breaks
    number: str = ""
    opens: bool = True


class _Written(NamedTuple):
    text: str
    start: int | None  # of what is asked about, in the document's text; a heading has none
    asked: str = ""  # the same without footnote marks and bullets


class NumberedText:
    def __init__(self, document: Document, numbering: str = "auto") -> None:
        self._document, self._words = document, words_for(document)
        self._written = list(_as_written(document))
        self._paragraphs = [written for written in self._written if written.start is not None]
        if document.kind == "recipe":
            self._unit = "step"
        else:
            self._unit = "line" if numbering == "lines" or (numbering == "auto" and self._suits_lines) else "paragraph"

    @property
    def _suits_lines(self) -> bool:
        texts = [paragraph.text for paragraph in self._paragraphs]
        return len(texts) < 2 or any("\n" in text or text.count(" ") > _LONG_PARAGRAPH for text in texts)

    @cached_property
    def blocks(self) -> list[Block]:
        blocks, counted = list(self._ingredients()), 0
        for written in self._written:
            if written.start is None:
                blocks.append(Block("heading", one_line(written.text)))
            elif self._unit == "line":
                for position, line in enumerate(_LINE.findall(written.text)):
                    counted += 1
                    number = str(counted) if counted == 1 or counted % _EVERY == 0 else ""
                    blocks.append(Block("line", line, number, position == 0))
            else:
                counted += 1
                blocks.append(Block("paragraph", written.text, str(counted)))
        return blocks

    def _ingredients(self) -> Iterator[Block]:
        document, above = self._document, ""
        if not document.ingredients:
            return
        yield Block("heading", self._words["ingredients"])
        for line, group in zip(document.ingredients, document.groups or [""] * len(document.ingredients), strict=False):
            if group and group != above:
                yield Block("heading", one_line(group))
            above = group
            yield Block("ingredient", one_line(line.surface))
        yield Block("heading", self._words["method"])

    def place(self, spans: Iterable[Span]) -> str:
        """'paragraph 2'; 'lines 4–6 and 9'; 'ingredient list, step 3'."""
        if not self._paragraphs:
            return ""
        numbers, parts = set[int](), []
        for start, end in spans:
            if start >= self._document.step_starts[0]:
                numbers.update(range(self._number_at(start), self._number_at(max(start, end - 1)) + 1))
            else:
                parts = [self._words["ingredient_list"]]
        if numbers:
            *earlier, last = _ranges(sorted(numbers))
            listed = f"{', '.join(earlier)} {self._words['and']} {last}" if earlier else last
            parts.append(self._words[self._unit if len(numbers) == 1 else f"{self._unit}s"].format(listed))
        return ", ".join(parts)

    def _number_at(self, offset: int) -> int:
        index = bisect_right(self._paragraphs, offset, key=lambda paragraph: paragraph.start or 0) - 1
        if self._unit != "line":
            return index + 1
        written = self._paragraphs[index]
        letters = _letters_found(written.asked, written.text)
        before = sum(map(str.isalnum, written.asked[: offset - (written.start or 0)]))
        at = letters[min(before, len(letters) - 1)] if letters else 0
        starts = [line.start() for line in _LINE.finditer(written.text)]
        return self._lines_before[index] + max(bisect_right(starts, at), 1)

    @cached_property
    def _lines_before(self) -> list[int]:
        lines = [block for block in self.blocks if block.kind == "line"]
        return [count for count, line in enumerate(lines) if line.opens]


def _as_written(document: Document) -> Iterator[_Written]:
    texts = [step.surface for step in document.steps]
    waiting = list(zip(document.step_starts, texts, strict=True))[::-1]
    for text in document.as_written:
        tidied = "\n".join(filter(None, map(one_line, text.split("\n"))))
        if waiting and _letters_found(waiting[-1][1], tidied) and len(tidied) < 2 * len(waiting[-1][1]) + 20:
            yield _Written(tidied, *waiting.pop())
        elif tidied:
            yield _Written(tidied, None)
    for start, text in waiting[::-1]:
        yield _Written(one_line(text), start, text)


def _letters_found(asked: str, written: str) -> list[int]:
    """Where each letter and digit of the one stands in the other, which may have more; [] if it lacks some."""
    places = [-1]
    for character in filter(str.isalnum, asked):
        places.append(written.find(character, places[-1] + 1))
        if places[-1] < 0:
            return []
    return places[1:]


def _ranges(numbers: list[int]) -> list[str]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
