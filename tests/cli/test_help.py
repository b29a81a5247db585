import click
from click.testing import CliRunner

from workbench.cli import main


def commands_under(group):
    for name in group.list_commands(None):
        yield (command := group.get_command(None, name))
        if isinstance(command, click.Group):
            yield from commands_under(command)


def test_every_command_and_option_explains_itself():
    for command in commands_under(main):
        assert command.help, command.name
        assert all(option.help for option in command.params if isinstance(option, click.Option)), command.name


def test_the_first_page_groups_the_commands_and_cuts_none_short():
    page = CliRunner().invoke(main, ["--help"]).output.partition("Get questions:")[2]
    assert all(f"\n  {name} " in page for name in main.list_commands(None)) and "..." not in page
