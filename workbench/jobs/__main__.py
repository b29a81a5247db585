import sys
from pathlib import Path

from workbench.jobs.worker import work

if __name__ == "__main__":
    work(Path(sys.argv[1]), int(sys.argv[2]))
