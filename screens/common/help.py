"""Help and the command palette, both made from the bindings so that neither can fall behind."""

from textual.binding import Binding
from textual.content import Content

from ..widgets.text import HEADING, lines, plain
from .screen import WorkbenchScreen

_KEY_NAMES = {
    "slash": "/",
    "colon": ":",
    "question_mark": "?",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


def keys_by_action(screen: WorkbenchScreen) -> dict[str, tuple[Binding, list[str]]]:
    by_id: dict[str, tuple[Binding, list[str]]] = {}
    for key, active in screen.active_bindings.items():
        if active.binding.id:
            _, keys = by_id.setdefault(active.binding.id, (active.binding, []))
            keys.append(_KEY_NAMES.get(key, key))
    return by_id


def help_page(screen: WorkbenchScreen) -> Content:
    everywhere = {binding.id for binding in WorkbenchScreen.BINDINGS if isinstance(binding, Binding)}
    rows = [plain(screen.HELP)]
    for title, is_general in (("Keys", False), ("Everywhere", True)):
        rows.append(plain(f"\n{title}", HEADING))
        for name, (binding, keys) in keys_by_action(screen).items():
            if (name in everywhere) == is_general:
                rows.append(plain(f"{' '.join(keys):<18}", "bold") + plain(binding.description))
    return lines(*rows)
