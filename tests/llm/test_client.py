"""The client, against a server that misbehaves as real ones do, and through batch files."""

import json
import threading
import time

import pytest

from tests.chat import MockServer, answer_batch, failed, finished, prompt_of, said
from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.services.chatting import ask_all, in_words, preview
from workbench.services.progress import CancelledError

YES_OR_NO = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
NO_MAX_TOKENS = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."
NO_TEMPERATURE = "Unsupported value: 'temperature' does not support 0 with this model."
TOO_LONG = "This model's maximum context length is 2048 tokens. However, you requested 9000 tokens."


def asks(*texts, schema=None):
    return [Request(text, [{"role": "user", "content": text}], schema) for text in texts]


def ask(store, chat, *texts, schema=None):
    return finished(ask_all(store, chat, asks(*texts, schema=schema)))


def outcomes(replies):
    return [reply.outcome for reply in replies.values()]


def test_each_kind_of_reply_is_read_and_counted(store, mock_server):
    parts = [{"type": "thinking", "thinking": "a fork?"}, {"type": "text", "text": "a knife"}]
    cases = {
        "tags": ("<think>a fork?</think>\n\na knife", "answered", "a knife"),
        "opened by the template": ("a fork?</think>a knife", "answered", "a knife"),
        "a field": (said("a knife", reasoning="a fork?", reasoning_content="a fork?"), "answered", "a knife"),
        "parts": (said(parts), "answered", "a knife"),
        "channels": ("<|channel|>analysis<|message|>a fork?<|channel|>final<|message|>a knife", "answered", "a knife"),
        "cut while thinking": (said("<think>a fork", "length"), "cut_off", ""),
        "cut in the field": (said(None, "length", reasoning="a fork"), "cut_off", ""),
        "cut while answering": (said("a kni", "length"), "cut_off", ""),
        "only thinking": ("<think>a fork", "malformed", ""),
        "empty": (said(None), "malformed", ""),
        "refusal": (said(None, refusal="I cannot."), "refused", ""),
        "filter": (said("", "content_filter"), "refused", ""),
        "too long": (failed(400, TOO_LONG), "refused", ""),
        "crashes the server": (failed(500, "oops"), "refused", ""),
    }
    mock_server.script = lambda body: cases[prompt_of(body)][0]
    replies = ask(store, mock_server.chat(), *cases)
    assert {name: (reply.outcome, reply.text) for name, reply in replies.items()} == {
        n: c[1:] for n, c in cases.items()
    }
    assert (replies["too long"].error, replies["refusal"].error) == (TOO_LONG, "I cannot.")
    assert in_words(replies.values()) == "5 answered, 3 cut off, 4 refused, 2 malformed; 120 tokens in and 24 out"


def test_a_reply_that_does_not_fit_its_schema_is_never_guessed_at(store, mock_server):
    fitting = [
        '{"ok": true}',
        '<think>{"ok": 1}</think>Here:\n```json\n{"ok": true}\n```',
        '{"ok": true, "a": "</think>"}',
    ]
    unfit = ["yes", '{"ok": "true"}', "{}", '{"ok": true} or {"ok": false}', '{"ok": true, "a": NaN}', "[" * 10_000]
    unfit += ['{"ok": true, "a": "\\ud800"}', '```\n{"ok": true}\n```\n```\n{"ok": false}\n```']
    mock_server.script = lambda body: prompt_of(body).partition("\n\nReply with only JSON")[0]
    replies = ask(store, mock_server.chat(), *fitting, *unfit, schema=YES_OR_NO)
    assert outcomes(replies) == ["answered"] * len(fitting) + ["malformed"] * len(unfit)
    assert [reply.data and reply.data["ok"] for reply in replies.values()] == [True] * 3 + [None] * len(unfit)
    assert mock_server.seen[0]["response_format"]["json_schema"]["schema"] == YES_OR_NO


def test_what_a_model_refuses_is_left_out_once_and_for_all(store, mock_server):
    def fussy(body):
        objections = {
            "max_tokens": NO_MAX_TOKENS,
            "temperature": NO_TEMPERATURE,
            "response_format": "no response_format",
        }
        for name in objections.keys() & body.keys():
            return failed(400, objections[name])
        return failed(400, "System role not supported") if len(body["messages"]) > 1 else {"ok": True}

    mock_server.script, system = fussy, {"role": "system", "content": "Be brief."}
    requests = [Request(one.id, [system, *one.messages], YES_OR_NO) for one in asks(*"abcde")]
    *_, called, read = ask_all(store, mock_server.chat(max_tokens=99), requests)
    assert read.summary.startswith("5 answered") and "refuses temperature 0" in called.remarks[0]
    assert len(mock_server.seen) == 4 + 5
    assert mock_server.seen[-1]["max_completion_tokens"] == 99 and "Be brief." in prompt_of(mock_server.seen[-1])


@pytest.mark.parametrize(
    ("response", "calls", "message"),
    [
        (failed(401, "Incorrect API key: sk-secret"), 1, r"401 \(Incorrect API key: …\); put its key in \$OPENAI_API"),
        (failed(400, "API key not valid."), 1, "put its key in"),
        ((404, {"error": "model 'mock' not found"}), 1, r"model 'mock' not found\); check the model's name"),
        ((400, {"detail": "mock is not a valid model ID"}), 1, "check the model's name"),
        (failed(429, "You exceeded your current quota"), 6, r"429 \(You exceeded your current quota\)"),
        (failed(500, "oops"), 6, r"500 \(oops\)"),
        ((200, "<html>sk-secret"), 1, "does not answer as an OpenAI-compatible endpoint: <html>…"),
        (failed(307, "moved", Location="/elsewhere"), 1, "answered 307"),
    ],
)
def test_what_no_request_would_survive_ends_it_at_once(store, mock_server, monkeypatch, response, calls, message):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    mock_server.script = lambda body: response
    with pytest.raises(WorkbenchError, match=message):
        ask(store, mock_server.chat(), *"abcdefghij")
    assert len(mock_server.seen) == calls


