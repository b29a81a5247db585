"""Whether a run is comparable with a column of Tu et al.'s results by family, and how it still differs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from workbench.asset_files import read_table
from workbench.corpus.question import PAPER_FAMILIES
from workbench.corpus.run import Example, Settings
from workbench.corpus.text import counted

Column = dict[str, dict[str, float]]  # exact match and F1, by family


class Setup(NamedTuple):
    """Of a test, or of the training before it."""

    settings: Settings
    style: str  # of its questions: natural, paper, mixed, or '' if that is not known
    questions: int


def beside(test: Setup, training: Setup | None, examples: Sequence[Example]) -> tuple[Column, str]:
    """The paper's figures and a note on them. Without them, the note says why, if a reader might expect them."""
    settings, table = test.settings, read_table("table8.toml")
    subsets, families = {example.subset for example in examples}, {example.family for example in examples}
    is_of_its_kind = settings.form == "open" and settings.questions == "generated" and families & set(PAPER_FAMILIES)
    if not is_of_its_kind or (len(subsets) > 1 and test.style != "paper"):
        return {}, ""
    column = table.get(min(subsets) + ("-roles" if settings.context == "roles" else ""), {})
    obstacle = _in_the_test(test, subsets, column.keys() - {"all"}, families) or _in_training(test, training)
    if obstacle or training is None:
        return {}, f"The paper's figures are not shown: {obstacle}."
    return {family: {"exact": exact, "f1": f1} for family, (exact, f1) in column.items()}, _differences(test, training)


def _in_the_test(test: Setup, subsets: Collection[str], its_families: set[str], families: set[str]) -> str:
    settings = test.settings
    if settings.release:
        return "a release's questions are balanced, and the paper's are not"
    if test.style != "paper":
        return "they need `generate --style paper`" if test.style else "the style of its questions is no longer known"
    if len(subsets) > 1 or len(settings.subsets) > 1:
        return "each is for one subset, and this run has several"
    if settings.context == "none":
        return "its model reads the recipe, and this one does not"
    if not its_families:
        return f"it has none for the {min(subsets)} subset{' with hidden roles' if settings.context == 'roles' else ''}"
    if missing := its_families - families:
        return f"they are for the whole subset, and this run lacks {', '.join(sorted(missing))}"
    if others := families - its_families:
        return f"its {min(subsets)} subset has no {', '.join(sorted(others))}"
    return ""


def _in_training(test: Setup, training: Setup | None) -> str:
    if training is None and test.settings.trained_by:
        return "the run that trained this model has been removed"
    if training is None:
        return "its model was trained on the subset, and this one was only tested"
    if test.settings.eval_split == training.settings.train_split:
        return "this model is tested on the split that it was trained on"
    if _task(training) != _task(test):
        return "this model was trained on other questions, or with another context"
    return ""


def _task(setup: Setup) -> tuple[object, ...]:
    settings = setup.settings
    chosen = set(settings.subsets), set(settings.families)
    return setup.style, settings.release, settings.questions, settings.form, settings.context, *chosen


def _differences(test: Setup, training: Setup) -> str:
    model, epochs = training.settings.model.rpartition("/")[2], counted(training.settings.epochs, "epoch")
    sample = "a sample of " if test.settings.max_eval == test.questions else ""
    return (
        "The paper trained t5-base for 15 epochs on its own questions about 800 annotated recipes, and tested it on"
        f" 100 more. This run trained {model} for {epochs} on {training.questions:,} of this store's questions, and"
        f" tested it on {sample}{test.questions:,}, against every valid answer."
    )
