"""What a run is made of. A run trains a model to answer questions, or tests one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from workbench.corpus.chat import Chat, Outcome
from workbench.corpus.from_json import fields_with_tuples, with_tuples

JUDGES_KEY_VARIABLE = "JUDGE_API_KEY"


class Labels(NamedTuple):
    short: str
    long: str


# What can be wrong with an answer about a kitchen.
FAILURES = {
    "earlier_place": Labels("earlier", "gave an earlier place of the food"),
    "later_place": Labels("later", "gave a later place of the food"),
    "left_out": Labels("left out", "left out an ingredient"),
    "comes_later": Labels("too soon", "added an ingredient that comes later"),
    "goes_elsewhere": Labels("stray", "added an ingredient that goes elsewhere"),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A run with no `epochs` only tests."""

    model: str = "google-t5/t5-small"
    endpoint: str = ""
    key_variable: str = "OPENAI_API_KEY"
    predictions: str = ""
    trained_by: str = ""  # the run whose weights are tested
    release: str = ""  # the name of the release that has its questions; without one, the store's own are taken
    train_split: str = "train"
    eval_split: str = ""
    families: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    questions: str = "generated"  # or imported
    form: str = "open"
    context: str = "plain"  # roles, or none
    max_examples: int | None = None
    max_eval: int | None = None
    epochs: int = 0
    batch_size: int = 16
    learning_rate: float = 3e-4
    max_input: int = 512
    max_answer: int = 64
    seed: int = 0
    device: str = "auto"
    precision: str = "auto"  # or fp32
    processes: int = 1
    launcher: str = ""
    share: bool = False
    checkpoint_seconds: float = 600
    floor: bool = True  # whether to answer with no context too
    concurrency: int = 8
    timeout: float = Chat.timeout
    batch: str = ""
    prompt: str = ""  # the user's file
    prompt_text: str = ""  # the template as it was when the run was made
    shots: int = 0  # examples from the training split, shown in the prompt
    max_tokens: int = 0  # of a chat model's reply; 0 leaves it to `chat`
    judge: str = ""
    judge_endpoint: str = ""
    judge_key_variable: str = ""

    @property
    def is_served(self) -> bool:
        """Its model runs elsewhere."""
        return bool(self.endpoint or self.batch)

    @property
    def needs_a_device(self) -> bool:
        """A launcher of the user's own finds its own devices."""
        return not (self.is_served or self.predictions or self.launcher)

    @property
    def chat(self) -> Chat:
        """The subject, if it is a chat model."""
        return Chat(
            model=self.model,
            endpoint=self.endpoint,
            key_variable=self.key_variable,
            batch=self.batch,
            device=self.device,
            concurrency=self.concurrency,
            timeout=self.timeout,
            max_tokens=self.max_tokens or (Chat.max_tokens if self.is_served else self.max_answer),
            prompt=self.prompt,
        )

    @property
    def judges_chat(self) -> Chat:
        """It is reached as the subject is, unless it has its own endpoint. That is never sent the subject's key."""
        chat = replace(self.chat, model=self.judge, prompt="", max_tokens=max(self.max_tokens, Chat.max_tokens))
        if self.judge_endpoint and self.judge_endpoint != self.endpoint:
            chat = replace(chat, endpoint=self.judge_endpoint, batch="", key_variable=JUDGES_KEY_VARIABLE)
        return replace(chat, key_variable=self.judge_key_variable or chat.key_variable)


class Clue(NamedTuple):
    """An ingredient or a place that an answer might name, and what the kitchen makes of one that does.

    Its `role` is one of `FAILURES`, or `right`, or '' where the kitchen is not sure. An answer should name the
    ingredients whose role is `left_out`, and may name those that are `right`.
    """

    name: str
    heads: tuple[str, ...]  # the nouns that can stand for it
    words: tuple[str, ...]  # all that may be said of it
    role: str = ""
    step: int = 0
    is_place: bool = False
    is_partial: bool = False  # only some of the food was in that place


class Example(NamedTuple):
    """With no `answers`, the question is unanswerable. `reach` is None where it is not known."""

    id: str
    document: str
    question: str
    answers: tuple[str, ...]
    family: str = ""
    subset: str = ""
    unordered: bool = False
    reach: int | None = None
    choices: tuple[str, ...] = ()
    pair: str = ""  # shared with the same question at another moment
    clues: tuple[Clue, ...] = ()  # as the kitchen was when the run was made


class Verdict(NamedTuple):
    is_right: bool
    author: str
    reason: str = ""


class Answered(NamedTuple):
    example: Example
    answer: str
    without_context: str | None
    most_frequent: str
    outcome: Outcome = "answered"
    by_model: Verdict | None = None
    by_person: Verdict | None = None

    @property
    def is_scored(self) -> bool:
        """A reply that was cut off, refused or empty is counted as that, and is neither right nor wrong."""
        return self.outcome == "answered"


def settings_of(stored: Mapping[str, Any]) -> Settings:
    return Settings(**fields_with_tuples(stored))


def example_of(row: Sequence[Any]) -> Example:
    """A run of an earlier release has fewer fields."""
    example = Example(*with_tuples(row))
    return example._replace(clues=tuple(Clue(*with_tuples(clue)) for clue in example.clues))
