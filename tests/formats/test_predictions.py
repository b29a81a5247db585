import json

import pytest

from workbench.corpus import InputError
from workbench.formats.predictions import read_predictions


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
