"""Stand-ins for a GPU server: nvidia-smi, and a torch that numbers GPUs as NVIDIA says CUDA does."""

import os

_TORCH = """
import os, warnings
from types import SimpleNamespace as Names

__version__ = "9.9"
FASTEST_FIRST, WARNING = {fastest_first!r}, {warning!r}

def visible():
    order = sorted(FASTEST_FIRST) if os.environ.get("CUDA_DEVICE_ORDER") == "PCI_BUS_ID" else FASTEST_FIRST
    if "CUDA_VISIBLE_DEVICES" not in os.environ:
        return order
    seen = []
    for name in os.environ["CUDA_VISIBLE_DEVICES"].split(","):
        matches = [uuid for n, uuid in enumerate(order) if name == str(n) or (name and uuid.startswith(name))]
        if name.startswith("MIG-"):
            matches = order[:1]
        if len(matches) != 1:
            break
        seen += matches
    return seen

def is_available():
    if WARNING:
        warnings.warn(WARNING)
    return bool(visible()) and not WARNING

cuda = Names(
    is_available=is_available,
    device_count=lambda: len(visible()),
    get_device_properties=lambda n: Names(uuid=visible()[n].removeprefix("GPU-")),
)
backends = Names(cuda=Names(is_built=lambda: True))
"""


class Server:
    """It has three cards. nvidia-smi's last is the least used, and is CUDA's first."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._monkeypatch = folder, monkeypatch
        self.uuids = [f"GPU-{letter}-test-{os.getpid()}" for letter in "abc"]
        folder.mkdir()
        monkeypatch.setenv("PATH", str(folder), prepend=":")
        monkeypatch.setenv("QG_WORKBENCH_LOCKS", str(folder))
        monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
        monkeypatch.delenv("CUDA_DEVICE_ORDER", raising=False)
        self.nvidia_smi([f"{n}, {uuid}, 5, {900 - n}, 8000" for n, uuid in enumerate(self.uuids)])

    def nvidia_smi(self, lines, status=0):
        program = self._folder / "nvidia-smi"
        program.write_text("#!/bin/sh\n" + "".join(f"echo '{line}'\n" for line in lines) + f"exit {status}\n")
        program.chmod(0o755)

    def torch(self, warning=""):
        """For the processes that the test starts."""
        fastest_first = [self.uuids[n] for n in (2, 0, 1)]
        (self._folder / "torch.py").write_text(_TORCH.format(fastest_first=fastest_first, warning=warning))
        self._monkeypatch.setenv("PYTHONPATH", str(self._folder), prepend=":")

    def letters(self, claim):
        return "".join(gpu.uuid[4] for gpu in claim.gpus)
