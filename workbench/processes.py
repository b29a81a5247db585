"""Whether a process on this machine is still there, whoever owns it."""

import os
import sys

import psutil


def is_running(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.AccessDenied:
        return True
    except psutil.NoSuchProcess:
        return _is_hidden(pid)


def _is_hidden(pid: int) -> bool:
    """With `hidepid`, /proc leaves out other users' processes, but the system still refuses us a signal to one."""
    if sys.platform == "win32":  # where signal 0 is Ctrl+C
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return False
