import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.install.plan import own_program
from memcheck.integrations.openclaw.install import _END, _START, with_steps, without_steps
from tests.integrations.agent import FACTS, files_under
from tests.support import MEMCHECK, Folder, fake_token

NOTE = "# 2026-03-04\n\n" + "".join(f"- {fact}\n" for fact in FACTS.values())
INSTALL, UNINSTALL = ("install", "--host", "openclaw"), ("uninstall", "--host", "openclaw")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")


@pytest.fixture
def workspace(home):
    Folder(home / ".openclaw").write({"openclaw.json": "{}"})
    return Folder(home / ".openclaw/workspace").write(
        {
            "AGENTS.md": "# 工作区\r\n\r\n## Every Session\r\n\r\n1. 先读 `SOUL.md`。".encode(
                "gb18030"
            ),
            "SOUL.md": "# Soul\n",
            "MEMORY.md": "# Memory\n\n- The owner runs a ferry.\n",
            "memory/2026-03-04.md": NOTE,
        }
    )


@pytest.fixture(autouse=True)
def tools(tmp_path, monkeypatch):
    """A PATH with git alone, so that no test can reach a real `openclaw`."""
    folder = Folder(tmp_path / "bin")
    (folder / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(folder.path))
    return folder


@pytest.fixture
def jobs(tools, monkeypatch):
    """Puts the stand-in on PATH, and gives a function that lists the jobs in its schedule."""
    script = Path(__file__).with_name("stand_in_openclaw.py").read_text("utf-8")
    theirs = [{"id": "1", "name": "weather", "payload": {"message": "Check the wind."}}]
    tools.write({"openclaw": f"#!{sys.executable} -S\n{script}", "jobs": json.dumps(theirs)})
    (tools / "openclaw").chmod(0o755)
    monkeypatch.setenv("STAND_IN_JOBS", str(tools / "jobs"))
    return lambda: json.loads(tools.read("jobs"))


@given(st.text("a记 \n", max_size=8), st.text("b\n", max_size=4))
def test_the_block_comes_out_as_it_went_in(text, later):
    block = f"{_START}\nSteps.\n{_END}"
    added = with_steps(text, block)
    assert with_steps(added, block) == added
    # What was appended to the end marker's own line is not glued to the line above the block.
    gap = "\n" if text[-1:] not in ("", "\n") and later.startswith("b") else ""
    assert without_steps(added + later) == text + gap + later


def test_a_block_that_lost_its_end_takes_no_text_with_it():
    text = f"{_START}\nThe user's own rule.\n"
    assert without_steps(with_steps(text, f"{_START}\nSteps.\n{_END}")) == text


def test_it_shows_the_changes_and_makes_none_unasked(workspace, home, jobs):
    original = files_under(home), jobs()
    done = workspace.memcheck(*INSTALL)
    assert done.returncode == 2
    for shown in ("AGENTS.md", "/extract-memories", "SKILL.md", "openclaw cron add", "--yes"):
        assert shown in done.output
    assert (files_under(home), jobs()) == original


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["y", "n"])
def test_it_asks_on_a_terminal(workspace, answer):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    done = subprocess.run([*MEMCHECK, *INSTALL], stdin=terminal, capture_output=True, check=True)
    os.close(keyboard), os.close(terminal)
    assert b"[y/N]" in done.stdout
    assert (workspace / "skills").exists() == (answer == "y")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plugins", "state"),
    [
        (None, "live"),
        ({"allow": ["weather"], "entries": {"weather": {"enabled": True}}}, "live"),
        ({"slots": {"memory": "none"}}, "live"),
        ({"enabled": False}, "defeated"),
        ({"deny": ["memcheck"]}, "defeated"),
    ],
    ids=["unset", "allow-list", "other-keys", "off", "denied"],
)
def test_uninstall_undoes_it_exactly(workspace, home, jobs, plugins, state):
    config = home / ".openclaw/openclaw.json"
    config.write_text(json.dumps({"plugins": plugins} if plugins else {}))
    original = files_under(home), jobs()
    workspace.json(*INSTALL, "--yes", "--lang", "zh")
    assert "提炼关键记忆，再运行" in (workspace / "AGENTS.md").read_bytes().decode("gb18030")
    gates = {gate["id"]: gate["state"] for gate in workspace.json("status")["gates"]}
    assert (gates["openclaw"], len(jobs())) == (state, 4)
    workspace.json(*UNINSTALL)
    assert (files_under(home), jobs()) == original


