import pytest

from workbench.corpus import InputError
from workbench.study.rubric import read_rubric


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[criteria.tone]\npoints = { 1 = "Rude", 2 = "Kind" }', "own.toml:1: criteria.tone: say which end is best"),
        (
            '\n[criteria.tone]\nbest = "high"\npoints = { 1 = "Rude" }',
            "own.toml:2: criteria.tone: it needs two or more",
        ),
        ('[criteria.tone]\nbest = "low"\npoints = { 1 = "a", 10 = "b" }', "from 0 to 9"),
        ('[criteria.tone]\nbest = "low"\npasses = [3]\npoints = { 1 = "a", 2 = "b" }', "passes has 3"),
        ('[criteria.comment]\nbest = "low"\npoints = { 1 = "a", 2 = "b" }', "the name is taken"),
        ("title = 1", "title is not understood"),
        ("[criteria", "own.toml"),
    ],
)
def test_a_bad_rubric_says_where_and_why(tmp_path, toml, message):
    (tmp_path / "own.toml").write_text(toml)
    with pytest.raises(InputError, match=message):
        read_rubric(str(tmp_path / "own.toml"))
