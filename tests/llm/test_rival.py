"""A model's questions: what is kept of them, and that they leave ours alone."""

import json
from dataclasses import replace

import pytest

from tests.chat import answer_batch, failed, prompt_of, said
from tests.conftest import HOSTILE, passage
from tests.llm.tasks import asked_by_a_model, printed, ran, written
from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Reply
from workbench.llm import rival
from workbench.llm.prompts import template
from workbench.llm.quoting import place_of
from workbench.services import judging
from workbench.services.rivalling import generate_with_a_model
from workbench.services.studies import designing
from workbench.store import Filter
from workbench.study.means import means

MILL = "The mill closed because the river had dried up. The miller’s boat was sold in 1920."
RIVALS = Filter(generators=("llm",), statuses=())


def proposed(document, *questions, count=None):
    reply = Reply("answered", data={"questions": list(questions)})
    replies = {request.id: reply for request in rival.requests(document, template("rival"), count)}
    return rival.propose(document, "m", replies, count)


@pytest.fixture
def three(store, samples, sample_questions):
    for document in samples[:3]:
        store.library.add(document)
    store.asked.replace({document.id: sample_questions[document.id] for document in samples[:3]})
    return store


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ("the river had dried up", "the river had dried up"),
        ('"the MILLER\'s\n boat"', "The miller’s boat"),
        ("the river ... dried up", None),
        ("mill close", None),
        (".*", None),
        (".", None),
    ],
)
def test_a_quotation_is_found_only_word_for_word(quotation, found):
    place = place_of(quotation, MILL)
    assert (place and MILL[slice(*place)]) == found


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        (written("Who left?", "Ann", "Ann left"), "its quotation is not in the text"),
        (written("Who left?", "Ann", "The mill closed", "Ann left"), "its quotation is not in the text"),
        (written("Who left?", "Ann", " "), "it quotes nothing"),
        (written("", "Ann", "The mill"), "its question is empty"),
        (written("Who left?", "?", "The mill"), "its answer is empty"),
        (written(HOSTILE, "Ann", "The mill"), "its question holds control characters"),
        (written("Who left?", "a" * 1001, "The mill"), "its answer has over 1,000 characters"),
        (written("what closed?", "It", "The mill"), "it repeats an earlier question"),
        (written("What dried up?", "the river", "the river"), "the model wrote more than it was asked for"),
    ],
)
def test_a_dropped_question_has_its_reason(second, reason):
    questions = proposed(passage(MILL), written("What closed?", "The mill", "The mill closed"), second, count=1)
    assert [(q.status, q.reason) for q in questions] == [("kept", ""), ("dropped", reason)]


def test_the_evidence_is_the_answer_and_then_the_quotation(parsed):
    (question,) = proposed(parsed(MILL), written("When was the boat sold?", "in 1920", "boat was sold in 1920."))
    assert [MILL[slice(*span)] for span in question.evidence.spans] == ["in 1920", "boat was sold in 1920."]
    assert question.evidence.events == (1,)


def test_a_long_passage_is_asked_about_in_parts():
    document = passage("\n".join(f"Mill {n} closed because the river had dried up." for n in range(400)))
    prompts = [request.messages[-1]["content"] for request in rival.requests(document, template("rival"), 9)]
    assert len(prompts) == 3 and all("Write 3 questions" in prompt for prompt in prompts)
    assert all(sum(f"Mill {n} closed" in prompt for prompt in prompts) == 1 for n in range(400))


def test_a_rival_changes_nothing_of_ours(three, mock_server):
    def ours():
        figures = printed(three, "stats"), printed(three, "stats", "--rules"), three.library.page(Filter())
        return *figures, printed(three, "export"), printed(three, "export", "--format", "gift")

    before = ours()
    assert "Kept 24 questions of 27 by mock, from 3 recipes" in asked_by_a_model(three, mock_server).summary
    assert ours() == before
    records = [json.loads(line) for line in printed(three, "export", "--generator", "llm").splitlines()]
    assert len(records) == 24
    assert {(r["generator"], r["subset"], r["quality"]) for r in records} == {("llm", "mock", -1)}
    for name, count in {"all": len(before[3].splitlines()) + 24, "llm:mock": 24, "wh": 0}.items():
        assert len(printed(three, "export", "--generator", name).splitlines()) == count
    assert "## llm:mock\nWhat is word 0?" in printed(three, "export", "--generator", "all", "--format", "text")
    assert "What is word" in printed(three, "export", "--generator", "llm", "--format", "gift", "--form", "mixed")
    assert "its quotation is not in the text" in printed(three, "stats", "--generator", "llm")
    (task,) = json.loads(printed(three, "stats", "--json", "--generator", "llm"))["rivals"]
    assert (task["model"], task["documents"], task["prompt"]) == ("mock", 3, template("rival").text)
    assert task["settings"]["chat"]["endpoint"] == mock_server.url and task["calls"]["answered"] == 3
    assert "llm:mock" in printed(three, "export", "--generator", "llm:other", expect=2)
    three.ratings.set(records[0]["id"], "ana", "relevance", 1)
    assert [(row.family, row.subset) for row in means(three.ratings.all())] == [("llm", "mock")]


