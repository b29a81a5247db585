"""Text that tries to be more than text, in every output."""

import csv
import io
import json
import re
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from tests.conftest import HOSTILE, STORES
from workbench.cli import main
from workbench.store import Filter, Store

AS_READ = HOSTILE.replace("\x1b[31m ", "")  # plain text loses a terminal's colours


@pytest.fixture
def hostile(tmp_path):
    """Runs a command on a store whose every text is hostile, and gives its output."""
    path = shutil.copy(STORES / "format-7.sqlite", tmp_path)

    def run(*arguments):
        result = CliRunner().invoke(main, ["--store", path, *arguments], color=True, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    run.path = path
    return run


def test_a_store_of_format_7_opens_whole(hostile):
    assert [len(hostile("export", "--status", status).splitlines()) for status in ("kept", "human")] == [10, 1]
    assert {row["value"] for row in table(hostile("export", "--format", "ratings"))} == {"4", f"'{HOSTILE}"}
    assert "Tool=tongs" in hostile("export", "--format", "r2vq", "--document", "gold")
    assert hostile("export", "--format", "gift", "--document", "gold").count(" 01::[html]\\=cmd()") == 1
    assert "3 of 4" in hostile("study", "list") and "reworded" in hostile("study", "export", HOSTILE, "--passed")
    assert set(json.loads(hostile("qa", "report", "--json"))) == {HOSTILE, "other"}
    assert json.loads(hostile("compare", "--last", "--json"))["references"] == 1


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_hostile_text_is_found_by_search(hostile):
    with Store(hostile.path) as store:
        assert len(list(store.documents(Filter(text=AS_READ)))) == 3
        assert [q.question for q in store.questions(Filter(text=HOSTILE))] == [HOSTILE]


def test_hostile_text_comes_back_from_json_unchanged(hostile):
    assert {json.loads(line)["title"] for line in hostile("export").splitlines()} == {HOSTILE, AS_READ}
    assert {article["title"] for article in json.loads(hostile("export", "--format", "squad"))["data"]} == {
        HOSTILE,
        AS_READ,
    }


REPORTS = [("study", "report", HOSTILE), ("qa", "report"), ("qa", "compare", HOSTILE, "other")]


def test_no_cell_is_a_formula(hostile):
    for command in [("export",), *REPORTS]:
        cells = [cell for row in csv.reader(io.StringIO(hostile(*command, "--format", "csv"))) for cell in row]
        assert any("=cmd()" in cell for cell in cells) and not [cell for cell in cells if cell.startswith("=")]


def test_no_message_or_table_drives_the_terminal(hostile):
    for command in [("stats",), ("jobs",), ("study", "list"), ("qa", "list"), *REPORTS]:
        printed = hostile(*command)
        assert "=cmd()" in printed and not re.search("[\x1b\u202e]", printed), command


def test_latex_and_markdown_gain_no_commands(hostile):
    for command in REPORTS:
        latex = hostile(*command, "--format", "latex")
        assert r"=cmd() {[}bold]x{[}/] {[}/nope" in latex and r"$<$b$>$\&\textbackslash{}input\{\%\}" in latex
        assert "\\input" not in latex and "\x1b" not in latex
        assert r"\[bold\]x\[/\]" in (markdown := hostile(*command, "--format", "markdown")) and "<b>" not in markdown


def test_html_and_svg_gain_no_tags(hostile):
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.feed(hostile("export", "--format", "worksheet"))
    assert any("[bold]x[/]" in text and "<b>&\\input" in text for text in texts)
    assert ElementTree.fromstring(hostile("study", "report", HOSTILE, "--format", "svg")).tag.endswith("svg")
