"""The templates of assets/templates.toml, by style."""

from collections.abc import Set
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from workbench.asset_files import asset_path, read_table, read_toml
from workbench.competence.drafts import Draft
from workbench.corpus import InputError

_FILE = "templates.toml"
_NATURAL = "natural"


class Template(NamedTuple):
    text: str
    slots: tuple[str, ...]


def _by_rule(families: dict[str, Any]) -> dict[str, str]:
    return {
        f"{family}.{rule}": text for family in families.keys() - {_NATURAL} for rule, text in families[family].items()
    }


@cache
def _papers() -> dict[str, str]:
    return _by_rule(read_table(_FILE))


def is_in_the_paper(rule: str) -> bool:
    return rule in _papers()


@cache
def templates(style: str, known_slots: frozenset[str]) -> dict[str, Template]:
    """The paper's style words the rules that it has no template for as the natural one does."""
    shipped, natural = read_toml(asset_path(_FILE)), _by_rule(read_table(_FILE)[_NATURAL])
    if style == _NATURAL:
        own, own_natural = _changed(_papers(), _by_rule(shipped)), _changed(natural, _by_rule(shipped[_NATURAL]))
        texts = _without(natural, own) | own | own_natural
    else:
        texts = _without(natural, _papers()) | _papers()
    return {rule: parsed(rule, text, known_slots) for rule, text in texts.items()}


def _changed(texts: dict[str, str], shipped: dict[str, str]) -> dict[str, str]:
    return {rule: text for rule, text in texts.items() if text != shipped.get(rule)}


def _without(texts: dict[str, str], rules: dict[str, str]) -> dict[str, str]:
    """Without those of the rules, or of any of their cases."""
    return {key: text for key, text in texts.items() if key.partition("/")[0] not in rules}


def parsed(rule: str, text: str, known_slots: Set[str], file: str = _FILE) -> Template:
    try:
        slots = tuple(slot for _, slot, _, _ in Formatter().parse(text) if slot is not None)
    except ValueError as error:
        raise InputError(file, f"{rule}: {error}") from error
    if unknown := set(slots) - known_slots:
        raise InputError(file, f"{rule} has the unknown slot {{{min(unknown)}}}")
    return Template(text, slots)


def template_for(draft: Draft, style: str, known_slots: frozenset[str]) -> Template:
    table = templates(style, known_slots)
    return table.get(f"{draft.rule}/{draft.case}") or table[draft.rule]