def test_each_generator_replaces_only_its_own(three, mock_server):
    asked_by_a_model(three, mock_server)
    asked_by_a_model(three, mock_server, model="other")
    first, ours = next(three.questions(Filter(generators=("llm:mock",)))), list(three.questions())
    three.decisions.reject(first.id, "ana")
    others = list(three.questions(Filter(generators=("llm:other",), statuses=())))
    asked_by_a_model(three, mock_server, {"cap": 2}, lambda body: {"questions": []})
    assert [q.id for q in three.questions(Filter(generators=("llm:mock",), statuses=()))] == [first.id]
    assert list(three.questions(Filter(generators=("llm:other",), statuses=()))) == others  # not rejected with it
    assert list(three.questions()) == ours
    rivals = list(three.questions(RIVALS))
    three.asked.replace({question.document: [] for question in ours})
    assert list(three.questions(RIVALS)) == rivals and not three.asked.kept_by_the_rules(first.document)


@pytest.mark.parametrize(
    ("response", "problem"),
    [
        (said("<think>", "length"), "a reply was cut off"),
        (failed(400, "flagged"), "a call was refused"),
        ("1. What is it?", "a reply was malformed"),
        ({"questions": [{"question": "Why?", "answer": "So"}]}, "a reply was malformed"),
    ],
)
def test_a_bad_reply_leaves_the_earlier_questions(three, mock_server, samples, response, problem):
    def script(body):
        return response if samples[1].text in prompt_of(body) else {"questions": []}

    asked_by_a_model(three, mock_server)
    assert asked_by_a_model(three, mock_server, {"cap": 5}, script).problems == (f"{samples[1].id}: {problem}",)
    assert {question.document for question in three.questions(RIVALS)} == {samples[1].id}


def test_through_batch_files_and_the_command(three, tmp_path, samples):
    flags = ["generate", "--generator", "llm", "--model", "big", "--batch", str(tmp_path / "batch")]
    assert "3 calls would be made" in printed(three, *flags, "--dry-run") and not (tmp_path / "batch").exists()
    chat = Chat(model="big", batch=str(tmp_path / "batch"))
    assert "3 pending" in ran(generate_with_a_model(three, {"chat": chat.as_dict(), "options": {}})).summary
    answer_batch(chat.batch, lambda body: {"questions": [written("What?", "It", samples[0].text[:200].split("\n")[0])]})
    assert "Kept 1 question of 3 by big" in printed(three, *flags)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--generator", "llm"], "name a model"),
        (["--model", "m"], "--model needs --generator llm"),
        (["--generator", "llm", "--model", "m", "--style", "paper"], "--style is for our rules"),
    ],
)
def test_a_flag_that_would_be_ignored_is_refused(store, flags, message):
    assert message in printed(store, "generate", *flags, expect=2)


def test_each_model_is_a_blind_source_of_a_study(three, mock_server):
    design = designing.Design(raters=("ana",), size=4, with_llm=True)
    with pytest.raises(WorkbenchError, match="no language model has asked"):
        designing.create(three, "early", design)
    asked_by_a_model(three, mock_server)
    for name, flags, sources in (
        ("ours", [], ["generated"] * 4),
        ("paired", ["--with-llm"], ["generated"] * 4 + ["llm:mock"] * 4),
        ("theirs", ["--generator", "llm"], ["llm:mock"] * 4),
    ):
        assert "Only" not in printed(three, "study", "create", name, "--raters", "ana", "--size", "4", *flags)
        items = three.studies.get(name).items
        assert sorted(item.provenance.source for item in items) == sources
        assert not any("mock" in repr(replace(item, provenance=None)) for item in items)


def test_the_judge_gives_a_quality_only_once_it_is_fitted_on_that_model(three, mock_server):
    def qualities(model):
        asked_by_a_model(three, mock_server, model=model)
        return {q.quality for q in three.questions(Filter(generators=(f"llm:{model}",)))}

    assert qualities("mock") == {None}
    for n, question in enumerate(list(three.questions(Filter(generators=("llm",))))):
        (three.decisions.accept if n % 4 else three.decisions.reject)(question.id, "ana")
    assert "Fitted a judge for llm:mock on recipes" in ran(judging.fit(three, {})).summary
    assert all(0 < quality < 1 for quality in qualities("mock")) and qualities("other") == {None}
    fitted = judging.judge_in(three.path.with_name("store.sqlite.models"))
    assert len(fitted.usable) == 3 and fitted.usable["recipe"] == judging.judge_in().usable["recipe"]
