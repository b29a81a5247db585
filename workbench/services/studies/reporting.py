"""A study's report, its raw results, and the questions that passed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.corpus.study import GENERATED, Provenance
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.formats.csv import write_table
from workbench.formats.jsonl import json_line
from workbench.formats.reports import RENDERERS, as_text, indented_json
from workbench.services.overwriting import write_beside
from workbench.services.studies.importing import MODEL, PERSON, RATER_KIND
from workbench.services.studies.panels import panel_of
from workbench.services.studies.passing import passed_record
from workbench.store.store import Tables
from workbench.study.box_plots import box_plot_lines, box_plot_svg
from workbench.study.outcomes import Outcome
from workbench.study.panels import ALL
from workbench.study.report import LISTED, report
from workbench.study.statistics import Figures
from workbench.study.tables import tables

FORMATS = (*RENDERERS, "json", "svg")


def figures(store: Tables, name: str, listed: int = LISTED, rated_by: str = "") -> Figures:
    return report(panel_of(store, name, rated_by), store.studies.decisions(name), listed)


def rendered(results: Figures, form: str, width: int = 80) -> Iterator[str]:
    if form == "json":
        yield indented_json(results)
    elif form == "svg":
        yield from box_plot_svg(results)
    elif form == "text":
        yield from with_plots(tables(results), results, width)
    else:
        yield from RENDERERS[form](tables(results))


def with_plots(laid_out: Sequence[Table], results: Figures, width: int) -> Iterator[str]:
    yield from as_text(laid_out, width)
    yield from (f"{line}\n" for line in box_plot_lines(results, width))


def outcomes_of(store: Tables, name: str, rated_by: str = "") -> list[Outcome]:
    return panel_of(store, name, rated_by).outcomes(store.studies.decisions(name))


def passed(store: Tables, name: str, rated_by: str = "") -> list[dict[str, object]]:
    """As reworded. Where our questions were mixed with others', only ours."""
    panel = panel_of(store, name, rated_by)
    all_outcomes, models = panel.outcomes(store.studies.decisions(name)), [model.name for model in panel.counted_models]
    ours = [outcome for outcome in all_outcomes if outcome.item.provenance.source == GENERATED] or all_outcomes
    return [passed_record(store, outcome, models) for outcome in ours if outcome.passed]


def records_as(records: list[dict[str, object]], suffix: str) -> Iterator[str]:
    if suffix.lower() == ".csv":
        return write_table(records)
    return map(json_line, records)


def write_results(store: Tables, name: str, folder: Path) -> str:
    """In the layout that `study import` reads, without the attention checks. What a model was asked goes beside it."""
    panel = panel_of(store, name, ALL)
    items, models = [outcome.item for outcome in panel.outcomes()], {m.name: m.settings for m in panel.models}
    ids = {item.id for item in items}
    ratings = [rating for rating in panel.ratings if rating.item in ids]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WorkbenchError(f"{folder}: cannot be made a folder: {error.strerror}") from error
    others = list(dict.fromkeys(key for item in items for key in item.provenance.columns))
    rows = (
        {"item": item.id, "system": item.provenance.source}
        | {key: getattr(item.provenance, key) for key in ("document", "language", "family", "subset", "rule")}
        | ({key: item.provenance.columns.get(key, "") for key in others} or _pairing(item.provenance))
        | {"text": item.text, "question": item.question, "answer": item.answer}
        for item in items
    )
    write_beside(store, folder / "items.csv", write_table(rows))
    scores = (
        {"item": r.item, "rater": r.rater, "criterion": r.criterion, "score": r.value, "seconds": r.seconds or ""}
        | ({RATER_KIND: MODEL if r.rater in models else PERSON} if models else {})
        for r in ratings
    )
    write_beside(store, folder / "ratings.csv", write_table(scores))
    summary = f"Wrote {counted(len(items), 'item')} and {counted(len(ratings), 'rating')} to {folder}."
    if models:
        write_beside(store, folder / "models.json", [indented_json(models)])
        summary += f" A model gave {sum(r.rater in models for r in ratings):,} of them, as {RATER_KIND} says."
    return summary


def _pairing(provenance: Provenance) -> dict[str, str]:
    return {"original": provenance.original, "pair": provenance.pair}
