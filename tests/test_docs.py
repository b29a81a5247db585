"""The manual says what the product does."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from tests.terminal import Terminal
from tests.wh.examples import EXAMPLES
from workbench.asset_files import asset_path
from workbench.cli import main
from workbench.config import load_config
from workbench.corpus import FAMILIES
from workbench.screens.keymap import check
from workbench.study.rubric import read_rubric
from workbench.wh.patterns import load_patterns

ROOT = Path(__file__).parents[1]
PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# These take minutes, or need a large model, a server or a cluster. Other tests run them on a small scale.
ONLY_PARSED = re.compile(r" qa | --fit| --evaluate| --model ")


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)


def examples(page):
    """The calls in each block of commands, and the lines of the block of output that comes right after it."""
    for commands, output in re.findall(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", text(page), re.DOTALL):
        lines = commands.replace("\\\n", "").replace(" && ", "\n").splitlines()
        calls = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("qg-workbench")]
        yield calls, [line for line in output.splitlines() if line != "..."]


def squeezed(output):
    return " ".join(click.unstyle(output).split())


def parse(arguments):
    command = main
    while isinstance(command, click.Group):
        _, command, arguments = command.resolve_command(click.Context(command), arguments)
    command.make_context(command.name, arguments)


def output_of(page, arguments, folder, tiny):
    """None where it was not run to its end."""
    if page == "tutorial" and arguments[:2] == ["qa", "train"]:
        arguments += ["--model", str(tiny), "--max-examples", "8", "--max-answer", "4", "--no-floor"]
    if page != "tutorial" and ONLY_PARSED.search(f" {shlex.join(arguments)}"):
        return parse(arguments)
    if not arguments or "rate" in arguments:
        with Terminal([sys.executable, "-m", "workbench", *arguments], folder) as terminal:
            terminal.see("Help")
        return None
    if arguments == ["split"]:
        arguments.append("--force")  # the tutorial has split this store
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, (arguments, result.output)
    return result.output


@pytest.mark.slow
def test_the_commands_in_the_docs_run_and_print_what_is_shown(tmp_path, monkeypatch, parsed, tiny):
    import docx

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    Path("assets").symlink_to(asset_path(""))
    Path("answers.jsonl").touch()
    (chapter := docx.Document()).add_paragraph("The mill closed because the river had dried up.")
    chapter.save("chapter.docx")
    subprocess.run(blocks("tutorial", "sh")[0].partition("qg-workbench")[0], shell=True, check=True)
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda stream: True)
    monkeypatch.setenv("COLUMNS", "100")
    untrue = []
    for page in dict.fromkeys(["tutorial", *PAGES]):
        for calls, shown in examples(page):
            outputs = [output_of(page, arguments, tmp_path, tiny) for arguments in calls]
            if None not in outputs and (
                missing := [line for line in shown if squeezed(line) not in squeezed("".join(outputs))]
            ):
                untrue.append(f"{page}.md shows {missing}, but it prints:\n{''.join(outputs)[-2000:]}")
    assert not untrue, "\n".join(untrue)
    assert all(
        run in Path(file).read_text() for run in ("quick", "reader") for file in ("leaderboard.tex", "reach.svg")
    )
    exec("".join(blocks("python", "python")), names := {})
    assert names["hidden"] and len(names["questions"]) > len(names["articles"]) > 10


def test_the_readme_shows_the_questions_that_its_recipe_gets(parser, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    current = runpy.run_path(str(ROOT / "docs/refresh_readme.py"))["current_readme"]()
    assert "→" in blocks("README", "text")[0] and text("README") == current, "run `make readme`"


def test_the_toml_in_the_docs_is_accepted(tmp_path, monkeypatch):
    for page in ("app", "passages", "studies"):
        (tmp_path / page).write_text(blocks(page, "toml")[0], "utf-8")
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", str(tmp_path / "app"))
    check(load_config())
    assert len(load_patterns([tmp_path / "passages"])) == len(load_patterns()) + 1
    assert read_rubric(str(tmp_path / "studies"))["criteria"]


def test_every_command_family_and_pattern_is_documented():
    for name in main.list_commands(None):
        (row,) = re.findall(rf"^\| `{name}\b.*", text("commands"), re.MULTILINE)
        assert all(f"`{subcommand}`" in row for subcommand in getattr(main.get_command(None, name), "commands", ()))
    assert all(f"| `{family}` | " in text("questions") for family in FAMILIES)
    tested = {(rule.partition(".")[2], sentence, question) for _, rule, sentence, question, _ in EXAMPLES}
    rows = re.findall(r"^\| `(\w+)`.*` \| (.*) \| (.*\?)", text("patterns").replace("**", ""), re.MULTILINE)
    assert set(rows) <= tested and len(rows) == len(load_patterns())


def test_links_lead_somewhere():
    link = re.compile(r"\]\((?!http)([^)#]*)#?([^)]*)\)")
    assert link.search(text("README"))
    for page, path in PAGES.items():
        for target, heading in link.findall(text(page)):
            file = path.parent / target if target else path
            assert file.exists(), (page, target)
            titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if heading else [""]
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], page
