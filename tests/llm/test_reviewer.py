"""A model's review: it only proposes, and a person takes or leaves each proposal."""

import json

import pytest

from tests.chat import answer_batch
from tests.llm.tasks import asked_by_a_model, printed, ran, reviewed, reviewing
from workbench import api, pipeline
from workbench.corpus import Question, WorkbenchError
from workbench.corpus.chat import Chat, Reply
from workbench.llm import reviewer
from workbench.services import judging
from workbench.services.reviewing import review_questions
from workbench.services.verdicts import verdicts_in
from workbench.store import Filter


@pytest.fixture
def asked(store, samples):
    for document in samples[:3]:
        store.library.add(document)
        store.asked.replace({document.id: pipeline.generate(document, api.Options(cap=8)).questions})
    return store


def review(verdict, wording="", n=1):
    return {"n": n, "reason": "so", "verdict": verdict, "wording": wording}


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ([review("keep", n=2)], "the reply leaves it out"),
        ([review("keep"), review("reject")], "the reply gives it several verdicts"),
        ([review("reword")], "its rewording is empty"),
        ([review("reword", "What  closed?")], "its rewording changes nothing"),
        ([review("reword", "Was it The Mill that closed?")], "its rewording gives the answer away"),
        ([review("reword", "What\x1b[2J shut?")], "its rewording holds control characters"),
    ],
)
def test_a_verdict_is_never_guessed(given, fault):
    question = Question("d", "semantic", "own", "rule", "What closed?", "the mill")
    assert list(reviewer.reviews([question], Reply("answered", data={"reviews": given}))) == [fault]


def test_nothing_changes_until_a_person_takes_a_proposal(asked, mock_server):
    before = list(asked.questions())
    assert "18 to keep, 3 to reword, 3 to reject. 6 proposals" in reviewed(asked, mock_server).summary
    assert list(asked.questions()) == before and not verdicts_in(asked)
    listing = printed(asked, "review")
    assert "the model mock would reword it as “Put better?”" in listing and "\x1b" not in listing
    rejected, reworded, left, *_ = [json.loads(line)["id"] for line in printed(asked, "review", "--json").splitlines()]
    assert "no proposal" in printed(asked, "review", "--take", rejected, "--take", "nope", expect=1)
    assert list(asked.questions()) == before
    assert "3 to go" in printed(asked, "review", "--take", rejected, "--take", reworded, "--leave", left)
    new, *others = asked.questions()
    old = before[1]
    assert (new.question, new.decision, others) == ("Put better?", "reworded", before[2:])
    assert (new.answers, new.evidence.spans, new.evidence.events) == (
        old.answers,
        old.evidence.spans,
        old.evidence.events,
    )
    (task,) = json.loads(printed(asked, "stats", "--json"))["reviews"]
    assert (task["model"], task["verdicts"]) == ("mock", 24) and "reword:" in task["prompt"]
    by_a_model = {verdict.question: verdict.is_by_a_model for verdict in verdicts_in(asked, with_reviews=True)}
    assert left not in by_a_model and [name for name in by_a_model if not by_a_model[name]] == [rejected, reworded]


def test_a_second_review_repeats_nothing_and_outlives_a_generation(asked, mock_server, samples):
    reviewed(asked, mock_server)
    asked.reviews.leave(first := asked.reviews.proposals()[0], "ana")
    questions = list(asked.questions(Filter(documents=(samples[0].id,))))
    asked.asked.replace({samples[0].id: []})
    assert asked.reviews.count_proposals() == 4
    asked.asked.replace({samples[0].id: questions})
    assert "has reviewed all of these questions. 5 proposals" in reviewed(asked, mock_server).summary
    assert len(mock_server.seen) == 3
    with pytest.raises(WorkbenchError, match="no proposal"):
        asked.reviews.take(first, "ben")


def test_a_bad_reply_is_a_problem_and_no_verdict(asked, mock_server, samples):
    outcome = reviewed(asked, mock_server, lambda body: {"reviews": [review("burn")]})
    assert outcome.problems == tuple(f"{document.id}: a reply was malformed" for document in samples[:3])
    assert not asked.reviews.verdicts()


def test_a_rivals_questions_are_reviewed_only_when_chosen(asked, mock_server):
    asked_by_a_model(asked, mock_server)
    reviewed(asked, mock_server)
    assert not any(proposal.question.is_rival for proposal in asked.reviews.proposals())
    reviewed(asked, mock_server, chosen=Filter(generators=("llm",)))
    asked.reviews.take([p for p in asked.reviews.proposals() if p.question.is_rival][1], "ana")
    assert [q.rule for q in asked.questions(Filter(generators=(), decisions=("reworded",)))] == ["llm:mock"]


def test_through_batch_files_and_the_command(asked, tmp_path):
    flags = ["review", "--model", "big", "--batch", str(tmp_path / "batch")]
    assert "3 calls would be made" in printed(asked, *flags, "--dry-run")
    chat = Chat(model="big", batch=str(tmp_path / "batch"))
    assert "3 pending" in ran(review_questions(asked, {"chat": chat.as_dict(), "filter": {}})).summary
    answer_batch(chat.batch, reviewing)
    assert "big reviewed 24 questions" in printed(asked, *flags)


def test_the_judge_learns_from_a_review_only_when_asked(asked, mock_server):
    asked_by_a_model(asked, mock_server)
    reviewed(asked, mock_server, chosen=Filter(generators=("llm",)))
    with pytest.raises(WorkbenchError, match="0 questions"):
        ran(judging.fit(asked, {}))
    assert "24 of the labels are a model's" in ran(judging.fit(asked, {"with_reviews": True})).summary
