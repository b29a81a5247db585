import click

from workbench.cli.printing import say, working, write_out
from workbench.corpus.document import LANGUAGES
from workbench.formats.reports import indented_json
from workbench.parsing.models import PARSERS, chosen_model, models_of


@click.command("models")
@click.option("--get", type=click.Choice(PARSERS[1:]), help="Download this parser's model.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    default="en",
    show_default=True,
    help="The language of the model that --get downloads.",
)
@click.option("--json", "as_json", is_flag=True, help="List them as JSON.")
def command(get: str | None, language: str, as_json: bool) -> None:
    """List the parsers' models, or get one. $QG_WORKBENCH_MODELS names another folder for them."""
    if get and not (model := chosen_model(get, language)).is_ready:
        from workbench.parsing.fetching import fetch

        with working(model.notice):
            fetch(model)
    rows = [
        {
            "parser": m.parser,
            "language": m.language,
            "size": m.size,
            "ready": m.is_ready,
            "auto": m == chosen_model("auto", m.language),
            "state": m.state,
        }
        for code in LANGUAGES
        for m in models_of(code)
    ]
    if as_json:
        write_out([indented_json(rows)])
        return
    for row in rows:
        say(f"{'*' if row['auto'] else ' '} {row['parser']:<7} {row['language']}  {row['size']:<13} {row['state']}")
    say("* is what --parser auto takes.")
