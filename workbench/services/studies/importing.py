"""Loading a study that was run elsewhere, from a file of items and a file of ratings."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench.corpus import InputError, WorkbenchError
from workbench.corpus.study import COMMENT, Item, Provenance, Rating, Study, Value, rater_key
from workbench.corpus.text import counted
from workbench.formats.rows import Row, column_key, read_rows
from workbench.store.store import Tables
from workbench.study.guessing import guessed_rubric
from workbench.study.panels import model_rater_name
from workbench.study.rubric import BUILT_IN, Criterion, read_rubric, rubric_of

RATER_KIND, PERSON, MODEL = "rater_kind", "person", "model"  # a column of the ratings, and its values
_NUMBER = re.compile(r"[-+]?[0-9]{1,3}([.,][0-9]{1,2})?([eE][-+]?[0-9]{1,2})?")
_PROVENANCE = ("document", "language", "family", "subset", "rule")
_KNOWN_COLUMNS = ("item", "text", "context", "question", "answer", "system", "source", "aspect", *_PROVENANCE)


def score_of(cell: str, criterion: Criterion) -> int:
    """From its number, or from its description."""
    described = [point for point, text in criterion.points.items() if text and text.casefold() == cell.casefold()]
    score = described[0] if described else _whole(cell)
    if score is None or score not in criterion.points:
        raise WorkbenchError(f"{cell[:40]!r} is no score for {criterion.name}, which takes {criterion.range}")
    return score


def _whole(cell: str) -> int | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else 0.5
    return int(number) if number.is_integer() and abs(number) < 1000 else None


def import_study(store: Tables, name: str, items: Path, ratings: Path, rubric: str = "") -> tuple[str, list[str]]:
    """Returns a summary, and each row that was left out."""
    store.studies.check_is_new(name)
    problems: list[str] = []
    items_by_id = _items(items, problems)
    rows = list(_sound(read_rows(ratings, ("item", "rater", "criterion", "score")), problems))
    _unify_raters(rows)
    table, note = (read_rubric(rubric), "") if rubric else _fitting_rubric(rows, ratings)
    criteria = {column_key(criterion.name): criterion for criterion in rubric_of(table).criteria}
    values: dict[tuple[str, str, str], Value] = {}
    for row in rows:
        try:
            key, value = _rating(row, items_by_id, criteria)
            if values.setdefault(key, value) != value:
                raise WorkbenchError(f"{key[1]} gave {key[0]} another {key[2]} in an earlier row")
        except WorkbenchError as error:
            problems.append(str(InputError(str(ratings), str(error), row.line)))
    if not values:
        raise WorkbenchError("\n".join([*problems[:10], f"{ratings}: has no rating that can be used"]))
    models = {row.cells["rater"] for row in rows if row.cells.get(column_key(RATER_KIND), "").casefold() == MODEL}
    of_people = {key: value for key, value in values.items() if key[1] not in models}
    queues: dict[str, dict[str, None]] = defaultdict(dict)
    for item, rater, _ in of_people:
        queues[rater][item] = None
    design = {"items": str(items.absolute()), "ratings": str(ratings.absolute())}
    with store.transaction():
        store.studies.add(
            Study(name, table, tuple(items_by_id.values()), {r: tuple(q) for r, q in queues.items()}, design)
        )
        store.studies.ratings(name).record(Rating(*key, value) for key, value in of_people.items())
        _record_models(store, name, {key: value for key, value in values.items() if key[1] in models}, ratings)
    raters = counted(len(queues), "rater") + (f" and {counted(len(models), 'model')}" if models else "")
    sizes = f"{counted(len(items_by_id), 'item')} and {counted(len(values), 'rating')} by {raters}"
    left_out = f" Left out {counted(len(problems), 'row')}." if problems else ""
    return f"Imported {sizes} as {name}.{left_out} {note}".strip(), problems


def _record_models(store: Tables, name: str, values: Mapping[tuple[str, str, str], Value], path: Path) -> None:
    scores: dict[str, dict[str, dict[str, Value]]] = defaultdict(lambda: defaultdict(dict))
    for (item, model, criterion), value in values.items():
        scores[model][item][criterion] = value
    book, people = store.studies.model_ratings(name), store.studies.queues(name)
    for model, by_item in scores.items():
        rater = model_rater_name(model, [*people, *book.settings()])
        book.set_rater(rater, {"imported_from": str(path.absolute())})
        for item, by_criterion in by_item.items():
            book.record(rater, item, by_criterion)


def _sound(rows: Iterator[Row | InputError], problems: list[str]) -> Iterator[Row]:
    for row in rows:
        if isinstance(row, InputError):
            problems.append(str(row))
        else:
            yield row


def _unify_raters(rows: Sequence[Row]) -> None:
    """Under the more usual spelling."""
    spellings = Counter(row.cells["rater"] for row in rows)
    usual = {rater_key(name): name for name, _ in reversed(spellings.most_common())}
    for row in rows:
        row.cells["rater"] = usual[rater_key(row.cells["rater"])]


def _items(path: Path, problems: list[str]) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for line, cells in _sound(read_rows(path, ("item", "question")), problems):
        fields: dict[str, Any] = {key: cells.get(key, "") for key in _PROVENANCE}
        fields["family"] = fields["family"] or cells.get("aspect", "")
        others = {key: cell for key, cell in cells.items() if key not in _KNOWN_COLUMNS}
        source, text = cells.get("system") or cells.get("source", ""), cells.get("text") or cells.get("context", "")
        provenance = Provenance(source, cells["item"], **fields, columns=others)
        item = Item(cells["item"], text, cells["question"], cells.get("answer", ""), provenance)
        if not item.id or items.setdefault(item.id, item) != item:
            cause = f"an earlier row has another item called {item.id!r}" if item.id else "the item has no id"
            problems.append(str(InputError(str(path), cause, line)))
    return items


def _rating(row: Row, items: dict[str, Item], criteria: dict[str, Criterion]) -> tuple[tuple[str, str, str], Value]:
    item, rater, name, score = (row.cells[key] for key in ("item", "rater", "criterion", "score"))
    if item not in items:
        raise WorkbenchError(f"no item is called {item[:40]!r}")
    if empty := next((key for key in ("rater", "criterion", "score") if not row.cells[key]), None):
        raise WorkbenchError(f"the row has no {empty}")
    if column_key(name) == COMMENT:
        return (item, rater, COMMENT), score
    if (criterion := criteria.get(column_key(name))) is None:
        raise WorkbenchError(f"the rubric has no criterion {name[:40]!r}")
    return (item, rater, criterion.name), score_of(score, criterion)


def _fitting_rubric(rows: Sequence[Row], path: Path) -> tuple[dict[str, Any], str]:
    """The built-in one that has these criteria; or else scales from the scores, with a warning."""
    names = {column_key(row.cells["criterion"]): row.cells["criterion"] for row in reversed(rows)}
    for built_in in BUILT_IN:
        table = read_rubric(built_in)
        if set(map(column_key, table["criteria"])) <= set(names):
            return table, f"The criteria are those of the rubric {built_in}."
    scores: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        key, score = column_key(row.cells["criterion"]), _whole(row.cells["score"])
        if key not in (COMMENT, "") and score is not None:
            scores[names[key]].add(score)
    if not scores:
        raise InputError(str(path), "it has no whole-number scores; for scores in words, give --rubric")
    try:
        return guessed_rubric(scores)
    except WorkbenchError as error:
        raise InputError(str(path), str(error)) from None
