import os
import subprocess
from contextlib import suppress


def copy_through_tmux(text: str) -> None:
    """By default tmux ignores a program's own request to copy (OSC 52), but passes on what is loaded into it."""
    if os.environ.get("TMUX"):
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(["tmux", "load-buffer", "-w", "-"], input=text.encode(), capture_output=True, timeout=2)
