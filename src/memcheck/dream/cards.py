"""Telling a Feishu group what `dream` did."""

from collections.abc import Callable, Sequence

from memcheck.dream.present import SECTION, tally
from memcheck.dream.run import DreamResult, Start
from memcheck.language.cues.kinds import TITLES
from memcheck.phrase import MORE, Excerpt, Phrase, joined, verbatim
from memcheck.report.card import BULLET, Bot, Card, NoticeError, bot_named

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
FILES = Phrase("Files updated: {files}", "更新文件：{files}")
NEXT = Phrase("Next run: in {hours:g} hours at the earliest", "下次整合：{hours:g} 小时后")


class Cards:
    """The sender of a run's cards, if there is a webhook. A failed card is only a warning."""

    def __init__(
        self, store: str, render: Callable[[Phrase], str], warn: Callable[[Phrase], None]
    ) -> None:
        self._store, self._render, self._warn = store, render, warn
        self._bot: Bot | None = None
        self._has_started = False

    def connect(self, address: str | None, secret: str | None) -> None:
        try:
            self._bot = bot_named(address, secret)
        except NoticeError as error:
            self._warn(error.phrase)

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
        try:
            if self._bot:
                self._bot.send(Card(colour, title, self._store, parts), self._render)
        except NoticeError as error:
            self._warn(error.phrase)
