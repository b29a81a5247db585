from dataclasses import asdict
from pathlib import Path

import click

from workbench.cli.opening import chosen_generators, existing_store
from workbench.cli.options import generator_option
from workbench.cli.printing import say, write_out
from workbench.corpus.generators import names_a_rival
from workbench.formats.reports import indented_json
from workbench.recipes.usage import usage_table
from workbench.services.statistics import (
    corpus_statistics,
    counts_by_rule,
    generation_statistics,
    means_table,
    passage_statistics,
    report_text,
    review_statistics,
    rival_statistics,
    rival_tables,
    rule_table,
    size_tables,
    source_tables,
)
from workbench.store import Filter
from workbench.study.means import means


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.option("--rules", is_flag=True, help="Print what each rule kept and dropped, and why.")
@click.option(
    "--usage",
    is_flag=True,
    help="Print a usage.toml to override the built-in one: how often each verb here has each tool and place.",
)
@generator_option
@click.pass_obj
def command(path: Path, as_json: bool, rules: bool, usage: bool, generators: tuple[str, ...]) -> None:
    """Count the documents and questions, and show the mean scores.

    The tables follow Tables 2, 3 and 6 of Tu et al.'s competence paper.
    """
    with existing_store(path) as store:
        if usage:
            write_out(usage_table(store.documents(Filter(kinds=("recipe",)))))
            return
        generators = chosen_generators(store, generators)
        by_rule = counts_by_rule(store, generators=generators)
        scores = means(store.ratings.all())
        if as_json:
            counts = [{"rule": rule, "reason": reason, "count": count} for rule, reason, count in by_rule]
            figures = {
                "splits": corpus_statistics(store, generators),
                "passages": passage_statistics(store, generators),
                "rules": counts,
                "generations": generation_statistics(store),
                "ratings": [asdict(row) for row in scores],
                "rivals": rival_statistics(store, generators),
                "reviews": review_statistics(store),
            }
            write_out([indented_json(figures)])
        elif rules or (generators and all(map(names_a_rival, generators))):
            say("\n".join(rule_table(by_rule).lines()))
        else:
            tables = [*size_tables(store, generators), *source_tables(store), *rival_tables(store, generators)]
            if scores:
                tables.append(means_table(scores))
            say(report_text(store, tables))
