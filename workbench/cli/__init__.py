"""The `qg-workbench` command, one thin module for each subcommand."""

from workbench.cli._main import main

__all__ = ["main"]
