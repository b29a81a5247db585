import re
import sys

import pytest

from tests.conftest import HOSTILE, SAMPLES, as_r2vq
from tests.terminal import Terminal
from workbench.cli.page import print_page
from workbench.corpus import Question
from workbench.formats.records import Entry
from workbench.selection.showing import FEW


def page(capsys, entry, **wishes):
    print_page(entry, **{"why": False, "is_short": True} | wishes)
    return capsys.readouterr().out


def test_the_short_page_fits_a_terminal_and_says_how_to_see_the_rest(capsys, samples, sample_questions):
    kept = [question for question in sample_questions[samples[0].id] if question.status == "kept"]
    entry = Entry(samples[0], "Plum cake", "", kept)
    short = page(capsys, entry)
    assert short.count("→") == FEW and len(short.splitlines()) <= 24
    assert f"of {len(kept)} questions. --all" in short and samples[0].id not in short
    whole = page(capsys, entry, is_short=False, why=True)
    assert f"\n{len(kept)}. " in whole and "why: " in whole


def test_text_stays_text(capsys, samples):
    printed = page(capsys, Entry(samples[0], HOSTILE, "", [Question("d", "elision", "", "", HOSTILE, HOSTILE)]))
    assert printed.count("[bold]x[/]") == 3 and not re.search("[\x1b\u202e]", printed)


@pytest.mark.slow
def test_a_terminal_gets_the_page_and_a_pipe_gets_every_question(tmp_path, samples, command):
    (tmp_path / "cake.csv").write_text(as_r2vq(samples[0]), "utf-8")
    with Terminal(["sh", "-c", f'"{sys.executable}" -m workbench ask cake.csv; read _'], tmp_path) as terminal:
        terminal.see("--all shows the rest")
    piped = command("ask", "cake.csv").stdout
    assert piped.count("?\n") > FEW and "\x1b" not in piped and "## implicit" in piped


@pytest.mark.slow
def test_generate_ends_in_a_few_lines_and_any_number_of_workers_gives_the_same(command, tmp_path, samples):
    (tmp_path / "more.csv").write_text(as_r2vq(samples[0]).replace(samples[0].id, "again"), "utf-8")
    command("import", SAMPLES, "more.csv")
    result = command("generate", "--workers", "1")
    assert len((result.stdout + result.stderr).splitlines()) == 3
    alone = command("export").stdout
    command("generate", "--workers", "64")
    assert command("export").stdout == alone
