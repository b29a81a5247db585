import click

from workbench.cli.printing import say
from workbench.config import load_config


@click.command("keys")
def command() -> None:
    """List the app's keys, with the names by which the config file changes them."""
    from workbench.screens.keymap import all_bindings, check, typed

    check(config := load_config())
    for name, bindings in sorted(all_bindings().items(), key=lambda item: item[0].rpartition(".")[0]):
        keys = config.keys.get(name, ",".join(typed(binding.key) for binding in bindings))
        say(f"{name:<26} {keys:<16} {bindings[0].description}")
