"""What a run is made of. A run trains a model to answer questions, or tests one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A run with no `epochs` only tests."""

    model: str = "google-t5/t5-small"
    endpoint: str = ""
    key_variable: str = "OPENAI_API_KEY"
    predictions: str = ""
    trained_by: str = ""  # the run whose weights are tested
    train_split: str = "train"
    eval_split: str = ""
    families: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    questions: str = "generated"  # or imported
    form: str = "open"
    context: str = "plain"  # or roles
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
    timeout: float = 60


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


class Answered(NamedTuple):
    example: Example
    answer: str
    without_context: str | None
    most_frequent: str


def settings_of(stored: Mapping[str, Any]) -> Settings:
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    return Settings(**fields)


def example_of(row: Sequence[Any]) -> Example:
    """A run of an earlier release has fewer fields."""
    fields: list[Any] = [tuple(value) if isinstance(value, list) else value for value in row]
    return Example(*fields)
