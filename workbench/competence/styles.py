"""The two ways to word a recipe's questions. What is asked, and what is true, is the rules' business."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.competence.naming.annotated import AnnotatedNames
from workbench.competence.naming.cooks import CooksNames
from workbench.competence.naming.known import KnownNames
from workbench.competence.naming.model import Naming
from workbench.recipes.history import History
from workbench.recipes.kitchen.simulation import Kitchen


@dataclass(frozen=True)
class Style:
    name: str
    namings: Callable[[Kitchen, History, KnownNames], tuple[Naming, ...]]  # the plain one, and then any paraphrase
    variants: str  # which adjunct variants, unless the user chooses
    is_exhaustive: bool  # it also asks what the rules call slight, asks a fact again, and takes a guess as a premise
    has_the_papers_subsets: bool  # an event with a hidden role is never explicit, and our own rules are "extra"
    tells_apart_by_sense: bool  # rival events are those that a cook could take for it, and anchors lead to it
    prefers_ordinals: bool  # "the second time" to "after adding the milk"
    shortens_anchors: bool  # "after adding", and not "after you add"
    spells_numbers: bool
    quotes_things: bool  # "a little water", and not "the water"
    tells_signs: bool  # "when it is golden", and not "until golden"
    tells_every_step: bool  # of how a thing is made, and not only the last


NATURAL = Style(
    "natural",
    lambda kitchen, history, is_known: (CooksNames(kitchen, history, is_known),),
    variants="fewest",
    is_exhaustive=False,
    has_the_papers_subsets=False,
    tells_apart_by_sense=True,
    prefers_ordinals=False,
    shortens_anchors=True,
    spells_numbers=True,
    quotes_things=True,
    tells_signs=True,
    tells_every_step=True,
)
PAPER = Style(
    "paper",
    lambda kitchen, _history, _is_known: (
        AnnotatedNames(kitchen, is_dense=False),
        AnnotatedNames(kitchen, is_dense=True),
    ),
    variants="every",
    is_exhaustive=True,
    has_the_papers_subsets=True,
    tells_apart_by_sense=False,
    prefers_ordinals=True,
    shortens_anchors=False,
    spells_numbers=False,
    quotes_things=False,
    tells_signs=False,
    tells_every_step=False,
)
STYLES = {style.name: style for style in (NATURAL, PAPER)}
