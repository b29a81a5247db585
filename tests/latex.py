"""A real pdflatex, to compile what the reports write."""

import re
import shutil
import subprocess

import pytest
from pypdf import PdfReader

needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def compiled(latex, folder, options=""):
    """The text of its PDF, in an article that loads only what its first line asks for. All must be on the page."""
    (folder / "tables.tex").write_text(latex, "utf-8")
    packages = latex.partition("\n")[0].removeprefix("% Needs ")
    paper = rf"\documentclass[{options}]{{article}}{packages}\begin{{document}}\input{{tables}}\end{{document}}"
    (folder / "paper.tex").write_text(paper)
    arguments = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    subprocess.run(arguments, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "paper.log").read_text("latin-1")
    assert re.findall(r"^(?:!|Overfull|Missing character|LaTeX Warning: (?:Float too|Command)).*\n.*", log, re.M) == []
    return "\n".join(page.extract_text() for page in PdfReader(folder / "paper.pdf").pages)
