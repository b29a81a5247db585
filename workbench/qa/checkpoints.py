"""Saving a run's state whole or not at all."""

import errno
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

_KEPT = 2


def save_checkpoint(folder: Path, step: int, model: Any, optimizer: Any) -> None:
    def write(draft: Path) -> None:
        # Through a Python file, so that a full disk is an OSError.
        with (draft / "state.pt").open("wb") as file:
            torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict()}, file)

    _atomically(folder / f"checkpoint-{step:09}", write)
    for old in _checkpoints(folder)[:-_KEPT]:
        shutil.rmtree(old)


def load_checkpoint(folder: Path, model: Any, optimizer: Any) -> int:
    """The step that it had reached; 0 with none."""
    if not (checkpoints := _checkpoints(folder)):
        return 0
    latest = checkpoints[-1]
    state = torch.load(latest / "state.pt", map_location="cpu", weights_only=True)
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return int(latest.name.rpartition("-")[2])


def save_model(target: Path, model: Any, tokenizer: Any) -> None:
    _atomically(target, lambda draft: [part.save_pretrained(draft) for part in (model, tokenizer)])
    for old in _checkpoints(target.parent):
        shutil.rmtree(old)


def _checkpoints(folder: Path) -> list[Path]:
    return sorted(folder.glob("checkpoint-*"))


def _atomically(target: Path, write: Callable[[Path], object]) -> None:
    for abandoned in target.parent.glob(".draft-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = target.with_name(f".draft-{os.getpid()}")
    try:
        draft.mkdir()
        write(draft)
        for path in draft.iterdir():
            with path.open("r+b") as file:  # Windows syncs only what is open for writing
                os.fsync(file.fileno())
        if not target.exists():
            draft.rename(target)
    except Exception as error:  # torch and safetensors hide the system's error inside their own
        message = f"{error} {error.__context__}"
        if any(os.strerror(code) in message for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
