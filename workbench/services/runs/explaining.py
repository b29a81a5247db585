"""Freezing what the kitchen knows with a run's examples, so that no later edit makes an explanation false."""

import traceback
from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence

from workbench.competence.clues import clues_of
from workbench.corpus import FAMILIES, Question, WorkbenchError
from workbench.corpus.question import lettered
from workbench.corpus.run import Clue, Example, Settings
from workbench.qa.failures import explained
from workbench.services.progress import Progress
from workbench.services.provenance import generated_with
from workbench.services.runs.sources import Source
from workbench.store.store import Tables


def with_clues(
    store: Tables, settings: Settings, source: Source, examples: Sequence[Example]
) -> Generator[Progress, None, list[Example]]:
    """A release's recipe gives none if the store lacks it, or has another text for it."""
    if settings.questions != "generated" or settings.form not in ("open", "choice"):
        return list(examples)
    wordings: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        if example.family in FAMILIES and example.answers:
            wordings[example.document].add(_wording(example))
    clues = {}
    for done, name in enumerate(wordings):
        yield Progress(done, len(wordings), "Following the recipes in the kitchen")
        try:
            document = store.library.get(name)
            if not settings.release or source.text(name) == document.text:
                clues[name] = clues_of(document, generated_with(store, name), wordings[name])
        except WorkbenchError:
            continue
        except Exception:  # one odd recipe must not cost the user the run
            traceback.print_exc()
    return [example._replace(clues=_clues_for(example, clues.get(example.document, {}))) for example in examples]


def _wording(example: Example) -> str:
    return example.question.removesuffix(lettered(example.choices))


def _clues_for(example: Example, clues: Mapping[Question, tuple[Clue, ...]]) -> tuple[Clue, ...]:
    """It has none unless today's rules ask the same, and the kitchen finds no fault with any valid answer."""
    wording = _wording(example)
    alike = [asked for asked in clues if asked.question == wording and asked.family == example.family]
    if example.choices:
        same = {clues[asked] for asked in alike if asked.status == "kept"}
    else:
        same = {clues[asked] for asked in alike if asked.answer in example.answers}
    found = same.pop() if len(same) == 1 else ()
    return () if any(explained(answer, found) for answer in example.answers) else found
