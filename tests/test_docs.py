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


def calls(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").replace(" && ", "\n").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("qg-workbench")]


def parse(arguments):
    command = main
    while isinstance(command, click.Group):
        _, command, arguments = command.resolve_command(click.Context(command), arguments)
    command.make_context(command.name, arguments)


@pytest.mark.slow
def test_the_commands_and_programs_in_the_docs_run(tmp_path, monkeypatch, parsed, tiny):
    import docx

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    Path("assets").symlink_to(asset_path(""))
    Path("answers.jsonl").touch()
    (chapter := docx.Document()).add_paragraph("The mill closed because the river had dried up.")
    chapter.save("chapter.docx")
    subprocess.run(blocks("tutorial", "sh")[0].partition("qg-workbench")[0], shell=True, check=True)
    printed = ""
    for page, arguments in ((name, call) for name in dict.fromkeys(["tutorial", *PAGES]) for call in calls(name)):
        if page == "tutorial" and arguments[:2] == ["qa", "train"]:
            arguments += ["--model", str(tiny), "--max-examples", "8", "--max-answer", "4", "--no-floor"]
        if page != "tutorial" and ONLY_PARSED.search(f" {shlex.join(arguments)}"):
            parse(arguments)
        elif not arguments or "rate" in arguments:
            with Terminal([sys.executable, "-m", "workbench", *arguments], tmp_path) as terminal:
                terminal.see("Help")
        else:
            if arguments == ["split"]:
                arguments.append("--force")  # the tutorial has split this store
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
            assert result.exit_code == 0, (arguments, result.output)
            printed += result.stdout
    assert re.search('"(What .*?)"', text("tutorial"))[1] in printed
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
