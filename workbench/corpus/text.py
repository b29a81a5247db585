import re
import unicodedata
from collections.abc import Mapping

# Escape characters drive a terminal, and direction overrides reorder what follows them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with each control character made visible, so offsets into it still hold."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def printable_line(text: str) -> str:
    return one_line(printable(text))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def folded(text: str) -> str:
    """For a search that minds neither case, accents nor spacing."""
    return without_accents(one_line(text.replace("’", "'").casefold()))


def without_its_middle(name: str, width: int) -> str:
    """Long names often differ only at their ends."""
    start = width // 2
    return f"{name[:start]}…{name[len(name) - (width - start - 1) :]}" if len(name) > width else name


def counted(number: int, noun: str) -> str:
    """1 recipe; 1,200 recipes."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def by_kind(kinds: Mapping[str, int]) -> str:
    """'2 recipes and 1 passage'; with none, '0 recipes'."""
    return " and ".join(counted(kinds[kind], kind) for kind in ("recipe", "passage") if kinds.get(kind)) or "0 recipes"
