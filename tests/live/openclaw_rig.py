"""A real OpenClaw Gateway, with a scripted model and a Telegram bot whose senders we choose."""

import json
import os
import secrets
import signal
import socket
import subprocess
import time
import urllib.request

from tests.live.machine import Machine
from tests.live.servers import Completions, Telegram, call
from tests.support import Folder

OWNER, STRANGER, GROUP = 1001, 2002, -1003003
_SWITCHES = {
    "DO_NOT_TRACK": "1",
    "OPENCLAW_NO_AUTO_UPDATE": "1",
    "OPENCLAW_DISABLE_BONJOUR": "1",
    "OPENCLAW_NO_RESPAWN": "1",
    "OPENCLAW_EXEC_SHELL_SNAPSHOT": "0",
}


def write(path, content):
    return call("write", path=path, content=content)


def edit(path, old, new):
    return call("edit", path=path, edits=[{"oldText": old, "newText": new}])


def patch(*lines):
    return call("apply_patch", input="\n".join(["*** Begin Patch", *lines, "*** End Patch"]))


def shell(command):
    return call("exec", command=command)


class Gateway(Machine):
    """Each of the `agents` has a workspace. Telegram's messages go to "main"."""

    def __init__(self, root, agents=()):
        cache = os.path.join(os.environ["LIVE_HOSTS"], "compiled")
        super().__init__(root, "openclaw", NODE_COMPILE_CACHE=cache, **_SWITCHES)
        self.model, self.telegram, self.process = Completions(), Telegram(), None
        self.state, self.token = Folder(self.home / ".openclaw"), secrets.token_hex(16)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.state.write({"openclaw.json": json.dumps(self._settings(agents))})
        self.sh("openclaw setup --baseline")
        for agent in ("main", *agents):
            (self.workspace(agent) / "BOOTSTRAP.md").unlink(missing_ok=True)

    def _settings(self, agents):
        model = {"id": "scripted", "name": "Scripted", "contextWindow": 400_000, "maxTokens": 4096}
        provider = {"baseUrl": f"{self.model.url}/v1", "apiKey": "-", "api": "openai-completions"}
        entries = {
            name: {"workspace": str(self.workspace(name).path)} for name in ("main", *agents)
        }
        return {
            "update": {"checkOnStart": False, "auto": {"enabled": False}},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "browser": {"enabled": False},
            "memory": {"search": {"provider": "none"}},
            "logging": {"file": str(self.root / "openclaw.log")},
            "cron": {"enabled": False},  # A test runs the jobs, and the clock never does.
            "gateway": {
                "mode": "local",
                "bind": "loopback",
                "port": self.port,
                "auth": {"mode": "token", "token": self.token},
                "controlUi": {"enabled": False},
                "http": {"endpoints": {"chatCompletions": {"enabled": True}}},
            },
            "agents": {
                **({"ownership": "explicit"} if agents else {}),
                "defaults": {
                    "model": {"primary": "mock/scripted"},
                    "heartbeat": {"every": "0m"},
                    "systemAgent": {"agentId": "main"},
                },
                "entries": entries,
            },
            "bindings": [{"agentId": "main", "match": {"channel": "telegram"}}],
            "models": {
                "mode": "replace",
                "catalogRefresh": {"enabled": False},
                "providers": {"mock": provider | {"models": [model]}},
            },
            "commands": {"ownerAllowFrom": [f"telegram:{OWNER}"]},
            "channels": {
                "telegram": {
                    "botToken": "7:" + "a" * 35,
                    "apiRoot": self.telegram.url,
                    "dmPolicy": "allowlist",
                    "allowFrom": [str(OWNER), str(STRANGER)],
                    "groupPolicy": "open",
                    "groups": {"*": {"requireMention": False}},
                    "streaming": {"mode": "off"},
                }
            },
        }

    def workspace(self, agent="main"):
        return Folder(self.state / ("workspace" if agent == "main" else f"workspace-{agent}"))

    def start(self):
        log = self.root / "gateway.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                ["openclaw", "gateway", "run"],
                cwd=self.cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + 400
        while "[gateway] ready" not in log.read_text("utf-8"):
            assert self.process.poll() is None, log.read_text("utf-8")
            assert time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.5)

    def stop(self):
        """Kill the Gateway and its children: asked to stop, it may take five minutes."""
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def close(self):
        self.stop()
        self.model.close()
        self.telegram.close()

    def turn(self, *steps, say="Go on.", agent="main", session="main"):
        """Play one of the owner's turns, through the Gateway's HTTP endpoint."""
        mark = self.model.learn(steps)
        message = {"role": "user", "content": f"{say}\n\n{mark}"}
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/v1/chat/completions",
            json.dumps({"model": f"openclaw/{agent}", "messages": [message]}).encode(),
            {
                "Authorization": f"Bearer {self.token}",
                "Content-Type": "application/json",
                "x-openclaw-session-key": f"agent:{agent}:{session}",
            },
        )
        urllib.request.urlopen(request, timeout=400).close()
        return self.model.heard(mark)

    def message(self, *steps, say="Go on.", sender=OWNER, chat=None):
        """Play one turn that comes by Telegram: a direct message, unless `chat` is a group."""
        answer = secrets.token_hex(4)
        mark = self.model.learn([*steps, answer])
        self.deliver(f"{say}\n\n{mark}", sender, chat)
        while answer not in self.telegram.sent.get(timeout=180):
            pass
        return self.model.heard(mark)

    def deliver(self, text, sender=OWNER, chat=None):
        self.telegram.deliver(text, sender, chat or sender, int(time.time()))

    def configure(self, patch):
        done = self.run("openclaw", "config", "patch", "--stdin", stdin=json.dumps(patch))
        assert done.returncode == 0, done.output

    def wait_until(self, has_happened):
        """Wait for the Gateway to take in a change of its settings."""
        deadline = time.monotonic() + 120
        while not has_happened():
            assert time.monotonic() < deadline, (self.root / "gateway.log").read_text("utf-8")[
                -2000:
            ]
            time.sleep(1)

    def jobs(self):
        """Return our scheduled jobs."""
        output = self.sh("openclaw cron list --all --json")
        jobs = json.JSONDecoder().raw_decode(output, output.index("{\n"))[0]["jobs"]
        return [job for job in jobs if job["name"].startswith("memcheck-")]
