"""What matches a repository's own `[secret.patterns]` is never printed, stored or sent."""

import json
import re
import shlex
import sqlite3
import sys
import zlib
from collections import Counter
from contextlib import closing, suppress

import pytest

from memcheck.cli.main import COMMANDS
from tests.integrations.agent import Agent
from tests.shared.agents import Remote
from tests.support import Folder, shared_entry, topic

# Only the digits are looked for, since a file's name or a search term would keep no more.
DIGITS = "204817"
BADGE = f"ACME-{DIGITS}"
POLICY = {".memcheck.toml": "[secret.patterns]\nbadge = 'ACME-[0-9]{6}'\n"}
NOW = "--now 2026-03-06T12:00:00+00:00"
GATE = f"The north gate opens with badge {BADGE} at night."
WORKSPACE = {
    "SOUL.md": "# Soul\n",
    "MEMORY.md": f"# Memory\n\n## Badge {BADGE}\n\n- {GATE}\n- {GATE}\n- The owner runs a ferry.\n"
    f"- [Gate {BADGE}](memory/topics/gate.md) — {'long ' * 25}{BADGE}\n- [Gone](gone/{BADGE}.md)\n"
    + "".join(f"\n## Pier {n} {BADGE}\n\n{'Planks. ' * 400}\n" for n in range(8)),
    "memory/topics/gate.md": topic(f"gate {BADGE}", GATE, "feedback", f"Badge {BADGE}"),
    "memory/2026-03-02.md": f"# 2026-03-02\n\n- Decision: the crew shares badge {BADGE}\n"
    f"- The slipway gate takes {BADGE} below half tide\n- The ramp is too slick for carts\n"
    "- Decision: the night ferry leaves from berth 4\n"
    f"- [ ] Renew badge {BADGE}\n\n## Badge {BADGE}\n\n- Decision: print tickets on thermal paper\n",
    "memory/2026-03-02-addendum.md": f"# Badge {BADGE}\n\n- Decided to keep {BADGE}.\n",
    "SESSION-HANDOFF.md": f"# Handoff\n\nMade 27 commits with {BADGE}. See `docs/{BADGE}.md`.\n",
}
LOST = {
    "memory/topics/spare.md": topic("spare", f"Mechanics borrow lockers using {BADGE} on Sundays."),
    "memory/topics/tides.md": topic("tides", "Berth tests load recorded tide tables."),
}
CHAT = [
    {"role": "user", "content": f"From now on, always open the gate with badge {BADGE}."},
    {"role": "user", "content": "From now on, always print timetables in local time."},
]
PRINTING = [
    *(f"check --format {name}" for name in ("github", "sarif")),
    *(
        f"{line} --format {name}"
        for name in ("text", "json")
        for line in (
            *("check", "check --history", "check --range HEAD~..HEAD", "check --staged"),
            *("fix --diff", "fix --diff --redact", "view --full", "history", "history gate"),
            f"review --since 2020-01-01 {NOW}",
            *("restore", "load gate --layer .", f"load {BADGE} --layer ."),
            *(f"guard --deep {NOW}", f"guard --health {NOW}", f"handoff --dry-run {NOW}"),
            *(f"dream --force --dry-run --verbose {NOW}", f"extract ../chat.json --dry-run {NOW}"),
            f"add --type user --name {BADGE} --body {BADGE}",
        )
    ),
]
WRITING = [
    f"guard --html ../report.html {NOW}",
    f"handoff {NOW}",
    f"extract ../chat.json --yes --command MODEL {NOW}",
    f"dream --force --verbose --command MODEL {NOW}",
    f"review --html ../review.html {NOW}",
    "add --type user --body Walks. --replaces gate.md",
    "forget berth --yes",
    "dream --history",
    "dream --undo",
    "restore --all --yes",
    "fix",
    "status",
    "baseline",
    "baseline --secrets",
    "fix --redact",
    "history",
]
# These read no memory, or have a test of their own below.
OTHERS = {"rules", "explain", "install", "uninstall", "hook", "shared"}


def readable(file):
    """Return a file's bytes, and those of a database's cells, unpacked."""
    data = file.read_bytes()
    if data.startswith(b"SQLite format"):
        with closing(sqlite3.connect(file)) as database:
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                for row in database.execute(f"SELECT * FROM {table}"):
                    for cell in row:
                        with suppress(TypeError, zlib.error):
                            data += zlib.decompress(cell)
    return data


def copies(*folders):
    """Count the badge in each file and its name. What git itself stores is left out."""
    return +Counter(
        {
            str(file): (file.name.encode() + readable(file)).count(DIGITS.encode())
            for folder in folders
            for file in folder.rglob("*")
            if file.is_file() and not re.search(r"\.git/(?!memcheck/)", file.as_posix())
        }
    )


