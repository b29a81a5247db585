import sys
from pathlib import Path

import click

from workbench.cli import examining as examine
from workbench.cli.printing import say, write_out
from workbench.formats.reports import indented_json


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.pass_obj
def command(path: Path, as_json: bool) -> None:
    """Check the store, the config file, the models, the GPU and the terminal. Changes nothing."""
    parts = {
        "store": list(examine.store(path)),
        "config": list(examine.config()),
        "models": list(examine.models()),
        "gpu": list(examine.gpu()),
        "terminal": list(examine.terminal()),
    }
    if as_json:
        records = {part: [finding._asdict() for finding in findings] for part, findings in parts.items()}
        write_out([indented_json(records)])
    else:
        for part, findings in parts.items():
            say(part)
            for finding in findings:
                say(f"  {finding.state:<8} {finding.text}")
                if finding.remedy:
                    say(f"{'':11}-> {finding.remedy}")
    sys.exit(any(finding.state == examine.PROBLEM for findings in parts.values() for finding in findings))
