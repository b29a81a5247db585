"""A real process on a real pseudo-terminal, and the bytes that it sends."""

import os
import pty
import select
import subprocess
import termios
from contextlib import suppress

from tests.conftest import wait_for


class Terminal:
    def __init__(self, command, folder, **environment):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        usual = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
        environment = usual | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment
        self._process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
        )
        self._received = b""
        os.close(theirs)

    @property
    def output(self):
        with suppress(OSError):  # once the process has ended and all that it sent is read
            while select.select([self._ours], [], [], 0)[0] and (sent := os.read(self._ours, 1 << 16)):
                self._received += sent
        return self._received.decode(errors="replace")

    def see(self, text):
        wait_for(lambda: text in self.output)

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)
