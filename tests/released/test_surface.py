"""Everything that was released is still there. Additions pass."""

import json
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

import memcheck
from memcheck.leaks.redact import redact
from tests.released import names, surface
from tests.released.surface import CHAT, FACTS, NO_WHY, NOW, SIGNS, STORE, WORKSPACE
from tests.support import PROJECT, Folder, fake_token

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_bytes())


def gone(part, facts):
    return sorted(set(RELEASED[part]) - set(facts))


def test_commands_and_options():
    assert gone("command_line", names.command_line()) == []


def test_python_names():
    assert gone("python", names.python()) == []


def test_pre_commit_hooks_and_the_actions_inputs_and_outputs():
    assert gone("manifests", surface.manifests(PROJECT)) == []


@pytest.mark.parametrize("tour", surface.TOURS, ids=lambda tour: tour.__name__)
def test_rules_exit_statuses_and_json_keys(tour, folder):
    assert gone(tour.__name__, tour(folder)) == []


def test_the_documented_calls(folder):
    folder.write(STORE | {"memory/ropes.md": NO_WHY})
    report = memcheck.check(folder / "memory", select="why-how")
    assert (report.ok, {finding.rule for finding in report.findings}) == (False, {"why-how"})
    assert FACTS["kiosk"] in memcheck.load("kiosk tickets", folder / "memory", budget=4000).markdown
    with pytest.raises(memcheck.MemcheckError):
        memcheck.check(folder / "memory", select="no-such-rule")
    phone = "1392" + "8475610"
    assert redact(f"{fake_token()} 手机 {phone}") == f"(redacted) 手机 {phone}"
    assert redact(f"{fake_token()} 手机 {phone}", pii=True) == "(redacted) 手机 (redacted)"


def test_the_actions_inputs_reach_its_outputs(repo):
    repo.commit(WORKSPACE | {"memory/topics/ropes.md": NO_WHY, "HANDOFF.md": "All is well.\n"})
    action = yaml.safe_load((PROJECT / "action.yml").read_bytes())
    given = {"whole-tree": "true", "select": "index-orphan,why-how", "ignore": "why-how"}
    given |= {"strict": "true", "lang": "zh", "sarif-file": "out.sarif", "path": "."}
    env = {"GITHUB_OUTPUT": str(repo / "outputs")}
    for variable, value in action["runs"]["steps"][-1]["env"].items():
        env[variable] = given.get(value.removeprefix("${{ inputs.").removesuffix(" }}"), "")
    assert repo.memcheck("hook", "github", env=env).returncode == 1
    outputs = dict(line.split("=") for line in repo.read("outputs").splitlines())
    assert int(outputs["score"]) > 0
    expected = {"errors": "0", "warnings": "1", "findings": "1", "sarif-file": "out.sarif"}
    assert expected.items() <= outputs.items()
    assert not json.loads(repo.read("out.sarif"))["runs"][0]["results"][0]["message"][
        "text"
    ].isascii()


@pytest.fixture
def server(monkeypatch):
    """A loopback server that keeps the headers and the body of each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.requests.append((self.headers, json.loads(body)))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(b'{"code": 0, "choices": [{"message": {"content": "{}"}}]}')

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/v1", []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_webhooks_variables(folder, server):
    env = {"MEMCHECK_WEBHOOK": server.url, "MEMCHECK_WEBHOOK_SECRET": "tulip"}
    folder.write(WORKSPACE).memcheck("dream", "--force", *NOW, env=env)
    assert ["sign" in body for _, body in server.requests] == [True, True]


def test_the_model_servers_variables(folder, server):
    folder.write({"chat.json": json.dumps(CHAT)})
    env = {"MEMCHECK_API_KEY": "ours", "OPENAI_API_KEY": "theirs"}
    folder.memcheck("extract", "chat.json", "--model", "m", "--base-url", server.url, env=env)
    assert {headers["Authorization"] for headers, _ in server.requests} == {"Bearer ours"}


def test_a_models_command_is_told_that_it_is_one(folder):
    folder.write({"chat.json": json.dumps(CHAT)})
    command = shlex.join(["sh", "-c", 'echo "$MEMCHECK_INSIDE_MODEL" > told'])
    folder.memcheck("extract", "chat.json", "--command", command)
    assert folder.read("told") == "1\n"


def test_the_embedding_models_variable(folder):
    pytest.importorskip("tokenizers")
    env = {"MEMCHECK_EMBEDDING_MODEL": str(Folder(folder / "empty-model").path)}
    done = folder.write(STORE).memcheck(
        "load", "--semantic", "x", env=env | {"HF_HUB_OFFLINE": "1"}
    )
    assert done.returncode == 2
    assert "empty-model" in done.stderr


def test_the_git_timeouts_variable(folder, home):
    folder.git("init", "--bare", "remote.git")
    folder.memcheck("shared", "install", "remote.git", "--agent-id", "agent-home", "--yes")
    clone = Folder(home / ".openclaw/shared-memory")
    clone.git("config", "remote.origin.uploadpack", "sleep 3; git upload-pack")
    assert not folder.json("shared", "read", env={"MEMCHECK_GIT_TIMEOUT": "0.2"})["online"]


def test_claude_codes_variables(folder, home):
    Folder(home / "config/projects/ferry").write({"memory/signs.md": SIGNS} | STORE)
    Folder(home / "plugin").write({"skills/paint/SKILL.md": "# Paint\n"})
    env = {"CLAUDE_CONFIG_DIR": str(home / "config"), "CLAUDE_CODE_PROJECT_DIR_NAME": "ferry"}
    env["CLAUDE_PLUGIN_ROOT"] = str(home / "plugin")
    [skill] = folder.json("load", "--triggers", "pier signs", env=env)["triggers"]
    assert skill["path"].endswith("plugin/skills/paint/SKILL.md")


def test_the_plugins_variables(folder):
    folder.write(STORE | {"chat.json": json.dumps(CHAT)})
    event = {"session_id": "7f0c", "cwd": str(folder.path), "prompt": "kiosk tickets"}
    event["transcript_path"] = str(folder / "chat.json")

    def send(name, variable):
        stdin = json.dumps(event | {"hook_event_name": name})
        return folder.memcheck("hook", "claude", stdin=stdin, env={variable: "1"}).stdout

    assert FACTS["kiosk"] in send("UserPromptSubmit", "MEMCHECK_AUTO_LOAD")
    send("Stop", "MEMCHECK_AUTO_EXTRACT")
    assert "timetables" in folder.read("memory/MEMORY.md")


def test_main_completes_commands_for_the_shell(folder):
    start = "import sys; from memcheck.__main__ import main; sys.exit(main())"
    env = {"_MEMCHECK_COMPLETE": "bash_complete", "COMP_WORDS": "memcheck che", "COMP_CWORD": "1"}
    assert "plain,check" in folder.run(sys.executable, "-P", "-c", start, env=env).stdout
