import shutil

import pytest
from click.testing import CliRunner

from tests.conftest import HOSTILE, STORES
from tests.latex import compiled, needs_pdflatex
from tests.runs import add_finished, replies
from workbench.cli import main
from workbench.corpus.table import Table
from workbench.formats.latex_text import escaped, respelled
from workbench.formats.reports import as_latex

AWKWARD = 'α Ω 1½ 1⅓ 180°C ≥ → São «Łęk» 麻婆豆腐 Жук 🍕 "so" “so” a_b 5% R&D --x'


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("α ≥ 180°", r"{\ensuremath{\alpha}} {\ensuremath{\geq}} 180{\textdegree}"),
        ("1⅓", r"1\textsuperscript{1}/\textsubscript{3}"),
        ("Sa\u0303o", r"S{\~a}o"),
        ("Жук 豆腐 🍕", "Zhuk DouFu :pizza:"),
        ("\uff3cinput", r"\textbackslash{}input"),
        ("\ue000", "$<$U+E000$>$"),
        ('a "b" --c', r"a {\textquotedblleft}b'' -{}-c"),
    ],
)
def test_text_is_set_or_spelled(text, latex):
    assert escaped(text) == latex


def test_what_is_respelled_is_named():
    assert "lack them: Ж 🍕\n" in "".join(as_latex([Table("Ж", [["é"], ["🍕"]])]))


@needs_pdflatex
def test_every_character_compiles(tmp_path):
    characters = [chr(code) for code in range(0x21, 0x2C00) if code < 0x500 or not respelled(chr(code))]
    lines = [" ".join(characters[start : start + 16]) for start in range(0, len(characters), 16)]
    tables = [Table(line, [[line], [line]]) for line in (AWKWARD, *lines)]
    assert len(tables) > 52 and "DouFu" in compiled("".join(as_latex(tables)), tmp_path)


@needs_pdflatex
@pytest.mark.parametrize("options", ["", "twocolumn"])
def test_wide_and_long_tables_fit_the_page_and_lose_nothing(tmp_path, options):
    runs = [f"models/a_long_name_of_run_{number}" for number in range(12)]
    figures = [[f"{row}.{column:02}" for column in range(12)] for row in range(100, 160)]
    rows = [["question", *runs], *([f"Why, and where, and when {cells[0]}? " * 2, *cells] for cells in figures)]
    table = Table("/".join(runs[:4]) + "x" * 90, rows, note="A long note. " * 100)
    printed = compiled("".join(as_latex([table])), tmp_path, options)
    assert [cell for cells in figures for cell in cells if cell not in printed] == []


@pytest.mark.slow
@needs_pdflatex
def test_the_reports_compile(tmp_path):
    path = shutil.copy(STORES / "format-7.sqlite", tmp_path)
    reports = [("study", "report", HOSTILE), ("qa", "report"), ("qa", "compare", HOSTILE, "other")]
    written = [CliRunner().invoke(main, ["--store", path, *report, "--format", "latex"]).stdout for report in reports]
    printed = compiled("".join(written), tmp_path)
    assert all(title in printed for title in ("Family by criterion", "Exact match", "both answered"))


@pytest.mark.slow
@needs_pdflatex
def test_a_leaderboard_compiles(store, tmp_path):
    for number, name in enumerate((AWKWARD, HOSTILE, "distilbert/distilbert-base-cased-distilled-squad")):
        add_finished(store, name, replies(range(10 * number)))
    written = CliRunner().invoke(main, ["--store", str(store.path), "qa", "leaderboard", "--format", "latex"]).stdout
    assert "by reach" in compiled(written, tmp_path)
