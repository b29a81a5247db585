"""The client of OpenAI-compatible endpoints, against a real server and one that misbehaves."""

import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.conftest import wait_for
from tests.runs import ANSWERS, add_recipes
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.qa import endpoint
from workbench.qa.endpoint import SILENCE, Client

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"


def said(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]})


@pytest.fixture
def mock(monkeypatch):
    """It gives its `script` of replies in turn, and then the right answers."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
            server.seen.append((time.monotonic(), self.headers["Authorization"], asked))
            reply = server.script.pop(0) if server.script else said(ANSWERS[asked.rpartition("Question: ")[2]])
            if reply == "hang":
                done.wait()
                return
            self.send_response(reply[0])
            self.send_header("Retry-After", "1" if reply[0] == 429 else "")
            self.end_headers()
            self.wfile.write(reply[1].encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr(endpoint, "_FIRST_WAIT", 0.001)
    server, done = ThreadingHTTPServer(("127.0.0.1", 0), Handler), threading.Event()
    server.script, server.seen, server.url = [], [], f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    done.set()
    server.shutdown()


def test_a_limit_a_time_out_and_an_empty_reply_are_tried_again(mock):
    mock.script += [(429, ""), "hang", (503, ""), (200, ""), said(None)]
    assert Client(Settings(endpoint=mock.url, timeout=1)).ask("Who?", "Chop.") == "the chef"
    assert len(mock.seen) == 6 and mock.seen[1][0] - mock.seen[0][0] >= 1


def test_lasting_silence_is_a_wrong_answer(mock):
    mock.script += [said("")] * 3
    assert Client(Settings(endpoint=mock.url)).ask("Who?", "Chop.") == SILENCE


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([(500, "")] * 6, "tried 6 times, and last answered 500"),
        ([(401, "bad key sk-secret")], r"401 \(bad key …\); put its key in \$OPENAI_API_KEY"),
        ([(200, "<html>")], "does not answer as an OpenAI-compatible"),
    ],
)
def test_a_failure_is_explained_without_the_key(mock, monkeypatch, script, message):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    mock.script += script
    with pytest.raises(WorkbenchError, match=message):
        Client(Settings(endpoint=mock.url)).ask("Who?", "Chop.")


def test_a_failed_run_resumes_without_asking_twice_or_storing_the_key(mock, store, command, tmp_path):
    add_recipes(store)
    mock.script += [said("a cleaver"), (400, "no")]
    options = ["--endpoint", mock.url, "--questions", "imported", "--concurrency", 1, "--no-floor"]
    command("qa", "eval", "served", *options, expect=1, OPENAI_API_KEY="sk-secret")
    assert "exact match 100.0" in command("qa", "resume", "served-eval", OPENAI_API_KEY="sk-secret").stderr
    assert len(mock.seen) == 5 and {key for _, key, _ in mock.seen} == {"Bearer sk-secret"}
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"sk-secret" in path.read_bytes()]


@pytest.mark.slow
def test_a_real_server_answers(tmp_path):
    def is_listening():
        assert server.poll() is None, (tmp_path / "log").read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    serve = [Path(sys.executable).with_name("transformers"), "serve", "--host", "127.0.0.1", "--port", str(port)]
    with (tmp_path / "log").open("w") as log, subprocess.Popen(serve, stdout=log, stderr=log) as server:
        try:
            wait_for(is_listening)
            client = Client(Settings(model=CHAT, endpoint=f"http://127.0.0.1:{port}/v1", max_answer=12, timeout=300))
            assert "Braga" in client.ask("Where is the mill?", "It was cold. The mill is in Braga.")
        finally:
            server.kill()
