import math
from collections import Counter
from pathlib import Path

import click

from workbench.cli.opening import existing_store
from workbench.cli.printing import say
from workbench.corpus.splitting import assign_splits
from workbench.corpus.text import by_kind
from workbench.store import Filter


@click.command("split")
@click.argument("shares", metavar="[NAME=RATIO]...", nargs=-1)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same splits.")
@click.option("--only", "sources", multiple=True, metavar="NAME", help="Divide only this split; repeat for more.")
@click.option("--force", is_flag=True, help="Also move documents that already have a split.")
@click.pass_obj
def command(path: Path, shares: tuple[str, ...], seed: int, sources: tuple[str, ...], force: bool) -> None:
    """Divide the documents into training, validation and test splits.

    The default is train=80 val=10 test=10. Documents that are nearly the same stay in one split.
    """
    ratios = _ratios(shares or ("train=80", "val=10", "test=10"))
    with existing_store(path) as store:
        chosen = Filter(splits=sources)
        listings = store.library.page(chosen)
        if not listings:
            raise click.ClickException("there are no documents to split; import some, or check --only")
        if not force and not sources and any(listing.split for listing in listings):
            raise click.ClickException("some documents have a split; divide one with --only NAME, or all with --force")
        splits = assign_splits(store.library.texts(chosen), ratios, seed)
        store.library.set_splits(splits)
    for name in ratios:
        kinds = Counter(listing.kind for listing in listings if splits.get(listing.id) == name)
        say(f"{name}: {by_kind(kinds)}")


def _ratios(shares: tuple[str, ...]) -> dict[str, float]:
    ratios = {}
    for share in shares:
        name, _, number = share.partition("=")
        try:
            ratio = float(number)
        except ValueError:
            ratio = 0
        if not name or name in ratios or not 0 < ratio < math.inf:
            raise click.UsageError(f"{share!r} must be a new name and a positive number, as in train=80")
        ratios[name] = ratio
    return ratios
