"""A job's process: python -m workbench.jobs STORE NUMBER."""

import sys
from pathlib import Path

from workbench.own_process import take_over

if __name__ == "__main__":
    take_over()  # before the imports that it speeds up
    from workbench.jobs.worker import work

    work(Path(sys.argv[1]), int(sys.argv[2]))
