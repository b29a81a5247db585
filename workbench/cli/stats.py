import json
from dataclasses import asdict
from pathlib import Path

import click

from workbench.cli.shared import existing_store, say, write_out
from workbench.recipes.usage import usage_table
from workbench.services.statistics import (
    corpus_statistics,
    corpus_tables,
    counts_by_rule,
    generation_statistics,
    means_table,
    passage_statistics,
    passage_tables,
    report_text,
    rule_table,
    source_tables,
)
from workbench.store import Filter
from workbench.study.means import means


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.option("--rules", is_flag=True, help="Print what each rule kept and dropped, and why.")
@click.option("--usage", is_flag=True, help="Print a usage.toml fitted on the store's recipes.")
@click.pass_obj
def command(path: Path, as_json: bool, rules: bool, usage: bool) -> None:
    """Describe the corpus as the paper's Tables 2, 3 and 6 do, with the mean scores."""
    with existing_store(path) as store:
        if usage:
            write_out(usage_table(store.documents(Filter(kinds=("recipe",)))))
            return
        by_rule = counts_by_rule(store)
        scores = means(store.ratings.all())
        if as_json:
            counts = [{"rule": rule, "reason": reason, "count": count} for rule, reason, count in by_rule]
            figures = {
                "splits": corpus_statistics(store),
                "passages": passage_statistics(store),
                "rules": counts,
                "generations": generation_statistics(store),
                "ratings": [asdict(row) for row in scores],
            }
            write_out([json.dumps(figures, indent=2, ensure_ascii=False), "\n"])
        elif not store.library.count(Filter()):
            say("The store has no recipes. Import some with `qg-workbench import`.")
        elif rules:
            say("\n".join(rule_table(by_rule).lines()))
        else:
            tables = [*corpus_tables(corpus_statistics(store)), *passage_tables(store), *source_tables(store)]
            if scores:
                tables.append(means_table(scores))
            say(report_text(store, tables))
