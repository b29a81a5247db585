"""The style that a run's questions were generated in."""

from collections.abc import Iterable

from workbench.corpus.run import Example
from workbench.services.provenance import generated_with
from workbench.store.runs import Run
from workbench.store.store import Tables


def style_of(store: Tables, examples: Iterable[Example]) -> str:
    """natural, paper or mixed. They must be among the store's own questions."""
    styles = {generated_with(store, name).style for name in {example.document for example in examples}}
    return "mixed" if len(styles) > 1 else "".join(styles)


def style_of_run(store: Tables, run: Run) -> str:
    """An earlier version did not note it. Then the store can tell, but only while it still asks the same questions."""
    if "style" in run.facts or run.settings.release:
        return str(run.facts.get("style", ""))
    tests = [answered.example for answered in store.runs.answers(run.number)]
    stored = (store.asked.get(example.id) for example in tests)
    return style_of(store, tests) if all(question and question.status == "kept" for question in stored) else ""
