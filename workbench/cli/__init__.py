"""The `qg-workbench` command, one thin module for each subcommand."""

from workbench.cli.group import main

__all__ = ["main"]
