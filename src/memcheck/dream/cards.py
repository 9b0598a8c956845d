"""The cards for a run's start and end. All text is plain, so a memory cannot link or mention."""

from collections.abc import Callable, Sequence

from memcheck.dream import webhook
from memcheck.dream.present import MORE, SECTION, kept_of, tally
from memcheck.dream.run import DreamResult, Start, counts
from memcheck.language.cues.kinds import TITLES
from memcheck.phrase import Excerpt, Phrase, joined, verbatim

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


class Cards:
    """The sender of a run's cards, if there is a webhook. A failed card is only a warning."""

    def __init__(
        self, store: str, render: Callable[[Phrase], str], warn: Callable[[Phrase], None]
    ) -> None:
        self._render, self._warn = render, warn
        self._store = store
        self._webhook: webhook.Webhook | None = None
        self._has_started = False

    def connect(self, address: str | None, secret: str | None) -> None:
        try:
            self._webhook = webhook.configured(address, secret)
        except webhook.NoticeError as error:
            self._warn(NOT_SENT(cause=error.phrase))

    def started(self, start: Start) -> None:
        self._has_started = True
        since = NEVER if start.hours is None else HOURS(hours=start.hours)
        self._send("blue", STARTED, [TRIGGER(since=since, sessions=start.sessions), TASK, RUNNING])

    def finished(self, outcome: DreamResult) -> None:
        parts = []
        for kind, title in TITLES.items():
            if kept := kept_of(outcome, kind):
                rows = [BULLET(text=Excerpt(each.text, ITEM_LENGTH)) for each in kept[:ITEMS_SHOWN]]
                if len(kept) > ITEMS_SHOWN:
                    rows.append(MORE(count=len(kept) - ITEMS_SHOWN))
                parts.append(joined([SECTION(title=title), *rows], "\n"))
        parts.append(tally(counts(outcome.merge)))
        if outcome.files:
            parts.append(FILES(files=[Excerpt(path) for path in outcome.files]))
        self._send("green", FINISHED, [*parts, NEXT(hours=outcome.next_hours)])

    def failed(self, cause: Phrase) -> None:
        if self._has_started:
            self._send("red", FAILED, [verbatim(Excerpt(self._render(cause), 500))])

    def _send(self, colour: str, title: Phrase, parts: Sequence[Phrase]) -> None:
        if self._webhook is None:
            return

        def plain_text(phrase: Phrase) -> dict[str, str]:
            return {"tag": "plain_text", "content": self._render(phrase)}

        subtitle = verbatim(Excerpt(f"memcheck · {self._store}"))
        card = {
            "schema": "2.0",
            "header": {
                "template": colour,
                "title": plain_text(title),
                "subtitle": plain_text(subtitle),
            },
            "body": {"elements": [{"tag": "div", "text": plain_text(part)} for part in parts]},
        }
        try:
            webhook.send(self._webhook, card)
        except webhook.NoticeError as error:
            self._warn(NOT_SENT(cause=error.phrase))
