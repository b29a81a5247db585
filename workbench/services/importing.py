import tempfile
from collections import Counter
from collections.abc import Generator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.corpus import InputError
from workbench.corpus.errors import writing_to
from workbench.corpus.text import by_kind, counted
from workbench.formats.reading import count_lines, files_under, name_of, notes_in, read_numbered
from workbench.services.logs import logs_folder, remarks_of
from workbench.services.progress import Progress
from workbench.store.documents import Added
from workbench.store.store import Tables

_BATCH = 25


def import_files(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `paths`, `split`, `kind`, `language`, `encoding`, and `spooled`: the files that `spool` wrote."""
    spooled = {Path(path): name for path, name in arguments.get("spooled", {}).items()}
    files = {path: count_lines(path) for path in files_under(map(Path, arguments["paths"]))}
    total, done, outcomes = sum(files.values()), 0, Counter[str]()
    kind, language, encoding = (arguments.get(name) or "" for name in ("kind", "language", "encoding"))
    for path, lines in files.items():
        source = spooled.get(path) or name_of(path)
        accounts: list[str] = []
        items = read_numbered(path, source, kind, language, encoding, accounts.append)
        # Reading happens outside the transaction, so that others wait for the writes only.
        while batch := list(islice(items, _BATCH)):
            problems = []
            with store.transaction():
                for line, item in batch:
                    if not isinstance(item, InputError):
                        outcome = store.library.add(item, source, arguments.get("split", ""))
                        outcomes[item.kind if outcome is Added.NEW else outcome.value] += 1
                        if outcome is not Added.CONFLICT:
                            continue
                        item = _conflict(store, item.id, source, line)
                    problems.append(str(item))
            outcomes["problems"] += len(problems)
            yield Progress(done + batch[-1][0], total, _summary(outcomes), tuple(problems))
        done += lines
        outcomes["noted"] += any(map(notes_in, accounts))
        yield Progress(done, total, _summary(outcomes), remarks=tuple(accounts))
        if path in spooled and not outcomes["problems"]:
            path.unlink()


def notes_of(store: Tables, job: int) -> list[str]:
    """Of each file that an import has notes on."""
    return list(filter(None, map(notes_in, remarks_of(store, job))))


def spool(store: Tables, content: bytes, name: str) -> dict[str, Any]:
    """The arguments that import what is in no file. A job cannot read its starter's input."""
    folder = logs_folder(store)
    with writing_to(folder):
        folder.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, prefix="input-", delete=False) as file:
            file.write(content)
    return {"paths": [file.name], "spooled": {file.name: name}}


def _conflict(store: Tables, document: str, path: str, line: int) -> InputError:
    listing = store.library.listing(document)
    source = Path(listing.source).name
    cause = f"the store has other content under that id, from {source}; give it a new id to import both"
    return InputError(path, f"skipped {listing.kind} {document}: {cause}", line)


def _summary(outcomes: Counter[str]) -> str:
    parts = [f"Imported {by_kind(outcomes)}"]
    if duplicates := outcomes[Added.SAME.value]:
        parts.append(f"{duplicates:,} already in the store")
    if outcomes["problems"]:
        parts.append(f"{outcomes['problems']:,} skipped")
    if outcomes["noted"]:
        parts.append(f"with notes on {counted(outcomes['noted'], 'file')}")
    return ", ".join(parts)
