import json
import os

import pytest

from workbench.formats.reports import indented_json
from workbench.formats.writing import unfit_wish, write_file


def test_an_export_clears_only_the_drafts_of_the_dead(tmp_path):
    names = [f".a[1].{2**22 + 1}.tmp", f".a[1].{os.getppid()}.tmp", ".a[1].mine.tmp"]
    for name in names:
        (tmp_path / name).touch()
    write_file(tmp_path / "a[1]", ["text"])
    assert {path.name for path in tmp_path.iterdir()} == {"a[1]", *names[1:]}


def test_indented_json_keeps_accents_and_survives_a_name_that_is_not_utf8():
    text = indented_json(["pão", "p\udce3o.md"])
    assert "pão".encode() in text.encode() and json.loads(text) == ["pão", "p\udce3o.md"]


@pytest.mark.parametrize(
    ("name", "wishes", "is_refused"),
    [
        ("kitchen", {"form": "gap"}, True),
        ("ratings", {"form": "open"}, False),
        ("docx", {"form": "gap"}, False),
        ("csv", {"spans_only": True}, True),
        ("squad", {"spans_only": True, "form": "choice"}, False),
    ],
)
def test_a_wish_that_a_format_would_ignore_is_refused(name, wishes, is_refused):
    assert bool(unfit_wish(name, wishes)) == is_refused
