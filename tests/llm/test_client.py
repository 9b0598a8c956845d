import json
import secrets
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from memcheck.errors import MemcheckError
from memcheck.llm import command, server
from memcheck.llm.client import Model, ModelError, json_in
from memcheck.rules.policy import Policy

REDACTOR = Policy().redactor
SCHEMA = {
    "type": "object",
    "required": ["kinds"],
    "properties": {"kinds": {"type": "array", "items": {"type": "string", "enum": ["a", "b"]}}},
}
GOOD = '{"kinds": ["a"]}'


@pytest.mark.parametrize(
    "reply",
    [GOOD, f"Sure:\n```json\n{GOOD}\n```", f'<think>{{"kinds": []}}</think>{GOOD} {{"tokens": 5}}'],
)
def test_the_object_is_found_among_chatter(reply):
    assert json_in(reply, SCHEMA) == {"kinds": ["a"]}


@pytest.mark.parametrize("reply", ["", "no", GOOD[:-2], '{"kinds": "a"}', '{"kinds": ["c"]}', "{}"])
def test_a_reply_that_does_not_fit_is_refused(reply):
    with pytest.raises(ModelError, match="not the JSON"):
        json_in(reply, SCHEMA)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, json.loads(body)))
        if self.server.status is None:
            self.server.released.wait()
            return
        refused = next((it for it in self.server.refuses if it.encode() in body), None)
        self.send_response(400 if refused else self.server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        refusal = json.dumps({"error": {"message": f"Unsupported value: {refused}"}})
        self.wfile.write((refusal if refused else self.server.body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def local():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.requests, local.status, local.released = [], 200, threading.Event()
        local.refuses = ()
        local.body = json.dumps({"choices": [{"message": {"content": GOOD}}]})
        local.model = Model(server.sender("m", f"http://127.0.0.1:{local.server_port}/v1"))
        threading.Thread(target=local.serve_forever, args=(0.01,)).start()
        yield local
        local.released.set()
        local.shutdown()


@pytest.mark.slow
def test_a_server_gets_the_schema_and_no_secret(local, monkeypatch):
    key = "ghp_" + secrets.token_hex(18)
    monkeypatch.setenv("OPENAI_API_KEY", key)
    assert local.model.ask(f"My token is {key}", SCHEMA, REDACTOR) == {"kinds": ["a"]}
    [(path, headers, body)] = local.requests
    assert path == "/v1/chat/completions"
    assert body["response_format"]["json_schema"]["schema"] == SCHEMA
    assert json.dumps(SCHEMA) in body["messages"][0]["content"]
    assert key not in f"{headers}{body}"


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (500, "{}", "HTTP 500"),
        (404, '{"error": {"message": "No such model"}}', "HTTP 404, saying “No such model”"),
        (402, '[{"error": "Out of credit"}]', "Out of credit"),
        (502, "<html>Bad gateway", "HTTP 502$"),
        (307, "{}", "HTTP 307"),
        (200, "<html>", "not the JSON"),
        (200, '{"choices": []}', "not the JSON"),
        (None, "", "no reply in 0.5 s"),
    ],
)
def test_a_failing_server_is_asked_once_and_the_cause_is_named(local, status, body, cause):
    local.status, local.body = status, body
    with pytest.raises(ModelError, match=cause):
        local.model.ask("hello", SCHEMA, REDACTOR, seconds=None if status else 0.5)
    assert len(local.requests) <= 1


@pytest.mark.parametrize(
    "refuses", [("temperature",), ("json_schema",), ("response_format", "temperature")]
)
def test_a_parameter_that_a_server_refuses_is_not_sent_again(local, refuses):
    local.refuses = refuses
    assert local.model.ask("hello", SCHEMA, REDACTOR) == {"kinds": ["a"]}
    asked = len(local.requests)
    assert local.model.ask("again", SCHEMA, REDACTOR) == {"kinds": ["a"]}
    assert len(local.requests) == asked + 1
    assert ("temperature" in local.requests[-1][2]) == ("temperature" not in refuses)


def test_openais_settings_and_a_quoted_key_go_nowhere(local, monkeypatch):
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Team: tulip")
    monkeypatch.setenv("MEMCHECK_API_KEY", "crocus")
    local.status, local.body = 401, '{"error": "The key crocus is wrong"}'
    model = Model(server.sender("m", f"http://127.0.0.1:{local.server_port}/v1"))
    with pytest.raises(ModelError, match="The key … is wrong"):
        model.ask("hello", SCHEMA, REDACTOR)
    assert "tulip" not in str(local.requests[0][1])


def program(code, timeout=30.0):
    return Model(command.sender(shlex.join([sys.executable, "-c", code])), timeout)


def test_a_command_reads_the_prompt_and_prints_the_reply():
    code = f"import sys; print({GOOD!r} * ('\\u4f60' in sys.stdin.buffer.read().decode()))"
    assert program(code).ask("你好", SCHEMA, REDACTOR) == {"kinds": ["a"]}


def test_a_failing_command_is_named():
    with pytest.raises(ModelError, match="status 3"):
        program("raise SystemExit(3)").ask("hello", SCHEMA, REDACTOR)
    with pytest.raises(ModelError, match=r"no reply in 0\.2 s"):
        program("import time; time.sleep(60)", 0.2).ask("hello", SCHEMA, REDACTOR)
    with pytest.raises(ModelError, match="could not be started"):
        Model(command.sender("memcheck-no-such-program")).ask("hello", SCHEMA, REDACTOR)


def test_unusable_options_are_errors():
    with pytest.raises(MemcheckError, match="quotes"):
        command.sender("agent 'open")
    with pytest.raises(MemcheckError, match="http or https"):
        server.sender("m", "localhost:8080")
