"""The tables that `stats` prints and the app shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from textwrap import fill, wrap
from typing import Any

from workbench.corpus import ASPECTS, FAMILIES, SUBSETS
from workbench.corpus.generators import OURS
from workbench.corpus.question import PATTERN_SOURCES, RIVAL
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.recipes.corpus_statistics import ENTITY_ROWS, RecipeCounts
from workbench.services.provenance import style_notice
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.means import Means
from workbench.study.rubric import quick_rubric

NO_SPLIT = "(no split)"
_REASON_WIDTH = 52  # so that the table fits an 80-column screen
_LINE_WIDTH = 76


def corpus_statistics(store: Tables, generators: tuple[str, ...] = OURS) -> dict[str, Any]:
    """The paper's Tables 2, 3 and 6, by split."""
    by_split: dict[str, RecipeCounts] = defaultdict(RecipeCounts)
    for listing in store.library.page(Filter(kinds=("recipe",))):
        by_split[listing.split].add(store.library.get(listing.id))
    splits: dict[str, Any] = {split: counts.as_dict() | {"questions": {}} for split, counts in sorted(by_split.items())}
    for split, family, subset, count in store.asked.counts_by_subset(Filter(kinds=("recipe",), generators=generators)):
        if split in splits:
            splits[split]["questions"].setdefault(family, {})[subset] = count
    return {split or NO_SPLIT: figures for split, figures in splits.items()}


def corpus_tables(statistics: dict[str, Any]) -> list[Table]:
    if not statistics:
        return []
    splits = list(statistics.values())
    recipes = [["", *statistics], ["Recipes", *(f"{s['recipes']:,}" for s in splits)]]
    for label, key in (
        ("Sentences per recipe", "sentences"),
        ("Sentence length per recipe", "sentence_length"),
    ):
        recipes.append([f"{label}, mean", *(f"{s[key]['mean']:.1f}" for s in splits)])
        recipes.append([f"{label}, max/min", *(f"{s[key]['max']:.0f}/{s[key]['min']:.0f}" for s in splits)])
    entities = [["", *statistics]]
    for row in ENTITY_ROWS:
        pairs = [s["entities"][row] for s in splits]
        cells = []
        for pair in pairs:
            hidden = "-" if row == "event" else f"{pair['hidden']:.1f}"
            cells.append(f"{pair['explicit']:.1f} / {hidden}")
        entities.append([row.replace("_", " "), *cells])
    return [
        Table("Recipes", recipes),
        Table("Entities per recipe, explicit / hidden", entities),
        *(_question_table(split, figures["questions"]) for split, figures in statistics.items()),
    ]


def passage_statistics(store: Tables, generators: tuple[str, ...] = OURS) -> dict[str, Any]:
    chosen, questions = Filter(kinds=("passage",), generators=generators), defaultdict[str, Counter[str]](Counter)
    for _, aspect, source, count in store.asked.counts_by_subset(chosen):
        questions[aspect][source] += count
    return {"languages": Counter(listing.language for listing in store.library.page(chosen)), "questions": questions}


def passage_tables(store: Tables, generators: tuple[str, ...] = OURS) -> list[Table]:
    languages, questions = passage_statistics(store, generators).values()
    rows = [[aspect, *(f"{questions[aspect][source]:,}" for source in PATTERN_SOURCES)] for aspect in ASPECTS]
    title = f"Questions kept from passages ({', '.join(f'{count:,} {code}' for code, count in languages.items())})"
    return [Table(title, [["", *PATTERN_SOURCES], *rows])] if languages else []


def generation_statistics(store: Tables) -> list[dict[str, Any]]:
    figures = []
    for generation in store.asked.generations():
        sources = None if generation.sources is None else [source._asdict() for source in generation.sources]
        figures.append(generation._asdict() | {"sources": sources})
    return figures


