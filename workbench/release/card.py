"""The data card: a README.md that the Hugging Face Hub and `datasets` read."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from workbench.corpus.release import data_file
from workbench.corpus.table import Table
from workbench.formats.reports import as_markdown
from workbench.release import figures, licences, thinning
from workbench.release.data import features_of, record_of
from workbench.release.harness import filled, task_name
from workbench.release.items import Terms, Text

_SIZES = ((1_000, "n<1K"), (10_000, "1K<n<10K"), (100_000, "10K<n<100K"), (1_000_000, "100K<n<1M"))
_TASKS = {"open": "question-answering", "choice": "multiple-choice"}


@dataclass(frozen=True)
class Contents:
    """`made_with` has the versions, options and filters, and `rated` the ids of the questions that people rated."""

    terms: Terms
    texts: Mapping[str, Text]
    forms: figures.ByForm
    removed: Sequence[thinning.Removed]
    sources: Sequence[licences.Source]
    made_with: Mapping[str, str]
    rated: Collection[str]


def card(contents: Contents) -> bytes:
    forms, texts = contents.forms, contents.texts.values()
    asked = forms["open"]
    usable, unjudged = figures.expected_usable(asked)
    sources = [[name, licence, f"{documents:,}"] for name, licence, documents in contents.sources]
    tables = {
        "sizes": figures.sizes(forms),
        "families": figures.by_family(forms),
        "reach": figures.by_reach(forms),
        "floors": figures.floors(forms),
        "removed": figures.removals(contents.removed, list(forms)),
        "sources": Table("Sources", [["source", "licence", "documents"], *sources], labels=2),
        "made_with": Table("Versions and options", [["setting", "value"], *map(list, contents.made_with.items())], 2),
        "checked": _checks(contents),
        "warnings": Table("Before you publish this", [], note=_sentences(licences.warnings(contents.sources))),
    }
    return filled(
        "card.md",
        front_matter=yaml.safe_dump(_front_matter(contents), sort_keys=False, allow_unicode=True),
        terms=contents.terms,
        tables={
            name: "".join(as_markdown([table])) if table.rows or table.note else "" for name, table in tables.items()
        },
        questions={form: f"{len(items):,}" for form, items in forms.items()},
        documents=f"{len(texts):,}",
        kinds={text.document.kind for text in texts},
        pairs=figures.pairs_in(asked),
        tasks=",".join(task_name(contents.terms.name, form) for form in forms),
        usable=None if usable is None else f"{usable:.0%}",
        unjudged=unjudged,
        is_predicted=any(text.document.predicted for text in texts if text.document.kind == "recipe"),
        commonest=f"{thinning.COMMONEST_SHARE:.0%}",
        guessed=f"{thinning.GUESSED_SHARE:.0%}",
    )


def _sentences(lines: Sequence[str]) -> str:
    return " ".join(f"{line}." for line in lines)


def _checks(contents: Contents) -> Table:
    asked = [item.question for item in contents.forms["open"]]
    annotations = Counter(text.annotation for text in contents.texts.values())
    counts = {
        "questions that a person accepted, reworded or wrote": (sum(q.is_vouched_for for q in asked), len(asked)),
        "questions that a person rated": (sum(q.id in contents.rated for q in asked), len(asked)),
        "documents that came with annotation": (annotations["gold"] + annotations["mixed"], annotations.total()),
        "documents whose annotation a person corrected": (annotations["corrected"], annotations.total()),
        "documents whose annotation a person verified": (annotations["verified"], annotations.total()),
    }
    rows = [[what, f"{count:,}", f"{total:,}"] for what, (count, total) in counts.items()]
    return Table("What people checked", [["what", "count", "of"], *rows])


def _front_matter(contents: Contents) -> dict[str, Any]:
    configs, infos = [], []
    for form, items in contents.forms.items():
        files = [{"split": split, "path": data_file(form, split)} for split in figures.splits_of(items)]
        configs.append({"config_name": form, "data_files": files} | ({"default": True} if form == "open" else {}))
        record = record_of(items[0], contents.texts[items[0].question.document])
        infos.append({"config_name": form, "features": features_of(record)})
    size = len(contents.forms["open"])
    return {
        "pretty_name": contents.terms.name,
        "language": sorted({text.document.language for text in contents.texts.values()}),
        "license": licences.hub_ids(contents.sources),
        "task_categories": [_TASKS[form] for form in contents.forms],
        "annotations_creators": ["machine-generated"],
        "size_categories": [next((name for limit, name in _SIZES if size < limit), "1M<n<10M")],
        "configs": configs,
        "dataset_info": infos,
    }
