import json

import pytest

from workbench.corpus import InputError
from workbench.formats.predictions import read_predictions

GOOD = '{"id": "a", "prediction": "pan"}'


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"a": "the pan", "b": ""}, indent=1),
        '\ufeff{"id": "a", "prediction": "the pan"}\r\n\r\n{"id": "b", "prediction": ""}\r\n',
        '[{"id": "a", "prediction_text": "the pan"}, {"id": "b", "prediction_text": ""}]',
        "ID;Prediction\na;the pan\nb;\n",
    ],
)
def test_predictions_are_read_in_each_layout(tmp_path, content):
    (tmp_path / "p").write_text(content, "utf-8")
    assert read_predictions(tmp_path / "p") == {"a": "the pan", "b": ""}


@pytest.mark.parametrize("second", ['{"id": "b"}', '{"id": "a", "prediction": "oil"}', '{"prediction": "oil"}'])
def test_a_bad_prediction_is_named_by_its_line(tmp_path, second):
    (tmp_path / "p").write_text(f'{{"id": "a", "prediction": "pan"}}\n{second}\n')
    with pytest.raises(InputError, match="p:2: "):
        read_predictions(tmp_path / "p")


@pytest.mark.parametrize(("content", "line"), [(f"# run 3\n{GOOD}", 1), (f"{GOOD}\nDone.", 2), ("Killed", 1)])
def test_a_line_that_is_no_json_is_named(tmp_path, content, line):
    (tmp_path / "p.jsonl").write_text(content)
    with pytest.raises(InputError, match=f"p.jsonl:{line}: "):
        read_predictions(tmp_path / "p.jsonl")
