"""What the `memcheck shared` commands print."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from memcheck.git.log import head_date
from memcheck.install.plan import InstallStep
from memcheck.install.present import step_json, step_line
from memcheck.language.numbers import duration
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.report.json import finding_json
from memcheck.report.show import Line, Output
from memcheck.shared.cache import ENTRIES_A_FILE, Digest
from memcheck.shared.clone import Clone
from memcheck.shared.pages import Page
from memcheck.shared.search import SearchHit
from memcheck.shared.settings import last_sync
from memcheck.shared.write import Upgraded, Written
from memcheck.text.printable import command_line, printable

OFFLINE = Phrase(
    "The remote could not be reached ({cause}), so this is the offline copy, {age}.",
    "无法连接远程仓库（{cause}），因此使用的是离线副本，{age}。",
)
NOT_PUSHED = Phrase("The push did not go through ({cause}).", "推送没有成功（{cause}）。")
PENDING = Phrase(
    "{count} {count:write is|writes are} safely pending; the next sync delivers {count:it|them}.",
    "{count} 次写入已安全保存，等待发送；下次同步时会送达。",
)
AGE = Phrase("last synced {span} ago, at {moment}", "上次同步于 {span}前（{moment}）")
NEVER_SYNCED = Phrase("whose age is unknown", "上次同步时间未知")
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
    "retracted": Phrase(
        'Retracted "{title}" in {path}. Every agent drops it at its next sync. It said:',
        "已撤回 {path} 中的“{title}”，各智能体下次同步后就不再使用它。原内容：",
    ),
    "withdrawn": Phrase(
        "Nothing was added: this text was retracted. If the owner says that it is true after all, "
        "name this entry of {path} with --replace TITLE.",
        "没有添加任何内容：这段内容已被撤回。如果主人确认它其实是对的，"
        "请用 --replace 标题 指定 {path} 中的这个条目。",
    ),
}
SIMILAR = Phrase(
    "A similar entry was left as it is. To update an entry, name it with --replace TITLE.",
    "相似的条目没有改动。要更新某个条目，请用 --replace 标题 指定它。",
)
PUSHED = Phrase("Pushed.", "已推送。")
NO_MATCH = Phrase("No entry matches.", "没有匹配的条目。")
NEAREST = Phrase("No entry has just those words. The nearest:", "没有条目包含这些词。最接近的是：")

HIT = Phrase("{path}:{line}  {title}", "{path}:{line}  {title}")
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


def _age(clone: Clone) -> Phrase:
    if (moment := last_sync(clone)) is None:
        return NEVER_SYNCED
    span = duration(max(clone.now - moment, timedelta()))
    return AGE(span=span, moment=f"{moment:%Y-%m-%d %H:%M}")


def _standing(clone: Clone) -> list[Phrase]:
    """Return how the clone stands to the remote, if that needs saying."""
    said = []
    if clone.trouble:
        trouble = NOT_PUSHED if clone.fetched else OFFLINE
        said.append(trouble(cause=clone.trouble, age=_age(clone)))
    return [*said, PENDING(count=len(clone.pending))] if clone.pending else said


def _output(
    clone: Clone,
    data: Mapping[str, object],
    lines: Iterable[Line] = (),
    remarks: Sequence[Phrase] = (),
) -> Output:
    """Return the output, with the clone's standing. Its notices are printed as it is closed."""
    standing = _standing(clone)
    common = {
        "online": clone.fetched,
        "last_sync": verbatim(clone.state["config"]["last_sync"]),
        "pending": len(clone.pending),
        "set_aside": len(clone.set_aside),
        "notices": [*standing, *clone.notices],
    }
    closing = [joined(standing)] if standing else []
    return Output([clone.policy], {**data, **common}, lines, remarks=[*remarks, *closing])


def sync_shown(clone: Clone) -> Output:
    return _output(clone, {})


