"""Every task against a real server. So small a model shows the plumbing only.

It is one test, so that the server starts once however the tests are spread over processes.
"""

from dataclasses import replace

import pytest

from tests.chat import finished
from tests.conftest import passage
from tests.runs import add_recipes, run_here
from tests.studies import rate_by_model
from workbench.corpus import Question
from workbench.corpus.chat import Request
from workbench.corpus.study import Item, Study
from workbench.services.chatting import ask_all
from workbench.services.reviewing import review_questions
from workbench.services.rivalling import generate_with_a_model
from workbench.services.runs.judging import judge
from workbench.store.store import Tables


@pytest.mark.slow
@pytest.mark.long
def test_every_task_runs_against_a_real_server(chat_server, store):
    the_client_is_answered(chat_server, store)
    a_subject_is_tested_and_judged(chat_server, store.path.with_name("subject.sqlite"))
    a_rival_and_a_reviewer_are_asked(chat_server, store)
    a_study_is_rated(chat_server, store)


def the_client_is_answered(chat, store):
    question = "The mill is in Braga. Where is the mill? Answer with one word."
    reply = finished(ask_all(store, chat, [Request("mill", [{"role": "user", "content": question}])]))["mill"]
    assert "Braga" in reply.text and reply.input_tokens > reply.output_tokens > 0


def a_subject_is_tested_and_judged(chat, path):
    with Tables(path) as store:
        add_recipes(store)
        run = run_here(store, "real", model=chat.model, endpoint=chat.endpoint, max_tokens=48, max_eval=1, floor=False)
        assert run.facts["calls"]["answered"] == 1 and store.runs.answers(run.number)[0].answer
        finished(judge(store, "real", chat))
        assert store.runs.get("real").facts["judge"]["calls"]["output_tokens"] > 0


def a_rival_and_a_reviewer_are_asked(chat, store):
    """It cannot write their JSON, so each call is counted and nothing is made of it."""
    store.library.add(mill := passage("The mill closed because the river had dried up."))
    store.asked.replace({mill.id: [Question(mill.id, "semantic", "own", "rule", "What closed?", "The mill")]})
    arguments = {"chat": replace(chat, max_tokens=4).as_dict(), "options": {}, "filter": {}}
    for number, task in enumerate((generate_with_a_model, review_questions), 1):
        assert len(list(task(store, arguments))[-1].problems) == 1
        assert store.model_tasks.get(number)["calls"]["output_tokens"] > 0
    assert not store.rivals.names() and not store.reviews.verdicts()


def a_study_is_rated(chat, store):
    rubric = {"criteria": {"clear": {"best": "high", "points": {"0": "No", "1": "Yes"}}}}
    store.studies.add(Study("real", rubric, (Item("mill", "The mill is in Braga.", "Where is it?", "Braga"),), {}))
    assert "in and 0 out" not in rate_by_model(store, replace(chat, max_tokens=4), "real").summary
    (model,) = store.studies.model_ratings("real").raters()
    assert (model.name, model.failures) == ("SmolLM2-135M-Instruct (model)", {"mill": "cut_off"})
