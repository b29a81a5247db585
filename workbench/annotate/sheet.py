"""A recipe while it is being annotated: the columns of its document, as objects that the layers fill in."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from workbench.corpus import Document, Prediction, Sentence, Token, Word
from workbench.corpus.sentence import bio_spans, chain_id, hidden_column
from workbench.language.en.inflection import content_words, head, verb_lemma
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import rough_moments
from workbench.recipes.reading.listing import listed_words

FOOD, TOOL, HABITAT = "food", "tool", "habitat"


@dataclass(eq=False)
class Line:
    """A sentence of the steps."""

    sentence: Sentence
    step: int
    number: int  # within its step
    offset: int
    words: list[str]  # in lower case
    tree: tuple[Word, ...]
    tags: list[str]
    frames: dict[int, str]
    roles: list[list[str]] | None = None  # a BIO column for each predicate, once predicted
    predictions: list[Prediction] = field(default_factory=list)
    things: list["Thing"] = field(default_factory=list)
    acts: list["Act"] = field(default_factory=list)

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def note(self, layer: str, token: int, value: str, confidence: float) -> None:
        self.predictions.append(Prediction(layer, token, value, round(confidence, 2)))

    def new_chain(self, name: str, token: int) -> str:
        return chain_id(name, self.step, self.number, token)

    def place(self, token: int) -> int:
        """Where the token starts in the document's text."""
        return self.offset + self.sentence.offsets[token][0]


@dataclass(eq=False)
class Act:
    """An event."""

    line: Line
    start: int
    index: int
    verb: str
    hidden: list[tuple[str, str]]
    kind: str
    moment: Moment | None = None
    handled: frozenset[int] = frozenset()  # the keys of the foods that come out of it
    things: list["Thing"] = field(default_factory=list)  # its participants

    def chains(self, *keys: str) -> list[str]:
        return [chain for key, chain in self.hidden if key in keys]

    def annotated(self, *keys: str) -> list[str]:
        """The hidden roles that the document came with, whatever has been predicted since."""
        return [c for e in self.line.sentence.events if e.start == self.start for key, c in e.hidden if key in keys]


@dataclass(eq=False)
class Thing:
    """A mention. `act` is the index of the last event that starts before it, or -1."""

    line: Line
    start: int
    end: int
    sort: str
    name: str
    head: str
    act: int
    chain: str
    participant_of: int | None
    result_of: int | None
    keys: frozenset[int] = frozenset()  # of the food that the kitchen takes it for

    @property
    def words(self) -> frozenset[str]:
        return content_words(self.name)

    @property
    def annotated_chain(self) -> str:
        return self.line.sentence.tokens[self.start].chain


class Sheet:
    """`missing` are the layers to predict."""

    def __init__(self, document: Document, missing: Collection[str] = ()) -> None:
        self.document, self.missing = document, missing
        self.listed_words = listed_words(document)
        self.lines: list[Line] = []
        for step, offset, s in document.step_sentences():
            number = self.lines[-1].number + 1 if self.lines and self.lines[-1].step == step else 1
            words = [token.form.lower().replace("’", "'") for token in s.tokens]
            tags = [token.entity or "O" for token in s.tokens]
            frames = {n: token.frame for n, token in enumerate(s.tokens) if token.frame}
            self.lines.append(Line(s, step, number, offset, words, s.syntax, tags, frames))
        self.things: list[Thing] = []
        self.acts: list[Act] = []

    @cached_property
    def listed(self) -> list[frozenset[str]]:
        return [content_words(line.surface) for line in self.document.ingredients]

    def read_tags(self) -> None:
        """Make the acts and things that the lines' tags mark."""
        for line in self.lines:
            hidden = {} if "hidden" in self.missing else {event.start: event.hidden for event in line.sentence.events}
            for label, start, end in bio_spans(line.tags):
                if label == "EVENT":
                    verb = verb_lemma(line.words[start]) or line.words[start]
                    kind = lexicon().verb_kinds.get(verb, "")
                    line.acts.append(Act(line, start, len(self.acts), verb, list(hidden.get(start, ())), kind))
                    self.acts.append(line.acts[-1])
                    continue
                name, token = " ".join(line.words[start:end]), line.sentence.tokens[start]
                sort = FOOD if label.endswith("INGREDIENT") else label.lower()
                given = token.chain, token.participant_of, token.result_of
                line.things.append(Thing(line, start, end, sort, name, head(name), len(self.acts) - 1, *given))
            self.things += line.things

    def cook(self) -> None:
        """Give each act its moment in a rough kitchen that knows only what is written, as it is for a new recipe."""
        written = self.document.with_step_sentences([self._written(line) for line in self.lines])
        moments = rough_moments(written)
        moment_at = {place: moment for moment in moments for place in range(*moment.event.span)}
        food_at = {
            place: referent.food
            for moment in moments
            for entity, referent in moment.referents.items()
            for place in range(*entity.span or (0, 0))
        }
        for act in self.acts:
            if moment := moment_at.get(act.line.place(act.start)):
                act.moment, act.kind = moment, moment.event.kind
                act.handled = frozenset().union(*(food.keys for food in moment.outputs))
            act.things = [thing for thing in act.line.things if thing.participant_of == act.start]
        for thing in self.things:
            if food := food_at.get(thing.line.place(thing.end - 1)):
                thing.keys = food.keys

    @staticmethod
    def _written(line: Line) -> Sentence:
        links = {thing.start: thing.participant_of for thing in line.things}
        tokens = line.sentence.tokens
        plain = tuple(Token(t.form, "", "", line.tags[n], links.get(n)) for n, t in enumerate(tokens))
        return Sentence("", line.sentence.text, plain)

    def annotated(self) -> Document:
        return self.document.with_step_sentences([self._finished(line) for line in self.lines])

    def _finished(self, line: Line) -> Sentence:
        things = {thing.start: thing for thing in line.things}
        hidden = {act.start: hidden_column(act.hidden) for act in line.acts} if "hidden" in self.missing else {}
        roles = list(zip(*line.roles, strict=True)) if line.roles else None
        tokens = []
        for n, (old, word) in enumerate(zip(line.sentence.tokens, line.tree, strict=True)):
            own = things.get(n, old)
            tokens.append(
                Token(
                    old.form,
                    old.lemma or word.lemma,
                    old.upos or word.upos,
                    line.tags[n] if line.tags[n] != "O" or "events" in self.missing else old.entity,
                    own.participant_of,
                    own.result_of,
                    hidden.get(n, old.hidden),
                    own.chain,
                    line.frames.get(n, ""),
                    _trimmed(roles[n]) if roles else old.roles,
                )
            )
        predictions = (*line.sentence.predictions, *line.predictions)
        return replace(line.sentence, tokens=tuple(tokens), predictions=predictions)


def _trimmed(tags: tuple[str, ...]) -> tuple[str, ...]:
    while tags and not tags[-1]:
        tags = tags[:-1]
    return tags
