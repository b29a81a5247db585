"""The `qg-workbench` program. `workbench.cli.main` is the same command, for use inside another program."""

import atexit
import gc

from workbench.cli import main
from workbench.cli.standard_output import checked_output
from workbench.own_process import take_over


def run() -> None:
    take_over()
    # A last collection would spend half a second on spaCy's objects. Every command closes its store itself.
    atexit.register(gc.freeze)
    with checked_output():
        main(prog_name="qg-workbench")


if __name__ == "__main__":
    run()
