"""Reports on finished runs."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Answered
from workbench.corpus.table import Table
from workbench.formats.reports import RENDERERS, as_text, indented_json
from workbench.qa import report
from workbench.qa.failures import failures
from workbench.qa.paper import Setup, beside
from workbench.qa.scoring import score
from workbench.qa.verdicts import is_right
from workbench.services.runs.styles import style_of_run
from workbench.services.runs.wording import described
from workbench.store.runs import Run
from workbench.store.store import Tables

FORMATS = (*RENDERERS, "json")


def answers_of(store: Tables, name: str) -> list[Answered]:
    if not (run := store.runs.get(name)).is_finished:
        raise WorkbenchError(f"the run {name} has no results; it is {run.state}")
    return store.runs.answers(run.number)


def figures(store: Tables, names: Sequence[str] = ()) -> dict[str, report.Figures]:
    """By run; with no `names`, of all that are finished."""
    runs = [store.runs.get(name) for name in names] or [run for run in store.runs.all() if run.is_finished]
    if not runs:
        raise WorkbenchError("no run has finished yet; `qg-workbench qa list` shows how far they are")
    return {
        run.name: {"description": described(run.settings), "settings": asdict(run.settings), "facts": run.facts}
        | _figures_of(store, run)
        for run in runs
    }


def _figures_of(store: Tables, run: Run) -> report.Figures:
    replies = answers_of(store, run.name)
    tests = [result.example for result in replies if result.is_scored]
    trainer = _trainer(store, run)
    training = trainer and Setup(trainer.settings, style_of_run(store, trainer), trainer.facts.get("train", 0))
    column, note = beside(Setup(run.settings, style_of_run(store, run), len(tests)), training, tests)
    return report.figures(replies) | {"paper": column, "paper_note": note, "from_tests": guessed_from_tests(store, run)}


def guessed_from_tests(store: Tables, run: Run) -> list[str]:
    """The families whose commonest answer is that of the tested questions themselves."""
    if "most_frequent_of_tests" in run.facts or "most_frequent" not in run.facts:
        return list(run.facts.get("most_frequent_of_tests", ()))
    settings = run.settings  # of an older run, which did not record them
    splits = store.releases.get(settings.release).splits(settings.form) if settings.release else store.library.splits()
    had_training = settings.train_split in splits and settings.train_split != settings.eval_split
    is_trained_on = settings.epochs or settings.shots or settings.form == "open"
    return [] if had_training and is_trained_on else sorted(run.facts["most_frequent"])


def _trainer(store: Tables, run: Run) -> Run | None:
    """The run that trained its model. A later run may have taken the name of one that was removed."""
    if run.settings.epochs:
        return run
    earlier = (other for other in store.runs.all() if other.number < run.number)
    return next((other for other in earlier if other.name == run.settings.trained_by), None)


def pairs_of(store: Tables, first: str, second: str) -> list[tuple[Answered, Answered]]:
    if not (pairs := report.paired(answers_of(store, first), answers_of(store, second))):
        raise WorkbenchError(
            f"{first} and {second} were tested on different questions; test both on one split or release"
        )
    return pairs


def rendered(results: object, tables: Sequence[Table], form: str, width: int = 80) -> Iterator[str]:
    if form == "json":
        return iter([indented_json(results)])
    if form not in RENDERERS:
        raise WorkbenchError(f"a report of runs has no such format; choose from {', '.join(FORMATS)}")
    return as_text(tables, width) if form == "text" else RENDERERS[form](tables)


def record(answered: Answered) -> dict[str, object]:
    """A reply that is no answer has nulls for its answer and scores."""
    scores: dict[str, object] = {"prediction": answered.answer, "without_context": answered.without_context}
    scores |= score(answered.example, answered.answer)._asdict() | {"right": is_right(answered)}
    verdicts = {"by_model": answered.by_model, "by_person": answered.by_person}
    return (
        {field: value for field, value in answered.example._asdict().items() if field != "clues"}
        | (scores if answered.is_scored else dict.fromkeys(scores))
        | {"outcome": answered.outcome}
        | {whose: verdict and verdict._asdict() for whose, verdict in verdicts.items()}
        | {"failures": [failure._asdict() for failure in failures(answered)]}
    )
