import json
import re
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.gate.private_history import history_path
from memcheck.integrations.claude.hook import text_field
from tests.integrations.agent import FACTS, TOPICS, Agent, context, refusal
from tests.support import UNMEASURED, Folder, fake_token, topic, topics_store

NO_WHY = topic("signs", "Keep the pier signs short.", "feedback")
PIER = topic("pier", "The north pier closes in storms.")


@pytest.fixture
def agent(folder):
    return Agent(folder).with_memory()


def test_a_bad_write_is_refused_with_the_hint_and_its_correction_passes(agent):
    reason = refusal(agent.ask("Write", agent.memory / "signs.md", content=NO_WHY))
    assert "why-how" in reason
    assert "**Why:**" in reason
    mended = NO_WHY + "\n**Why:** Drivers read them at speed.\n**How to apply:** On new signs.\n"
    assert agent.ask("Write", agent.memory / "signs.md", content=mended) is None


@pytest.mark.slow
def test_no_secret_reaches_a_reply_or_our_state(agent, home):
    old, new = fake_token(1), fake_token(2)
    Folder(agent.memory).write({"tides.md": TOPICS["tides"] + f"Key: {old}\n"})
    said = agent.start()
    reply = agent.ask("Edit", agent.memory / "kiosk.md", old_string="offline", new_string=new)
    assert "secret" in said
    assert "secret" in refusal(reply)
    Folder(agent.memory).write({"radio.md": TOPICS["radio"] + f"Key: {new}\n"})
    stopped = agent.stop()
    assert "secret" in context(stopped)
    ours = [file for file in home.rglob("*") if file.is_file() and agent.memory not in file.parents]
    kept = json.dumps([said, reply, stopped]).encode() + b"".join(f.read_bytes() for f in ours)
    assert old[4:20].encode() not in kept
    assert new[4:20].encode() not in kept


@pytest.mark.slow
@pytest.mark.parametrize("place", ["default", "subagent", "moved", "linked"])
def test_the_first_topic_of_a_store_is_judged(folder, home, tmp_path, place):
    if place == "moved":
        setting = json.dumps({"autoMemoryDirectory": "~/brain"})
        Folder(home).write({".claude/settings.json": setting})
    agent = Agent(folder)
    if place == "linked":
        agent.memory.parent.mkdir(parents=True)
        agent.memory.symlink_to(Folder(tmp_path / "synced").path)
    store = folder / ".claude/agent-memory/reviewer" if place == "subagent" else agent.memory
    assert "why-how" in refusal(agent.ask("Write", store / "signs.md", content=NO_WHY))
    assert agent.ask("Write", store / "pier.md", content=PIER) is None
    assert not (store / "MEMORY.md").exists()


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_edits_are_applied_as_the_host_would(agent, encoding):
    text = topic("winter", "夜班渡轮在冬季停航，船员称之为“冬歇”。\n请提前告知乘客。")
    file = agent.memory / "winter.md"
    file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    edits = [
        {"old_string": "type: user", "new_string": "type: kind"},
        {"old_string": '"冬歇"。\n请', "new_string": "冬歇。\n请"},
    ]
    assert "frontmatter-schema" in refusal(agent.ask("MultiEdit", file, edits=edits))


def test_an_edit_that_the_host_will_reject_is_left_to_the_host(agent):
    file = agent.memory / "tides.md"
    assert agent.ask("Edit", file, old_string="not there", new_string=fake_token()) is None


def test_replace_all_replaces_all(agent):
    file = agent.memory / "tides.md"
    assert agent.ask("Edit", file, old_string="e:", new_string="e: ") is None
    Folder(agent.memory).write({"tides.md": topic("user", "Likes tide tables.", description="x")})
    edit = {"old_string": "user", "new_string": "owner", "replace_all": True}
    assert "frontmatter-schema" in refusal(agent.ask("Edit", file, **edit))


def test_old_debt_refuses_nothing(agent):
    Folder(agent.memory).write({"signs.md": NO_WHY})
    edit = {"old_string": "short", "new_string": "brief"}
    assert agent.ask("Edit", agent.memory / "signs.md", **edit) is None
    assert agent.stop() is None


def test_edits_may_come_in_steps(agent):
    assert agent.start() is None
    index = agent.memory / "MEMORY.md"
    agent.write(index, index.read_text("utf-8") + "- [pier](pier.md) — storms\n")
    agent.write(agent.memory / "pier.md", PIER)
    assert agent.stop() is None


@pytest.mark.slow
def test_what_spans_files_is_told_once_when_the_agent_stops(agent):
    index = agent.memory / "MEMORY.md"
    agent.write(index, index.read_text("utf-8") + "- [pier](pier.md) — storms\n")
    assert Agent(agent.project, session="other").stop() is None
    assert list(agent.stop(held=True)) == ["systemMessage"]
    assert "index-link" in context(agent.stop())
    assert agent.stop() is None