def installation_shown(clone: Clone, steps: Sequence[InstallStep], offers: list[Phrase]) -> Output:
    """Show the steps taken. `offers` say what `install` could still do."""
    url = clone.state["config"]["repo_url"]
    again = f"memcheck shared install {command_line(url)} --agent-id ID"
    remarks = [READY(agent=clone.agent, url=url, command=again), *offers]
    data = {
        "steps": list(map(step_json, steps)),
        "agent_id": verbatim(clone.agent),
        "repo_url": verbatim(url),
    }
    return _output(clone, data, map(step_line, steps), remarks)


def memory_shown(clone: Clone, memory: dict[str, Page]) -> Output:
    """Show screened files. Cleaning them too would take out the phone numbers that they keep."""
    files, lines = [], list[Line]()
    for path, page in memory.items():
        text = printable(re.sub(r"\n{3,}", "\n\n", page.text).strip())
        files.append({"path": verbatim(path), "text": text})
        lines += [verbatim(f"==> {path} <=="), text, ""]
    # The date alone: a commit's subject and author have not been screened.
    if updated := clone.head and head_date(clone.repo):
        lines.append(LAST_UPDATE(date=updated))
    return _output(clone, {"files": files, "last_update": updated}, lines)


def write_shown(clone: Clone, title: str, written: Written) -> Output:
    other = written.other and clone.policy.redactor.shown(written.other.text)
    lines: list[Line] = [_WRITTEN[written.action](title=Excerpt(title, 120), path=written.path)]
    if other and written.action != "unchanged":
        lines += [f"  | {line}".rstrip() for line in other.split("\n")]
    findings = [finding for finding in written.verdict.findings if finding.rule != "size-upgrade"]
    lines += findings
    if any(finding.rule in ("near-duplicate", "contradiction") for finding in findings):
        lines.append(SIMILAR)
    if written.delivery == "pushed":
        lines.append(PUSHED)
    data = {
        "action": written.action,
        "path": verbatim(written.path),
        "delivery": written.delivery,
        "replaced": other if written.action in ("updated", "retracted") else None,
        "duplicate_of": other if written.action == "duplicate" else None,
        "findings": list(map(finding_json, written.verdict.findings)),
    }
    return _output(clone, data, [] if written.delivery == "set-aside" else lines)


def hits_shown(clone: Clone, hits: Sequence[SearchHit]) -> Output:
    rows, lines = [], list[Line]([NEAREST] if hits and not hits[0].is_exact else [])
    for hit in hits:
        path, title = verbatim(hit.path), verbatim(hit.title)
        texts = {number: printable(text) for number, text in hit.lines.items()}
        context = [{"line": number, "text": text} for number, text in texts.items()]
        rows.append(
            {
                "path": path,
                "title": title,
                "line": hit.hits[0],
                "exact": hit.is_exact,
                "context": context,
            }
        )
        lines.append(HIT(path=path, line=hit.hits[0], title=title))
        lines += [
            f"{n:>5}{':' if n in hit.hits else '-'} {text}".rstrip() for n, text in texts.items()
        ]
        lines.append("")
    return _output(clone, {"matches": rows}, lines, [] if hits else [NO_MATCH])


def digest_shown(clone: Clone, digest: Digest) -> Output:
    totals = {"kept": sum(digest.kept.values()), "left_out": sum(digest.left_out.values())}
    remarks = [REBUILT(path=digest.path, limit=ENTRIES_A_FILE, **totals)]
    remarks += [
        OF_FILE(name=name, kept=kept, left_out=digest.left_out[name])
        for name, kept in digest.kept.items()
    ]
    data = {
        "path": verbatim(digest.path.as_posix()),
        "kept": digest.kept,
        "left_out": digest.left_out,
    }
    return _output(clone, data, remarks=remarks)


def upgrade_shown(clone: Clone, upgraded: Upgraded, *, dry_run: bool) -> Output:
    counts = upgraded.files.items()
    remarks = [NOTHING_TO_SPLIT if not counts else WOULD_SPLIT if dry_run else SPLIT]
    remarks += [(A_PART if count else THE_INDEX)(path=path, count=count) for path, count in counts]
    files = [{"path": verbatim(path), "entries": count} for path, count in counts]
    data = {"files": files, "delivery": upgraded.delivery, "dry_run": dry_run}
    return _output(clone, data, remarks=[] if upgraded.delivery == "set-aside" else remarks)
