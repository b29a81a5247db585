import traceback
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from workbench.competence import Options, generate
from workbench.corpus import Question, WorkbenchError
from workbench.corpus._text import counted
from workbench.jobs._progress import Progress
from workbench.jobs._statistics import rule_table
from workbench.store import Filter
from workbench.store._store import Tables

_BATCH = 10


def generate_questions(store: Tables, arguments: Mapping[str, Any]) -> Iterator[Progress]:
    """Arguments: `options`, and the `splits` or `documents` to keep to."""
    options = Options(**{k: tuple(v) if isinstance(v, list) else v for k, v in arguments["options"].items()})
    listings = store.library.page(Filter(splits=tuple(arguments.get("splits", ())), documents=tuple(arguments.get("documents", ()))))
    if not listings:
        raise WorkbenchError("there are no recipes to ask about; import some first")
    generation = store.asked.begin_generation(asdict(options))
    counts: Counter[tuple[str, str]] = Counter()
    recipes = 0
    for start in range(0, len(listings), _BATCH):
        results: dict[str, list[Question]] = {}
        problems = []
        for listing in listings[start : start + _BATCH]:
            if not listing.events:
                problems.append(f"{listing.id}: skipped, because it has no annotated events")
                continue
            try:
                results[listing.id] = generate(store.library.get(listing.id), options)
            except WorkbenchError:
                raise
            except Exception:  # one odd recipe must not cost the user all the others
                traceback.print_exc()
                problems.append(f"{listing.id}: skipped after an internal error; the job's log has the details")
        with store.transaction():
            for document, questions in results.items():
                store.asked.replace(document, questions, generation)
                counts.update((question.rule, question.reason) for question in questions)
        recipes += len(results)
        yield Progress(min(start + _BATCH, len(listings)), len(listings), _summary(counts, recipes), tuple(problems))
    report = rule_table([(*key, count) for key, count in counts.items()]).lines()
    yield Progress(len(listings), len(listings), _summary(counts, recipes), report=tuple(report))


def _summary(counts: Counter[tuple[str, str]], recipes: int) -> str:
    kept = sum(count for (_, reason), count in counts.items() if not reason)
    return f"Kept {counted(kept, 'question')} and dropped {counts.total() - kept:,}, from {counted(recipes, 'recipe')}"