@pytest.mark.slow
def test_a_deletion_from_the_shell_is_told_and_can_be_restored(agent):
    agent.start()
    agent.write(agent.memory / "pier.md", PIER)
    for name in ("pier", "tides", "kiosk", "winter"):
        (agent.memory / f"{name}.md").unlink()
    assert "entry-loss" in context(agent.stop())
    assert "memcheck restore" in Agent(agent.project, session="next").start()
    done = agent.project.memcheck("restore", "--store", agent.memory, "--all", "--yes")
    assert done.returncode == 0, done.output
    assert (agent.memory / "pier.md").read_text("utf-8") == PIER
    assert FACTS["winter"] in (agent.memory / "winter.md").read_text("utf-8")


@pytest.mark.slow
def test_a_store_deleted_between_sessions_is_missed(agent):
    agent.start()
    shutil.rmtree(agent.memory)
    assert "entry-loss" in Agent(agent.project, session="next").start()


@pytest.mark.slow
def test_a_checkout_is_not_blamed_on_the_agent_but_its_own_commit_is(repo):
    repo.commit(topics_store({"tides": TOPICS["tides"]}))
    repo.git("branch", "old")
    repo.commit(topics_store(TOPICS))
    agent = Agent(repo)
    assert agent.start() is None
    repo.git("checkout", "-q", "old")
    assert agent.stop() is None
    agent.write(repo / "memory/pier.md", PIER)
    repo.commit()
    assert "index-orphan" in context(agent.stop())
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.slow
def test_start_up_gives_guards_result_and_a_handoff_is_judged(repo):
    repo.commit({"SESSION-HANDOFF.md": "# Handoff\n\nWrote `docs/tides.md` and `src/berth.py`.\n"})
    agent = Agent(repo)
    said = agent.start()
    assert "/100" in said
    assert "docs/tides.md" in said
    reply = agent.ask("Write", repo / "SESSION-HANDOFF.md", content=f"Key {fake_token()}\n")
    assert "secret" in refusal(reply)


@pytest.mark.slow
def test_pages_that_only_look_like_memory_pass(repo):
    repo.commit({"AGENTS.md": "# Agents\n", ".gitignore": "memory/scratch.md\n"})
    repo.commit(topics_store(TOPICS) | topics_store(TOPICS, "tests/fixtures/memory"))
    for name in ("docs/memory/heap.md", "docs/sessions.md", "memory/scratch.md"):
        assert Agent(repo).ask("Write", repo / name, content="# No frontmatter\n") is None
    reply = Agent(repo).ask("Write", repo / "tests/fixtures/memory/bad.md", content=NO_WHY)
    assert reply is None


def test_a_template_outside_git_is_no_memory(folder):
    folder.write(topics_store(TOPICS, "templates/memory"))
    assert Agent(folder).ask("Write", folder / "templates/memory/bad.md", content=NO_WHY) is None


@pytest.mark.slow
def test_the_stores_policy_holds(repo):
    policy = 'language = "zh"\ninclude = ["wiki/*.md"]\n[rules]\nwhy-how = "off"\n'
    repo.commit({".memcheck.toml": policy, **topics_store(TOPICS)})
    assert Agent(repo).ask("Write", repo / "memory/signs.md", content=NO_WHY) is None
    reply = Agent(repo).ask("Write", repo / "wiki/keys.md", content=fake_token())
    assert "拒绝" in refusal(reply)


@pytest.mark.parametrize("name", ["src/memory/heap.c", "README.md", "docs/guide.md"])
def test_a_file_outside_memory_loads_nothing_of_the_gate(repo, name):
    repo.write({"AGENTS.md": "# Agents\n"})
    arguments = {"file_path": str(repo / name), "content": fake_token()}
    event = Agent(repo).event("PreToolUse", tool_name="Write", tool_input=arguments)
    command = (sys.executable, "-X", "importtime", "-m", "memcheck", "hook", "claude")
    done = repo.run(*command, stdin=json.dumps(event), env=UNMEASURED)
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert (done.returncode, done.stdout) == (0, "")
    assert "memcheck.integrations.signs" in loaded
    assert not {"memcheck.gate", "memcheck.store.tree", "memcheck.text", "click", "json"} & loaded


@pytest.mark.slow
@pytest.mark.parametrize(
    "garbage",
    [
        "",
        "\0\ufffd{",
        "[1]",
        "[" * 100_000,
        '{"hook_event_name": 3}',
        '{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": "x"}',
        '{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": {"file_path": "MEMORY.md"}}',
    ],
    ids=range(7),
)
def test_garbage_blocks_nothing_and_is_not_silent(folder, garbage):
    done = folder.memcheck("hook", "claude", "--unknown", stdin=garbage)
    reply = json.loads(done.stdout)
    assert (done.returncode, list(reply)) == (0, ["systemMessage"])
    assert "blocked nothing" in reply["systemMessage"]


