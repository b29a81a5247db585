"""Where a report goes, and in what format."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli.options import Decorator, together
from workbench.formats.reports import SUFFIXES

output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to standard output."
)


def report_options(formats: Sequence[str], remark: str = "") -> Decorator:
    text = f"{remark}  [default: as -o ends, or text]".lstrip()
    return together(
        click.option("--format", "form", type=click.Choice(formats), help=text),
        click.option("--json", "as_json", is_flag=True, help="The same as --format json."),
        output_option,
    )


def report_format(form: str | None, as_json: bool, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    by_suffix = next((name for name, ending in SUFFIXES.items() if ending == suffix), "") if suffix else "text"
    if not (chosen := "json" if as_json else form or by_suffix):
        raise click.UsageError(f"no format ends in {suffix}; give --format, or end in {' '.join(SUFFIXES.values())}")
    return chosen
