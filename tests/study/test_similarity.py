import json

import pytest

from workbench.study.similarity import bertscore, bleu, rouge


def test_the_metrics_keep_accents():
    same, other = ("Onde é que a avó mora?",) * 2, ("Onde é que a avó mora?", "Onde é que a avô mora?")
    for metric in (bleu, rouge):
        whole, less = metric([same, other])
        assert whole == pytest.approx(100) and less < 90


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "depth", "layer"),
    [
        ("roberta-large", 24, 17),
        ("FacebookAI/roberta-base", 12, 10),
        ("distilbert/distilbert-base-uncased", 6, 5),
        ("models--microsoft--deberta-xlarge-mnli/snapshots/0a1b", 48, 40),
        ("ours", 12, 9),
        ("pruned/roberta-large", 4, 3),
    ],
)
def test_bertscore_takes_the_layer_that_its_authors_set(tmp_path, monkeypatch, name, depth, layer):
    bert_score, layers = pytest.importorskip("bert_score"), []
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir(parents=True)
    (tmp_path / name / "config.json").write_text(json.dumps({"model_type": "bert", "num_hidden_layers": depth}))
    monkeypatch.setattr(bert_score, "BERTScorer", lambda model, num_layers: layers.append(num_layers))
    bertscore(name)
    assert layers == [layer]
