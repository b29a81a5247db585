import click
from click.shell_completion import get_completion_class

from workbench.cli.printing import write_out


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands and options.

    \b
    In ~/.bashrc:  eval "$(qg-workbench completion bash)"
    In ~/.zshrc:   eval "$(qg-workbench completion zsh)"
    For fish:      qg-workbench completion fish | source
    """
    completion = get_completion_class(shell)
    assert completion is not None
    write_out([completion(context.find_root().command, {}, "qg-workbench", "_QG_WORKBENCH_COMPLETE").source()])
