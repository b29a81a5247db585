import sqlite3
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from workbench import __version__
from workbench.corpus import WorkbenchError
from workbench.corpus.text import printable
from workbench.paths import typed_path

# By what people come to do, in the order of the help page.
_SECTIONS = {
    "Get questions": ("ask", "import", "generate", "export"),
    "Check and improve them": ("study", "review", "judge", "annotate", "compare", "stats"),
    "Build a benchmark and test models": ("split", "release", "qa"),
    "Set up and look after": ("doctor", "jobs", "models", "keys", "completion"),
}
_COMMANDS = [name for names in _SECTIONS.values() for name in names]


def _loaded(name: str) -> click.Command:
    module = "importing" if name == "import" else name
    command: click.Command = import_module(f"workbench.cli.{module}").command
    return command


class _Commands(click.Group):
    """Loads only the command that is called, and turns our errors into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        return _loaded(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, _COMMANDS))
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(widest), _loaded(name).get_short_help_str(120)) for name in names])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            guesses = [f"ask {args[0]}"] if Path(args[0]).suffix else get_close_matches(args[0], _COMMANDS, 1)
            ctx.fail(f"No such command {args[0]!r}." + "".join(f" Did you mean {guess!r}?" for guess in guesses))
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """By name alone, since importing a command for its help can take a second."""
        names = [CompletionItem(name) for name in _COMMANDS if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name in ("--store", "--rater"):
                raise click.UsageError(f"{error.option_name} comes before the command", ctx) from error
            raise
        except WorkbenchError as error:
            raise click.ClickException(printable(str(error))) from error
        except sqlite3.DatabaseError as error:
            raise click.ClickException(
                f"{ctx.obj}: the store cannot be read ({error}); run `qg-workbench doctor`"
            ) from error


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--store",
    type=click.Path(dir_okay=False, path_type=Path),
    default="store.sqlite",
    envvar="QG_WORKBENCH_STORE",
    show_default=True,
    show_envvar=True,
    help="The SQLite file that holds everything.",
)
@click.option(
    "--rater", metavar="NAME", help="Whose scores the app saves.  [default: as in the config file, or your login name]"
)
@click.version_option(__version__, prog_name="qg-workbench")
@click.pass_context
def main(context: click.Context, store: Path, rater: str | None) -> None:
    """Make questions from recipes and prose, check them, and turn them into a quiz, a study or a benchmark.

    With no command, open the app. To try it on one file: qg-workbench ask FILE
    """
    context.obj = typed_path(store)
    if context.invoked_subcommand is None:
        from workbench.config import rater_called
        from workbench.screens import run

        run(context.obj, rater_called(rater))
