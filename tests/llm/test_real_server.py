"""Every task against a real server. So small a model shows the plumbing only.

It is one test, so that the server starts once however the tests are spread over processes.
"""

import pytest

from tests.chat import finished
from workbench.corpus.chat import Request
from workbench.services.chatting import ask_all


@pytest.mark.slow
def test_every_task_runs_against_a_real_server(chat_server, store):
    the_client_is_answered(chat_server, store)


def the_client_is_answered(chat, store):
    question = "The mill is in Braga. Where is the mill? Answer with one word."
    reply = finished(ask_all(store, chat, [Request("mill", [{"role": "user", "content": question}])]))["mill"]
    assert "Braga" in reply.text and reply.input_tokens > reply.output_tokens > 0
