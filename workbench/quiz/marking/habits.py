"""How a language writes short answers, from the [worksheet.marking] table of its file in assets/."""

from collections import defaultdict
from functools import cache

from workbench.language.vocabulary import language_table


class Habits:
    def __init__(self, language: str) -> None:
        table = language_table(language)
        self.language = language
        self._table = table["worksheet"]["marking"]
        self.months: list[str] = table["lists"]["months"].split()
        self.dates: list[str] = self._table["dates"]
        self.decimal: str = self._table["decimal"]
        self.articles = _partners(self.groups("articles"))
        self.same = _partners(self.groups("same"))
        self.measures = _partners(self.groups("measures"))
        self.contractions = {short: tuple(parts.split()) for short, parts in self.groups("contractions")}

    def __getitem__(self, name: str) -> list[str]:
        return [entry.replace("_", " ") for entry in self._table[name].split()]

    def opening(self, text: str, name: str) -> str:
        """The entry of that list with which the text opens, or ''."""
        return next((entry for entry in self[name] if f"{text.lower()} ".startswith(f"{entry} ")), "")

    def groups(self, name: str) -> list[list[str]]:
        return [entry.split(">") for entry in self[name]]


def _partners(groups: list[list[str]]) -> dict[str, list[str]]:
    """Each with all that share a group with it, itself included."""
    partners: dict[str, list[str]] = defaultdict(list)
    for group in groups:
        for member in group:
            partners[member] += group
    return dict(partners)


@cache
def habits_of(language: str) -> Habits:
    return Habits(language)
