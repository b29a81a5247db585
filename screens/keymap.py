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

from .common.screen import WorkbenchScreen
from .theme import THEMES
from .widgets.pane import Pane
from .widgets.table import Table

# These came after some users had given their keys to other actions, and a config file must stay valid.
_GIVING_WAY = (
    *("decide.", "judge.", "proposals.", "sheet.", "show.", "sort."),
    *("go.judge", "go.more", "go.proposals", "library.release", "questions.release", "questions.rival"),
    *("document.filter", "editor.contents", "recipe.contents", "recipe.habitat", "review.shuffle"),
    *("editor.go", "editor.keep", "items.rated_by", "items.reword", "rating.text", "studies.model"),
    *("answers.right", "answers.undo", "answers.wrong", "runs.judge", "runs.leaderboard", "runs.prompt"),
    *("report.bottom", "report.rated_by", "report.top"),
)
_TAKEN = {
    "ctrl+p": "opens the command palette",
    "ctrl+q": "quits",
    "ctrl+i": "reaches the app as Tab",
    "ctrl+m": "reaches the app as Enter",
    "ctrl+h": "reaches the app as Backspace",
}


def all_bindings() -> dict[str, list[Binding]]:
    """By id, with one for each key."""
    by_id: dict[str, dict[str, Binding]] = {}
    owners: list[type[DOMNode]] = [WorkbenchScreen, Table, Pane, *all_screens()]
    for owner in owners:
        for binding in _bindings(owner):
            by_id.setdefault(str(binding.id), {})[binding.key] = binding
    return {name: list(by_key.values()) for name, by_key in by_id.items()}


def all_screens() -> list[type[WorkbenchScreen]]:
    """Imports every module of the app, in every folder."""
    package, screens = import_module(str(__package__)), []
    for module in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        for value in vars(import_module(module.name)).values():
            if isinstance(value, type) and issubclass(value, WorkbenchScreen):
                screens.append(value)
    return list(dict.fromkeys(screens))


def typed(key: str) -> str:
    """'/' for slash."""
    character = format_key(key)
    return character if len(character) == 1 and character in punctuation.replace(",", "") else key


def check(config: Config) -> None:
    themes = [*(theme.name for theme in THEMES), *BUILTIN_THEMES]
    if config.theme and config.theme not in themes:
        raise config.error("theme", f"there is no theme {config.theme!r}; {suggestion(config.theme, themes)}")
    known = all_bindings() if config.keys else {}  # which loads every screen
    for name, keys in config.keys.items():
        if name not in known:
            hint = suggestion(name, known, "`qg-workbench keys` lists them")
            raise config.error(name, f"no action is called {name!r}; {hint}")
        for key in _split(keys):
            if len(typed(key)) != 1 and key not in {named.value for named in Keys}:
                raise config.error(name, f"{key!r} is no key; write one character, or a name such as ctrl+x or f2")
            if key in _TAKEN:
                raise config.error(name, f"{key} cannot be used: it {_TAKEN[key]}")
    for screen in all_screens() if config.keys else ():
        for widget in _widgets_of(screen) or [screen]:
            _check_clashes(config, [*_bindings(screen), *_bindings(widget)])


def _widgets_of(screen: type[WorkbenchScreen]) -> list[type[DOMNode]]:
    """Those with keys of their own that the screen's module, or a base class's, imports."""
    imported: list[object] = []
    for base in screen.__mro__:
        if base is not WorkbenchScreen:  # which knows of tables, but has none
            imported += vars(import_module(base.__module__)).values()
    return [widget for widget in (Table, Pane) if any(value is widget for value in imported)]


def _check_clashes(config: Config, bindings: Iterable[Binding]) -> None:
    usual = {(str(binding.id), typed(binding.key)) for binding in bindings}
    configured = set()
    for name, usual_key in usual:
        configured |= {(name, typed(key)) for key in _split(config.keys.get(name, usual_key))}
    for name, key in sorted(configured - usual):
        rivals = [other for other, other_key in configured if other_key == key and other != name]
        if rivals := [other for other in rivals if other in config.keys or not other.startswith(_GIVING_WAY)]:
            raise config.error(name, f"{name} cannot have the key {key}, which {min(rivals)} has; change that one too")


def _split(keys: str) -> list[str]:
    return [key.strip() for key in keys.split(",")]


def _bindings(owner: type[DOMNode]) -> Iterator[Binding]:
    """With those that it inherits."""
    return (binding for _, binding in owner._merge_bindings() if binding.id)
