import os
import subprocess
import sys
from pathlib import Path

import pytest

FULL = Path("/dev/full")
PROGRAM = [sys.executable, "-m", "workbench"]


@pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", ["--help", "export", "export --format ratings", "stats", "completion bash"])
def test_a_full_disk_is_one_line(full_store, tmp_path, arguments, unbuffered):
    full_store.ratings.set(next(full_store.questions()).id, "ana", "relevance", 4)
    with FULL.open("w") as full:
        result = subprocess.run(
            [*PROGRAM, *arguments.split()],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and "standard output cannot be written (No space left on device)" in line


def test_a_reader_that_stops_early_gets_no_message(full_store, tmp_path):
    with subprocess.Popen(
        [*PROGRAM, "export"], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().startswith(b"{")
        process.stdout.close()
        assert process.stderr.read() == b""
