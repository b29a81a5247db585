"""A chat model as the subject of a run, another as its judge, and a person over both."""

import json
import os
import signal
import threading

import pytest
from click.testing import CliRunner

from tests.chat import answer_batch, failed, prompt_of, said
from tests.conftest import wait_for
from tests.runs import ANSWERS, add_recipes, begin, ended, run_here
from workbench.cli import main
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Example, Settings
from workbench.jobs import runs as run_jobs
from workbench.qa.folder import RunFolder
from workbench.qa.subject import requests_of
from workbench.services.runs import planning
from workbench.services.runs.running import run_job

SPOKEN = ANSWERS | {"Where is it?": "It is on the board.", "Why?": "for fun"}


def question_in(body):
    return prompt_of(body).rpartition("Question: ")[2]


def subject_and_judge(body):
    if body["model"] == "wise":
        return {"reason": "So it is.", "means_the_same": "It is on the board." in prompt_of(body)}
    return SPOKEN[question_in(body)]


@pytest.fixture
def qa(store):
    add_recipes(store)

    def run(*arguments, expect=0):
        result = CliRunner().invoke(main, ["--store", str(store.path), "--rater", "ana", "qa", *map(str, arguments)])
        assert result.exit_code == expect, result.output
        return result.output

    return run


def records(qa, *arguments):
    return {row["question"]: row for row in map(json.loads, qa("answers", *arguments).splitlines())}


@pytest.mark.slow
def test_a_model_that_refuses_max_tokens_and_thinks_aloud_is_heard(qa, mock_server, monkeypatch, tmp_path):
    def reasoner(body):
        if "max_tokens" in body:
            return failed(400, "Unsupported parameter: 'max_tokens' is not supported with this model.")
        return "<think>A spoon? " + "No. " * 200 + "</think>\n\na knife"

    mock_server.script = reasoner
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    shown = qa("eval", *mock_server.options, "--questions", "imported", "--dry-run")
    assert "<text>\nChop the onions." in shown and "8 calls would be made" in shown and not mock_server.seen
    assert "8 answered; 80 tokens in and 16 out" in qa("resume", "mock-eval")
    assert records(qa, "mock-eval")["What cuts it?"]["prediction"] == "a knife"
    assert mock_server.keys == {"Bearer sk-secret"}
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"sk-secret" in path.read_bytes()]


def test_a_reply_that_is_no_answer_is_counted_and_not_wrong(qa, store, mock_server):
    unusual = {"Why?": said("<think>Well", "length"), "Who?": failed(400, "flagged by the content policy")}
    mock_server.script = lambda body: unusual.get(question_in(body), ANSWERS[question_in(body)])
    run_here(store, "r", model="mock", endpoint=mock_server.url, max_answer=7)
    report = json.loads(qa("report", "--json"))["r"]
    assert (report["all"]["questions"], report["all"]["exact"]) == (2, 100)
    assert report["left_out"] == {"cut_off": 1, "refused": 1} and "cut off  1" in qa("report")
    assert not records(qa, "r", "--wrong") and records(qa, "r")["Why?"]["exact"] is None
    assert mock_server.seen[0]["max_tokens"] == 7

    mock_server.script = lambda body: said("", "length")
    with pytest.raises(WorkbenchError, match=r"no question was answered \(8 cut off.*raise --max-tokens"):
        run_here(store, "none", model="other", endpoint=mock_server.url)


def test_ones_own_prompt_and_examples_are_used_and_kept(qa, store, mock_server, tmp_path):
    text = (
        'user = "{% for e in examples %}{{ e.text }}={{ e.answer }};{% endfor %} {{ text }} Question: {{ question }}"'
    )
    (tmp_path / "mine.toml").write_text(text)
    served = {"model": "mock", "endpoint": mock_server.url, "floor": False}
    run = run_here(store, "r", **served, prompt=str(tmp_path / "mine.toml"), shots=2)
    assert run.settings.prompt_text == text
    assert {prompt_of(body).count("<text>\nChop the onion.") for body in mock_server.seen} == {2}
    (tmp_path / "mine.toml").write_text('user = "{{ context }}"')
    assert "'context' is undefined" in qa("eval", *mock_server.options, "--prompt", tmp_path / "mine.toml", expect=1)
    with pytest.raises(WorkbenchError, match="has 0 such questions on untested texts"):
        run_here(store, "leaking", **served, shots=1, train_split="val")


def test_a_choice_is_asked_for_by_its_letter(tmp_path):
    choice = Example("q", "d", "With what?\nA. a fork\nB. a knife", ("a knife",), choices=("a fork", "a knife"))
    (folder := RunFolder(tmp_path)).prepare(Settings(form="choice"), [choice], [choice], {"d": "Cut."})
    prompt = requests_of(folder)[0, True].messages[0]["content"]
    assert prompt.startswith("Answer with only the letter") and "B. a knife\nAnswer: B\n" in prompt


