"""The counts behind the paper's Tables 2 and 3. They describe the annotation, and nothing inferred."""

from collections import Counter
from statistics import fmean
from typing import Any

from workbench.corpus import Document

ENTITY_ROWS = ("event", "ingredient_participant", "ingredient_result", "tool", "habitat")
_ROW_OF_KEY = {"Result": "ingredient_result", "Tool": "tool", "Habitat": "habitat"}


class RecipeCounts:
    def __init__(self) -> None:
        self._sentences: list[float] = []
        self._lengths: list[float] = []
        self._entities: Counter[tuple[str, str]] = Counter()

    def add(self, document: Document) -> None:
        sentences = [sentence for step in document.steps for sentence in step.sentences]
        self._sentences.append(len(sentences))
        self._lengths.append(fmean(len(sentence.tokens or sentence.text.split()) for sentence in sentences))
        for sentence in sentences:
            for event in sentence.events:
                self._entities["event", "explicit"] += 1
                self._entities.update(
                    (_ROW_OF_KEY.get(key, "ingredient_participant"), "hidden") for key, _ in event.hidden
                )
            for mention in sentence.mentions:
                row = mention.label.lower()
                if row.endswith("ingredient"):
                    row = "ingredient_participant" if mention.result_of is None else "ingredient_result"
                self._entities[row, "explicit"] += 1

    def as_dict(self) -> dict[str, Any]:
        recipes = len(self._sentences)
        return {
            "recipes": recipes,
            "sentences": _spread(self._sentences),
            "sentence_length": _spread(self._lengths),
            "entities": {
                row: {how: round(self._entities[row, how] / recipes, 2) for how in ("explicit", "hidden")}
                for row in ENTITY_ROWS
            },
        }


def _spread(values: list[float]) -> dict[str, float]:
    return {"mean": round(fmean(values), 2), "max": round(max(values), 2), "min": round(min(values), 2)}
