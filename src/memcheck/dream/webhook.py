"""Telling a Feishu group what `dream` did, with a card sent to its bot."""

import base64
import hmac
import json
import os
import time
import tomllib
from collections.abc import Callable, Mapping, Sequence

from memcheck.dream.present import MORE, SECTION, tally
from memcheck.dream.run import DreamResult, Start
from memcheck.errors import MemcheckError
from memcheck.language.cues.kinds import TITLES
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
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
# Five kinds of this many items of this length fit 20 KB at four bytes a character.
ITEMS_SHOWN, ITEM_LENGTH = 6, 120
STARTED = Phrase("💭 Memory consolidation started", "💭 后台记忆整合启动")
FINISHED = Phrase("✅ Memory consolidation complete", "✅ 记忆整合完成")
FAILED = Phrase("❌ Memory consolidation failed", "❌ 记忆整合失败")
TRIGGER = Phrase(
    "Trigger:\n• Since the last run: {since}\n• New sessions: {sessions}",
    "触发条件：\n• 距上次整合：{since}\n• 新会话数：{sessions} 个",
)
HOURS = Phrase("{hours:.0f} hours", "{hours:.0f} 小时")
NEVER = Phrase("this is the first", "首次整合")
TASK = Phrase(
    "Task:\nReview recent notes\nFind what is worth keeping\nSort it\nUpdate MEMORY.md",
    "任务：\n回顾近期会话\n提取关键记忆\n整理分类信息\n更新 MEMORY.md",
)
RUNNING = Phrase("Running in the background...", "后台运行中...")
BULLET = Phrase("• {text}", "• {text}")
FILES = Phrase("Files updated: {files}", "更新文件：{files}")
NEXT = Phrase("Next run: in {hours:g} hours at the earliest", "下次整合：{hours:g} 小时后")
NOT_SENT = Phrase("The card was not sent: {cause}.", "卡片没有发出：{cause}。")


class NoticeError(MemcheckError):
    """A card was not delivered. The phrase is a clause."""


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


def send(address: str, secret: str, card: Mapping[str, object]) -> None:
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


class Cards:
    """The sender of a run's cards, if there is a webhook. A failed card is only a warning."""

    def __init__(
        self, store: str, render: Callable[[Phrase], str], warn: Callable[[Phrase], None]
    ) -> None:
        self._store, self._render, self._warn = store, render, warn
        self._address: str | None = None
        self._secret = ""
        self._has_started = False

    def connect(self, address: str | None, secret: str | None) -> None:
        """Take the flags, else the environment, else the user's own folder. Never a repository."""
        address = address or os.environ.get("MEMCHECK_WEBHOOK")
        secret = secret or os.environ.get("MEMCHECK_WEBHOOK_SECRET")
        if not address:
            try:
                settings = _settings()
            except NoticeError as error:
                self._warn(NOT_SENT(cause=error.phrase))
                return
            address, secret = settings.get("webhook"), secret or settings.get("webhook-secret")
        if address:
            self._address, self._secret = address.strip(), (secret or "").strip()

    def started(self, start: Start) -> None:
        self._has_started = True
        since = NEVER if start.hours is None else HOURS(hours=start.hours)
        self._send("blue", STARTED, [TRIGGER(since=since, sessions=start.sessions), TASK, RUNNING])

    def finished(self, outcome: DreamResult) -> None:
        parts = []
        for kind, title in TITLES.items():
            if kept := outcome.merge.kept(kind):
                rows = [BULLET(text=Excerpt(each.text, ITEM_LENGTH)) for each in kept[:ITEMS_SHOWN]]
                if len(kept) > ITEMS_SHOWN:
                    rows.append(MORE(count=len(kept) - ITEMS_SHOWN))
                parts.append(joined([SECTION(title=title), *rows], "\n"))
        parts.append(tally(outcome.merge.counts()))
        if outcome.files:
            parts.append(FILES(files=[Excerpt(path) for path in outcome.files]))
        self._send("green", FINISHED, [*parts, NEXT(hours=outcome.next_hours)])

    def failed(self, cause: Phrase) -> None:
        if self._has_started:
            self._send("red", FAILED, [verbatim(Excerpt(self._render(cause), 500))])

    def _send(self, colour: str, title: Phrase, parts: Sequence[Phrase]) -> None:
        if self._address is None:
            return

        def plain_text(phrase: Phrase) -> dict[str, str]:
            return {"tag": "plain_text", "content": self._render(phrase)}

        subtitle = plain_text(verbatim(Excerpt(f"memcheck · {self._store}")))
        header = {"template": colour, "title": plain_text(title), "subtitle": subtitle}
        body = {"elements": [{"tag": "div", "text": plain_text(part)} for part in parts]}
        try:
            send(self._address, self._secret, {"schema": "2.0", "header": header, "body": body})
        except NoticeError as error:
            self._warn(NOT_SENT(cause=error.phrase))