def test_other_events_and_tools_get_silence(agent):
    assert agent.send("SessionEnd", reason="logout") is None
    assert agent.send("PreToolUse", tool_name="Bash", tool_input={"command": "ls"}) is None
    assert agent.send("SessionStart", env={"MEMCHECK_INSIDE_MODEL": "1"}) is None
    assert not history_path(agent.memory).exists()


@pytest.mark.slow
def test_a_broken_history_is_reported_and_edits_are_still_judged(agent):
    history_path(agent.memory).mkdir(parents=True)
    assert list(agent.ask("Write", agent.memory / "pier.md", content=PIER)) == ["systemMessage"]
    assert "why-how" in refusal(agent.ask("Write", agent.memory / "signs.md", content=NO_WHY))


def test_a_flood_of_findings_fits_the_hosts_cap(agent):
    lines = "".join(f"- [tides {n}](tides.md) — {'🌊 tide ' * 30}{n}\n" for n in range(300))
    reason = refusal(agent.ask("Write", agent.memory / "MEMORY.md", content=lines))
    assert len(reason.encode("utf-16-le")) // 2 < 10_000
    assert "more" in reason.splitlines()[-1]


@pytest.mark.slow
def test_load_is_opt_in(agent):
    prompt = "Why does the kiosk sell tickets offline?"
    assert agent.send("UserPromptSubmit", prompt=prompt) is None
    reply = agent.send("UserPromptSubmit", prompt=prompt, env={"MEMCHECK_AUTO_LOAD": "1"})
    assert FACTS["kiosk"] in context(reply)
    assert Agent(agent.project, "--load").send("UserPromptSubmit", prompt="Paint a zebra") is None


@pytest.mark.slow
def test_extract_is_opt_in_and_starts_no_store_in_the_project(folder):
    agent = Agent(folder)
    message = {"role": "user", "content": "I'm a marine engineer and I prefer metric units."}
    record = json.dumps({"type": "user", "uuid": "u1", "sessionId": "7f0c", "message": message})
    Folder(agent.memory.parent).write({"7f0c.jsonl": record + "\n"})
    assert agent.stop() is None
    assert "saved" in Agent(folder, "--extract").stop()["systemMessage"]
    assert "metric" in "".join(file.read_text("utf-8") for file in agent.memory.rglob("*.md"))
    assert not list(folder.path.iterdir())


@pytest.mark.slow
def test_with_an_inbox_the_agent_is_asked_once_and_nothing_is_saved(folder):
    agent = Agent(folder, "--extract", "--inbox")
    message = {"role": "user", "content": "I prefer metric units."}
    record = json.dumps({"type": "user", "uuid": "u1", "sessionId": "7f0c", "message": message})
    Folder(agent.memory.parent).write({"7f0c.jsonl": record + "\n"})
    nudge = agent.stop()["hookSpecificOutput"]["additionalContext"]
    assert f"memcheck add --store {agent.memory}" in nudge
    assert "I prefer metric units." in nudge
    assert not list(agent.memory.rglob("*.md"))
    assert agent.stop() is None


tricky = st.lists(st.sampled_from(['"file_path":', '"', "file_path", "\\", "\n", "记", "a"])).map(
    "".join
)


@given(tricky, tricky, st.booleans(), st.sampled_from([":", ": ", " : "]))
def test_the_quick_reading_of_a_field_agrees_with_json(content, path, escaped, colon):
    event = {"tool_input": {"content": content, "file_path": path}}
    data = json.dumps(event, ensure_ascii=escaped, separators=(",", colon)).encode()
    assert text_field(data, "tool_input", "file_path") == path


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tides.md", "berths.md"], ids=["edited", "renamed"])
def test_an_old_secret_is_not_told_again_but_a_new_one_is(agent, name):
    memory, old = Folder(agent.memory), f"{TOPICS['tides']}\nDeploys use {fake_token()}\n"
    memory.write({"tides.md": old})
    assert "secret" in agent.start()
    index = memory.read("MEMORY.md").replace("tides.md", name)
    memory.write({"tides.md": None}).write({name: old + "Neaps too.\n", "MEMORY.md": index})
    assert agent.stop() is None
    memory.write({name: f"{old}Deploys use {fake_token(1)}\n"})
    assert f"{name}:10:13  error  secret" in context(agent.stop())


@pytest.mark.slow
def test_start_up_gives_no_all_clear_above_a_loss(repo):
    repo.commit({"README.md": "# Ferry\n"})
    repo.json("handoff")
    agent = Agent(repo).with_memory()
    assert "safe to start" in agent.start()
    shutil.rmtree(agent.memory)
    said = agent.start()
    assert "memory has been lost" in said
    assert "safe to start" not in said


