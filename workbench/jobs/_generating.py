import multiprocessing
import os
import threading
import traceback
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from workbench.competence import Options, generate
from workbench.corpus import Question, WorkbenchError
from workbench.corpus._text import counted
from workbench.jobs._progress import CancelledError, Progress, collect_garbage_rarely
from workbench.jobs._statistics import rule_table
from workbench.store import Filter
from workbench.store._store import Tables

_BATCH = 10
# Each process takes about 90 MB, and a second to load the dictionaries.
_MAX_PROCESSES = 4
_RECIPES_PER_PROCESS = 50


@dataclass
class _Outcome:
    recipes: int = 0
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by rule and reason
    problems: list[str] = field(default_factory=list)


def generate_questions(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `options`, and the `splits` or `documents` to keep to."""
    options = Options.from_dict(arguments["options"])
    chosen = Filter(splits=tuple(arguments.get("splits", ())), documents=tuple(arguments.get("documents", ())))
    documents = [listing.id for listing in store.library.page(chosen)]
    if not documents:
        raise WorkbenchError("there are no recipes to ask about; import some first")
    generation = store.asked.begin_generation(asdict(options))
    batches = [documents[start : start + _BATCH] for start in range(0, len(documents), _BATCH)]
    total, done = _Outcome(), 0
    stop = threading.Event()
    for batch, outcome in zip(batches, _outcomes(store.path, options, generation, batches, stop), strict=False):
        total.recipes, done = total.recipes + outcome.recipes, done + len(batch)
        total.counts += outcome.counts
        try:
            yield Progress(done, len(documents), _summary(total), tuple(outcome.problems))
        except CancelledError:
            stop.set()
    report = rule_table([(*key, count) for key, count in total.counts.items()]).lines()
    yield Progress(done, len(documents), _summary(total), report=tuple(report))


def _outcomes(
    path: Path, options: Options, generation: int, batches: list[list[str]], stop: threading.Event
) -> Iterator[_Outcome]:
    """In order. After `stop` come only the batches that had begun, since they reach the store."""
    work = partial(_generate_batch, path, options, generation)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, _MAX_PROCESSES, len(batches) * _BATCH // _RECIPES_PER_PROCESS)
    if processes < 2 or options.prepositions != "table":
        yield from (work(batch) for batch in batches if not stop.is_set())
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), initializer=_start_helper)
    try:
        for future in [pool.submit(work, batch) for batch in batches]:
            if stop.is_set():
                pool.shutdown(cancel_futures=True)
            if not future.cancelled():
                yield future.result()
    except BrokenProcessPool as error:
        raise WorkbenchError("one of the job's processes was killed; run it again") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helper() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_garbage_rarely()
    threading.Thread(target=end_with_parent, daemon=True).start()


_open_once = cache(Tables)


def _generate_batch(path: Path, options: Options, generation: int, documents: list[str]) -> _Outcome:
    store, outcome = _open_once(path), _Outcome()
    results: dict[str, list[Question]] = {}
    for name in documents:
        document = store.library.get(name)
        if not document.has_events:
            outcome.problems.append(f"{name}: skipped, because it has no annotated events")
            continue
        try:
            results[name] = generate(document, options)
        except WorkbenchError:
            raise
        except Exception:  # one odd recipe must not cost the user all the others
            traceback.print_exc()
            outcome.problems.append(f"{name}: skipped after an internal error; the job's log has the details")
    store.asked.replace(results, generation)
    outcome.recipes = len(results)
    outcome.counts.update((q.rule, q.reason) for questions in results.values() for q in questions)
    return outcome


def _summary(outcome: _Outcome) -> str:
    kept = sum(count for (_, reason), count in outcome.counts.items() if not reason)
    dropped = outcome.counts.total() - kept
    return f"Kept {counted(kept, 'question')} and dropped {dropped:,}, from {counted(outcome.recipes, 'recipe')}"
