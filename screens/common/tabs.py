"""Tabs: the sections of the app, and the numbered views of a document's screen and of the editor."""

from textual.binding import Binding, BindingType
from textual.content import Content

from ..widgets.text import KEY, plain

_SHOWN, _EDGE = "bold $background on $text-primary", "$text-primary on $text-primary"


def view_keys(views: tuple[str, ...], screen: str) -> list[BindingType]:
    return [
        Binding(str(n + 1), f"view({n})", f"Show the {name.lower()}", show=False, id=f"{screen}.{name.lower()}")
        for n, name in enumerate(views)
    ]


def tab(key: str, name: str, is_shown: bool) -> Content:
    """The brackets have the tab's own colour, so they are seen only where there is none."""
    if is_shown:
        return plain("[", _EDGE) + plain(f"{key} {name}", _SHOWN) + plain("]", _EDGE)
    return plain(f" {key}", KEY) + plain(f" {name} ")


def view_tabs(views: tuple[str, ...], shown: int) -> Content:
    return Content("").join(tab(str(n + 1), name, n == shown) for n, name in enumerate(views))
