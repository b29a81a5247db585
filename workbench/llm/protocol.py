"""The bodies of OpenAI's chat completions, as its own service, vLLM, Ollama and llama.cpp write them."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Self

from workbench.corpus.chat import Chat, Completion, Request
from workbench.llm.calls import sent_messages, without_system

_LONGEST_ERROR = 400
_UNSUPPORTED = re.compile(
    r"unsupported|not support|unrecognized|unknown|unexpected|not (permitted|allowed)|use .?max_", re.IGNORECASE
)
_BAD_KEY = re.compile(r"(invalid|incorrect|valid).api.key|api.key.(is.)?(not.valid|invalid)", re.IGNORECASE)
_BAD_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|no such) model|not a valid model|\bmodel\b.{0,120}(not found|does not exist)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Dialect:
    """What a server takes. Ollama ignores `max_completion_tokens`, and OpenAI's newer models refuse `max_tokens`."""

    limit: str = "max_tokens"
    temperature: bool = True
    response_format: bool = True
    system: bool = True

    def body(self, chat: Chat, request: Request) -> dict[str, Any]:
        messages = sent_messages(request)
        body: dict[str, Any] = {"model": chat.model, "messages": messages if self.system else without_system(messages)}
        if self.limit:
            body[self.limit] = chat.max_tokens
        if self.temperature:
            body["temperature"] = 0
        if self.response_format and request.schema is not None:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.schema},
            }
        return body

    def adapted(self, error: str) -> Self:
        """Without what the error objects to; the same if it objects to something else."""
        if "max_tokens" in error and _UNSUPPORTED.search(error):
            return replace(self, limit="max_completion_tokens")
        if self.temperature and re.search(r"\btemperature\b", error, re.IGNORECASE):
            return replace(self, temperature=False)
        if self.response_format and re.search(r"response.format|json.schema", error, re.IGNORECASE):
            return replace(self, response_format=False)
        if self.system and re.search(r"\bsystem\b", error, re.IGNORECASE) and _UNSUPPORTED.search(error):
            return replace(self, system=False)
        return self


def completion_of(body: Any) -> Completion:
    """Raises ValueError if it is no chat completion. Thinking in a field or a part of its own is not read."""
    try:
        usage = body.get("usage") or {}
        tokens = int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0)
        choice = body["choices"][0] if body["choices"] else {}
        message = choice.get("message") or {}
        content = message.get("content") or ""
        if not isinstance(content, str):
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("no chat completion") from error
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        return Completion(_storable(str(message.get("refusal") or "a content filter stopped it")), "refusal", *tokens)
    return Completion(_storable(content), "length" if choice.get("finish_reason") == "length" else "stop", *tokens)


def error_text(body: Any) -> str:
    """The server's own words, wherever it puts them."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        body = inner
    return _storable(" ".join((body if isinstance(body, str) else json.dumps(body)).split()))[:_LONGEST_ERROR]


def is_about_room(error: str) -> bool:
    """vLLM and OpenAI refuse a limit that is more than the model has room for, however short the reply would be."""
    return bool(re.search("tokens'? is too large|maximum context length", error))


def is_about_the_key(status: int, error: str) -> bool:
    is_moderation = re.search("moderat|flagged", error, re.IGNORECASE)
    return status == 401 or (status == 403 and not is_moderation) or bool(_BAD_KEY.search(error))


def is_about_the_model(status: int, error: str) -> bool:
    return status == 404 or bool(_BAD_MODEL.search(error))


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
