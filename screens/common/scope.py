"""The field of a form that takes over a screen's search and filter."""

from dataclasses import replace

from workbench.store import Filter
from workbench.store.store import Tables

from ..widgets.fields import Choice
from .filters import described

_MOST_COUNTED = 10_000  # so that a form opens at once on a large store
_LONGEST_DESCRIPTION = 40  # an option cannot wrap


class Scope:
    """Give `shown` to a Form, and read `chosen` in its `accept`. With no search or filter, it shows nothing."""

    def __init__(self, store: Tables, listed: Filter, label: str = "Questions") -> None:
        self._listed, self.named, self.shown = listed, "all the kept questions", dict[str, Choice]()
        if narrowing := described(replace(listed, order="")):
            if len(narrowing) > _LONGEST_DESCRIPTION:
                narrowing = f"{narrowing[: _LONGEST_DESCRIPTION - 1]}…"
            options = {
                "listed": f"only {_size(store, listed)}: {narrowing}",
                "all": f"all the kept ones: {_size(store, Filter())}",
            }
            self.named, self.shown = "these questions", {label: Choice(options, "listed")}

    @property
    def chosen(self) -> Filter:
        takes_all = any(choice.value == "all" for choice in self.shown.values())
        return Filter(order=self._listed.order) if takes_all else self._listed


def _size(store: Tables, chosen: Filter) -> str:
    if (known := store.asked.known_count(chosen)) is not None:
        return f"{known:,}"
    count = store.asked.count(chosen, _MOST_COUNTED)
    return f"{count:,}+" if count == _MOST_COUNTED else f"{count:,}"
