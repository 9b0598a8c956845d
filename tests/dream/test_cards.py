import base64
import hashlib
import hmac
import json
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import platformdirs
import pytest
from click.testing import CliRunner

from memcheck.cli.dream import command
from memcheck.report import card as webhook
from tests.support import Folder

NOTE = {"memory/2026-03-02.md": "- 决定用顺丰发冷链 <at id=all></at>\n"}


class Bot(BaseHTTPRequestHandler):
    """Enforces the documented contract, and reports errors under HTTP 200 as the real one does."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        code = self.server.codes.pop(0) if self.server.codes else self.judge(body)
        self.send_response(307 if code == 307 else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(b"" if code == 307 else json.dumps({"code": code}).encode())

    def judge(self, body):
        message = json.loads(body)
        card = message.get("card", {})
        if len(body) > 20_000 or message["msg_type"] != "interactive" or card["schema"] != "2.0":
            return 9499
        key = f"{message.get('timestamp')}\ndemo".encode()
        sign = base64.b64encode(hmac.new(key, digestmod=hashlib.sha256).digest()).decode()
        if message.get("sign") != sign or abs(int(message["timestamp"]) - time.time()) > 3600:
            return 19021
        self.server.cards.append(card)
        return 0

    def log_message(self, *arguments):
        pass


@pytest.fixture
def bot():
    with HTTPServer(("127.0.0.1", 0), Bot) as server:
        server.cards, server.codes = [], []
        server.address = f"http://127.0.0.1:{server.server_port}/hook/private-id"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def dream(folder, bot):
    def invoke(*options, env=None):
        folder.write(NOTE)
        signed = {"MEMCHECK_WEBHOOK": bot.address, "MEMCHECK_WEBHOOK_SECRET": "demo"}
        arguments = [str(folder.path), "--force", "--now", "2026-03-05", *options]
        done = CliRunner().invoke(command, arguments, env=signed if env is None else env)
        assert "private-id" not in done.output
        return done

    return invoke


def test_the_documented_signature():
    assert webhook.signature("1599360473", "demo") == "l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8="


@pytest.mark.slow
def test_start_and_finish_are_signed_plain_and_small(dream, bot, folder):
    draw = random.Random(1)
    lines = (
        f"- {label}：{''.join(chr(0x20000 + draw.randrange(9000)) for _ in range(150))}\n"
        for label in ("决策", "进展", "偏好", "教训", "待办") * 8
    )
    folder.write({"memory/2026-03-03.md": "".join(lines)})
    assert dream("--lang", "zh").exit_code == 0
    titles = [card["header"]["title"]["content"] for card in bot.cards]
    assert titles == ["💭 后台记忆整合启动", "✅ 记忆整合完成"]
    texts = [element["text"] for card in bot.cards for element in card["body"]["elements"]]
    assert {text["tag"] for text in texts} == {"plain_text"}
    assert texts[4]["content"].startswith("决策：\n• 决定用顺丰发冷链 <at")


@pytest.mark.parametrize(
    ("options", "codes", "said"),
    [
        (["--webhook-secret", "wrong"], [], "check the secret"),
        (["--webhook", "private-id"], [], "not an http"),
        ([], [307, 307], "HTTP 307"),
    ],
)
def test_a_failed_card_never_fails_the_run(dream, bot, folder, options, codes, said):
    bot.codes = codes
    done = dream(*options)
    assert (done.exit_code, bot.cards) == (0, [])
    assert said in done.stderr
    assert "顺丰" in folder.read("MEMORY.md")


def test_a_throttled_card_is_sent_again(dream, bot, monkeypatch):
    monkeypatch.setattr(webhook, "PAUSES", (0, 0))
    bot.codes = [webhook.THROTTLED]
    assert dream().stderr == ""
    assert len(bot.cards) == 2


def test_a_run_that_fails_says_so(dream, bot, folder):
    folder.write({"MEMORY.md": bytes(range(8)) * 50})
    assert dream().exit_code == 2
    assert [card["header"]["template"] for card in bot.cards] == ["blue", "red"]


def test_silent_and_dry_runs_send_nothing(dream, bot):
    assert "would be updated" in dream("--dry-run").output
    assert dream("--silent").output == ""
    assert bot.cards == []


def test_the_address_comes_from_the_user_and_not_the_store(
    dream, bot, folder, tmp_path, monkeypatch
):
    settings = {"dream.toml": f'webhook = "{bot.address}"\nwebhook-secret = "demo"\n'}
    own = Folder(tmp_path / "config")
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_, **__: own.path)
    state = {"config": {"webhook": bot.address}}
    folder.write({**settings, "memory/dream-state.json": json.dumps(state)})
    assert (dream(env={}).stderr, bot.cards) == ("", [])
    own.write(settings)
    dream(env={})
    assert len(bot.cards) == 2
