"""Language models for tests: a scripted server, a real one, and the other end of batch files."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from workbench.corpus.chat import Chat

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


def said(content, finish_reason="stop", **message):
    """A response. `message` takes such fields as `reasoning` and `refusal`."""
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}}
    usage = {"prompt_tokens": 10, "completion_tokens": 2}
    return 200, {"choices": [choice | {"finish_reason": finish_reason}], "usage": usage}


def failed(status, message, **headers):
    """A response. One that is tried again asks for no wait."""
    return status, {"error": {"message": message}}, {"retry-after-ms": "1"} | headers


def prompt_of(body):
    return "\n\n".join(message["content"] for message in body["messages"])


def _response(scripted):
    """A text is the model's reply, and a dict or a list its reply in JSON."""
    if not isinstance(scripted, tuple):
        scripted = said(scripted if isinstance(scripted, str) else json.dumps(scripted))
    return (*scripted, {})[:3]


class MockServer(ThreadingHTTPServer):
    """`script` takes a request's body, and gives a text, a dict, `said(...)` or `failed(...)`."""

    def __init__(self, script=lambda body: "yes"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.seen, self.keys = script, [], set()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ["--model", "mock", "--endpoint", self.url]
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def chat(self, **settings):
        return Chat(**{"model": "mock", "endpoint": self.url} | settings)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append(body)
        self.server.keys.add(self.headers["Authorization"])
        status, content, headers = _response(self.server.script(body))
        with suppress(OSError):  # the client may have given up
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def log_message(self, *_):
        pass


def answer_batch(folder, script, name="replies.jsonl"):
    """Adds a reply for each request in the folder, as a batch service would. Returns the requests' bodies."""
    requests = [json.loads(line) for line in (Path(folder) / "requests.jsonl").read_text("utf-8").splitlines()]
    with (Path(folder) / name).open("a", encoding="utf-8") as file:
        for request in requests:
            status, body, _ = _response(script(request["body"]))
            response = {"status_code": status, "body": body}
            print(json.dumps({"custom_id": request["custom_id"], "response": response, "error": None}), file=file)
    return [request["body"] for request in requests]


def finished(steps):
    """What a generator of progress returns."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


@contextmanager
def real_server(log, wait_for):
    """`transformers serve` on loopback. It gives the Chat of the smallest real chat model."""

    def is_listening():
        assert server.poll() is None, log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    serve = [Path(sys.executable).with_name("transformers"), "serve", "--host", "127.0.0.1", "--port", str(port)]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with (
        log.open("w") as output,
        subprocess.Popen([*serve, "--dtype", "float32"], stdout=output, stderr=output, env=environment) as server,
    ):
        try:
            wait_for(is_listening)
            yield Chat(model=SMALLEST, endpoint=f"http://127.0.0.1:{port}/v1", max_tokens=24, concurrency=1)
        finally:
            server.kill()
