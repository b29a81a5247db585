from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from workbench.corpus import FAMILIES, SUBSETS, WorkbenchError
from workbench.corpus.from_json import fields_with_tuples
from workbench.corpus.question import ALL_FAMILIES, ALL_SUBSETS

STYLE_NAMES = ("natural", "paper")
ADJUNCT_VARIANTS = ("auto", "fewest", "most", "both", "every")
PREPOSITION_SOURCES = ("table", "bert")
DEFAULT_READER = "deepset/roberta-base-squad2"
DEFAULT_MASKED_MODEL = "google-bert/bert-base-uncased"


@dataclass(frozen=True, kw_only=True)
class Options:
    """What to generate.

    `style` is `natural` or `paper`. `adjuncts` chooses the variants of each question: the one with the `fewest`
    adjuncts that is unambiguous, the one with the `most`, `both`, or `every` combination; `auto` is the fewest in the
    natural style, and every one in the paper's. `cap` limits a document's kept questions to a varied set; in the
    paper's style a recipe's are a sample that `seed` fixes. A question that rests on a prediction with less than
    `min_confidence` is dropped. So is one with less than `min_quality`, which by default is the judge's own line, and 0
    in the paper's style. `patterns` are files of one's own patterns, for passages. `models` is a folder written by
    `annotate --fit` or `judge --fit`.
    `reader` names an extractive model that gives the judge a second opinion on English prose.
    """

    families: tuple[str, ...] = FAMILIES
    subsets: tuple[str, ...] = SUBSETS
    style: str = "natural"
    adjuncts: str = "auto"
    cap: int | None = None
    seed: int = 0
    prepositions: str = "table"
    masked_model: str = DEFAULT_MASKED_MODEL
    min_confidence: float = 0.0
    patterns: tuple[str, ...] = ()
    models: str = ""
    min_quality: float | None = None
    reader: str = ""

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        """The reverse of `dataclasses.asdict`, also after a trip through JSON."""
        values = fields_with_tuples(stored)
        if "adjuncts" in values and "style" not in values:  # from a release that had only the paper's style
            values |= {"style": "paper", "adjuncts": "auto" if values["adjuncts"] == "every" else values["adjuncts"]}
        return cls(**values)

    @property
    def samples_recipes(self) -> bool:
        """Whether the generator caps a recipe's questions by the paper's sample, before the judge has seen them."""
        return self.style == "paper"

    @property
    def for_proposing(self) -> Self:
        """The cap waits for the judge, unless it is the paper's sample."""
        return self if self.samples_recipes else replace(self, cap=None)

    def __post_init__(self) -> None:
        for name, values, known in (
            ("family", self.families, ALL_FAMILIES),
            ("subset", self.subsets, ALL_SUBSETS),
            ("style", (self.style,), STYLE_NAMES),
            ("adjunct variant", (self.adjuncts,), ADJUNCT_VARIANTS),
            ("source of prepositions", (self.prepositions,), PREPOSITION_SOURCES),
        ):
            if not values:
                raise WorkbenchError(f"choose at least one {name}")
            if unknown := set(values) - set(known):
                raise WorkbenchError(f"unknown {name} {min(unknown)!r}; choose from {', '.join(known)}")
        if not 0 <= self.min_confidence <= 1:
            raise WorkbenchError("min_confidence must be from 0 to 1")
        if not 0 <= (self.min_quality or 0) <= 1:
            raise WorkbenchError("min_quality must be from 0 to 1")
        if self.cap is not None and self.cap < 1:
            raise WorkbenchError("the cap must be 1 or more")