@pytest.mark.slow
def test_the_scheduled_commands_run(workspace, home, tmp_path, jobs):
    remote = Folder(tmp_path / "shared.git")
    remote.git("init", "--bare")
    workspace.json("shared", "install", remote.path, "--agent-id", "agent-home", "--yes")
    said = {"type": "message", "id": "a", "message": {"role": "user", "content": "我喜欢用 bun。"}}
    session = json.dumps({"type": "session", "version": 3, "id": "s"}) + "\n" + json.dumps(said)
    Folder(home).write({".openclaw/agents/main/sessions/s.jsonl": session + "\n"})
    workspace.json(*INSTALL, "--yes")
    assert {step["action"] for step in workspace.json(*INSTALL)["steps"]} == {"unchanged"}
    payloads = [job["payload"] for job in jobs()[1:]]
    assert [row["argv"][len(own_program())] for row in payloads] == [
        "shared",
        "extract",
        "dream",
        "guard",
    ]
    for payload in payloads:
        done = Folder(payload["cwd"]).run(*payload["argv"])
        assert done.returncode == 0, done.output
    assert "bun" not in workspace.read("MEMORY.md")

    def context(prompt):
        event = {"type": "plugin", "action": "prompt", "sessionKey": "agent:main:main"}
        event |= {"prompt": prompt, "context": {"workspaceDir": str(workspace.path)}}
        return workspace.memcheck("hook", "openclaw", stdin=json.dumps(event)).stdout

    assert "bun" in context("hi")
    assert "memcheck add" not in context("hi")
    assert "memcheck add" in context("That's all, bye!")


@pytest.mark.slow
def test_a_failure_is_named_and_a_second_run_finishes(workspace, jobs):
    done = workspace.memcheck(*INSTALL, "--yes", env={"STAND_IN_FAILS": "add"})
    assert done.returncode == 2
    assert "gateway closed" in done.stderr
    workspace.json(*INSTALL, "--yes")
    assert len(jobs()) == 4
    assert (workspace / "AGENTS.md").read_bytes().count(b"steps:start") == 1


@pytest.mark.slow
def test_without_the_program_the_commands_are_left_to_the_user(workspace, home):
    (workspace / "AGENTS.md").unlink()
    original = files_under(home)
    done = workspace.memcheck(*INSTALL, "--yes")
    assert done.returncode == 0
    assert "openclaw config set plugins.entries.memcheck" in done.stdout
    workspace.json(*UNINSTALL)
    assert files_under(home) == original


@pytest.mark.slow
def test_the_workspace_that_one_is_in_is_the_default(workspace, home, jobs):
    second = Folder(home / ".openclaw/workspace-pier").write({"AGENTS.md": "# Pier\n"})
    assert second.memcheck(*INSTALL, "--yes").returncode == 0
    assert [(it / "skills").is_dir() for it in (workspace, second)] == [False, True]


def test_the_plugin_goes_with_the_last_workspace(workspace, home, jobs):
    second = Folder(home / ".openclaw/workspace-work")
    workspace.json(*INSTALL, "--yes")
    workspace.json(*INSTALL, second.path, "--yes")
    workspace.json(*UNINSTALL)
    assert {job["payload"]["cwd"] for job in jobs()[1:]} == {str(second.path)}
    assert (home / ".openclaw/extensions/memcheck/index.js").exists()
    workspace.json(*UNINSTALL, second.path)
    assert not (home / ".openclaw/extensions").exists()


@pytest.mark.slow
@pytest.mark.parametrize("garbage", ["", "nonsense", '{"type": "agent", "action": "bootstrap"}'])
def test_garbage_is_answered_with_a_fault(folder, garbage):
    done = folder.memcheck("hook", "openclaw", stdin=garbage)
    assert (done.returncode, list(json.loads(done.stdout))) == (0, ["version", "fault"])


@pytest.fixture
def turn(workspace):
    """A function from a session to what the plugin is told to add to its prompt."""

    def ask(key="agent:main:main", started=True):
        event = {"type": "plugin", "action": "prompt", "sessionKey": key, "started": started}
        event |= {"direct": True, "context": {"workspaceDir": str(workspace.path)}}
        reply = json.loads(
            workspace.memcheck("hook", "openclaw", stdin=json.dumps(event)).stdout or "{}"
        )
        assert "fault" not in reply
        return reply.get("context", "")

    return ask


@pytest.mark.slow
def test_a_turn_gets_the_scan_first_and_then_what_is_wrong(workspace, turn):
    workspace.json("handoff")
    assert "memory/2026-03-04.md" in turn(started=False)
    assert turn() == ""
    token = fake_token()
    workspace.write({"memory/2026-03-04.md": f"# 2026-03-04\n\n- Deploys use {token}\n"})
    assert turn("agent:main:feishu:group:oc_1") == ""
    news = turn()
    assert (news.count("error  entry-loss"), news.count("error  secret")) == (1, 1)
    assert token[4:20] not in news
    assert "memcheck restore" in turn()


@pytest.mark.slow
def test_our_index_is_given_within_its_room_and_never_through_a_link(workspace, turn):
    lines = [f"- Berth {n} takes vessels under {n + 20} metres.\n" for n in range(400)]
    workspace.write({"MEMORY-memcheck.md": "".join([f"- Key {fake_token()}\n", *lines])})
    given = turn()
    assert (lines[0] in given, lines[200] in given, lines[-1].strip() in given) == (
        True,
        False,
        True,
    )
    assert "did not fit" in given
    assert fake_token() not in given
    (workspace / "MEMORY-memcheck.md").unlink()
    (workspace / "MEMORY-memcheck.md").symlink_to("MEMORY.md")
    assert "Treat it as" not in turn()


