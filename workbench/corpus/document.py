import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import unquote

from workbench.corpus.sentence import Sentence, chain_name
from workbench.corpus.states import EventState
from workbench.corpus.text import capitalised

# The layers of a recipe's annotation. Each is predicted from those before it.
LAYERS = ("events", "entities", "links", "frames", "roles", "chains", "hidden")
KINDS = ("recipe", "passage")
LANGUAGES = {"en": "English", "pt": "Portuguese"}
_VAGUE_RESULTS = frozenset({"mixture", "mix", "ingredients", "dough", "batter", "dish"})


@dataclass(frozen=True)
class Paragraph:
    """The ingredient list, one step, or a paragraph of a passage."""

    id: str
    sentences: tuple[Sentence, ...]

    @property
    def is_ingredient_list(self) -> bool:
        return self.id.endswith("::ingredients")

    @property
    def surface(self) -> str:
        return " ".join(sentence.surface for sentence in self.sentences)


@dataclass(frozen=True, slots=True)
class Reference:
    """A question that came with the document. Either part may be missing from the file."""

    id: str
    question: str | None
    answer: str | None = None
    other_answers: tuple[str, ...] = ()
    occurrence: int | None = field(default=None, compare=False)  # of the answer in the text, from 0, if the file says


@dataclass(frozen=True)
class Document:
    id: str
    paragraphs: tuple[Paragraph, ...]
    references: tuple[Reference, ...] = ()
    metadata: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = ()
    kind: str = "recipe"
    language: str = "en"
    parser: str = ""  # what made the sentences' `syntax`
    predicted: tuple[str, ...] = ()  # the layers that no person annotated
    corrected: tuple[str, ...] = ()  # the layers that a person has changed, and that no job may
    verified: str = ""  # who vouches for its annotation
    states: tuple[EventState, ...] = ()  # labels of what is true after its events
    groups: tuple[str, ...] = field(default=(), compare=False)  # the heading above each ingredient, if there are any
    as_written: tuple[str, ...] = field(default=(), compare=False)  # a passage with its headings and lines of verse
    licence: str = field(default="", compare=False)  # as its file states it

    @cached_property
    def ingredients(self) -> tuple[Sentence, ...]:
        return tuple(s for p in self.paragraphs if p.is_ingredient_list for s in p.sentences)

    @cached_property
    def steps(self) -> tuple[Paragraph, ...]:
        return tuple(p for p in self.paragraphs if p.sentences and not p.is_ingredient_list)

    @cached_property
    def text(self) -> str:
        """The context of every question: an ingredient a line, an empty line, then a step a line."""
        steps = "\n".join(step.surface for step in self.steps)
        return self._ingredient_text + steps

    @cached_property
    def step_starts(self) -> tuple[int, ...]:
        """Each step's offset in `text`."""
        starts: dict[int, int] = {}
        for number, offset, _ in self.step_sentences():
            starts.setdefault(number, offset)
        return tuple(starts.values())

    @cached_property
    def state_at(self) -> dict[int, EventState]:
        """Its labels, by the verb's offset in `text`."""
        return {self.step_starts[state.step - 1] + state.start: state for state in self.states}

    @cached_property
    def _ingredient_text(self) -> str:
        if not self.ingredients:
            return ""
        return "".join(f"{line.surface}\n" for line in self.ingredients) + "\n"

    @property
    def has_events(self) -> bool:
        return any(sentence.events for step in self.steps for sentence in step.sentences)

    @property
    def event_count(self) -> int:
        return sum(len(sentence.events) for step in self.steps for sentence in step.sentences)

    @cached_property
    def layers(self) -> tuple[str, ...]:
        """Those that it has. A predicted or corrected layer counts even where nothing was found."""
        sentences = [sentence for step in self.steps for sentence in step.sentences]
        tokens = [token for sentence in sentences for token in sentence.tokens]
        is_present = {
            "events": self.has_events,
            "entities": any(sentence.mentions for sentence in sentences),
            "links": any(token.participant_of is not None or token.result_of is not None for token in tokens),
            "frames": any(token.frame for token in tokens),
            "roles": any(token.roles for token in tokens),
            "chains": any(token.chain for token in tokens),
            "hidden": any(token.hidden for token in tokens),
        }
        return tuple(layer for layer in LAYERS if is_present[layer] or layer in (*self.predicted, *self.corrected))

    @cached_property
    def is_annotated(self) -> bool:
        """Whether it can be asked about as it is."""
        if self.kind == "recipe":
            return bool(self.layers)
        return all(s.syntax and s.syntax[0].entity for step in self.steps for s in step.sentences)

    def step_sentences(self) -> Iterator[tuple[int, int, Sentence]]:
        """Each sentence of the steps, after its step's number and its offset in `text`."""
        offset = len(self._ingredient_text)
        for number, step in enumerate(self.steps, 1):
            for sentence in step.sentences:
                yield number, offset, sentence
                offset += len(sentence.surface) + 1

    def with_step_sentences(self, sentences: Iterable[Sentence]) -> "Document":
        remaining = iter(sentences)
        paragraphs = tuple(
            p if p.is_ingredient_list else Paragraph(p.id, tuple(next(remaining) for _ in p.sentences))
            for p in self.paragraphs
        )
        return replace(self, paragraphs=paragraphs)

    @property
    def title(self) -> str:
        """The stated title; or else one from the URL, the final result or the opening words."""
        metadata = dict(self.metadata)
        if stated := metadata.get("title"):
            return stated
        derived = _url_title(metadata.get("url", "")) or self._final_result() or self._opening()
        return capitalised(derived)

    def _final_result(self) -> str:
        results: list[str] = []
        for _, _, sentence in self.step_sentences():
            for event in sentence.events:
                results += [chain for key, chain in event.hidden if key == "Result"]
            results += [mention.chain for mention in sentence.mentions if mention.result_of is not None]
        last = chain_name(results[-1]) if results else ""
        return "" if last.lower() in _VAGUE_RESULTS else last

    def _opening(self) -> str:
        words = self.text[len(self._ingredient_text) :].split()
        opening = " ".join(words[:6]).rstrip(".,;")
        if len(words) > 6:
            opening += "…"
        return opening or self.id


def _url_title(url: str) -> str:
    path = re.sub(r"^\w+://[^/]*|[?#].*", "", url)
    slug = re.sub(r"\.html?$", "", unquote(path.rstrip("/").rpartition("/")[2]))
    is_a_code = re.fullmatch(r"[A-Z\d]*\d[A-Z\d]*", slug)
    return "" if is_a_code else " ".join(re.split(r"[-_+\s]+", slug)).strip()
