"""What is asked of a language model, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, Self

Message = dict[str, str]  # its `role` and `content`
Outcome = Literal["answered", "cut_off", "refused", "malformed", "pending"]


@dataclass(frozen=True, kw_only=True)
class Chat:
    """A model and the way to it. With neither `endpoint` nor `batch`, it is a local transformers model."""

    model: str = ""
    endpoint: str = ""
    key_variable: str = "OPENAI_API_KEY"  # the variable's name; never the key
    batch: str = ""  # the folder of requests.jsonl and replies.jsonl
    device: str = "auto"
    concurrency: int = 8
    timeout: float = 300
    max_tokens: int = 4096  # of a reply, with its thinking
    prompt: str = ""  # a file that replaces the task's template

    @property
    def is_local(self) -> bool:
        return not (self.endpoint or self.batch)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**stored)


@dataclass(frozen=True)
class Request:
    """With a JSON `schema`, the model is shown it, and its reply must fit."""

    id: str
    messages: Sequence[Message]
    schema: Mapping[str, Any] | None = None


class Completion(NamedTuple):
    """What one call gave, before it is read. A call that is `rejected` never reached the model."""

    text: str
    ending: Literal["stop", "length", "refusal", "rejected"] = "stop"
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    """`text` has no thinking in it. `data` is the JSON of an answered request that has a schema."""

    outcome: Outcome
    text: str = ""
    data: Any = None
    error: str = ""  # why it is not answered, in the server's words if it gave any
    input_tokens: int = 0
    output_tokens: int = 0
    is_cached: bool = False

    @property
    def is_answered(self) -> bool:
        return self.outcome == "answered"
