"""The GPUs as torch sees them. Run as a program, it prints them, so that its caller need not load torch or CUDA."""

import json
import os
import warnings
from typing import NamedTuple

_INSTALL = "install the build of torch for the CUDA version that nvidia-smi shows"


class Sight(NamedTuple):
    uuids: list[str]  # of cuda:0, cuda:1 and so on
    obstacle: str = ""  # why there are none, and the remedy


def look() -> Sight:
    import torch

    with warnings.catch_warnings(record=True) as warned:  # torch only warns of a driver that is too old
        warnings.simplefilter("always")
        try:
            count = torch.cuda.device_count() if torch.cuda.is_available() else 0
            uuids = [str(torch.cuda.get_device_properties(number).uuid) for number in range(count)]
        except RuntimeError as error:
            return Sight([], _cannot_start(error))
    if uuids:
        return Sight([f"GPU-{uuid.removeprefix('GPU-')}" for uuid in uuids])  # as nvidia-smi writes them
    if not torch.backends.cuda.is_built():
        return Sight([], f"torch {torch.__version__} is built without CUDA; {_INSTALL}")
    if warned:
        return Sight([], _cannot_start(warned[0].message))
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return Sight([], f"CUDA finds no GPU in CUDA_VISIBLE_DEVICES={visible!r}; name one that is there")
    return Sight([], f"torch {torch.__version__} finds no GPU; {_INSTALL}")


def _cannot_start(cause: object) -> str:
    first_sentence = str(cause).strip().partition("\n")[0].partition(". ")[0]
    return f"torch cannot start CUDA ({first_sentence}); {_INSTALL}"


if __name__ == "__main__":
    print(json.dumps(look()))
