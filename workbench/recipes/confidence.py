"""How far a question rests on predicted annotation, and on what the kitchen inferred."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from workbench.corpus import Evidence, Prediction, Sentence
from workbench.corpus.question import DOUBTFUL
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import content_words, head, listed
from workbench.recipes.kitchen.model import Moment, Use
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Origin


class Claim(NamedTuple):
    confidence: float
    words: str
    name: str = ""  # a result matters only to a question that speaks of it
    at: int | None = None  # and which event has a result, only to one about that event

    @property
    def doubt(self) -> str:
        return f"{self.words} ({self.confidence:.0%})" if self.confidence < DOUBTFUL else ""


class Confidence:
    """Of the predicted layers, the kitchen goes only by the events, the entities and the names of results."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._moments = kitchen.moments
        self._claims: dict[int, list[Claim]] = defaultdict(list)  # by offset in the text
        for _, offset, sentence in kitchen.document.step_sentences():
            for prediction in sentence.predictions:
                at = offset + sentence.offsets[prediction.token][0]
                if claim := _claim(prediction, sentence, at):
                    self._claims[at].append(claim)
        self._starts = sorted(self._claims)

    def behind(self, evidence: Evidence, wording: str) -> list[Claim]:
        """The predictions that a question rests on. `wording` has its words, its answer's and its reasoning's."""
        if not self._starts:
            return []
        spans = {*evidence.spans, *(self._moments[event].event.span for event in evidence.events)}
        within = [
            at
            for start, end in spans
            for at in self._starts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        ]
        spoken = content_words(wording) if within else frozenset()
        first = range(*self._moments[evidence.events[0]].event.span) if evidence.events else range(0)
        claims = (claim for at in within for claim in self._claims[at])
        return [c for c in claims if (not c.name or c.name in spoken) and (c.at is None or c.at in first)]


def weakest(claims: Iterable[Claim]) -> tuple[float, tuple[str, ...]]:
    """The least confidence, and the doubtful claims in words."""
    unsure = sorted({claim[:2]: claim for claim in claims if claim.confidence < 1}.items())
    doubts = tuple(claim.doubt for _, claim in unsure if claim.confidence < DOUBTFUL)
    return (unsure[0][1].confidence if unsure else 1.0), doubts


@lru_cache(maxsize=512)
def contents_claim(moment: Moment) -> Claim:
    names = dict.fromkeys(leaf.name for food in moment.outputs for leaf in food.ingredients)
    return Claim(round(moment.trust.contents, 2), f"after {_named(moment)}, the food holds {listed(list(names))}")


def place_claim(moment: Moment, use: Use) -> Claim:
    confidence = min(use.confidence, moment.trust.place) if use.origin is Origin.INFERRED else 1.0
    return Claim(round(confidence, 2), f"the place of {_named(moment)} is the {use.utensil.name}")


def tool_claim(moment: Moment, use: Use) -> Claim:
    confidence = use.confidence if use.origin is Origin.INFERRED else 1.0
    return Claim(round(confidence, 2), f"the tool of {_named(moment)} is the {use.utensil.name}")


def _named(moment: Moment) -> str:
    return f"“{moment.event.sense}” in step {moment.event.step}"


def doubt_of(prediction: Prediction, sentence: Sentence) -> str:
    """As the questions that rest on it word it; '' if none would."""
    claim = _claim(prediction, sentence, 0)
    return claim.doubt if claim else ""


def _claim(prediction: Prediction, sentence: Sentence, at: int) -> Claim | None:
    layer, token, value, confidence = prediction
    end = next((mention.end for mention in sentence.mentions if mention.start == token), token + 1)
    words = " ".join(token.form for token in sentence.tokens[token:end])
    if layer == "events":
        return Claim(confidence, f"“{words}” is an event")
    if layer == "entities":
        return Claim(confidence, f"“{words}” is {'an ingredient' if 'INGR' in value else f'a {value.lower()}'}")
    key, _, chain = value.partition("=")
    name = chain_name(chain)
    # A nameless result only says that what was put together is together.
    if layer == "hidden" and key == "Result" and name != "mixture":
        return Claim(confidence, f"the result of “{words.lower()}” is the {name}", head(name), at)
    return None
