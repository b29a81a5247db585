"""Every key that can be changed, and checking a user's changes and theme."""

import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from string import punctuation

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import Keys, format_key
from textual.theme import BUILTIN_THEMES

from workbench.config import Config, suggestion

from .base import WorkbenchScreen
from .widgets.pane import Pane
from .widgets.table import Table

_TAKEN = {
    "ctrl+p": "opens the command palette",
    "ctrl+q": "quits",
    "ctrl+i": "reaches the app as Tab",
    "ctrl+m": "reaches the app as Enter",
    "ctrl+h": "reaches the app as Backspace",
}


def all_bindings() -> dict[str, list[Binding]]:
    """By id, with one for each key."""
    found: dict[str, dict[str, Binding]] = {}
    owners: list[type[DOMNode]] = [WorkbenchScreen, Table, Pane, *_screens()]
    for owner in owners:
        for binding in _bindings(owner):
            found.setdefault(str(binding.id), {})[binding.key] = binding
    return {name: list(by_key.values()) for name, by_key in found.items()}


def typed(key: str) -> str:
    """'/' for slash."""
    character = format_key(key)
    return character if len(character) == 1 and character in punctuation.replace(",", "") else key


def check(config: Config) -> None:
    if config.theme and config.theme not in BUILTIN_THEMES:
        raise config.error("theme", f"there is no theme {config.theme!r}; {suggestion(config.theme, BUILTIN_THEMES)}")
    known = all_bindings() if config.keys else {}  # which loads every screen
    for name, keys in config.keys.items():
        if name not in known:
            hint = suggestion(name, known, "`qg-workbench keys` lists them")
            raise config.error(name, f"no action is called {name!r}; {hint}")
        for key in _split(keys):
            if len(typed(key)) != 1 and key not in {own.value for own in Keys}:
                raise config.error(name, f"{key!r} is no key; write one character, or a name such as ctrl+x or f2")
            if key in _TAKEN:
                raise config.error(name, f"{key} cannot be used: it {_TAKEN[key]}")
    for screen in _screens() if config.keys else ():
        used = [value for base in screen.__mro__ for value in vars(import_module(base.__module__)).values()]
        widgets: list[type[DOMNode]] = [own for own in (Table, Pane) if any(value is own for value in used)]
        for widget in widgets or [screen]:
            _check_clashes(config, [*_bindings(screen), *_bindings(widget)])


def _check_clashes(config: Config, bindings: Iterable[Binding]) -> None:
    usual = {(str(binding.id), typed(binding.key)) for binding in bindings}
    keys = {(name, typed(key)) for name, own in usual for key in _split(config.keys.get(name, own))}
    for name, key in sorted(keys - usual):
        for other in sorted(other for other, own in keys if own == key and other != name):
            raise config.error(name, f"{name} cannot have the key {key}, which {other} has; change that one too")


def _split(keys: str) -> list[str]:
    return [key.strip() for key in keys.split(",")]


def _bindings(owner: type[DOMNode]) -> Iterator[Binding]:
    """With those that it inherits."""
    return (binding for _, binding in owner._merge_bindings() if binding.id)


def _screens() -> list[type[WorkbenchScreen]]:
    package = import_module(str(__package__))
    modules = [import_module(f"{__package__}.{own.name}") for own in pkgutil.iter_modules(package.__path__)]
    classes = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return list(dict.fromkeys(own for own in classes if issubclass(own, WorkbenchScreen)))
