"""One attempt at a run: train what is left to train, and answer what is left to answer."""

import errno
import sys
from contextlib import suppress
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.qa.folder import RunFolder
from workbench.qa.watch import Watch

DISK_FULL = 28  # an exit status, since a full disk may take no message


def work(path: Path) -> int:
    folder = RunFolder(path)
    try:
        watch = Watch(folder)
        if folder.settings.endpoint:
            from workbench.qa.endpoint import ask_endpoint

            ask_endpoint(folder, watch)
        else:
            _with_a_model(folder, watch)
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

    accelerator = accelerator_for(folder.settings)
    if accelerator.is_main_process:
        folder.tell(facts=facts(accelerator))
    needs_training = folder.settings.epochs and not folder.model.exists()
    if not needs_training or Trainer(folder, accelerator).train(watch):
        answer(folder, accelerator, watch)
    accelerator.end_training()
