"""Finding a document by what a person calls it."""

from difflib import get_close_matches

from workbench.corpus import WorkbenchError
from workbench.corpus.text import folded
from workbench.store import Filter
from workbench.store.documents import Listing
from workbench.store.store import Tables

_MOST_LISTED = 10


def document_called(store: Tables, name: str) -> str:
    """Its id, from that, its title or part of its title. Case and accents do not count in a title."""
    if store.library.count(Filter(documents=(name,), archived=None)):
        return name
    wanted, listings = folded(name), store.library.page(Filter())
    titles = {listing.id: folded(listing.title) for listing in listings}
    whole = [listing for listing in listings if titles[listing.id] == wanted]
    matches = whole or [listing for listing in listings if wanted and wanted in titles[listing.id]]
    if len(matches) == 1:
        return matches[0].id
    if matches:
        raise WorkbenchError(
            f"{name!r} fits {len(matches):,} documents; give more of a title, or an id:{_listed(matches)}"
        )
    close = get_close_matches(wanted, titles.values())
    similar = [listing for listing in listings if titles[listing.id] in close]
    hint = f"; the nearest titles are:{_listed(similar)}" if similar else ", by id or by title"
    raise WorkbenchError(f"the store has no document {name!r}{hint}")


def _listed(listings: list[Listing]) -> str:
    others = len(listings) - _MOST_LISTED
    lines = [f"{listing.title} ({listing.id})" for listing in listings[:_MOST_LISTED]]
    return "".join(f"\n  {line}" for line in (*lines, *([f"and {others:,} more"] if others > 0 else [])))
