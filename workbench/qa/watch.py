"""Whether the job that started these processes still wants them."""

import socket
import time

from workbench.processes import is_running
from workbench.qa.folder import RunFolder

_SILENT_SECONDS = 600  # after which a job on another host counts as gone


class Watch:
    """Without it a killed job would leave its trainer on the GPU, to collide with the run's next attempt."""

    def __init__(self, folder: RunFolder) -> None:
        self._folder, self._owner = folder, self._named_owner(folder)

    @staticmethod
    def _named_owner(folder: RunFolder) -> str:
        return folder.owner.read_text("utf-8") if folder.owner.exists() else ""

    @property
    def is_cancelled(self) -> bool:
        return bool(self._owner) and self._folder.stop.exists()

    @property
    def is_orphaned(self) -> bool:
        """Never for processes that a user launched, which have no owner."""
        if not self._owner or self._named_owner(self._folder) != self._owner:
            return bool(self._owner)
        host, pid = self._owner.split()
        if host != socket.gethostname():
            return time.time() - self._folder.owner.stat().st_mtime > _SILENT_SECONDS
        return not is_running(int(pid))
