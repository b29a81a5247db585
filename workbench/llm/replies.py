"""Reading a completion: its thinking is left out, and its JSON is checked."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn

from workbench.corpus.chat import Completion, Reply

# Of DeepSeek and Qwen, Magistral, Gemma 4, and gpt-oss. A chat template may have written the opening one already.
_OPENS_THINKING = re.compile(r"\s*(<think(ing)?>|\[THINK\]|<\|channel>thought|<\|channel\|>analysis)")
_CLOSES_THINKING = re.compile(r"</think(?:ing)?>|\[/THINK\]|<channel\|>|<\|channel\|>final<\|message\|>")
_CODE_BLOCK = re.compile(r"^```(?:json)?[ \t]*\n(.*?)\n?```[ \t]*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_LONGEST_ERROR = 200


def without_thinking(text: str) -> str:
    """'' if the thinking never ends."""
    after = _CLOSES_THINKING.split(text, maxsplit=1)[-1]
    if not _OPENS_THINKING.match(after):
        return after.strip()
    return without_thinking(after) if after != text else ""


def read_reply(completion: Completion, schema: Mapping[str, Any] | None, is_cached: bool = False) -> Reply:
    text, ending, input_tokens, output_tokens = completion
    reply = Reply("answered", input_tokens=input_tokens, output_tokens=output_tokens, is_cached=is_cached)
    if ending in ("refusal", "rejected"):
        return replace(reply, outcome="refused", error=text)
    if ending == "length":
        return replace(reply, outcome="cut_off", error="the reply reached the limit of tokens; raise --max-tokens")
    answer = text.strip() if schema is not None and _is_json(text) else without_thinking(text)  # JSON may quote a tag
    if not answer:
        return replace(reply, outcome="malformed", error="the reply is empty")
    if schema is None:
        return replace(reply, text=answer)
    try:
        return replace(reply, text=answer, data=_fitting(answer, schema))
    except ValueError as error:
        return replace(reply, outcome="malformed", text=answer, error=str(error)[:_LONGEST_ERROR])


def _is_json(text: str) -> bool:
    try:
        _parsed(text)
    except ValueError:
        return False
    return True


def _parsed(text: str) -> Any:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)

    try:
        data = json.loads(text, parse_constant=refuse)
        json.dumps(data, ensure_ascii=False).encode()  # half of a surrogate pair could not be stored
    except (ValueError, RecursionError) as error:
        raise ValueError("the reply is not JSON") from error
    return data


def _fitting(answer: str, schema: Mapping[str, Any]) -> Any:
    """The whole answer, or its one block of code. Nothing is mended."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    blocks = _CODE_BLOCK.findall(answer)
    data = _parsed(blocks[0] if len(blocks) == 1 else answer)
    if fault := best_match(Draft202012Validator(schema).iter_errors(data)):
        raise ValueError(f"the reply does not fit the schema at {fault.json_path}: {fault.message}")
    return data
