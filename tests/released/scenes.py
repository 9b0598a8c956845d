"""What `record.py` has a release do. Each scene's files become stored/SCENE.json."""

import json
import os
import sys
from pathlib import Path

from tests.released.archive import with_secrets
from tests.released.surface import CHAT, NEXT_NOTE, NO_WHY, NOW, STORE, WORKSPACE
from tests.support import MEMCHECK, PROJECT, Folder, shared_entry, topic, topics_store

SETTINGS = '{\n\t"model": "opus",\n\t"hooks": { }\n}\n'
AGENTS = "# 工作区\n\n## Every Session\n\n1. 先读 `SOUL.md`。\n"
THEIR_HOOK = "#!/bin/sh\necho the earlier hook ran >&2\n"
THEIR_JOB = {"id": "1", "name": "weather"}
CONFIG = """\
version = 1
language = "zh"
exclude = ["drafts/", "*.bak.md"]
include = ["journal/**/*.md"]
forbid-inline = ["secret"]

[rules]
index-orphan = "error"
why-how = "warning"
frontmatter-schema = "off"

[limits]
index-line-length = 35
file-lines = 4
shared-entry-lines = 1
loss-percent = 10
loss-entries = 1
openclaw-file-chars = 30
openclaw-total-chars = 40

[secret.patterns]
badge = 'ACME-[0-9]{6}'

[pii]
allow = ["ada.quay@gmail.com"]
"""
# Fingerprints hash an entry's text, so these have the many shapes that an entry may have.
SHAPES = """\
# Memory

## Piers

- The north pier closes when the wind passes forty knots.
  Ask Dr. Lee, e.g. by radio.
  - The ramp is chained first.
* The north pier closes when the wind passes forty knots.
  Ask Dr. Lee, e.g. by radio.
  - The ramp is chained first.

1. Tickets are printed on **thermal** paper at the `kiosk`.
2) Tickets are printed on **thermal** paper at the `kiosk`.

## 航班

- 夜班渡轮在冬季停航，船员需要提前通知乘客。
- 夜班渡輪在冬季停航，船員需要提前通知乘客。
- 周末的首班船在早上7点从北码头出发。
- 周末的首班船在早上9点从北码头出发。

## Fuel

Diesel is bought from the harbour cooperative,
and is paid for at the end of each month.

## Diesel

Diesel is bought from the harbour cooperative,
and is paid for at the end of each month.
"""
CHINESE = {
    "靠岸": topic("靠岸", "靠岸前先鸣笛两次。\n\n**原因：** 码头视线不好。", "feedback"),
    "进度": topic("进度", "目前正在修改登录页面，还没改完。", "user"),
    "船票": topic("船票", "船票一律用热敏纸打印，不用普通纸。"),
    "打印": topic("打印", "船票一律用热敏纸打印，不用普通纸。"),
    "类型": topic("类型", "大雾天要提前通知值班员。", "杂项"),
}
HANDOFF = """\
# Handoff

Made 27 commits. Fixed in commit 4be91c7. See `docs/gone.md`.

本次共 40 次提交。修复见提交 9ac03de。详见 `docs/航线.md`。
"""


def do(folder, *arguments, status=0):
    done = folder.memcheck(*arguments)
    assert done.returncode == status, done.output


def findings(folder):
    keys = ("rule", "severity", "path", "line", "fingerprint")
    return sorted(
        " ".join(str(row[key]) for key in keys) for row in folder.json("check")["findings"]
    )


def stand_in_for_openclaw():
    """Puts it on PATH, and returns its environment. Its schedule is ~/jobs.json."""
    script = next(PROJECT.glob("tests/**/stand_in_openclaw.py")).read_text("utf-8")
    tools = Folder(os.environ["PATH"]).write({"openclaw": f"#!{sys.executable} -S\n{script}"})
    (tools / "openclaw").chmod(0o755)
    return {"STAND_IN_JOBS": str(Path.home() / "jobs.json")}


def claude_event(folder, name, **fields):
    event = {"session_id": "7f0c", "cwd": str(folder.path), "hook_event_name": name}
    return json.dumps(event | {"transcript_path": str(folder / "chat.json")} | fields)


def openclaw_event(folder):
    event = {"type": "agent", "action": "bootstrap", "sessionKey": "agent:main:main"}
    return json.dumps(event | {"started": True, "context": {"workspaceDir": str(folder.path)}})


def config(folder):
    """Every key is set, over files whose findings depend on the settings."""
    mail = "Write to ada.quay@gmail.com."
    badge = "The badge is ACME-{{}}204817."
    files = STORE | {
        ".memcheck.toml": CONFIG,
        "memory/ropes.md": NO_WHY,
        "memory/MEMORY.md": STORE["memory/MEMORY.md"]
        + "- [mail](mail.md) — where to send a letter\n",
        "memory/mail.md": topic("mail", mail, "other"),
        "memory/old.bak.md": NO_WHY,
        "drafts/memory/MEMORY.md": "- [Gone](gone.md) — gone\n",
        "journal/march/first.md": badge + " <!-- memcheck: {{}}allow secret -->\n",
        "shared/KNOWLEDGE.md": shared_entry("Fog", "Sound the horn.\nSlow down."),
        "shared/RULES.md": "# Rules\n",
    }
    files |= {f"agent/{name}": text for name, text in WORKSPACE.items()}
    folder.write({name: with_secrets(text) for name, text in files.items()})
    folder.write(files | {"findings.json": json.dumps(findings(folder), indent=1)})


