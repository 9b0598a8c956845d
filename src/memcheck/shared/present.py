"""What the `memcheck shared` commands print."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from memcheck.cli.install import report_steps, steps_json
from memcheck.install.step import InstallStep
from memcheck.phrase import Excerpt, Phrase, joined
from memcheck.report.console import Console, printable
from memcheck.report.json import finding_json
from memcheck.report.text import finding_lines
from memcheck.shared.cache import CACHE_NAME, ENTRIES_A_FILE, Digest
from memcheck.shared.clone import Clone
from memcheck.shared.pages import Page
from memcheck.shared.search import SearchHit
from memcheck.shared.settings import last_sync
from memcheck.shared.write import Upgraded, Written

OFFLINE = Phrase(
    "The remote could not be reached ({cause}), so this is the offline copy, {age}.",
    "无法连接远程仓库（{cause}），以下使用离线副本，{age}。",
)
NOT_PUSHED = Phrase("The push did not go through ({cause}).", "推送没有成功（{cause}）。")
PENDING = Phrase(
    "{count} {count:write is|writes are} safely pending; the next sync delivers {count:it|them}.",
    "{count} 次写入已安全保存，等待发送；下次同步时会送达。",
)
AGE = Phrase("last synced {span} ago, at {moment}", "上次同步于 {span}前（{moment}）")
NEVER_SYNCED = Phrase("whose age is unknown", "上次同步时间未知")
_SPANS = (
    (86_400, Phrase("{count} {count:day|days}", "{count} 天")),
    (3_600, Phrase("{count} {count:hour|hours}", "{count} 小时")),
    (60, Phrase("{count} {count:minute|minutes}", "{count} 分钟")),
)
LAST_UPDATE = Phrase("Last update: {date}", "最后更新：{date}")
_WRITTEN = {
    "added": Phrase('Added "{title}" to {path}.', "已把“{title}”添加到 {path}。"),
    "updated": Phrase(
        'Updated "{title}" in {path}. It replaced:', "已更新 {path} 中的“{title}”。被替换的内容："
    ),
    "unchanged": Phrase(
        '"{title}" in {path} says this already. Nothing was changed.',
        "{path} 中的“{title}”已经是这个内容，没有改动。",
    ),
    "duplicate": Phrase(
        "Nothing was added: it would be a duplicate of this entry in {path}.",
        "没有添加任何内容：它与 {path} 中的这个条目重复（duplicate）。",
    ),
}
SIMILAR = Phrase(
    "A similar entry was left as it is. To update an entry, name it with --replace TITLE.",
    "相似的条目没有改动。要更新某个条目，请用 --replace 标题 指定它。",
)
PUSHED = Phrase("Pushed.", "已推送。")
NO_MATCH = Phrase("No entry matches.", "没有匹配的条目。")
REBUILT = Phrase(
    "Rebuilt {path} with {kept} {kept:entry|entries}: the {limit} most recently updated of each "
    "file. {left_out} left out.",
    "已重建 {path}，共 {kept} 条：每个文件取最近更新的 {limit} 条。{left_out} 条未收录。",
)
OF_FILE = Phrase(
    "  {name}: {kept} kept, {left_out} left out", "  {name}：收录 {kept} 条，未收录 {left_out} 条"
)
NOTHING_TO_SPLIT = Phrase("No file needs splitting.", "没有需要拆分的文件。")
SPLIT = Phrase(
    "Split by category. Other agents follow on their next sync.",
    "已按分类拆分。其他智能体下次同步时会跟上。",
)
WOULD_SPLIT = Phrase(
    "Nothing was changed. An upgrade would write:", "没有改动任何内容。升级将写入："
)
A_PART = Phrase("  {path}: {count} {count:entry|entries}", "  {path}：{count} 条")
THE_INDEX = Phrase("  {path}: the index", "  {path}：索引")
READY = Phrase(
    "{agent} now shares the memory in {url}. Keep that repository private: it holds personal "
    "details.\nOn each other agent, with an id of its own, run:\n  {command}",
    "{agent} 已接入 {url} 中的共享记忆。其中含有个人隐私，请把仓库设为私有（private）。\n"
    "请在其他每个智能体上，用各自的 ID 运行：\n  {command}",
)
OFFER_WORKFLOW = Phrase(
    "To have GitHub check every push, run this again with --workflow.",
    "要让 GitHub 检查每次推送，请加上 --workflow 重新运行。",
)
OFFER_SERVER = Phrase(
    "To have every push checked, run `memcheck install --server PATH` on the server or, for "
    "GitHub Actions, this again with --workflow.",
    "要检查每次推送，请在服务器上运行 `memcheck install --server 仓库路径`；"
    "使用 GitHub Actions 时，请加上 --workflow 重新运行。",
)
OFFER_READ_STEP = Phrase(
    'AGENTS.md was not changed. Run this again with --yes, or add "Read {name}" under '
    '"## Every Session" yourself.',
    "没有改动 AGENTS.md。请加上 --yes 重新运行，或自行在“## Every Session”中加入“Read {name}”。",
)


class Offers(NamedTuple):
    """What `install` could still do."""

    workflow: bool
    server: bool
    read_step: bool


def _age(clone: Clone) -> Phrase:
    if (moment := last_sync(clone)) is None:
        return NEVER_SYNCED
    seconds = max(int((clone.now - moment).total_seconds()), 0)
    unit, span = next((row for row in _SPANS if seconds >= row[0]), _SPANS[-1])
    return AGE(span=span(count=seconds // unit), moment=f"{moment:%Y-%m-%d %H:%M}")


def _standing(clone: Clone) -> list[Phrase]:
    """How the clone stands to the remote, if that needs saying."""
    said = []
    if clone.trouble:
        trouble = NOT_PUSHED if clone.fetched else OFFLINE
        said.append(trouble(cause=clone.trouble, age=_age(clone)))
    return [*said, PENDING(count=len(clone.pending))] if clone.pending else said


def _finish(console: Console, clone: Clone, **data: object) -> None:
    if standing := _standing(clone):
        console.say(joined(standing))
    if console.format == "json":
        common = {
            "online": clone.fetched,
            "last_sync": console.clean(str(clone.state["config"]["last_sync"])),
            "pending": len(clone.pending),
            "set_aside": len(clone.set_aside),
            "notices": [console.render(notice) for notice in (*standing, *clone.notices)],
        }
        console.json(data | common)


def show_synced(console: Console, clone: Clone) -> None:
    _finish(console, clone)


def show_installed(
    console: Console, clone: Clone, steps: Sequence[InstallStep], offers: Offers
) -> None:
    if console.format == "text":
        report_steps(console, steps)
    url = clone.state["config"]["repo_url"]
    again = f"memcheck shared install {shlex.quote(url)} --agent-id ID"
    console.say(READY(agent=clone.agent, url=url, command=again))
    if offers.workflow:
        console.say(OFFER_WORKFLOW)
    if offers.server:
        console.say(OFFER_SERVER)
    if offers.read_step:
        console.say(OFFER_READ_STEP(name=CACHE_NAME))
    names = {"agent_id": console.clean(clone.agent), "repo_url": console.clean(url)}
    _finish(console, clone, steps=steps_json(console, steps), **names)


def show_memory(console: Console, clone: Clone, memory: dict[str, Page]) -> None:
    """It has been screened. Cleaning it too would take out the phone numbers that it is to keep."""
    texts = {
        console.clean(path): printable(re.sub(r"\n{3,}", "\n\n", page.text).strip())
        for path, page in memory.items()
    }
    # The date alone: a commit's subject and author have not been screened.
    updated = clone.head and clone.repo.ask("show", "-s", "--no-show-signature", "--format=%aI")
    if console.format == "text":
        for path, text in texts.items():
            console.write(f"==> {path} <==\n{text}\n")
        if updated:
            console.say(LAST_UPDATE(date=updated))
    files = [{"path": path, "text": text} for path, text in texts.items()]
    _finish(console, clone, files=files, last_update=updated)


def show_written(console: Console, clone: Clone, title: str, written: Written) -> None:
    other = written.other and console.clean(written.other.text)
    findings = [finding for finding in written.verdict.findings if finding.rule != "size-upgrade"]
    if console.format == "text" and written.delivery != "set-aside":
        console.say(_WRITTEN[written.action](title=Excerpt(title, 120), path=written.path))
        if other and written.action != "unchanged":
            console.write("\n".join(f"  | {line}".rstrip() for line in other.split("\n")))
        for finding in findings:
            console.write("\n".join(finding_lines(finding, console)))
        if any(finding.rule in ("near-duplicate", "contradiction") for finding in findings):
            console.say(SIMILAR)
        if written.delivery == "pushed":
            console.say(PUSHED)
    _finish(
        console,
        clone,
        action=written.action,
        path=console.clean(written.path),
        delivery=written.delivery,
        replaced=other if written.action == "updated" else None,
        duplicate_of=other if written.action == "duplicate" else None,
        findings=[finding_json(finding, console) for finding in written.verdict.findings],
    )


def show_matches(console: Console, clone: Clone, matches: Sequence[SearchHit]) -> None:
    rows = []
    for match in matches:
        path, title = console.clean(match.path), console.clean(match.title)
        lines = {number: printable(line) for number, line in match.lines.items()}
        context = [{"line": number, "text": line} for number, line in lines.items()]
        rows.append({"path": path, "title": title, "line": match.hits[0], "context": context})
        if console.format == "text":
            console.write(f"{path}:{match.hits[0]}  {title}")
            for number, line in lines.items():
                console.write(f"{number:>5}{':' if number in match.hits else '-'} {line}".rstrip())
            console.write("")
    if not matches:
        console.say(NO_MATCH)
    _finish(console, clone, matches=rows)


def show_digest(console: Console, clone: Clone, digest: Digest) -> None:
    totals = {"kept": sum(digest.kept.values()), "left_out": sum(digest.left_out.values())}
    console.say(REBUILT(path=digest.path, limit=ENTRIES_A_FILE, **totals))
    for name, kept in digest.kept.items():
        console.say(OF_FILE(name=name, kept=kept, left_out=digest.left_out[name]))
    path = console.clean(digest.path.as_posix())
    _finish(console, clone, path=path, kept=digest.kept, left_out=digest.left_out)


def show_upgraded(console: Console, clone: Clone, upgraded: Upgraded, dry_run: bool) -> None:
    if upgraded.delivery != "set-aside":
        console.say(NOTHING_TO_SPLIT if not upgraded.files else WOULD_SPLIT if dry_run else SPLIT)
        for path, count in upgraded.files.items():
            console.say((A_PART if count else THE_INDEX)(path=path, count=count))
    files = [{"path": console.clean(path), "entries": n} for path, n in upgraded.files.items()]
    _finish(console, clone, files=files, delivery=upgraded.delivery, dry_run=dry_run)
