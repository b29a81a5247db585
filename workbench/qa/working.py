"""One attempt at a run: train what is left to train, and answer what is left to answer."""

import errno
import sys
from contextlib import suppress
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.llm.memory import needing_memory
from workbench.qa.folder import RunFolder
from workbench.qa.gpus import cpu_warning
from workbench.qa.watch import Watch

DISK_FULL = 28  # an exit status, since a full disk may take no message


def work(path: Path) -> int:
    folder = RunFolder(path)
    try:
        _with_a_model(folder, Watch(folder))
    except WorkbenchError as error:
        print(error, file=sys.stderr)
        with suppress(OSError):
            folder.tell(error=str(error))
        return 1
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        with suppress(OSError):
            folder.tell(disk_full=True)
        return DISK_FULL
    return 0


def _with_a_model(folder: RunFolder, watch: Watch) -> None:
    from workbench.qa.answering import answer
    from workbench.qa.hardware import accelerator_for, facts
    from workbench.qa.training import Trainer

    settings = folder.settings
    with needing_memory("starting"):
        accelerator = accelerator_for(settings)
        if accelerator.is_main_process:
            # Asked anew, since a run may be resumed or launched on another machine than the one that checked it.
            warning = cpu_warning() if settings.device == "auto" and accelerator.device.type == "cpu" else ""
            folder.tell(facts=facts(accelerator) | {"warning": warning or None})
            if warning:
                folder.tell(note=warning)
    if settings.epochs and not folder.model.exists():
        with needing_memory(f"training {settings.model}, which takes four times the room of its weights"):
            is_trained = Trainer(folder, accelerator).train(watch)
    else:
        is_trained = True
    if is_trained:
        with needing_memory(f"answering with {settings.model}"):
            answer(folder, accelerator, watch)
    accelerator.end_training()