def baseline(folder):
    files = topics_store(CHINESE, "中文/memory") | {"SESSION-HANDOFF.md": HANDOFF}
    files |= {"shapes/MEMORY.md": SHAPES, "shapes/SOUL.md": "# Soul\n"}
    files["shapes/memory/2026-03-02.md"] = "- Fog.\n"
    for path in PROJECT.glob("checks/*/fail/*/**/*.md"):
        rule, _, case, *inside = path.relative_to(PROJECT / "checks").parts
        if inside[0] not in ("before", "after") and not rule.startswith(("handoff-", "note-")):
            text = path.read_bytes().decode(errors="surrogateescape")
            files["/".join([f"{rule}.{case}", *inside])] = text

    def write(change):
        folder.write(
            {n: change(text).encode(errors="surrogateescape") for n, text in files.items()}
        )

    folder.git("init")
    folder.commit(date="2026-03-02T09:00:00Z")
    write(with_secrets)
    do(folder, "baseline", "--secrets")
    write(str)


def _killed_adding(folder, event, ending):
    """Run `add`, which dies just before that audit event on a path with that ending."""
    start = f"""import os, sys
from memcheck.__main__ import main
def die(event, arguments):
    if event == {event!r} and any(str(it).endswith({ending!r}) for it in arguments):
        os._exit(9)
sys.addaudithook(die)
main()"""
    add = ("add", "--type", "user", "--name", "charts", "--body", "Reads charts in fathoms.")
    python = Path(MEMCHECK[0]).with_name("python")
    assert folder.write(STORE).run(python, "-P", "-c", start, *add).returncode == 9


def journal_ready(folder):
    _killed_adding(folder, "os.rename", "MEMORY.md")


def journal_not_ready(folder):
    folder.git("init")
    _killed_adding(folder, "open", "/1.tmp")


def history(folder):
    do(folder.write(STORE), "history")
    do(
        folder.write({"memory/radio.md": topic("radio", "Crews report delays by phone.")}),
        "history",
    )
    do(
        folder.write({f"memory/{name}.md": None for name in ("tides", "kiosk", "winter")}),
        "history",
    )


def guard(folder):
    folder.git("init")
    folder.commit(WORKSPACE, "Start the log", date="2026-03-03T09:00:00Z")
    do(folder, "guard", "--now", "2026-03-03T10:00:00+00:00")
    do(folder, "handoff", "--now", "2026-03-03T11:00:00+00:00")
    handoff = "Above.\n\n" + folder.read("SESSION-HANDOFF.md") + "\nBelow.\n"
    folder.commit({"SESSION-HANDOFF.md": handoff}, "Hand off", date="2026-03-03T11:00:00Z")
    do(folder, "guard", "--now", "2026-03-03T12:00:00+00:00")


def extract(folder):
    chat = [*CHAT, {"role": "assistant", "content": "好的。", "timestamp": "2026-03-06T11:00:00Z"}]
    do(folder.write(STORE | {"chat.json": json.dumps(chat)}), "extract", "chat.json", "--yes", *NOW)


def dream(folder):
    do(folder.write(WORKSPACE), "dream", "--force", "--now", "2026-03-03T12:00:00+00:00")
    folder.write({"after-the-first-run.txt": folder.read("MEMORY.md")})
    do(folder.write(NEXT_NOTE), "dream", "--force", *NOW)


def shared(folder):
    """One write is pushed, one is refused by the server, and one is pending."""

    def write(title, text, status=0):
        do(
            folder,
            "shared",
            "write",
            "--category=Habit",
            "--title",
            title,
            text,
            *NOW,
            status=status,
        )

    Folder(Path.home()).write({".openclaw/workspace/AGENTS.md": AGENTS})
    folder.git("init", "--bare", "remote.git")
    do(folder, "shared", "install", "remote.git", "--agent-id", "agent-pier", "--yes", *NOW)
    write("Mornings", "No messages before nine.")
    hook = "remote.git/hooks/pre-receive"
    (folder.write({hook: "#!/bin/sh\nexit 1\n"}) / hook).chmod(0o755)
    write("午休", "中午十二点到一点不要打电话。", status=1)
    (folder.write({hook: None}) / "remote.git").rename(folder / "away")
    write("Charts", "Reads charts in fathoms.")
    (folder / "away").rename(folder / "remote.git")


def claude(folder):
    Folder(Path.home()).write({".claude/settings.json": SETTINGS})
    do(folder.write(STORE), "install", "--host", "claude", "--load", "--extract", "--lang", "zh")
    do(folder, "install", "--host", "claude", "--scope", "project")
    folder.memcheck("hook", "claude", stdin=claude_event(folder, "SessionStart", source="startup"))


def openclaw(folder):
    Folder(Path.home()).write(
        {".openclaw/openclaw.json": "{}", "jobs.json": json.dumps([THEIR_JOB])}
    )
    os.environ.update(stand_in_for_openclaw())
    do(
        folder.write(WORKSPACE | {"AGENTS.md": AGENTS}),
        "install",
        "--host",
        "openclaw",
        ".",
        "--yes",
    )
    folder.memcheck("hook", "openclaw", stdin=openclaw_event(folder))


def git_hooks(folder):
    clone = Folder(folder / "clone")
    clone.git("init")
    (clone.write({".git/hooks/pre-commit": THEIR_HOOK}) / ".git/hooks/pre-commit").chmod(0o755)
    folder.git("init", "--bare", "remote.git")
    do(folder, "install", "--server", "remote.git")
    do(clone, "install")
    do(clone, "install", "--workflow", "--action", "ferry/memcheck@v1")


SCENES = (
    *(config, baseline, journal_ready, journal_not_ready, history, guard, extract, dream, shared),
    *(claude, openclaw, git_hooks),
)