def source_tables(store: Tables) -> list[Table]:
    """For each generation that the questions come from, the user's own files that it read."""
    tables = []
    for generation in store.asked.generations():
        rows = [[source.kind, Path(source.path).name, source.sha256[:12]] for source in generation.sources or ()]
        if not rows:
            rows = [["not recorded" if generation.sources is None else "none", "", ""]]
        made = f"{generation.started_at[:10]}, version {generation.version}"
        title = f"Generation {generation.number} ({made}): {counted(generation.documents, 'document')}"
        tables.append(Table(title, [["own files", "name", "SHA-256"], *rows], labels=3))
    return tables


def rival_statistics(store: Tables, generators: tuple[str, ...]) -> list[dict[str, Any]]:
    """The model, settings and prompt behind the questions of each rival among the generators."""
    return [
        {"rival": rival, "documents": documents, **store.model_tasks.get(task)}
        for rival, task, documents in store.rivals.tasks()
        if not generators or {rival, RIVAL} & {*generators}
    ]


def review_statistics(store: Tables) -> list[dict[str, Any]]:
    return [{"verdicts": verdicts, **store.model_tasks.get(task)} for task, verdicts in store.reviews.tasks()]


def rival_tables(store: Tables, generators: tuple[str, ...]) -> list[Table]:
    rivals = tuple({task["rival"] for task in rival_statistics(store, generators)})
    counts = counts_by_rule(store, generators=rivals) if rivals else []
    return [rule_table(counts, "Questions of language models")] if counts else []


def size_tables(store: Tables, generators: tuple[str, ...] = OURS) -> list[Table]:
    """What every report opens with."""
    return [*corpus_tables(corpus_statistics(store, generators)), *passage_tables(store, generators)]


def full_tables(store: Tables) -> list[Table]:
    by_rule = rule_table(counts_by_rule(store))
    return [*size_tables(store), *source_tables(store), by_rule, *rival_tables(store, (RIVAL,))]


def report_text(store: Tables, tables: Iterable[Table]) -> str:
    if not store.library.count(Filter()):
        return "The store has no documents. Import some first."
    parts = ["\n".join(table.lines()) for table in tables]
    return "\n\n".join([*parts, *filter(None, [fill(style_notice(store), _LINE_WIDTH)])])


def counts_by_rule(
    store: Tables, splits: tuple[str, ...] = (), generators: tuple[str, ...] = OURS
) -> list[tuple[str, str, int]]:
    return store.asked.counts_by_rule(Filter(splits=splits, statuses=("kept", "dropped"), generators=generators))


def _question_table(split: str, counts: dict[str, dict[str, int]]) -> Table:
    grid = {family: [counts.get(family, {}).get(subset, 0) for subset in SUBSETS] for family in FAMILIES}
    grid["all"] = [sum(column) for column in zip(*grid.values(), strict=True)]
    rows = [[family, *(f"{n:,}" if n else "-" for n in (*row, sum(row)))] for family, row in grid.items()]
    return Table(f"Questions kept: {split}", [["", *SUBSETS, "all"], *rows])


def rule_table(counts: Iterable[tuple[str, str, int]], title: str = "Questions by rule") -> Table:
    """From rows of rule, reason and count."""
    reasons: dict[str, Counter[str]] = defaultdict(Counter)
    for rule, reason, count in counts:
        reasons[rule][reason] += count
    rows = [["rule, and why it dropped", "kept", "dropped"]]
    for rule, counter in sorted(reasons.items()):
        kept = counter.pop("", 0)
        rows.append([rule, f"{kept:,}", f"{counter.total():,}"])
        for reason, count in counter.most_common():
            first, *rest = wrap(reason, _REASON_WIDTH, initial_indent="  ", subsequent_indent="    ")
            rows += [[first, "", f"{count:,}"], *([line, "", ""] for line in rest)]
    return Table(title, rows)


def means_table(means: list[Means]) -> Table:
    rows = [["family", "subset", "rated", *(criterion.name for criterion in quick_rubric().criteria)]]
    for row in means:
        figures = [
            f"{row.by_criterion[c.name]:.2f}" if c.name in row.by_criterion else "-" for c in quick_rubric().criteria
        ]
        rows.append([row.family, row.subset, f"{row.questions:,}", *figures])
    return Table("Mean scores of all raters, 1 to 5", rows, labels=2)
