from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from workbench import pipeline
from workbench.competence.options import Options
from workbench.corpus import Question, WorkbenchError
from workbench.corpus.text import by_kind, counted
from workbench.selection.keeping import Tally, is_left_without, none_above_the_line
from workbench.services.annotating import annotate_named
from workbench.services.parallel import GENERATING, in_batches, open_once, processes_for
from workbench.services.progress import Progress, chosen_documents
from workbench.services.provenance import sources_of
from workbench.services.statistics import rule_table
from workbench.store.location import models_folder
from workbench.store.store import Tables

_BATCH = 10


@dataclass
class _Outcome:
    kinds: Counter[str] = field(default_factory=Counter)
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by rule and reason
    problems: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    left_without: list[str] = field(default_factory=list)  # documents


def generate_questions(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `options`, `workers`, the `splits`, `documents` or `kinds` to take, and `parser` and `models`."""
    # Only a folder that is named now is stored: the app passes on the last options, and a store's own moves with it.
    options = replace(Options.from_dict(arguments["options"]), models=arguments.get("models") or "")
    models = models_folder(store.path, options.models)
    pipeline.check(replace(options, models=str(models)))
    documents = yield from annotated_documents(store, arguments)
    generation, total = store.asked.begin_generation(asdict(options), sources_of(options, models)), _Outcome()
    options = replace(options, models=str(models))

    def report(done: int, outcome: _Outcome) -> Progress:
        total.kinds += outcome.kinds
        total.counts += outcome.counts
        total.tally.take_in(outcome.tally)
        total.left_without += outcome.left_without
        for_the_log = tuple(map(none_above_the_line, outcome.left_without))
        return Progress(done, len(documents), _summary(total), tuple(outcome.problems), for_the_log)

    processes = processes_for(len(documents), arguments.get("workers"), GENERATING)
    work = partial(_generate_batch, store.path, options, generation)
    yield from in_batches(
        documents, _BATCH, 1 if options.prepositions == "bert" or options.reader else processes, work, report
    )
    by_rule = rule_table([(*key, count) for key, count in total.counts.items()]).lines()
    yield Progress(1, 1, _summary(total), report=tuple(by_rule))


def annotated_documents(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, list[str]]:
    """The recipes to ask about, after annotating those that have no annotation at all."""
    listings = chosen_documents(store, arguments)
    if not listings:
        raise WorkbenchError("there are no recipes or passages to ask about; import some first")
    if plain := [listing.id for listing in listings if listing.annotation == "none"]:
        try:
            yield from annotate_named(store, plain, arguments)
        except WorkbenchError as error:
            if len(plain) == len(listings):
                raise
            yield Progress(0, 1, "", (f"skipped {counted(len(plain), 'plain document')}: {error}",))
    return [listing.id for listing in chosen_documents(store, arguments) if listing.annotation != "none"]


def _generate_batch(path: Path, options: Options, generation: int, documents: Sequence[str]) -> _Outcome:
    store, outcome = open_once(path), _Outcome()
    revisions, results, kinds = store.library.revisions(documents), dict[str, list[Question]](), dict[str, str]()
    for name in documents:
        asked = pipeline.generate(store.library.get(name), options)
        if isinstance(asked, pipeline.Skipped):
            outcome.problems.append(asked.message)
        else:
            results[name], kinds[name] = asked.questions, asked.document.kind
    with store.transaction():  # a recipe that was corrected meanwhile has newer questions than these
        overtaken = store.library.changed_since(revisions)
        results = {name: questions for name, questions in results.items() if name not in overtaken}
        store.asked.replace(results, generation)
    outcome.problems += [f"{name}: skipped, because it was being corrected" for name in sorted(overtaken)]
    outcome.kinds.update(kinds[name] for name in results)
    outcome.counts.update((q.rule, q.reason) for questions in results.values() for q in questions)
    outcome.tally.add(question for questions in results.values() for question in questions)
    outcome.left_without = [name for name, questions in results.items() if is_left_without(questions)]
    return outcome


def _summary(outcome: _Outcome) -> str:
    line, without = outcome.tally.in_words(f", from {by_kind(outcome.kinds)}"), outcome.left_without
    others = f" and {len(without) - 1:,} more" if len(without) > 1 else ""
    return f"{line}. {none_above_the_line(without[0] + others)}" if without else line
