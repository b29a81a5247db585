import random
from dataclasses import replace

import numpy as np
import pytest

from workbench import api, pipeline
from workbench.competence.options import DEFAULT_READER
from workbench.corpus import InputError
from workbench.corpus.question import UNDER_THE_LINE
from workbench.selection.evaluation import evaluated
from workbench.selection.examples import Example, shipped_examples
from workbench.selection.fitting import fit_judge, held_out
from workbench.selection.judge import judge_in, name_of, settings
from workbench.selection.reader import read_again


def made_up(count):
    """'sign=bad' makes one in five usable, and without it four in five are."""
    chance = random.Random(1)
    for n in range(count):
        is_bad, group = chance.random() < 0.5, ("recipe", "en")[n % 2]
        signs = [f"sign={'bad' if is_bad else 'good'}", f"noise={chance.randrange(9)}"]
        yield Example(
            f"document {n // 20}", group, "rule", signs, chance.random() < (0.2 if is_bad else 0.8), n % 3 > 0
        )


def test_a_fitted_judge_gives_the_true_chances():
    weights = fit_judge(list(made_up(4000))).usable["recipe"]
    assert weights.chance(["sign=bad", "noise=1"], "rule") == pytest.approx(0.2, abs=0.06)
    assert weights.chance(["sign=good", "noise=1"], "rule") == pytest.approx(0.8, abs=0.06)
    harms = weights.harms(["sign=bad", "noise=1"], "rule")
    assert max(harms, key=harms.get) == "sign"


def test_nothing_is_scored_by_weights_that_saw_its_document():
    examples = [
        Example(f"d{n // 40}", "recipe", "rule", [f"document=d{n // 40}"], n // 40 % 2 == 0) for n in range(2000)
    ]
    assert evaluated(held_out(examples), np.array([e.usable for e in examples], float))["auc"] < 0.6


def test_an_evaluation_has_the_auc_the_bands_and_the_curve():
    figures = evaluated(np.array([0.95, 0.85, 0.55, 0.52]), np.array([1.0, 0, 1, 0]))
    assert figures["auc"] == 0.75
    assert [(band["from"], band["usable"]) for band in figures["bands"]] == [(0.5, 0.5), (0.8, 0), (0.9, 1)]
    assert [(point["kept"], round(point["usable"], 2)) for point in figures["curve"]] == [
        (0.25, 1),
        (0.5, 0.5),
        (0.75, 0.67),
        (1, 0.5),
    ]


def test_the_shipped_judge_knows_the_signs_that_the_generators_give(samples, parsed):
    """It fails when signs are renamed and the judge is not fitted again."""
    story = parsed("The queen left the castle because her son was ill. She rode to the coast in May.")
    for document in (samples[0], story):
        signs = [sign for question in api.generate(document, api.Options(min_quality=0)) for sign in question.signs]
        known = judge_in().usable[document.kind].effects
        assert sum(sign in known for sign in signs) > 0.8 * len(signs)


def test_every_weakness_is_of_a_sign():
    names = {name_of(sign) for example in shipped_examples() for sign in example.signs}
    assert set(settings()["weaknesses"]) <= names


def test_what_is_under_the_line_is_dropped_with_its_reasons(samples):
    everything = api.generate(samples[0], api.Options(min_quality=0))
    line = sorted(question.quality for question in everything)[len(everything) // 3]
    questions = pipeline.generate(samples[0], api.Options(min_quality=line)).questions
    under = [question for question in questions if question.reason == UNDER_THE_LINE]
    assert [q for q in questions if q.status == "kept"] == [q for q in everything if q.quality >= line]
    assert under and all(q.quality < line and q.evidence.weaknesses for q in under)


def test_the_papers_style_is_unfiltered_unless_asked(samples):
    paper = api.Options(style="paper")
    everything = api.generate(samples[0], paper)
    assert everything == api.generate(samples[0], replace(paper, min_quality=0))
    assert 0 < len(api.generate(samples[0], replace(paper, min_quality=0.8))) < len(everything)


def test_a_damaged_judge_is_named(tmp_path):
    (tmp_path / "judge.json").write_text('{"usable": 3}')
    with pytest.raises(InputError, match=r"judge\.json.*judge --fit"):
        judge_in(tmp_path)


@pytest.mark.slow
def test_a_reader_lowers_a_question_whose_answer_it_does_not_find(parsed):
    document = parsed("The miller sold his boat in 1920. The baker bought a horse in 1931.")
    (right,) = [q for q in api.generate(document, api.Options(min_quality=0)) if q.answer == "in 1920"]
    wrong = replace(right, question="When did the baker buy a horse?")
    found, not_found = read_again(document, [right, wrong], DEFAULT_READER)
    assert not_found.quality < right.quality <= found.quality + 0.05
    assert "did not find its answer" in not_found.evidence.weaknesses[0]
    qualities = {q.id: q.quality for q in api.generate(document, api.Options(reader=DEFAULT_READER))}
    assert qualities[right.id] == pytest.approx(found.quality, abs=0.01)
