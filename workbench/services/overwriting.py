"""What an export must never be written over."""

from collections.abc import Iterable
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.formats.writing import Chunk, write_file
from workbench.services.rated_files import packet_kind
from workbench.store import Filter
from workbench.store.location import beside
from workbench.store.store import Tables


def check_not_rated(path: Path) -> None:
    if packet_kind(path):
        raise WorkbenchError(f"{path}: is a store or a rater's packet, and may hold ratings; export to another file")


def check_not_a_source(path: Path, sources: Iterable[Path]) -> None:
    """A quiz and its chapter may both be Word files."""
    if path.is_file() and any(source.is_file() and source.samefile(path) for source in sources):
        raise WorkbenchError(f"{path}: is the text that the questions are about; write to another file")


def write_beside(store: Tables, path: Path, chunks: Iterable[Chunk]) -> None:
    """Anywhere but over a store or a rater's packet."""
    store_files = [beside(store.path, suffix) for suffix in ("", "-wal", "-shm", "-journal")]
    if path.resolve() in [file.resolve() for file in store_files] or (path.exists() and path.samefile(store.path)):
        raise WorkbenchError(f"{path}: is the store itself; export to another file")
    check_not_rated(path)
    write_file(path, chunks)


def check_handout_path(store: Tables, path: Path) -> None:
    check_not_a_source(path, {Path(listing.source) for listing in store.library.page(Filter(archived=None))})
