"""What the release stored or installed still opens, and means the same. See scenes.py."""

import json
import re

import pytest

from tests.integrations.agent import context
from tests.released import scenes
from tests.released.archive import unpack
from tests.released.surface import CHAT, FACTS, NEXT_NOTE, NO_WHY, NOW, STORE, WORKSPACE
from tests.support import Folder, fake_token, topic

BASELINE = ".memcheck-baseline.json"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("file", [".memcheck.toml", "pyproject.toml"])
def test_a_configuration_with_every_key_gives_the_same_findings(folder, file):
    text = unpack("config", folder).read(".memcheck.toml")
    if file == "pyproject.toml":
        text = "[tool.memcheck]\n" + re.sub(r"(?m)^\[", "[tool.memcheck.", text)
        folder.write({".memcheck.toml": None, file: text})
    assert scenes.findings(folder) == json.loads(folder.read("findings.json"))
    folder.git("init")
    folder.commit()
    folder.stage({"memory/tides.md": None})
    [loss] = folder.json("check", "--staged", "--select", "entry-loss")["findings"]
    assert not loss["message"].isascii()


def test_the_baseline_silences_all_that_it_did(folder):
    accepted = json.loads(unpack("baseline", folder).read(BASELINE))["findings"]
    report = folder.json("check")
    assert report["findings"] == []
    assert report["excused"]["baseline"] == len(accepted)


def test_fingerprints_and_marks_are_the_releases(folder):
    def known(rows):
        return {(row["rule"], row["path"], row["fingerprint"]) for row in rows}

    accepted = json.loads(unpack("baseline", folder).read(BASELINE))["findings"]
    found = folder.write({BASELINE: None}).json("check")["findings"]
    assert known(accepted) - known(found) == set()
    folder.memcheck("baseline", "--secrets")
    today = json.loads(folder.read(BASELINE))["findings"]
    assert [row for row in accepted if row not in today] == []


@pytest.mark.parametrize(("scene", "kept"), [("journal_ready", True), ("journal_not_ready", False)])
def test_the_next_write_settles_one_that_was_cut_short(folder, home, scene, kept):
    assert "charts" not in unpack(scene, folder).read("memory/MEMORY.md")
    scenes.do(folder, "add", "--type", "user", "--name", "tea", "--body", "Drinks green tea.")
    assert ("charts" in folder.read("memory/MEMORY.md")) == kept
    assert len(list(folder.path.glob("memory/*charts.md"))) == kept
    assert not (folder / "memory/.memcheck-tmp").exists()
    assert [*folder.path.rglob("journal.*"), *home.rglob("journal.*")] == []


def test_the_private_history_tells_and_restores(folder):
    events = unpack("history", folder).json("history", "radio.md")["events"]
    assert [(row["action"], row["record"]) for row in events] == [("changed", 2), ("added", 1)]
    assert FACTS["radio"] in events[0]["before"]["text"]
    assert "entry-loss" in dict(folder.found())
    scenes.do(folder, "restore", "--all", "--yes")
    for name in ("memory/tides.md", "memory/kiosk.md", "memory/winter.md"):
        assert folder.read(name) == STORE[name]


def test_the_trend_has_the_earlier_scans(folder):
    runs = unpack("guard", folder).json("guard", "--health", *NOW)["runs"]
    assert [(run["time"], run["score"], run["alert"]) for run in runs[:-1]] == [
        ("2026-03-03T10:00:00+00:00", 50, True),
        ("2026-03-03T12:00:00+00:00", 100, False),
    ]


def test_the_handoffs_block_is_refreshed_in_place(folder):
    def around():
        return re.split(
            r"(?s)<!-- memcheck:handoff begin.*?end -->", folder.read("SESSION-HANDOFF.md")
        )

    unpack("guard", folder).commit(NEXT_NOTE, "Order the fenders", date="2026-03-05T09:00:00Z")
    above, below = around()
    scenes.do(folder, "handoff", *NOW)
    assert around() == [above, below]
    assert "Order the fenders" in folder.read("SESSION-HANDOFF.md")
    assert "Start the log" not in folder.read("SESSION-HANDOFF.md")


