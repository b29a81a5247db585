import pytest

from workbench.study.similarity import bleu, rouge


def test_the_metrics_keep_accents():
    same, other = ("Onde é que a avó mora?",) * 2, ("Onde é que a avó mora?", "Onde é que a avô mora?")
    for metric in (bleu, rouge):
        whole, less = metric([same, other])
        assert whole == pytest.approx(100) and less < 90
