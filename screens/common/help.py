"""Help, which is made from the bindings so that it cannot fall behind."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content

from ..widgets.text import KEY, hanging, keyed, lines, plain
from .bars import key_name
from .places import TABS
from .screen import WorkbenchScreen

_KEYS_WIDTH = 15
_Keys = tuple[Binding, list[str]]


def keys_by_action(screen: WorkbenchScreen) -> dict[str, _Keys]:
    """By the binding's id: the screen's own, and then those that it shares with the others."""
    by_id: dict[str, _Keys] = {}
    for active in screen.active_bindings.values():
        if active.binding.id:
            _, keys = by_id.setdefault(active.binding.id, (active.binding, []))
            keys.append(key_name(screen.app, active.binding.with_key(active.binding.key)))
    return dict(sorted(by_id.items(), key=lambda item: _group_of(item[0])))


def _group_of(name: str) -> int:
    if name.startswith(("table.", "pane.")):
        return 1
    return 2 if any(isinstance(binding, Binding) and binding.id == name for binding in WorkbenchScreen.BINDINGS) else 0


def help_page(screen: WorkbenchScreen, width: int) -> Content:
    tabs, rows = {place.id for place in TABS}, list[Content]()
    listed = {name: keys for name, keys in keys_by_action(screen).items() if name in tabs or not name.startswith("go.")}
    for paragraph in screen.HELP.splitlines():
        rows += hanging(plain(""), keyed(paragraph), width)
    for group, title in enumerate(("On this screen", "Moving", "Everywhere")):
        rows += _section(title, [keys for name, keys in listed.items() if _group_of(name) == group], width)
    return lines(*rows)


def _section(title: str, listed: Iterable[_Keys], width: int) -> list[Content]:
    rows = []
    for binding, keys in listed:
        mark = plain(f"  {' '.join(keys):<{_KEYS_WIDTH}} ", KEY)
        rows += hanging(mark, plain(binding.tooltip or binding.description), width)
    return [Content(""), plain(title, "bold"), *rows] if rows else []
