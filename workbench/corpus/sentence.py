"""A sentence and its annotation.

The tokens hold every column as it was read, so nothing is lost however odd the labels are.
Mentions, events and predicates are views of those columns. Positions count tokens from 0,
and an `end` is exclusive.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_CHAIN_POSITION = re.compile(r"(\.\d+){3}")
# In place of a prediction's layer: a person says so, and the kitchen may not overrule it. The value is a hidden role
# ("Tool=knife.1.1.1"), the lack of one ("Tool="), one of the three below, or ingredients that are in
# the event's food or not ("holds:1,4").
VOUCHED = "vouched"
DONE, NOT_DONE, NO_EVENT = "done", "not done", "no event"
HOLDS, HOLDS_NOT = "holds:", "holds not:"


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    lemma: str = ""
    upos: str = ""
    entity: str = ""
    participant_of: int | None = None
    result_of: int | None = None
    hidden: str = ""
    chain: str = ""
    frame: str = ""
    roles: tuple[str, ...] = ()


class Word(NamedTuple):
    """A token's place in the Universal Dependencies tree. The root has no `head`."""

    lemma: str
    upos: str
    head: int | None
    relation: str
    features: str = ""
    entity: str = ""  # in a passage: O, or B- or I- before per, org, loc, event, time, val or misc


class Prediction(NamedTuple):
    """How sure the annotator is of what it put on a token. `value` tells apart several in one layer."""

    layer: str
    token: int
    value: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Mention:
    """An ingredient, tool or habitat that the text names."""

    label: str
    start: int
    end: int
    chain: str
    participant_of: int | None
    result_of: int | None


@dataclass(frozen=True, slots=True)
class Event:
    """An event head, with its hidden roles as (key, chain) pairs."""

    start: int
    end: int
    hidden: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Argument:
    role: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Predicate:
    start: int
    end: int
    frame: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Sentence:
    """Until it is annotated, a plain recipe has one of these for each whole step, with no tokens."""

    id: str
    text: str
    tokens: tuple[Token, ...]
    comments: tuple[str, ...] = ()
    syntax: tuple[Word, ...] = ()
    predictions: tuple[Prediction, ...] = ()

    @property
    def surface(self) -> str:
        """The text that `offsets` point into: `text`, unless the tokens do not spell it."""
        return self._alignment[0]

    @property
    def offsets(self) -> tuple[tuple[int, int], ...]:
        return self._alignment[1]

    @cached_property
    def _alignment(self) -> tuple[str, tuple[tuple[int, int], ...]]:
        forms = [token.form for token in self.tokens]
        offsets = _locate(forms, self.text)
        if len(offsets) == len(forms):
            return self.text, offsets
        spelled = " ".join(forms)
        return spelled, _locate(forms, spelled)

    @cached_property
    def _entities(self) -> tuple[tuple[str, int, int], ...]:
        return tuple(bio_spans([token.entity for token in self.tokens]))

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        mentions = []
        for label, start, end in self._entities:
            if label != "EVENT":
                first = self.tokens[start]
                mentions.append(Mention(label, start, end, first.chain, first.participant_of, first.result_of))
        return tuple(mentions)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(
            Event(start, end, hidden_roles_in(self.tokens[start].hidden))
            for label, start, end in self._entities
            if label == "EVENT"
        )

    @cached_property
    def predicates(self) -> tuple[Predicate, ...]:
        """One for each verb; of two columns for the same verb, the fuller."""
        by_start: dict[int, Predicate] = {}
        for column in range(max((len(token.roles) for token in self.tokens), default=0)):
            spans = list(bio_spans([t.roles[column] if column < len(t.roles) else "" for t in self.tokens]))
            arguments = tuple(Argument(*span) for span in spans if span[0] != "V")
            verbs = [(start, end) for label, start, end in spans if label == "V"]
            if verbs:
                start, end = verbs[0]
                if start not in by_start or len(arguments) > len(by_start[start].arguments):
                    by_start[start] = Predicate(start, end, self.tokens[start].frame, arguments)
        return tuple(by_start[start] for start in sorted(by_start))


def chain_name(chain: str) -> str:
    """'bite_-_size_pieces.2.1.9' -> 'bite-size pieces'."""
    words = _CHAIN_POSITION.sub("", chain).replace("_-_", "-").replace("_'", "'").replace("_", " ")
    return " ".join(words.split())


def chain_id(name: str, step: int, sentence: int, token: int) -> str:
    """`step` and `sentence` count from 1."""
    return f"{re.sub(r'[ :|=]', '_', name)}.{step}.{sentence}.{token + 1}"


def _locate(forms: Sequence[str], text: str) -> tuple[tuple[int, int], ...]:
    offsets, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0:
            break
        end = start + len(form)
        offsets.append((start, end))
    return tuple(offsets)


def bio_spans(tags: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Decode BIO tags. An I- tag with no B- before it opens a span."""
    label, start = "", 0
    for position, tag in enumerate([*tags, ""]):
        if label and tag != f"I-{label}":
            yield label, start, position
            label = ""
        if not label and tag.startswith(("B-", "I-")):
            label, start = tag[2:], position


def hidden_roles_in(column: str) -> tuple[tuple[str, str], ...]:
    roles = []
    for role in column.split("|"):
        key, _, chains = role.partition("=")
        roles += [(key, chain) for chain in chains.split(":") if chain]
    return tuple(roles)


def hidden_column(roles: Iterable[tuple[str, str]]) -> str:
    chains_by_key: dict[str, list[str]] = {}
    for key, chain in dict.fromkeys(roles):
        chains_by_key.setdefault(key, []).append(chain)
    return "|".join(f"{key}={':'.join(chains)}" for key, chains in chains_by_key.items())