@pytest.mark.slow
def test_a_loss_committed_at_a_sessions_end_is_told_in_the_next(workspace):
    def bootstrap():
        event = {"type": "agent", "action": "bootstrap", "sessionKey": "agent:main:main"}
        event["context"] = {"workspaceDir": str(workspace.path)}
        return json.loads(workspace.memcheck("hook", "openclaw", stdin=json.dumps(event)).stdout)

    workspace.git("init")
    workspace.commit()
    assert "changes" not in bootstrap()
    workspace.commit({"memory/2026-03-04.md": "# 2026-03-04\n\n- All quiet.\n"})
    assert "entry-loss" in bootstrap()["changes"]
    assert "changes" not in bootstrap()
    workspace.commit({"MEMORY.md": ""}, "Forget it\n\nMemcheck-Allow: entry-loss")
    assert "changes" not in bootstrap()


@pytest.mark.slow
def test_no_job_fails_in_a_new_workspace_or_for_a_fault_in_memory(workspace, jobs):
    workspace.json(*INSTALL, "--yes")
    workspace.write({"memory/2026-03-04.md": None, "MEMORY.md": f"- Use {fake_token()}\n"})
    (workspace / "memory").rmdir()
    runs = [workspace.run(*job["payload"]["argv"]) for job in jobs()[1:]]
    assert [(done.returncode, done.stderr) for done in runs] == [(0, "")] * 3


@pytest.mark.slow
def test_the_plugin_counts_workspaces_whose_steps_came_or_went_by_hand(workspace, home, jobs):
    hook, original = home / ".openclaw/extensions", (workspace / "AGENTS.md").read_bytes()
    workspace.json(*INSTALL, "--yes")
    copy = Folder(home / ".openclaw/workspace-copy")
    copy.write({"AGENTS.md": (workspace / "AGENTS.md").read_bytes()})
    workspace.json(*INSTALL, copy.path, "--yes")
    workspace.write({"AGENTS.md": original}).json(*UNINSTALL)
    assert hook.exists()
    workspace.json(*UNINSTALL, copy.path)
    assert not hook.exists()


@pytest.mark.slow
def test_the_report_says_what_is_ours_and_that_memcheck_is_not_on_path(workspace, jobs):
    done = workspace.memcheck(*INSTALL, "--yes")
    assert "Added memcheck's steps in AGENTS.md." in done.stdout
    assert "Added the scheduled job memcheck-dream-" in done.stdout
    assert "`memcheck` is not on PATH" in done.stderr
    assert "已移除：定时任务 memcheck-dream-" in workspace.memcheck(*UNINSTALL, "--lang=zh").stdout


@pytest.mark.slow
def test_notes_that_git_ignores_are_watched_too(workspace, turn):
    old_secret = {"memory/2026-03-03.md": f"- Deploys use {fake_token()}\n"}
    workspace.git("init")
    workspace.commit({".gitignore": "memory/\n", **old_secret})
    turn()
    workspace.write({name: text + "- Calm seas.\n" for name, text in old_secret.items()})
    workspace.commit({"memory/2026-03-04.md": "# 2026-03-04\n\n- All quiet.\n"})
    news = turn()
    assert "entry-loss" in news
    assert "error  secret" not in news
    workspace.json("restore", "--all", "--yes")
    assert FACTS["kiosk"] in workspace.read("memory/2026-03-04.md")


@pytest.mark.slow
def test_shared_uninstall_ends_the_scheduled_sync(workspace, tmp_path, jobs):
    Folder(tmp_path / "shared.git").git("init", "--bare")
    workspace.json("shared", "install", tmp_path / "shared.git", "--agent-id", "home", "--yes")
    workspace.json(*INSTALL, "--yes")
    workspace.json("shared", "uninstall")
    assert [job["name"].split("-")[1] for job in jobs()[1:]] == ["extract", "dream", "health"]


def test_the_scheduled_extract_reads_each_session_that_has_changed(workspace, home):
    def session(name, *texts):
        said = [{"type": "message", "message": {"role": "user", "content": text}} for text in texts]
        content = "".join(json.dumps(record) + "\n" for record in said)
        Folder(home / ".openclaw/agents/main/sessions").write({f"{name}.jsonl": content})

    def saved(time):
        words = (
            "extract",
            "--latest",
            "--if-due",
            "--yes",
            "--format=json",
            f"--now=2026-03-04T{time}",
        )
        return sorted(
            row["body"] for row in json.loads(workspace.invoke(*words).stdout)["candidates"]
        )

    session("phone", "我喜欢用 bun。")
    session("laptop", "I prefer metric units.")
    session("empty")
    assert len(saved("09:00")) == 2
    session("phone", "我喜欢用 bun。", "我对花生过敏。")
    session("laptop", "I prefer metric units.", "What time is it?")
    assert saved("09:10") == []
    assert saved("09:40") == ["我对花生过敏。"]
