"""Fine-tuning a sequence-to-sequence model. A step depends only on its number and the state before it."""

import math
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from workbench.corpus import WorkbenchError
from workbench.llm.models import load_model, load_tokenizer
from workbench.qa.batching import batches_by_length
from workbench.qa.checkpoints import load_checkpoint, save_checkpoint, save_model
from workbench.qa.contexts import model_input
from workbench.qa.folder import RunFolder
from workbench.qa.hardware import Room
from workbench.qa.matching import NO_ANSWER, spelled_out
from workbench.qa.watch import Watch

_WARM_UP = 0.05  # of the steps
_IGNORED = -100


class Trainer:
    """Processes share out each batch and sum their gradients themselves, so each may halve its own share alone."""

    def __init__(self, folder: RunFolder, accelerator: Any) -> None:
        self._folder, self._accelerator, settings = folder, accelerator, folder.settings
        self._settings = settings
        torch.manual_seed(settings.seed)
        self.tokenizer = load_tokenizer(settings.model)
        self.model = load_model(settings.model, device=accelerator.device)
        self._optimizer = torch.optim.AdamW(self.model.parameters(), weight_decay=0, fused=True)
        texts = [model_input(example.question, folder.contexts[example.document]) for example in folder.train]
        answers = [spelled_out(next(iter(example.answers), NO_ANSWER)) for example in folder.train]
        self._inputs = self.tokenizer(texts, truncation=True, max_length=settings.max_input)["input_ids"]
        self._targets = self.tokenizer(text_target=answers, truncation=True, max_length=settings.max_answer)[
            "input_ids"
        ]
        self.steps = settings.epochs * math.ceil(len(texts) / settings.batch_size)
        self._room = Room(math.ceil(settings.batch_size / accelerator.num_processes), accelerator, folder.tell)

    def train(self, watch: Watch) -> bool:
        """False if it was stopped before the end."""
        folder, is_main = self._folder, self._accelerator.is_main_process
        first, saved_at = load_checkpoint(folder.path, self.model, self._optimizer), time.monotonic()
        if is_main:
            folder.tell(first_step=first, steps=self.steps)
        for step, figures in self.run(first):
            flags = (watch.is_orphaned, watch.is_cancelled) if is_main else (False, False)
            is_orphaned, is_cancelled = self._summed(list(map(float, flags)))
            if is_orphaned:
                return False
            if is_main:
                is_due = time.monotonic() - saved_at >= self._settings.checkpoint_seconds and step < self.steps
                if is_due or is_cancelled:
                    save_checkpoint(folder.path, step, self.model, self._optimizer)
                    saved_at = time.monotonic()
                folder.tell(step=step, **figures)
            if is_cancelled:
                return False
        if is_main:
            save_model(folder.model, self.model, self.tokenizer)
        self._accelerator.wait_for_everyone()
        return True

    def run(self, first: int = 0) -> Iterator[tuple[int, dict[str, float]]]:
        """Takes the steps after `first`, and yields each one's number and figures."""
        settings, lengths = self._settings, list(map(len, self._inputs))
        epochs = (batches_by_length(lengths, settings.batch_size, settings.seed, n) for n in range(settings.epochs))
        self.model.train()
        for step, batch in enumerate((batch for epoch in epochs for batch in epoch), 1):
            if step > first:
                start, loss = time.monotonic(), self._step(step, batch)
                yield step, {"loss": loss, "examples": len(batch), "seconds": time.monotonic() - start}

    def _step(self, step: int, batch: list[int]) -> float:
        accelerator, parameters = self._accelerator, list(self.model.parameters())
        (loss,) = self._summed([self._room.run(partial(self._accumulate, step, batch))])
        if accelerator.num_processes > 1:
            for parameter in parameters:
                gradient = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
                parameter.grad = accelerator.reduce(gradient, "sum")
        norm = float(torch.nn.utils.clip_grad_norm_(parameters, 1.0))
        if not math.isfinite(loss + norm):
            raise WorkbenchError(
                f"training broke down at step {step} (the loss is not finite); train anew with a lower --learning-rate"
            )
        warm = max(_WARM_UP * self.steps, 1)
        share = min(step / warm, (self.steps - step + 1) / (self.steps - warm + 1))
        self._optimizer.param_groups[0]["lr"] = self._settings.learning_rate * min(share, 1)
        self._optimizer.step()
        return loss

    def _accumulate(self, step: int, batch: list[int], size: int) -> float:
        """This process's part of the mean loss over the whole batch's answer tokens."""
        accelerator, total = self._accelerator, 0.0
        torch.manual_seed(hash((self._settings.seed, step, accelerator.process_index)) % 2**32)
        self.model.zero_grad()
        share = batch[accelerator.process_index :: accelerator.num_processes]
        tokens = sum(len(self._targets[position]) for position in batch)
        for start in range(0, len(share), size):
            part = share[start : start + size]
            inputs = [self._inputs[position] for position in part]
            labels = self._padded([self._targets[position] for position in part], _IGNORED)
            with accelerator.autocast():
                output = self.model(
                    input_ids=self._padded(inputs, self.tokenizer.pad_token_id),
                    attention_mask=self._padded([[1] * len(ids) for ids in inputs], 0),
                    labels=labels,
                    use_cache=False,
                )
            loss = output.loss * (labels != _IGNORED).sum() / tokens
            loss.backward()
            total += float(loss.detach())
        return total

    def _padded(self, rows: list[list[int]], filler: int) -> Any:
        return pad_sequence(list(map(torch.tensor, rows)), True, filler).to(self._accelerator.device)

    def _summed(self, values: list[float]) -> list[float]:
        """Over the processes."""
        summed: list[float] = self._accelerator.reduce(
            torch.tensor(values, device=self._accelerator.device), "sum"
        ).tolist()
        return summed
