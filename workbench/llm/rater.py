"""A model as a study's rater: one call for each item, with a score for every criterion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.corpus.chat import Request
from workbench.corpus.study import COMMENT, Item, Value
from workbench.llm.prompts import Template
from workbench.llm.wording import object_of


class Scale(NamedTuple):
    name: str
    label: str
    points: tuple[int, ...]


@dataclass(frozen=True)
class Rater:
    """`rubric` is in the words that people are given."""

    prompt: Template
    rubric: str
    scales: Sequence[Scale]
    shows_answer: bool

    def request(self, item: Item) -> Request:
        """A prompt of the user's own has no more fields than ours, so it is as blind."""
        answer = item.answer if self.shows_answer else None
        messages = self.prompt.messages(rubric=self.rubric, text=item.text, question=item.question, answer=answer)
        return Request(item.id, messages, self._schema)

    @property
    def _schema(self) -> dict[str, Any]:
        """The comment is first, so that a model has looked for faults before it scores."""
        properties: dict[str, Any] = {COMMENT: {"type": "string"}}
        for scale in self.scales:
            properties[scale.name] = {"description": scale.label, "type": "integer", "enum": list(scale.points)}
        return object_of(**properties)

    def ratings(self, reply: Mapping[str, Any]) -> dict[str, Value]:
        """From a reply that fits the schema, which lets 4.0 pass for 4."""
        scores: dict[str, Value] = {scale.name: int(reply[scale.name]) for scale in self.scales}
        comment = " ".join(reply[COMMENT].split())
        return scores | {COMMENT: comment} if comment else scores