def test_extract_goes_on_from_where_it_was(folder):
    more = {"role": "user", "content": "From now on, never round the fares in reports."}
    chat = [*json.loads(unpack("extract", folder).read("chat.json")), more]
    extract = ("extract", "chat.json", "--yes", *NOW)
    folder.write({"chat.json": json.dumps(chat)})
    assert folder.json(*extract, "--if-due")["status"] == "not-due"
    assert [row["messages"] for row in folder.json(*extract)["candidates"]] == [[2]]


def test_dream_goes_on_in_its_blocks(folder):
    before = unpack("dream", folder).read("MEMORY.md")
    assert folder.json("dream", *NOW)["gate"] == "time"
    deleted = re.search(r".*大雾天.*\n", before)[0]
    new = "Decision: sell season passes at the kiosk"
    folder.write({"MEMORY.md": before.replace(deleted, ""), "memory/2026-03-06.md": f"- {new}\n"})
    [kept] = folder.json("dream", "--force", *NOW)["kept"]
    assert "season passes" in kept["text"]
    others = re.sub(r".*season passes.*\n", "", folder.read("MEMORY.md"))
    assert re.findall(r"(?m)^- .*", others) == re.findall(r"(?m)^- .*", before.replace(deleted, ""))
    assert others.count("memcheck:dream:decisions:start") == 1
    assert json.loads(folder.read("memory/dream-state.json"))["stats"]["dreamsCompleted"] == 3


def test_dreams_runs_are_undone(folder):
    runs = unpack("dream", folder).json("dream", "--history")["runs"]
    assert sorted((run["kept"], run["closed"], run["superseded"]) for run in runs) == [
        (1, 1, 1),
        (4, 0, 0),
    ]
    for earlier in (folder.read("after-the-first-run.txt"), WORKSPACE["MEMORY.md"]):
        scenes.do(folder, "dream", "--undo")
        assert folder.read("MEMORY.md") == earlier


def test_a_shared_clone_delivers_what_was_pending_and_set_aside(folder, home):
    unpack("shared", folder)
    workspace = Folder(home / ".openclaw/workspace")
    report = workspace.json("shared", "sync", "--retry", *NOW)
    assert (report["online"], report["pending"], report["set_aside"]) == (True, 0, 0)
    pushed = Folder(folder / "remote.git").git("grep", "-h", "", "main")
    for text in (
        "No messages before nine.",
        "Reads charts in fathoms.",
        "中午十二点到一点不要打电话。",
    ):
        assert pushed.count(text) == workspace.read("SHARED_MEMORY_CACHE.md").count(text) == 1
    assert list(home.rglob("set-aside/*")) == []
    agents = workspace.read("AGENTS.md")
    scenes.do(folder, "shared", "install", "remote.git", "--agent-id", "agent-pier", "--yes")
    assert workspace.read("AGENTS.md") == agents


def test_a_shared_clone_writes_as_its_agent(folder):
    write = ("shared", "write", "--category", "Habit", "--title", "Mornings", "Ring after ten.")
    report = unpack("shared", folder).json(*write, *NOW)
    assert (report["action"], report["delivery"]) == ("updated", "pushed")
    assert "[agent-pier]" in Folder(folder / "remote.git").git("log", "-1", "--format=%s")


def test_claude_codes_hook_commands_run_and_keep_their_watch(folder, home):
    hooks = json.loads(unpack("claude", folder).read(home / ".claude/settings.json"))["hooks"]

    def send(name, **fields):
        event = scenes.claude_event(folder, name, **fields)
        done = folder.run("sh", "-c", hooks[name][0]["hooks"][0]["command"], stdin=event)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    folder.write({"memory/ropes.md": NO_WHY, "chat.json": json.dumps(CHAT)})
    assert "why-how" in context(send("Stop", stop_hook_active=False))
    send("Stop", stop_hook_active=False)
    assert "timetables" in folder.read("memory/MEMORY.md")
    write = {
        "file_path": str(folder / "memory/knots.md"),
        "content": topic("knots", "Tie.", "project"),
    }
    reply = send("PreToolUse", tool_name="Write", tool_input=write)["hookSpecificOutput"]
    assert reply["permissionDecision"] == "deny"
    reply = send("UserPromptSubmit", prompt="kiosk tickets")["hookSpecificOutput"]
    assert FACTS["kiosk"] in reply["additionalContext"]


