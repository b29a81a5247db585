"""Answering with a sequence-to-sequence, an extractive or a chat model. Decoding is greedy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from workbench.corpus.run import Settings
from workbench.llm.models import kind_of, load_model, load_tokenizer
from workbench.qa.contexts import as_answer, model_input
from workbench.qa.folder import RunFolder
from workbench.qa.hardware import Room
from workbench.qa.prompts import chat_messages
from workbench.qa.watch import Watch

_Pairs = list[tuple[str, str]]  # of question and context
_MAX_SPAN = 30  # tokens


def answer(folder: RunFolder, accelerator: Any, watch: Watch) -> None:
    """Each process takes its own share of what has no answer yet, so nothing is answered twice."""
    settings, answered = folder.settings, folder.answers()
    pairs = {ask: folder.pair(*ask) for ask in folder.asks}
    ordered = sorted(pairs, key=lambda ask: -sum(map(len, pairs[ask])))
    pending = [ask for ask in ordered[accelerator.process_index :: accelerator.num_processes] if ask not in answered]
    name = str(folder.model) if settings.epochs else settings.model
    model = load_model(name, "bfloat16" if accelerator.mixed_precision == "bf16" else "float32", accelerator.device)
    answer_batch = partial(_WAYS[kind_of(name)], model.eval(), load_tokenizer(name), settings)
    room = Room(2 * settings.batch_size, accelerator, folder.tell)
    while pending and not watch.is_orphaned and not watch.is_cancelled:
        with torch.inference_mode():
            outputs = room.run(lambda size: answer_batch([pairs[ask] for ask in pending[:size]]))
        answers = [(*ask, as_answer(text, pairs[ask][1])) for ask, text in zip(pending, outputs, strict=False)]
        folder.add_answers(answers, accelerator.process_index)
        folder.tell(answered=len(answers))
        del pending[: len(answers)]


def _sequence_to_sequence(model: Any, tokenizer: Any, settings: Settings, pairs: _Pairs) -> list[str]:
    texts = [model_input(*pair) for pair in pairs]
    batch = tokenizer(texts, truncation=True, max_length=settings.max_input, padding=True, return_tensors="pt")
    outputs = model.generate(**batch.to(model.device), max_new_tokens=settings.max_answer, do_sample=False, num_beams=1)
    return list(tokenizer.batch_decode(outputs, skip_special_tokens=True))


def _chat(model: Any, tokenizer: Any, settings: Settings, pairs: _Pairs) -> list[str]:
    """A model with no chat template is given the request to go on from."""
    tokenizer.padding_side, tokenizer.pad_token = "left", tokenizer.pad_token or tokenizer.eos_token
    texts = []
    for question, context in pairs:
        ids = tokenizer(context, add_special_tokens=False)["input_ids"]
        fitting = context if len(ids) <= settings.max_input else tokenizer.decode(ids[: settings.max_input])
        messages = chat_messages(question, fitting)
        if tokenizer.chat_template:
            texts.append(tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))
        else:
            texts.append(f"{messages[0]['content']}\nAnswer:")
    batch = tokenizer(texts, padding=True, add_special_tokens=not tokenizer.chat_template, return_tensors="pt")
    options = {"max_new_tokens": settings.max_answer, "do_sample": False, "pad_token_id": tokenizer.pad_token_id}
    outputs = model.generate(**batch.to(model.device), **options)[:, batch["input_ids"].shape[1] :]
    return [text.strip().partition("\n")[0] for text in tokenizer.batch_decode(outputs, skip_special_tokens=True)]


def _extractive(model: Any, tokenizer: Any, settings: Settings, pairs: _Pairs) -> list[str]:
    """The likeliest span of any window; or none, if every window prefers its first token, as in SQuAD 2.0."""
    length = min(settings.max_input, tokenizer.model_max_length)
    batch = tokenizer(
        [question[:length] for question, _ in pairs],
        [context or " " for _, context in pairs],
        truncation="only_second",
        max_length=length,
        stride=length // 4,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        padding=True,
        return_tensors="pt",
    )
    output = model(**{name: batch[name].to(model.device) for name in tokenizer.model_input_names if name in batch})
    best = [(0.0, "")] * len(pairs)
    for window, owner in enumerate(batch["overflow_to_sample_mapping"].tolist()):
        scores = (output.start_logits[window, :, None] + output.end_logits[window, None, :]).float().cpu()
        inside = torch.tensor([part == 1 for part in batch.sequence_ids(window)])
        allowed = (inside[:, None] & inside[None, :]).triu().tril(_MAX_SPAN)
        margins = (scores - scores[0, 0]).masked_fill(~allowed, -torch.inf)
        first, last = divmod(int(margins.argmax()), len(inside))
        offsets = batch["offset_mapping"][window].tolist()
        best[owner] = max(best[owner], (float(margins.max()), pairs[owner][1][offsets[first][0] : offsets[last][1]]))
    return [text for _, text in best]


_WAYS: dict[str, Callable[[Any, Any, Settings, _Pairs], list[str]]] = {
    "seq2seq": _sequence_to_sequence,
    "extractive": _extractive,
    "chat": _chat,
}
