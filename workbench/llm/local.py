"""A chat model that transformers runs here. Decoding is greedy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from jinja2 import TemplateError

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Completion, Message, Request
from workbench.llm.calls import sent_messages, without_system
from workbench.llm.devices import device_kind, has_bf16
from workbench.llm.memory import needing_memory
from workbench.llm.models import kind_of, load_model, load_tokenizer
from workbench.llm.replies import without_thinking

_ON_A_CPU = 2  # requests at once; more is no faster there


class Local:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._is_stopped = chat, False

    def stop(self) -> None:
        self._is_stopped = True

    def remarks(self) -> list[str]:
        return []

    def completions(self, requests: Mapping[str, Request]) -> Iterator[dict[str, Completion]]:
        chat, device = self._chat, _device(self._chat.device)
        if kind_of(chat.model) != "chat":
            raise WorkbenchError(f"{chat.model} is not a chat model; name one that is, such as an Instruct model")
        is_bf16 = device.startswith("cuda") and has_bf16("cuda")
        model = load_model(chat.model, "bfloat16" if is_bf16 else "float32", device).eval()
        tokenizer, size = load_tokenizer(chat.model), min(chat.concurrency, _ON_A_CPU if device == "cpu" else 64)
        keys = sorted(requests, key=lambda key: -sum(len(message["content"]) for message in requests[key].messages))
        while keys and not self._is_stopped:
            taken, keys = keys[:size], keys[size:]
            with needing_memory(f"answering with {chat.model}, {size} at a time (--concurrency)"):
                given = complete(model, tokenizer, [sent_messages(requests[key]) for key in taken], chat.max_tokens)
            yield dict(zip(taken, given, strict=True))


def _device(wanted: str) -> str:
    kind = device_kind(wanted)
    return kind if wanted == "auto" else wanted.partition(",")[0]


def complete(model: Any, tokenizer: Any, conversations: Sequence[list[Message]], max_tokens: int) -> list[Completion]:
    """A prompt that leaves the model's context no room is rejected, as a server would."""
    window = getattr(model.config.get_text_config(), "max_position_embeddings", None) or 2**30
    prompts = [_prompt(tokenizer, messages) for messages in conversations]
    longest = max(map(len, prompts))
    if len(prompts) > 1 and longest > max(window - max_tokens, window // 2):  # it would leave the others little room
        return [complete(model, tokenizer, [messages], max_tokens)[0] for messages in conversations]
    if longest >= window:
        return [Completion(f"the prompt has {longest:,} tokens, and the model takes {window:,}", "rejected")]
    tokenizer.padding_side, tokenizer.pad_token = "left", tokenizer.pad_token or tokenizer.eos_token
    batch = tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(model.device)
    ends = _end_tokens(model, tokenizer)
    with torch.inference_mode():
        outputs = model.generate(
            **batch,
            max_new_tokens=min(max_tokens, window - longest),
            do_sample=False,
            eos_token_id=ends,
            pad_token_id=tokenizer.pad_token_id,
        )
    written = outputs[:, longest:].tolist()
    return [_completion(tokenizer, len(prompt), ids, ends) for prompt, ids in zip(prompts, written, strict=True)]


def _end_tokens(model: Any, tokenizer: Any) -> list[int]:
    """A model with no chat template never ends its turn, so its first line is its reply."""
    configured = model.generation_config.eos_token_id
    ends = [*(configured if isinstance(configured, list) else [configured]), tokenizer.eos_token_id]
    if not tokenizer.chat_template:
        ends += [tokenizer(text, add_special_tokens=False)["input_ids"][-1] for text in ("\n", "\n\n")]
    return [token for token in dict.fromkeys(ends) if token is not None]


def _prompt(tokenizer: Any, messages: list[Message]) -> list[int]:
    # A zero-width space keeps a document's "<|im_end|>" from ending the turn.
    special = _special_tokens(tokenizer)
    messages = [m | {"content": special.sub(lambda t: f"{t[0][0]}\u200b{t[0][1:]}", m["content"])} for m in messages]
    if not tokenizer.chat_template:
        return list(tokenizer("\n\n".join(message["content"] for message in messages) + "\nAnswer:")["input_ids"])
    try:
        text = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    except TemplateError:
        text = tokenizer.apply_chat_template(without_system(messages), tokenize=False, add_generation_prompt=True)
    return list(tokenizer(text, add_special_tokens=False)["input_ids"])


def _special_tokens(tokenizer: Any) -> re.Pattern[str]:
    tokens = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    return re.compile("|".join(map(re.escape, tokens)) or "(?!)")


def _completion(tokenizer: Any, input_tokens: int, ids: list[int], ends: list[int]) -> Completion:
    end = next((position for position, token in enumerate(ids) if token in ends), None)
    if end is None:
        return Completion(tokenizer.decode(ids), "length", input_tokens, len(ids))
    answer = without_thinking(tokenizer.decode(ids[:end]))  # first, since its marks may be special tokens
    return Completion(_special_tokens(tokenizer).sub("", answer), "stop", input_tokens, end + 1)
