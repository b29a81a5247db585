"""The options by which `export` and `release` choose questions."""

from typing import Any

import click

from workbench.cli.opening import check_splits, chosen_generators
from workbench.cli.options import (
    confidence_option,
    document_option,
    family_option,
    generator_option,
    quality_option,
    split_option,
    subset_option,
    together,
)
from workbench.services.finding import document_called
from workbench.store import Filter
from workbench.store.store import Tables

_TAKEN_AS_GIVEN = ("verified", "splits", "families", "subsets", "min_quality", "min_confidence")

filter_options = together(
    document_option,
    click.option("--verified", is_flag=True, help="Only the recipes that someone has marked as verified."),
    split_option,
    generator_option,
    family_option,
    subset_option,
    quality_option,
    confidence_option,
)


def filter_from(store: Tables, arguments: dict[str, Any]) -> Filter:
    check_splits(store, arguments["splits"])
    return Filter(
        **{name: arguments[name] for name in _TAKEN_AS_GIVEN},
        documents=tuple(document_called(store, document) for document in arguments["documents"]),
        generators=chosen_generators(store, arguments["generators"]),
    )
