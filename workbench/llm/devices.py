"""What torch can run on here."""

import torch

from workbench.corpus import WorkbenchError


def device_kind(wanted: str) -> str:
    """'cuda' for 'cuda:1', and for 'auto' the best that there is."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted == "auto":
        return next(name for name, is_there in present.items() if is_there)
    if not present.get(kind := wanted.partition(":")[0]):
        raise WorkbenchError(f"torch finds no {kind} device here; choose another with --device")
    return kind


def has_bf16(kind: str) -> bool:
    if kind == "cpu":  # torch has no public name for this
        return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
    return kind == "cuda" and bool(torch.cuda.is_bf16_supported(including_emulation=False))
