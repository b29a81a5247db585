"""The numbered views of a document's screen and of the editor."""

from textual.binding import Binding, BindingType
from textual.content import Content

from ..widgets.text import HEADING, plain


def view_keys(views: tuple[str, ...], screen: str) -> list[BindingType]:
    return [
        Binding(str(n + 1), f"view({n})", f"Show the {name.lower()}", show=False, id=f"{screen}.{name.lower()}")
        for n, name in enumerate(views)
    ]


def view_tabs(views: tuple[str, ...], shown: int) -> Content:
    return Content("").join(
        plain(f"[{n + 1} {name}]", HEADING) if n == shown else plain(f" {n + 1} {name} ")
        for n, name in enumerate(views)
    )
