"""Answering with a sequence-to-sequence, an extractive or a chat model. Decoding is greedy."""

from collections.abc import Callable
from typing import Any

import torch

from workbench.corpus.run import Settings
from workbench.llm.local import complete
from workbench.llm.models import kind_of, load_model, load_tokenizer
from workbench.qa.contexts import model_input
from workbench.qa.folder import Ask, RunFolder
from workbench.qa.hardware import Room
from workbench.qa.matching import as_answer
from workbench.qa.subject import requests_of
from workbench.qa.watch import Watch

_Pairs = list[tuple[str, str]]  # of question and context
_MAX_SPAN = 30  # tokens


def answer(folder: RunFolder, accelerator: Any, watch: Watch) -> None:
    """Each process takes its own share of what has no answer yet, so nothing is answered twice."""
    settings, done = folder.settings, folder.done()
    ordered = sorted(folder.asks, key=lambda ask: -sum(map(len, folder.pair(*ask))))
    pending = [ask for ask in ordered[accelerator.process_index :: accelerator.num_processes] if ask not in done]
    name = str(folder.model) if settings.epochs else settings.model
    model = load_model(name, "bfloat16" if accelerator.mixed_precision == "bf16" else "float32", accelerator.device)
    answer_batch = _answerer(kind_of(name), model.eval(), load_tokenizer(name), folder, accelerator.process_index)
    room = Room(2 * settings.batch_size, accelerator, folder.tell)
    while pending and not watch.is_orphaned and not watch.is_cancelled:
        with torch.inference_mode():
            room.run(lambda size: answer_batch(pending[:size]))
        folder.tell(answered=min(room.size, len(pending)))
        del pending[: room.size]


def _answerer(kind: str, model: Any, tokenizer: Any, folder: RunFolder, rank: int) -> Callable[[list[Ask]], None]:
    """What answers a batch, and saves the answers."""
    settings, requests = folder.settings, requests_of(folder) if kind == "chat" else {}

    def by_chat(asks: list[Ask]) -> None:
        given = complete(model, tokenizer, [list(requests[ask].messages) for ask in asks], settings.chat.max_tokens)
        folder.add_completions(dict(zip(asks, given, strict=True)), rank)

    def by_reading(asks: list[Ask]) -> None:
        pairs = [folder.pair(*ask) for ask in asks]
        texts = (_extractive if kind == "extractive" else _sequence_to_sequence)(model, tokenizer, settings, pairs)
        answers = [as_answer(text, context) for text, (_, context) in zip(texts, pairs, strict=True)]
        folder.add_answers([(*ask, text) for ask, text in zip(asks, answers, strict=True)], rank)

    return by_chat if kind == "chat" else by_reading


def _sequence_to_sequence(model: Any, tokenizer: Any, settings: Settings, pairs: _Pairs) -> list[str]:
    texts = [model_input(*pair) for pair in pairs]
    batch = tokenizer(texts, truncation=True, max_length=settings.max_input, padding=True, return_tensors="pt")
    outputs = model.generate(**batch.to(model.device), max_new_tokens=settings.max_answer, do_sample=False, num_beams=1)
    return list(tokenizer.batch_decode(outputs, skip_special_tokens=True))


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
