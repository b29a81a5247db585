"""Wrong answers, as the kitchen explains them."""

import json
from dataclasses import replace

import pytest

from tests.kitchens import written
from workbench.competence import generate
from workbench.competence.clues import clues_of
from workbench.competence.options import Options
from workbench.corpus.run import Answered, Example, Settings, Verdict, example_of
from workbench.qa.failures import counts, explained, failures, mistake_in_brief
from workbench.qa.tables import tables
from workbench.services.runs import planning, reporting
from workbench.services.runs.explaining import with_clues
from workbench.services.runs.running import run_job
from workbench.services.runs.sources import source_of

LISTED = "2 leeks; 2 carrots, peeled; 1 cup peas; 2 cups chicken stock; 1 cup cream; 1 cup yogurt; 1 tbsp mint"
STEPS = """Fry the leeks and carrots in a skillet.
Transfer the leeks and carrots to a large pot.
Add the peas.
Add the stock.
Add the cream.
In a small bowl, mix the yogurt and mint.
Pour the soup into a baking dish."""
HOLDS = "What is already in the large pot when you add the stock?"
WHERE = "Where do you transfer the leeks and carrots?"


@pytest.fixture(scope="module")
def soup(annotator):
    return annotator.annotate([written(LISTED, STEPS, "soup")])[0]


@pytest.fixture(scope="module")
def clues(soup):
    return {question.question: found for question, found in clues_of(soup, Options(), (HOLDS, WHERE)).items()}


@pytest.mark.parametrize(
    ("question", "answer", "explanation"),
    [
        (WHERE, "in the skillet", "gave an earlier place, the skillet, where the food was in step 1"),
        (WHERE, "A baking dish.", "gave a later place, the baking dish, where the food will be in step 7"),
        (WHERE, "the small bowl", ""),
        (WHERE, "pot", ""),
        (WHERE, "the skillet and the pot", ""),
        (WHERE, "not in the skillet", ""),
        (HOLDS, "leeks and peas", "left out the carrots"),
        (HOLDS, "2 chopped leeks", "left out the carrots and peas"),
        (HOLDS, "leeks, carrots, peas and 1 cup of cream", "added the cream, which comes later, in step 5"),
        (HOLDS, "chicken stock", "added the stock, which comes later, in step 4"),
        (HOLDS, "mint", "added the mint, which step 6 uses in another food"),
        (HOLDS, "peas, leeks, cream", "left out the carrots; added the cream, which comes later, in step 5"),
        (HOLDS, "the vegetables", ""),
        (HOLDS, "the peas and the fried mixture", ""),
        (HOLDS, "chicken", ""),
        (HOLDS, "peeled", ""),
        (HOLDS, "sour cream", ""),
        (HOLDS, "no cream", ""),
        (HOLDS, "", ""),
    ],
)
def test_what_is_said_of_an_answer(clues, question, answer, explanation):
    assert "; ".join(failure.text for failure in explained(answer, clues[question])) == explanation


def test_only_wrong_answers_are_explained_and_counted(clues):
    example = Example("q", "soup", HOLDS, ("the leeks, carrots and peas",), unordered=True, clues=clues[HOLDS])
    answers = ("peas, leeks, carrots", "peas", "peas and mint", "a spoon")
    answered = [Answered(example, answer, None, "") for answer in answers]
    answered += [answered[1]._replace(by_person=Verdict(True, "ana")), answered[1]._replace(outcome="cut_off")]
    answered.append(Answered(example._replace(clues=()), "peas", None, ""))
    counted = {kind: number for kind, number in counts(answered).items() if number}
    assert counted == {"wrong": 4, "traced": 3, "left_out": 2, "goes_elsewhere": 1, "unexplained": 1}
    assert counts(answered[-1:]) is None
    choice = example._replace(choices=(*example.answers, "the leeks, carrots and cream"))
    assert [failure.kind for failure in failures(Answered(choice, "B", None, ""))] == ["left_out", "comes_later"]


def test_clues_survive_json_and_an_older_example_has_none(clues):
    example = Example("q", "soup", HOLDS, ("peas",), clues=clues[HOLDS])
    assert example_of(json.loads(json.dumps(example))) == example
    assert example_of(json.loads(json.dumps(example[:9]))).clues == ()


@pytest.fixture
def asked(store, soup):
    store.library.add(soup)
    store.asked.replace({"soup": generate(soup)})
    return next(question for question in store.questions() if question.question == HOLDS)


def test_a_runs_explanations_outlive_its_recipe(store, asked, tmp_path):
    (tmp_path / "p.json").write_text(json.dumps({asked.id: "leeks and peas"}))
    planning.add(store, "r", "", planning.testing(store, {"predictions": str(tmp_path / "p.json")}))
    list(run_job(store, {"run": "r"}))
    store.asked.replace({"soup": []})
    (record,) = map(reporting.record, reporting.answers_of(store, "r"))
    assert "clues" not in record
    assert record["failures"] == [
        {"kind": "left_out", "names": ("carrots",), "step": None, "text": "left out the carrots"}
    ]
    assert ["left out an ingredient", "1", "100.0"] in tables(reporting.figures(store))[-1].rows


def test_there_are_no_clues_for_another_answer_or_another_text(store, asked, soup):
    class Released:
        def text(self, document):
            return soup.text.replace("cream", "milk")

    def clued(example, settings, source):
        making = with_clues(store, settings, source, [example])
        with pytest.raises(StopIteration) as end:
            while True:
                next(making)
        return bool(end.value.value[0].clues)

    settings, example = Settings(), Example(asked.id, "soup", HOLDS, asked.answers, asked.family)
    assert clued(example, settings, source := source_of(store, settings))
    assert not clued(example._replace(answers=("the leeks",)), settings, source)
    assert not clued(example._replace(document="gone"), settings, source)
    assert not clued(example, replace(settings, release="v1"), Released())


@pytest.mark.parametrize(
    ("valid", "answer", "mistake"),
    [
        (("in the big pot",), "in the big pot", ""),
        (("in the big pot",), "the pot", "part missing"),
        (("five", "5"), "5 eggs and flour", "says too much"),
        (("in the big pot",), "a small pot", "partly alike"),
        (("in the big pot",), "in the wok", "other words"),
        (("in the big pot",), "", "gave up"),
        ((), "the wok", "unanswerable"),
    ],
)
def test_every_wrong_answer_has_a_mistake_to_show(valid, answer, mistake):
    assert mistake_in_brief(Answered(Example("q", "d", "Where?", valid), answer, None, "")) == mistake