@pytest.fixture(params=["in git", "outside git"])
def space(request, folder, home):
    """A workspace that has the badge in every kind of place, and has lost two topics."""
    Folder(folder.path.parent).write({"chat.json": json.dumps(CHAT)})
    folder.write(POLICY | WORKSPACE | LOST)
    if request.param == "in git":
        folder.git("init")
        folder.commit({}, f"Add {BADGE}", date="2026-03-02T09:00:00Z")
        folder.commit(dict.fromkeys(LOST), f"Drop {BADGE}", BADGE, date="2026-03-05T09:00:00Z")
    else:
        folder.invoke("history")
        folder.write(dict.fromkeys(LOST))
        assert list(home.rglob("history.sqlite"))
    assert not copies(home)
    return folder


def test_every_command_is_tried():
    assert {line.split()[0] for line in (*PRINTING, *WRITING)} | OTHERS == set(COMMANDS)


@pytest.mark.slow
def test_no_command_prints_stores_or_sends_it(space, home, tmp_path):
    script = "import sys; open(sys.argv[1], 'ab').write(sys.stdin.buffer.read()); print('{}')"
    model = shlex.join([sys.executable, "-S", "-c", script, str(tmp_path / "prompts.txt")])
    before = copies(tmp_path, home)
    leaks = {}
    for line in (*PRINTING, *WRITING):
        done = space.invoke(*(model if word == "MODEL" else word for word in line.split()))
        assert "Usage:" not in done.output, line
        assert done.exit_code != 2 or "git" in done.stderr, (line, done.output)
        after = copies(tmp_path, home)
        # `fix` may move the user's own words between two files that both have the badge already.
        is_moved = after.keys() <= before.keys() and after.total() <= before.total()
        stored, before = [] if is_moved else after - before, after
        if found := [*(row for row in done.output.split("\n") if DIGITS in row), *stored]:
            leaks[line] = found
    assert leaks == {}
    assert space.read("memory/topics/tides.md") == LOST["memory/topics/tides.md"]
    prompts = (tmp_path / "prompts.txt").read_text("utf-8")
    assert "timetables in local time" in prompts
    assert "too slick for carts" in prompts


@pytest.mark.slow
def test_no_hook_prints_or_stores_it(repo, home, tmp_path):
    repo.commit(POLICY | {"SOUL.md": "# Soul\n"})
    repo.stage(WORKSPACE)
    Folder(tmp_path).write({"message": f"Add {BADGE}\n"})
    before = copies(tmp_path)
    said = []
    for hook in (["pre-commit"], ["commit-msg", tmp_path / "message"]):
        done = repo.memcheck("hook", "git", *hook)
        assert done.returncode == 1
        said.append(done.output)
    agent = Agent(repo, "--load")
    said += [
        agent.ask("Write", repo / "memory/topics/new.md", content=topic(BADGE, GATE)),
        agent.start(),
        agent.send("UserPromptSubmit", prompt="How does the north gate open at night?"),
    ]
    event = {"type": "agent", "action": "bootstrap", "context": {"workspaceDir": str(repo.path)}}
    said.append(repo.memcheck("hook", "openclaw", stdin=json.dumps(event)).output)
    assert "badge" in str(said[2])
    assert DIGITS not in str(said)
    assert copies(tmp_path, home) == before


@pytest.mark.slow
def test_shared_neither_prints_nor_copies_it(tmp_path, home):
    remote = Remote(tmp_path / "remote.git")
    ann = remote.agent("agent-a")
    bob = remote.agent("agent-b")
    rows = [shared_entry(f"Gate {BADGE}", GATE), shared_entry("Ramp", "The gate is by the ramp.")]
    ann.push_past_the_gate(POLICY | {"KNOWLEDGE.md": "\n".join(rows)})
    said = [bob.shared(*words).output for words in (["sync"], ["read"], ["search", "gate"])]
    said += [bob.shared("merge").output, bob.shared("upgrade", "--dry-run").output]
    said.append(bob.note(f"Spare {BADGE}", f"The spare is {BADGE}.", status=1).output)
    bob.append("TOOLS.md", shared_entry(f"Lock {BADGE}", BADGE, agent=bob.id))
    bob.commit(message=f"Note {BADGE}")
    said.append(bob.shared("sync", status=1).output)

    assert "by the ramp" in bob.cache
    assert DIGITS not in "".join(said)
    assert copies(bob / ".git", bob.workspace.path, home) == {}
    assert DIGITS not in remote.git("show", "HEAD:TOOLS.md")
