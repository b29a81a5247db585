"""Each rule's example."""

import re

import pytest

from tests.markup import recipe
from workbench.competence import Options, generate
from workbench.competence.families import FAMILY_RULES

RULES = {
    f"{name}.{rule.__name__}": rule
    for name, family in FAMILY_RULES.items()
    for rule in (*family.event_rules, *family.recipe_rules)
}
# "2 eggs; milk | Beat the [eggs]. -> paper: What should be beaten? the eggs". The list and the style are optional.
EXAMPLE = re.compile(
    r"(?:(?P<lines>.*) \| )?(?P<steps>.*) -> (?:(?P<style>paper): )?(?P<question>.*\?) ?(?P<answer>.*)"
)


def example(rule):
    parts = EXAMPLE.fullmatch(" ".join(rule.__doc__.split()))
    return recipe(parts["steps"], parts["lines"] and parts["lines"].split("; ")), parts


@pytest.mark.parametrize("name", RULES)
def test_the_example_in_each_rules_docstring(name):
    document, parts = example(RULES[name])
    options = Options(style=parts["style"] or "natural", families=(name.partition(".")[0],))
    asked = [(q.question, q.answer) for q in generate(document, options) if q.status == "kept"]
    assert (parts["question"], parts["answer"]) in asked
