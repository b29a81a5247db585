"""How far a question rests on predicted annotation."""

from collections import defaultdict
from typing import NamedTuple

from workbench.corpus import Evidence, Prediction, Sentence
from workbench.corpus.question import DOUBTFUL
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import content_words, head
from workbench.recipes.kitchen.simulation import Kitchen

_HIDDEN = {"Drop": "object", "Shadow": "ingredient", "Tool": "tool", "Habitat": "habitat", "Result": "result"}


class _Claim(NamedTuple):
    confidence: float
    words: str
    name: str = ""  # a hidden role matters only to a question that speaks of it
    at: int | None = None  # and which event has a result, only to one about that event

    @property
    def doubt(self) -> str:
        return f"{self.words} ({self.confidence:.0%})" * (self.confidence < DOUBTFUL)


class Confidence:
    """Links and frames are left out, since the reading rules go by the words and not by them."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._moments = kitchen.moments
        self._claims: dict[int, list[_Claim]] = defaultdict(list)  # by offset in the text
        for _, offset, sentence in kitchen.document.step_sentences():
            for prediction in sentence.predictions:
                at = offset + sentence.offsets[prediction.token][0]
                if claim := _claim(prediction, sentence, at):
                    self._claims[at].append(claim)

    def of(self, evidence: Evidence, wording: str) -> tuple[float, tuple[str, ...]]:
        """That of the weakest prediction behind the question, and the doubtful ones in words."""
        if not self._claims:
            return 1.0, ()
        spans = {*evidence.spans, *(self._moments[event].event.span for event in evidence.events)}
        spoken = content_words(" ".join((wording, *evidence.reasoning)))
        found = {c for at, own in self._claims.items() if any(start <= at < end for start, end in spans) for c in own}
        first = self._moments[evidence.events[0]].event.span if evidence.events else (0, 0)
        claims = sorted(
            (c for c in found if (not c.name or c.name in spoken) and (c.at is None or c.at in range(*first))),
            key=lambda claim: claim[:2],
        )
        doubts = tuple(claim.doubt for claim in claims if claim.doubt)
        return claims[0].confidence if claims else 1.0, doubts


def doubt_of(prediction: Prediction, sentence: Sentence) -> str:
    """As the questions that rest on it word it; '' if none would."""
    claim = _claim(prediction, sentence, 0)
    return claim.doubt if claim else ""


def _claim(prediction: Prediction, sentence: Sentence, at: int) -> _Claim | None:
    layer, token, value, confidence = prediction
    end = next((mention.end for mention in sentence.mentions if mention.start == token), token + 1)
    words = " ".join(token.form for token in sentence.tokens[token:end])
    if layer == "events":
        return _Claim(confidence, f"“{words}” is an event")
    if layer == "entities":
        return _Claim(confidence, f"“{words}” is {'an ingredient' if 'INGR' in value else f'a {value.lower()}'}")
    if layer == "chains" and not value.endswith(f".{token + 1}"):
        return _Claim(confidence, f"“{words}” is the {chain_name(value)} from before")
    key, _, chain = value.partition("=")
    name = chain_name(chain)
    # A nameless result only says that what was put together is together.
    if layer == "hidden" and key in _HIDDEN and (key, name) != ("Result", "mixture"):
        said = f"the {_HIDDEN[key]} of “{words.lower()}” is the {name}"
        return _Claim(confidence, said, head(name), at if key == "Result" else None)
    return None
