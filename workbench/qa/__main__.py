"""The process that trains and answers: python -m workbench.qa RUN_FOLDER, alone or under a launcher."""

import sys
from pathlib import Path

from workbench.qa.working import work

if __name__ == "__main__":
    sys.exit(work(Path(sys.argv[1])))