def test_a_limit_that_the_context_has_no_room_for_is_left_out_of_that_call(store, mock_server):
    mock_server.script = lambda body: (
        failed(400, TOO_LONG) if prompt_of(body) == "a" and "max_tokens" in body else "yes"
    )
    assert outcomes(ask(store, mock_server.chat(), "a", "b")) == ["answered"] * 2
    assert ["max_tokens" in body for body in mock_server.seen] == [True, False, True]


def test_only_the_named_key_is_sent(store, mock_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.delenv("OTHER_KEY", raising=False)
    ask(store, mock_server.chat(key_variable="OTHER_KEY"), "a")
    assert "sk-secret" not in str(mock_server.keys)


def test_a_limit_an_outage_and_a_time_out_are_tried_again(store, mock_server):
    steps = [
        lambda: failed(429, "slow down"),
        lambda: failed(503, ""),
        lambda: time.sleep(1.2) or "late",
        lambda: "yes",
    ]
    mock_server.script = lambda body: steps.pop(0)() if len(steps) > 1 else steps[0]()
    assert ask(store, mock_server.chat(timeout=1), "a")["a"].text == "yes"


def test_a_server_that_is_gone_is_named(store, monkeypatch):
    monkeypatch.setattr("workbench.llm.endpoint.RETRIES", 0)
    with MockServer() as server:
        chat = server.chat()
    with pytest.raises(WorkbenchError, match=f"{server.url} cannot be reached"):
        ask(store, chat, "a")


def test_calls_are_concurrent(store, mock_server):
    three_at_once = threading.Barrier(3, timeout=30)
    mock_server.script = lambda body: "first" if len(mock_server.seen) == 1 else str(three_at_once.wait())
    assert outcomes(ask(store, mock_server.chat(concurrency=3), *"abcd")) == ["answered"] * 4


def test_only_what_is_new_or_was_cut_off_is_asked_again(store, mock_server):
    mock_server.script = lambda body: said(
        "x", "length" if prompt_of(body) == "b" and body["max_tokens"] < 9 else "stop"
    )
    same = Request("again", asks("a")[0].messages)
    assert len(finished(ask_all(store, mock_server.chat(max_tokens=5), [*asks("a", "b"), same]))) == 3
    assert outcomes(ask(store, mock_server.chat(max_tokens=5), "a", "b")) == ["answered", "cut_off"]
    shown = preview(store, mock_server.chat(), asks("a", "b", "c"))
    assert shown.startswith("[user]\nb\n\n2 calls would be made to mock at") and len(mock_server.seen) == 2
    assert "3 answered, 1 from the cache" in in_words(ask(store, mock_server.chat(), "a", "b", "c").values())
    assert not ask(store, mock_server.chat(model="other"), "a")["a"].is_cached


def test_cancelling_keeps_the_calls_in_flight(store, mock_server):
    steps = ask_all(store, mock_server.chat(concurrency=3), asks(*"abcdefgh"))
    next(progress for progress in steps if progress.done == 2)
    with pytest.raises(CancelledError):
        steps.throw(CancelledError())
    assert len(mock_server.seen) == 4
    ask(store, mock_server.chat(), *"abcdefgh")
    assert len(mock_server.seen) == 8


def test_a_batch_is_written_and_read_in_rounds(store, tmp_path):
    chat = Chat(model="far", batch=str(tmp_path / "batch"), max_tokens=5)
    assert "4 calls would be made" in preview(store, chat, asks(*"abcd")) and not (tmp_path / "batch").exists()
    assert outcomes(ask(store, chat, *"abcd")) == ["pending"] * 4
    row = json.loads((tmp_path / "batch/requests.jsonl").read_text().splitlines()[0])
    assert (row["method"], row["url"], row["body"]["model"]) == ("POST", "/v1/chat/completions", "far")

    answer_batch(chat.batch, lambda body: failed(400, NO_MAX_TOKENS), "replies-errors.jsonl")
    assert outcomes(ask(store, chat, *"abcd")) == ["pending"] * 4
    script = {"a": "one", "b": failed(429, ""), "c": failed(400, TOO_LONG), "d": said("", "length")}
    assert answer_batch(chat.batch, lambda body: script[prompt_of(body)])[0]["max_completion_tokens"] == 5
    assert outcomes(ask(store, chat, *"abcd")) == ["answered", "pending", "refused", "cut_off"]
    assert list(map(prompt_of, answer_batch(chat.batch, lambda body: "two"))) == ["b"]
    assert outcomes(ask(store, Chat(model="far", batch=chat.batch), "a", "d")) == ["answered", "pending"]
    assert ask(store, chat, "b")["b"].text == "two"

    (tmp_path / "batch/replies.jsonl").write_text('\n{"answer": "one"}\n')
    with pytest.raises(WorkbenchError, match=r"replies\.jsonl:2: is not a reply in OpenAI's batch format"):
        ask(store, chat, "a")