def test_a_model_judges_a_person_overrules_and_the_report_shows_both(qa, store, mock_server):
    mock_server.script = subject_and_judge
    run_here(store, "r", model="mock", endpoint=mock_server.url, judge="wise", floor=False)
    assert [body["model"] for body in mock_server.seen].count("wise") == 2
    assert "0 calls would be made" in qa("judge", "r", "--model", "wise", "--endpoint", mock_server.url, "--dry-run")
    ids = {question: row["id"] for question, row in records(qa, "r").items()}
    qa("overrule", "r", ids["Why?"], "right", "--reason", "It is fun.")
    verdicts = json.loads(qa("report", "--json"))["r"]["all"]["verdicts"]
    assert (verdicts["judged"], verdicts["overruled"], verdicts["made_right"]) == (75, 100, 1)
    assert "all 4 50.0 75.0 n/a 100.0 n/a" in " ".join(qa("report").split())

    qa("overrule", "r", ids["Who?"], "wrong")
    assert list(records(qa, "r", "--wrong")) == ["Who?"]
    qa("overrule", "r", ids["Who?"], "undo")
    assert "was not tested on a question 'x'" in qa("overrule", "r", "x", "right", expect=1)

    mock_server.script = lambda body: "I would say yes."
    assert "2 malformed" in qa("judge", "r", *mock_server.options)
    assert "no verdict on 2 more" in " ".join(qa("report").split())
    why = records(qa, "r")["Why?"]
    assert (why["by_model"], why["by_person"]) == (None, {"is_right": True, "author": "ana", "reason": "It is fun."})
    qa("remove", "r")


def test_a_judge_at_another_endpoint_is_not_sent_the_subjects_key():
    settings = Settings(endpoint="http://localhost:1/v1", key_variable="MINE", judge="wise")
    assert settings.judges_chat.key_variable == "MINE"
    elsewhere = Settings(**vars(settings) | {"judge_endpoint": "http://localhost:2/v1"})
    assert elsewhere.judges_chat.key_variable == "JUDGE_API_KEY"


def test_through_batch_files_the_same_run_waits_for_answers_and_then_for_verdicts(qa, store, tmp_path):
    options = {"model": "mock", "batch": str(tmp_path / "batch"), "judge": "wise", "questions": "imported"}
    summaries = []
    for _ in range(3):
        (run,) = planning.add(store, "", "r", planning.testing(store, options))
        summaries.append(list(run_job(store, {"run": run.name}))[-1].summary)
        store.runs.set_job(run.number, job := store.jobs.create("run", {}))
        store.jobs.update(job, state="done")
        answer_batch(tmp_path / "batch", subject_and_judge)
    assert summaries[0] == "r: it waits for 8 answers" and summaries[1].endswith("it waits for 2 verdicts")
    assert "wise accepts 1 of 2" in summaries[2] and [run.state for run in store.runs.all()] == ["done"]


@pytest.mark.slow
def test_a_run_that_is_killed_and_resumed_repeats_no_finished_call(qa, store, mock_server):
    def hangs_on_the_third(body):
        if len(mock_server.seen) == 3:
            is_killed.wait(120)
        return ANSWERS[question_in(body)]

    is_killed, mock_server.script = threading.Event(), hangs_on_the_third
    begin(store, "r", model="mock", endpoint=mock_server.url, concurrency=1, floor=False)
    wait_for(lambda: len(mock_server.seen) == 3)
    os.kill(store.runs.get("r").job.pid, signal.SIGKILL)
    is_killed.set()
    assert ended(store, "r").state == "dead"
    run_jobs.start(store, "r")
    assert ended(store, "r").facts["scores"]["exact"] == 100
    asked = list(map(question_in, mock_server.seen))
    assert len(set(asked)) == 4 and asked[2:4] == [asked[2]] * 2 and len(asked) == 5


def test_an_earlier_releases_run_keeps_the_answers_in_its_folder(qa, store, mock_server):
    (run,) = planning.add(store, "r", "", {"": Settings(model="mock", endpoint=mock_server.url, questions="imported")})
    store.runs.note(run.number, {"most_frequent": {"": ""}})
    (folder := planning.folder_of(store, run)).path.mkdir(parents=True)
    settings = {"model": "mock", "endpoint": mock_server.url, "floor": False, "timeout": 60, "max_answer": 64}
    tests = [[question, "b", question, [ANSWERS[question]], "", "", False, None] for question in ("Why?", "Who?")]
    plan = {"settings": settings, "train": [], "tests": tests, "contexts": {"b": "Chop."}}
    (folder.path / "plan.json").write_text(json.dumps(plan))
    folder.add_answers([(0, True, "to cook faster")])
    mock_server.script = subject_and_judge
    assert "exact match 100.0" in list(run_job(store, {"run": "r"}))[-1].summary and len(mock_server.seen) == 1