@pytest.mark.slow
def test_the_skills_commands_reach_the_hosts_folder_from_the_project(agent):
    agent.start()
    shutil.rmtree(agent.memory)
    assert "kiosk.md" in agent.project.memcheck("history", "quayside kiosk").stdout
    assert agent.project.memcheck("restore", "quayside kiosk", "--yes").returncode == 0
    assert Folder(agent.memory).read("kiosk.md") == TOPICS["kiosk"]


def after_shell(agent, **fields):
    return agent.send("PostToolUse", tool_name="Bash", tool_input={"command": "ls"}, **fields)


@pytest.mark.slow
def test_a_shell_command_that_changes_no_memory_loads_nothing_of_the_gate(agent):
    agent.start()
    agent.write(agent.memory / "pier.md", PIER)
    agent.project.write({"README.md": "# Ferry\n"})
    event = agent.event("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    command = (sys.executable, "-X", "importtime", "-m", "memcheck", "hook", "claude")
    done = agent.project.run(*command, stdin=json.dumps(event), env=UNMEASURED)
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert (done.stdout, "memcheck.integrations.stamps" in loaded) == ("", True)
    assert not {"memcheck.gate", "sqlite3", "click"} & loaded


@pytest.mark.slow
def test_after_the_shell_an_error_is_told_and_a_warning_waits(agent):
    agent.start()
    Folder(agent.memory).write({"pier.md": PIER})
    assert after_shell(agent) is None
    Folder(agent.memory).write({"crew/rota.md": f"Key {fake_token()}\n"})
    assert "secret" in context(after_shell(agent))
    assert (after_shell(agent), agent.stop()) == (None, None)


@pytest.mark.slow
def test_a_wipe_is_refused_but_not_a_pruning_that_keeps_the_text(agent):
    index, pointers = agent.memory / "MEMORY.md", (agent.memory / "MEMORY.md").read_text("utf-8")
    assert "entry-loss" in refusal(agent.ask("Write", index, content="# Memory\n"))
    assert "entry-loss" in refusal(agent.ask("Write", agent.memory / "tides.md", content=""))
    agent.write(index, pointers.replace("about ", ""))
    (agent.memory / "archive").mkdir()
    for name in TOPICS:
        (agent.memory / f"{name}.md").rename(agent.memory / f"archive/{name}.md")
    agent.write(index, "# Memory\n")


@pytest.mark.slow
def test_a_store_in_git_that_was_deleted_before_any_commit_is_missed(repo):
    repo.write(topics_store(TOPICS))
    Agent(repo).start()
    shutil.rmtree(repo / "memory")
    hint = re.search("`memcheck (restore .*?)`", Agent(repo, session="next").start())[1]
    assert repo.memcheck(*hint.split()).returncode == 0
    assert repo.read("memory/kiosk.md") == TOPICS["kiosk"]


def test_only_claude_codes_own_folder_mends_a_bare_colon(agent):
    text = topic("pier", "The north pier closes in storms.", description="Storms: closed")
    assert agent.ask("Write", agent.memory / "pier.md", content=text) is None
    other = agent.project / ".claude/agent-memory/reviewer/pier.md"
    assert "frontmatter-syntax" in refusal(agent.ask("Write", other, content=text))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "is_loss"),
    [
        ("git stash -qu", False),
        ("git add -A && git commit -qm More && git checkout -q main", False),
        ("mkdir .claude && git mv memory .claude/memory", False),
        ("mkdir .claude && git mv memory .claude/memory && git add -A && git commit -qm Move", False),
        ("mv memory/tides.md memory/berths.md", False),
        ("git checkout -q . && git clean -qfd", True),
        ("git commit -q --allow-empty -m 'x\n\nMemcheck-Allow: entry-loss'; git reset -q --hard; git clean -qfd", True),
        ("git add -A && git commit -qm More && git rm -qr memory && git commit -qm Less", True),
    ],
)  # fmt: skip
def test_git_in_the_shell_loses_only_what_it_does_not_keep(repo, command, is_loss):
    repo.commit(topics_store({"tides": TOPICS["tides"]}))
    repo.git("switch", "-c", "notes")
    agent = Agent(repo)
    agent.start()
    for name, text in topics_store(TOPICS).items():
        agent.write(repo / name, text)
    assert agent.stop() is None
    assert repo.run("sh", "-ec", command).returncode == 0
    told = after_shell(agent)
    assert ("entry-loss" in context(told)) if is_loss else told is None
    if "rm" not in command:  # What a commit deleted, git's own hook judges.
        assert ("entry-loss" in (Agent(repo, session="next").start() or "")) == is_loss
