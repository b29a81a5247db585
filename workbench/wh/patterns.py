"""Step 2: patterns in the notation of Table 6, and searching sequences for them (section 4.3)."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from workbench.asset_files import read_table, read_toml
from workbench.corpus import InputError, WorkbenchError
from workbench.language.vocabulary import vocabulary
from workbench.wh.asking import WAYS
from workbench.wh.ranking import USUAL_WEIGHT
from workbench.wh.sequences import CONNECTORS_OF_SENTENCES, LABELS, Element, Sequence

# Sentences have a greatest length and patterns no groups, so this bounds a search's time.
_MAX_OPEN_PARTS = 3
_MAX_PARTS = 30
_PART = re.compile(r"\s*-?\s*(?:(?P<gap>\.\*\??)|(?P<labels>[a-z]\w*(?:(?: +|\|)[a-z]\w*)*)(?P<times>[?+*]?))")
_CODES = {aspect: {label: chr(0x100 + n) for n, label in enumerate(labels)} for aspect, labels in LABELS.items()}
_KEYS = {
    "pattern": str,
    "answer": str,
    "word": str | dict,
    "asks": str,
    "connector": str,
    "paper": bool,
    "weight": float | int,
}


@dataclass(frozen=True)
class Pattern:
    name: str
    aspect: str
    notation: str
    expression: re.Pattern[str]
    asks: str
    word: (
        str | Mapping[str, str]
    )  # a key of the language's `words`, perhaps by the answer's label; "" lets the tree say
    connector: str
    is_from_the_paper: bool
    weight: float


class Match(NamedTuple):
    pattern: Pattern
    elements: list[Element]
    answer: Element

    @property
    def word(self) -> str:
        word = self.pattern.word
        return word if isinstance(word, str) else word.get(self.answer.label, "")


def search(sequence: Sequence, patterns: Iterable[Pattern]) -> Iterator[Match]:
    codes = _CODES[sequence.aspect]
    coded = "".join([codes.get(element.label, "?") for element in sequence.elements])
    for pattern in patterns:
        if pattern.aspect == sequence.aspect and pattern.connector in ("", sequence.connector):
            for found in pattern.expression.finditer(coded):
                if found.start(2) < found.end(2):
                    yield Match(pattern, sequence.elements[slice(*found.span(1))], sequence.elements[found.start(2)])


def make_pattern(aspect: str, name: str, entry: Mapping[str, Any]) -> Pattern:
    if aspect not in LABELS:
        raise WorkbenchError(f"{aspect!r} is no aspect; choose from {', '.join(LABELS)}")
    for key, value in entry.items():
        if key not in _KEYS or not isinstance(value, _KEYS[key]):
            raise WorkbenchError(f"{key} = {value!r} is not understood; the keys are {', '.join(_KEYS)}")
    word, asks, connector = entry.get("word", ""), entry.get("asks", "phrase"), entry.get("connector", "")
    english = vocabulary("en")
    for kind, values, known in (
        ("word", [word] if isinstance(word, str) else list(word.values()), ["", *english.words]),
        ("asks", [asks], list(WAYS)),
        ("connector", [connector], ["", *dict.fromkeys(english.connectors.values()), *CONNECTORS_OF_SENTENCES]),
    ):
        if unknown := [value for value in values if value not in known]:
            raise WorkbenchError(f"{kind} cannot be {unknown[0]!r}; choose from {', '.join(filter(None, known))}")
    if not 0 <= (weight := entry.get("weight", USUAL_WEIGHT)) <= 1:
        raise WorkbenchError("the weight must be from 0 to 1")
    notation = entry.get("pattern", "").strip()
    expression = _compiled(aspect, notation, entry.get("answer", ""))
    return Pattern(
        f"{aspect}.{name}", aspect, notation, expression, asks, word, connector, entry.get("paper", False), weight
    )


def _compiled(aspect: str, notation: str, answer: str) -> re.Pattern[str]:
    """It matches at every start, with the whole as group 1 and the answer as group 2."""
    codes, parts, position, open_parts, is_marked = _CODES[aspect], [], 0, 0, False
    while position < len(notation):
        if not (part := _PART.match(notation, position)):
            raise WorkbenchError(f"cannot read the pattern from {notation[position:][:20]!r}; write labels joined by -")
        position, labels = part.end(), re.findall(r"\w+", part["labels"] or "")
        if unknown := next((label for label in labels if label not in codes), None):
            close = get_close_matches(unknown, codes, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(codes)}"
            raise WorkbenchError(f"the {aspect} aspect has no label {unknown!r}; {hint}")
        open_parts += bool(part["gap"] or part["times"])
        piece = ".*?" if part["gap"] else f"[{''.join(codes[label] for label in labels)}]{part['times']}"
        is_answer = not is_marked and (answer in labels if answer else bool(labels))
        parts.append(f"({piece})" if is_answer else piece)
        is_marked |= is_answer
    if not is_marked:
        raise WorkbenchError(f"the answer {answer!r} is not in the pattern" if answer else "the pattern has no label")
    if open_parts > _MAX_OPEN_PARTS or len(parts) > _MAX_PARTS:
        raise WorkbenchError(f"a pattern may have {_MAX_PARTS} parts, and {_MAX_OPEN_PARTS} of .*? ? + and *")
    return re.compile(f"(?=({''.join(parts)}))")


def typed_pattern(aspect: str, text: str) -> Pattern:
    """As typed in the app, where square brackets mark the answer: 'a0-v-[a1]'."""
    marked = re.search(r"\[\s*(\w+)[^\]]*\]", text)
    return make_pattern(
        aspect, "typed", {"pattern": re.sub(r"[\[\]]", "", text), "answer": marked[1] if marked else ""}
    )


@cache
def _shipped() -> dict[str, Pattern]:
    return _read(read_table("patterns.toml"), "patterns.toml", "")


def load_patterns(files: Iterable[str | Path] = ()) -> list[Pattern]:
    """The shipped ones, then those of each file. One with the name of an earlier one replaces it."""
    patterns = dict(_shipped())
    for path in map(Path, files):
        patterns |= _read(read_toml(path), str(path), path.read_text("utf-8-sig"))
    return [pattern for pattern in patterns.values() if pattern.weight]


def _read(table: Mapping[str, Any], source: str, text: str) -> dict[str, Pattern]:
    patterns = {}
    for aspect, entries in table.items():
        for name, entry in entries.items() if isinstance(entries, dict) else [("", None)]:
            try:
                if not isinstance(entry, dict):
                    raise WorkbenchError("each pattern needs a heading such as [semantic.my_pattern]")
                patterns[f"{aspect}.{name}"] = make_pattern(aspect, name, entry)
            except WorkbenchError as error:
                at = text.find(f"[{aspect}.{name}]")
                line = text.count("\n", 0, at) + 1 if at >= 0 else None
                raise InputError(source, f"{aspect}.{name}: {error}", line) from None
    return patterns
