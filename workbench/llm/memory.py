"""Telling when memory has run out, which each library says in its own way."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from workbench.corpus import WorkbenchError

_ON_A_GPU = ("out of memory", "_STATUS_ALLOC_FAILED")
_ON_THE_MACHINE = ("can't allocate memory", "not enough memory", "bad_alloc", os.strerror(errno.ENOMEM))


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or any(words in str(error) for words in _ON_A_GPU + _ON_THE_MACHINE)


@contextmanager
def needing_memory(activity: str) -> Iterator[None]:
    """For work that a smaller batch would not help. `activity` is such as 'loading t5-base'."""
    try:
        yield
    except (RuntimeError, MemoryError, OSError) as error:
        if not is_out_of_memory(error):
            raise
        if any(words in str(error) for words in _ON_A_GPU):
            whose, remedy = "the GPU's", "try again when other programs have left the GPU"
        else:
            whose, remedy = "the machine's", "try again with more memory free"
        raise WorkbenchError(f"{whose} memory ran out while {activity}; take a smaller model, or {remedy}") from error
