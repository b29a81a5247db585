"""The device, the precision, and what to do when memory runs out."""

import gc
import os
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import check_cuda_p2p_ib_support
from accelerate.utils.memory import should_reduce_batch_size

from workbench.cores import count_in
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.llm.devices import device_kind, has_bf16
from workbench.llm.memory import is_out_of_memory
from workbench.qa.threads import threads_for

Result = TypeVar("Result")
# More at once is no faster there, and the system kills a process that runs out, with no error to catch.
_ON_A_CPU = 4


def accelerator_for(settings: Settings) -> Any:
    """bf16 where the device has instructions for it, and otherwise fp32. Never fp16, in which T5 overflows."""
    kind = device_kind(settings.device)
    if kind == "cuda" and not check_cuda_p2p_ib_support():  # or accelerate refuses RTX 40 cards on an old driver
        for link in ("P2P", "IB"):
            os.environ.setdefault(f"NCCL_{link}_DISABLE", "1")
    is_bf16 = settings.precision == "auto" and has_bf16(kind)
    accelerator = Accelerator(cpu=kind == "cpu", mixed_precision="bf16" if is_bf16 else "no")
    # Afterwards, since accelerate sets a number too, from the whole machine's cores.
    torch.set_num_threads(threads_for(settings, count_in("LOCAL_WORLD_SIZE") or 1))
    return accelerator


def facts(accelerator: Any) -> dict[str, object]:
    device = accelerator.device
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    return {
        "device": f"{accelerator.num_processes} × {name}" if accelerator.num_processes > 1 else name,
        "precision": accelerator.mixed_precision.replace("no", "fp32"),
        "versions": {library: version(library) for library in ("torch", "transformers", "accelerate")},
    }


class Room:
    """How many examples fit in memory at once. It is halved each time that they do not."""

    def __init__(self, size: int, accelerator: Any, tell: Callable[..., None]) -> None:
        self.size, self._tell = min(size, _ON_A_CPU) if accelerator.device.type == "cpu" else size, tell

    def run(self, work: Callable[[int], Result]) -> Result:
        """`work` takes the size, and must be safe to start again."""
        while True:
            try:
                return work(self.size)
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error) and not should_reduce_batch_size(error):
                    raise
            if self.size == 1:
                raise WorkbenchError("one example does not fit in memory; take a smaller model, or lower --max-input")
            gc.collect()
            torch.cuda.empty_cache()
            self.size //= 2
            self._tell(note=f"Out of memory; going on with {self.size} examples at a time.")
