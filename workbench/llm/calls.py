"""What is sent for a request, and what makes two calls the same."""

import hashlib
import json
from pathlib import Path

from workbench.corpus.chat import Chat, Message, Request


def sent_messages(request: Request) -> list[Message]:
    """The schema is spelled out too, since many servers ignore `response_format`."""
    *earlier, last = request.messages
    if request.schema is None:
        return [*earlier, last]
    wish = f"Reply with only JSON that fits this schema:\n{json.dumps(request.schema, ensure_ascii=False)}"
    return [*earlier, last | {"content": f"{last['content']}\n\n{wish}"}]


def without_system(messages: list[Message]) -> list[Message]:
    """For a model that takes no system message: it opens the user's."""
    if len(messages) < 2 or messages[0]["role"] != "system":
        return messages
    system, first, *rest = messages
    return [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]


def identity(chat: Chat) -> str:
    """A folder's files count, since new weights may be saved under the old name."""
    if not chat.is_local:
        return f"{chat.model} at {base_url(chat) or 'batch'}"
    files = sorted(Path(chat.model).glob("*")) if Path(chat.model).is_dir() else []
    return " ".join([chat.model, *(f"{file.name}:{file.stat().st_mtime_ns}" for file in files if file.is_file())])


def key_of(model_identity: str, request: Request) -> str:
    """The limit of tokens is no part of it, so that raising the limit repeats only what was cut off."""
    return hashlib.sha256(json.dumps([model_identity, sent_messages(request)]).encode()).hexdigest()[:32]


def base_url(chat: Chat) -> str:
    return chat.endpoint.rstrip("/").removesuffix("/chat/completions")