@pytest.mark.parametrize("upgraded", [False, True])
def test_claude_code_is_uninstalled(folder, home, upgraded):
    unpack("claude", folder)
    if upgraded:
        scenes.do(folder, "install", "--host", "claude")
        hooks = json.loads(folder.read(home / ".claude/settings.json"))["hooks"]
        assert [len(group["hooks"]) for group in hooks["Stop"]] == [1]
    for scope in ("user", "project"):
        scenes.do(folder, "uninstall", "--host", "claude", "--scope", scope)
    assert folder.read(home / ".claude/settings.json") == scenes.SETTINGS
    assert names_in(home / ".claude") == ["settings.json"]
    assert names_in(folder.path) == ["memory"]


def test_openclaws_hook_and_jobs_run_and_keep_their_watch(folder, home):
    handler = unpack("openclaw", folder).read(home / ".openclaw/hooks/memcheck/handler.js")
    command = json.loads(re.search(r"const COMMAND = (.*);", handler)[1])
    folder.write({"memory/topics/ropes.md": NO_WHY})
    reply = json.loads(folder.run(*command, stdin=scenes.openclaw_event(folder)).stdout)
    assert "why-how" in reply["changes"]
    jobs = json.loads(folder.read(home / "jobs.json"))[1:]
    assert [folder.run(*job["payload"]["argv"]).returncode for job in jobs] == [0, 0, 0]


@pytest.mark.parametrize("upgraded", [False, True])
def test_openclaw_is_uninstalled(folder, home, upgraded):
    env, host = scenes.stand_in_for_openclaw(), ("--host", "openclaw", ".", "--yes")
    unpack("openclaw", folder)
    if upgraded:
        assert folder.memcheck("install", *host, env=env).returncode == 0
        assert folder.read("AGENTS.md").count("memcheck:steps:start") == 1
    assert folder.memcheck("uninstall", *host, env=env).returncode == 0
    assert folder.read("AGENTS.md") == scenes.AGENTS
    assert names_in(folder.path) == ["AGENTS.md", "MEMORY.md", "SOUL.md", "memory"]
    assert names_in(home / ".openclaw") == ["openclaw.json"]
    assert json.loads(folder.read(home / ".openclaw/openclaw.json")) == {}
    assert json.loads(folder.read(home / "jobs.json")) == [scenes.THEIR_JOB]


def test_git_hooks_stop_what_is_bad_and_pass_what_is_good(folder):
    clone = Folder(unpack("git_hooks", folder) / "clone")
    push = ("push", "../remote.git", "main")

    def refusal(*arguments):
        done = clone.run("git", *arguments)
        assert done.returncode == 1, done.output
        return done.output

    clone.stage(STORE).git("commit", "-m", "Start")
    clone.git(*push)
    assert "secret" in refusal("commit", "--allow-empty", "-m", f"Use {fake_token()}")
    clone.stage({"memory/ropes.md": NO_WHY})
    assert re.search(r"(?s)the earlier hook ran.*why-how", refusal("commit", "-m", "Add ropes"))
    assert "why-how" in clone.run(clone / ".git/hooks/pre-merge-commit").output
    clone.commit()
    assert re.search(r"(?m)^(?!remote:).*why-how", refusal(*push))
    assert re.search(r"remote:.*why-how", refusal(*push, "--no-verify"))


def test_git_hooks_and_the_workflow_are_uninstalled(folder):
    clone = Folder(unpack("git_hooks", folder) / "clone")
    scenes.do(clone, "uninstall")
    scenes.do(clone, "uninstall", "--workflow")
    scenes.do(folder, "uninstall", "--server", "remote.git")
    assert names_in(clone / ".git/hooks") == ["pre-commit"]
    assert clone.read(".git/hooks/pre-commit") == scenes.THEIR_HOOK
    assert names_in(clone.path) == [".git"]
    assert names_in(folder / "remote.git/hooks") == []
