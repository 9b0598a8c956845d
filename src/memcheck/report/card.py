"""A card for a Feishu or Lark group, sent to its bot. All of it is plain text."""

import base64
import hmac
import json
import os
import time
import tomllib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.phrase import Excerpt, Phrase, verbatim
from memcheck.post import host_of, post_json
from memcheck.text.decode import decode

SECONDS = 5
MAX_REPLY_BYTES = 20_000
THROTTLED = 11232
PAUSES = (1, 3)

BAD_SETTINGS = Phrase(
    '{path} must be TOML with only webhook = "…" and webhook-secret = "…"',
    '{path} 必须是 TOML，且只含 webhook = "…" 和 webhook-secret = "…"',
)
BAD_ADDRESS = Phrase(
    "the webhook is not an http or https address", "webhook 不是 http 或 https 地址"
)
UNREACHABLE = Phrase("the webhook could not be reached", "无法连接 webhook")
HTTP_STATUS = Phrase("the webhook answered with HTTP {status}", "webhook 返回了 HTTP {status}")
NOT_A_BOT = Phrase(
    "the answer was not that of a Feishu or Lark bot", "应答不是来自飞书或 Lark 机器人"
)
REFUSED = Phrase("the bot answered with code {code}{advice}", "机器人返回了错误码 {code}{advice}")
ADVICE = {
    19021: Phrase("; check the secret and the clock", "；请检查签名密钥和系统时间"),
    19022: Phrase("; add this machine to its allowed addresses", "；请把本机加入 IP 白名单"),
    19024: Phrase('; add "memcheck" to its keywords', "；请把“memcheck”加入自定义关键词"),
    THROTTLED: Phrase("; schedule runs away from :00 and :30", "；请避开整点和半点运行"),
}
BULLET = Phrase("• {text}", "• {text}")
NOT_SENT = Phrase("The card was not sent: {cause}.", "卡片没有发出：{cause}。")


class NoticeError(MemcheckError):
    """A card was not delivered."""

    def __init__(self, cause: Phrase) -> None:
        super().__init__(NOT_SENT(cause=cause))


class Card(NamedTuple):
    colour: str
    title: Phrase
    store: str
    parts: Sequence[Phrase]


class Bot(NamedTuple):
    address: str
    secret: str

    def send(self, card: Card, render: Callable[[Phrase], str]) -> None:
        def plain_text(phrase: Phrase) -> dict[str, str]:
            return {"tag": "plain_text", "content": render(phrase)}

        source = verbatim(Excerpt(f"memcheck · {card.store}"))
        subtitle = plain_text(source)
        header = {"template": card.colour, "title": plain_text(card.title), "subtitle": subtitle}
        # A bot's keywords are looked for in the title and the text, so our name is there too.
        elements = [{"tag": "div", "text": plain_text(part)} for part in (*card.parts, source)]
        _send(self, {"schema": "2.0", "header": header, "body": {"elements": elements}})


def bot_named(address: str | None, secret: str | None) -> Bot | None:
    """Take the flags, else the environment, else the user's own folder. Never a repository."""
    address = address or os.environ.get("MEMCHECK_WEBHOOK")
    secret = secret or os.environ.get("MEMCHECK_WEBHOOK_SECRET")
    if not address:
        settings = _settings()
        address, secret = settings.get("webhook"), secret or settings.get("webhook-secret")
    return Bot(address.strip(), (secret or "").strip()) if address else None


def _settings() -> dict[str, str]:
    import platformdirs

    path = platformdirs.user_config_path("memcheck", appauthor=False) / "dream.toml"
    try:
        settings = tomllib.loads(decode(path.read_bytes()).text)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError):
        raise NoticeError(BAD_SETTINGS(path=path)) from None
    is_text = all(isinstance(value, str) for value in settings.values())
    if not is_text or settings.keys() - {"webhook", "webhook-secret"}:
        raise NoticeError(BAD_SETTINGS(path=path))
    return settings


def signature(timestamp: str, secret: str) -> str:
    """The API puts both into the key, and signs an empty message."""
    return base64.b64encode(hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")).decode()


def _send(bot: Bot, card: object) -> None:
    address, secret = bot
    message: dict[str, object] = {"msg_type": "interactive", "card": card}
    if secret:
        # The real clock, whatever `--now` says: the server checks it.
        timestamp = str(int(time.time()))
        message |= {"timestamp": timestamp, "sign": signature(timestamp, secret)}
    body = json.dumps(message, ensure_ascii=False).encode(errors="replace")
    code = _post(address, body)
    for pause in PAUSES:
        if code == THROTTLED:
            time.sleep(pause)
            code = _post(address, body)
    if code:
        raise NoticeError(REFUSED(code=code, advice=ADVICE.get(code, "")))


def _post(address: str, body: bytes) -> int:
    """The bot's code, which reports errors under HTTP 200 too. No redirect is followed."""
    if not host_of(address):
        raise NoticeError(BAD_ADDRESS)
    try:
        status, answer = post_json(address, body, SECONDS, MAX_REPLY_BYTES)
    except ValueError:
        raise NoticeError(BAD_ADDRESS) from None
    except OSError:
        raise NoticeError(UNREACHABLE) from None
    try:
        code = int(json.loads(answer)["code"])
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise NoticeError(NOT_A_BOT if status == 200 else HTTP_STATUS(status=status)) from None
    if status != 200 and not code:
        raise NoticeError(HTTP_STATUS(status=status))
    return code
