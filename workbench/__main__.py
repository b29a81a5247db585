"""The `qg-workbench` program. `workbench.cli.main` is the same command, for use inside another program."""

from workbench.cli import main
from workbench.cli.standard_output import checked_output
from workbench.own_process import take_over


def run() -> None:
    take_over()
    with checked_output():
        main(prog_name="qg-workbench")


if __name__ == "__main__":
    run()
