"""Our training loop against a stock Seq2SeqTrainer: python benchmarks/training.py STORE.runs/NUMBER

That is the folder of a run that has been checked, as by `qa train --max-examples 96 --batch-size 8 --dry-run`.
"""

import sys
import tempfile
import time
from pathlib import Path

import transformers

from workbench.corpus.run import Settings
from workbench.llm.models import load_model
from workbench.qa.folder import RunFolder
from workbench.qa.hardware import accelerator_for
from workbench.qa.training import Trainer

_PADDED_STEPS = 2  # which all take the same time


def _stock(settings: Settings, ours: Trainer, padding: str, is_bf16: bool) -> float:
    """Examples a second. With `max_length`, the collator pads inputs and answers alike."""
    pairs = zip(ours._inputs, ours._targets, strict=True)
    rows = [{"input_ids": ids, "attention_mask": [1] * len(ids), "labels": labels} for ids, labels in pairs]
    rows = rows if padding == "longest" else rows[: _PADDED_STEPS * settings.batch_size]
    model = load_model(settings.model)
    collator = transformers.DataCollatorForSeq2Seq(ours.tokenizer, model, padding, settings.max_input)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = transformers.Seq2SeqTrainingArguments(
            scratch,
            per_device_train_batch_size=settings.batch_size,
            num_train_epochs=1,
            save_strategy="no",
            bf16=is_bf16,
            use_cpu=ours.model.device.type == "cpu",
        )
        trainer = transformers.Seq2SeqTrainer(model, arguments, data_collator=collator, train_dataset=rows)
        start = time.monotonic()
        trainer.train()
    return len(rows) / (time.monotonic() - start)


def main(path: str) -> None:
    folder = RunFolder(Path(path))
    accelerator = accelerator_for(folder.settings)
    trainer, is_bf16 = Trainer(folder, accelerator), accelerator.mixed_precision == "bf16"
    steps = [figures for _, figures in trainer.run()]
    ours = sum(step["examples"] for step in steps) / sum(step["seconds"] for step in steps)
    print(f"ours, in {'bf16' if is_bf16 else 'fp32'}: {ours:.2f} examples a second")
    for in_bf16 in sorted({False, is_bf16}):
        for padding in ("longest", "max_length"):
            stock = _stock(folder.settings, trainer, padding, in_bf16)
            print(
                f"stock, in {'bf16' if in_bf16 else 'fp32'}, padded to {padding}: {stock:.2f}; {ours / stock:.2f} times"
            )


if __name__ == "__main__":
    main(sys.argv[1])
