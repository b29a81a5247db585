"""Blind packets for raters elsewhere, and merging what comes back."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import InputError, WorkbenchError
from workbench.corpus.errors import writing_to
from workbench.corpus.study import COMMENT, Item, Rating, Study, Value, rater_key
from workbench.corpus.text import counted
from workbench.formats.csv import write_table
from workbench.formats.rows import column_key, read_rows
from workbench.formats.writing import write_file
from workbench.services.rated_files import packet_kind
from workbench.services.studies.designing import check_is_a_person, check_rater
from workbench.services.studies.importing import score_of
from workbench.store.store import Tables
from workbench.study.merging import merge
from workbench.study.rubric import rubric_of


def file_name(study: str, whose: str, suffix: str) -> str:
    return re.sub(r"[^\w.-]+", "-", f"{study}-{whose}").strip(".-") + suffix


def blinded(study: Study, rater: str) -> Study:
    """All that the rater may know of it."""
    check_rater(study, rater)
    by_id, shows_answer = {item.id: item for item in study.items}, rubric_of(study.rubric).shows_answer
    queue = [by_id[item_id] for item_id in study.queues[rater]]
    items = tuple(Item(item.id, item.text, item.question, item.answer if shows_answer else "") for item in queue)
    return Study(study.name, study.rubric, items, {rater: study.queues[rater]}, is_packet=True)


def write_packet(store: Tables, name: str, rater: str, path: Path) -> str:
    """A spreadsheet if the name ends in .csv, and otherwise a store. Neither replaces a file: it may hold ratings."""
    check_is_a_person(store, name, rater)
    study, book = store.studies.get(name), store.studies.ratings(name)
    packet = blinded(study, rater)
    if any(item.id == item.provenance.original for item in study.items):
        raise WorkbenchError(f"{name} was imported, so it has no packets: its items' ids could show who wrote them")
    if path.suffix.lower() not in (".csv", ".sqlite", ".db", ""):
        raise WorkbenchError(f"{path}: a packet's name ends in .csv, for a spreadsheet, or in .sqlite")
    if path.exists():
        raise WorkbenchError(f"{path}: exists, and may hold ratings; choose another name")
    summary = f"Wrote {rater}'s {counted(len(packet.items), 'item')} to {path}"
    if path.suffix.lower() == ".csv":
        guidelines = path.with_suffix(".guidelines.txt")
        write_file(path, _sheet(packet, rater, [book.of(item.id, rater) for item in packet.items]))
        write_file(guidelines, [rubric_of(packet.rubric).in_words(), "\n"])
        return f"{summary}, and the guidelines to {guidelines.name}."
    with writing_to(path), tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with Tables(draft := Path(folder, "packet")) as packet_store:
            packet_store.studies.add(packet)
            ids = set(packet.queues[rater])
            packet_store.studies.ratings(name).record(r for r in book.history() if r.rater == rater and r.item in ids)
        draft.rename(path)
    return f"{summary}. They rate with: qg-workbench --store {path.name} study rate"


def _sheet(packet: Study, rater: str, values: list[dict[str, Value]]) -> Iterator[str]:
    rubric = rubric_of(packet.rubric)
    yield "\ufeff"  # or Excel reads it as Windows-1252
    yield from write_table(
        {"item": item.id, "rater": rater, "text": item.text, "question": item.question}
        | ({"answer": item.answer} if rubric.shows_answer else {})
        | {f"{criterion.name} ({criterion.range})": scores.get(criterion.name, "") for criterion in rubric.criteria}
        | {COMMENT: scores.get(COMMENT, "")}
        for item, scores in zip(packet.items, values, strict=True)
    )


class Merged(NamedTuple):
    summary: str
    problems: list[str]
    has_conflicts: bool = False  # in which this store's value stayed


def merge_packet(store: Tables, name: str, path: Path, take_theirs: bool = False) -> Merged:
    """In a conflict ours stays, unless `take_theirs`."""
    study, book, problems = store.studies.get(name), store.studies.ratings(name), list[str]()
    theirs = _from_store(study, path) if packet_kind(path) == "store" else _from_sheet(study, path, problems)
    with store.transaction():
        assigned = {(rater, item) for rater, items in store.studies.queues(name).items() for item in items}
        result = merge(book.history(), [rating for rating in theirs if (rating.rater, rating.item) in assigned])
        taken = [rating for rating, _ in result.conflicts if take_theirs]
        book.record(result.new + taken)
    wording = {item.id: item.question for item in study.items}
    for rater, item in dict.fromkeys((r.rater, r.item) for r in theirs if (r.rater, r.item) not in assigned):
        cause = f"is not among {rater}'s, or was reassigned" if item in wording else f"is no item of {name}"
        problems.append(f"{path}: {item} {cause}, so its ratings were left out")
    for rating, ours in [] if take_theirs else result.conflicts:
        values = f"{_shown(rating.value)} there and {_shown(ours)} here"
        subject = f"{rating.rater}'s {rating.criterion} of {rating.item}"
        problems.append(f"{path}: conflict: {subject} is {values} ({wording[rating.item]})")
    rubric, merged = rubric_of(study.rubric), {(r.item, r.rater) for r in result.new}
    silent = sum(rubric.lacks_comment(book.of(*key)) for key in merged)
    recorded = {(rating.item, rating.rater, rating.criterion) for rating in result.new + taken}
    comments = sum(criterion == COMMENT for _, _, criterion in recorded)
    amount = counted(len(recorded) - comments, "rating")
    if comments:
        amount += f" and {counted(comments, 'comment')}"
    parts = [f"Merged {amount} from {path.name}"]
    if result.known:
        parts.append(f"{result.known:,} were already here")
    if has_conflicts := len(taken) < len(result.conflicts):
        parts.append(f"{counted(len(result.conflicts), 'conflict')} kept this store's value")
    if silent:
        parts.append(f"{counted(silent, 'item')} with a low score came with no comment")
    return Merged("; ".join(parts) + ".", problems, has_conflicts)


def _shown(value: Value | None) -> str:
    return "taken back" if value is None else repr(value)


def _from_store(study: Study, path: Path) -> list[Rating]:
    with Tables(path) as packet:
        if study.name not in packet.studies.names() or packet.studies.get(study.name).rubric != study.rubric:
            raise InputError(str(path), f"it is not a rater's packet of the study {study.name}")
        return packet.studies.ratings(study.name).history()


def _from_sheet(study: Study, path: Path, problems: list[str]) -> list[Rating]:
    """An empty cell is a judgement not yet made."""
    criteria, values = rubric_of(study.rubric).criteria, dict[tuple[str, str, str], Value]()
    raters = {rater_key(name): name for name in study.queues}
    for row in read_rows(path, ["item", "rater", *(column_key(criterion.name) for criterion in criteria)]):
        if isinstance(row, InputError):
            problems.append(str(row))
            continue
        for criterion in (*criteria, None):
            key = (
                row.cells["item"],
                raters.get(rater_key(row.cells["rater"]), row.cells["rater"]),
                criterion.name if criterion else COMMENT,
            )
            try:
                if cell := row.cells.get(column_key(key[2])):
                    value = score_of(cell, criterion) if criterion else cell
                    if values.setdefault(key, value) != value:
                        raise WorkbenchError(f"{key[0]} has another {key[2]} in an earlier row")
            except WorkbenchError as error:
                problems.append(str(InputError(str(path), str(error), row.line)))
    return [Rating(*key, value) for key, value in values.items()]
