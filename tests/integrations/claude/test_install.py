import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import click
import frontmatter
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.cli.main import memcheck
from memcheck.integrations.claude.install import (
    blanks_in,
    has_hooks,
    our_hooks,
    with_hooks,
    without_hooks,
)
from memcheck.version import VERSION
from tests.integrations.agent import Agent, files_under, refusal
from tests.support import PROJECT, Folder, fake_token, topics_store

HOOKS = our_hooks(["memcheck"], [])
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "memcheck hook claude"}]}
SKILLS = sorted(PROJECT.glob("skills/*/SKILL.md"))
needs_sh = pytest.mark.skipif(not shutil.which("sh"), reason="the host runs hooks in a POSIX shell")

plain = st.recursive(
    st.none() | st.integers() | st.text('a"\\{}[],:\n 记', max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("hooks"), inner),
    max_leaves=4,
)
events = st.dictionaries(
    st.sampled_from([*HOOKS, "PreCompact"]), st.lists(st.just(THEIRS), max_size=2)
)


@pytest.mark.slow
@given(
    st.fixed_dictionaries({}, optional={"env": plain, "hooks": events, "z": plain}),
    st.sampled_from([None, 0, 2, 4, "\t"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", " ", "\n"]),
)
def test_merging_keeps_all_else_and_unmerging_gives_the_same_text(value, indent, line_end, space):
    text = json.dumps(value, indent=indent, ensure_ascii=False) + space
    text = re.sub(r'("(?:\\.|[^"\\])*")|(?<=[\[{])(?=[\]}])', lambda m: m[1] or space, text)
    text = text.replace("\n", line_end)
    merged = with_hooks(text, HOOKS)
    before = value.get("hooks", {})
    hooks = before | {event: [*before.get(event, []), *HOOKS[event]] for event in HOOKS}
    assert json.loads(merged) == value | {"hooks": hooks}
    assert has_hooks(merged, HOOKS)
    assert without_hooks(merged, blanks_in(text, HOOKS)) == text


@pytest.mark.slow
@pytest.mark.parametrize(
    "before",
    [
        None,
        b"",
        b"{}\n",
        '\ufeff{\r\n\t"theme" : "暗",\r\n\t"hooks": { }\r\n}'.encode(),
        '{"theme": "暗"}'.encode("utf-16"),
    ],
    ids=["missing", "empty", "bare", "windows", "utf-16"],
)
def test_uninstall_gives_back_the_same_bytes(folder, home, before):
    file = home / ".claude/settings.json"
    if before is not None:
        Folder(file.parent).write({file.name: before})
    original = files_under(home)
    folder.json("install", "--host", "claude", "--load")
    assert b"--load" in json.dumps(json.loads(file.read_bytes())).encode()
    steps = folder.json("install", "--host", "claude")["steps"]
    assert [step["action"] for step in steps] == ["installed", *["unchanged"] * len(SKILLS)]
    assert len(json.loads(file.read_bytes())["hooks"]["Stop"]) == 1
    folder.json("uninstall", "--host", "claude")
    assert files_under(home) == original


@pytest.mark.slow
def test_later_edits_and_the_users_own_skills_survive(folder, home):
    token = fake_token()
    claude = Folder(home / ".claude")
    claude.write({"settings.json": json.dumps({"env": {"KEY": token}})})
    claude.write({"skills/auto-dream/SKILL.md": "Mine.\n"})
    assert token not in folder.memcheck("install", "--host", "claude").output
    holders = [f for f in home.rglob("*") if f.is_file() and token.encode() in f.read_bytes()]
    assert holders == [claude / "settings.json"]
    value = json.loads(claude.read("settings.json")) | {"model": "opus"}
    value["hooks"]["Stop"][0]["hooks"].append(THEIRS["hooks"][0])
    claude.write({"settings.json": json.dumps(value), "skills/memory-guard/SKILL.md": "Edited.\n"})
    folder.json("uninstall", "--host", "claude")
    stop = [{"hooks": THEIRS["hooks"]}]
    assert json.loads(claude.read("settings.json")) == value | {"hooks": {"Stop": stop}}
    skills = {file.parent.name: file.read_text() for file in claude.path.glob("skills/*/*")}
    assert skills == {"auto-dream": "Mine.\n", "memory-guard": "Edited.\n"}


@pytest.mark.slow
def test_a_projects_settings_get_the_plugins_own_hooks(repo):
    inner = Folder(repo / "src")
    assert inner.json("install", "--host", "claude", "--dry-run", "--scope", "project")["planned"]
    assert not (repo / ".claude").exists()
    inner.json("install", "--host", "claude", "--scope", "project")
    plugin = json.loads((PROJECT / "hooks/hooks.json").read_bytes())
    assert json.loads(repo.read(".claude/settings.json")) == {"hooks": plugin["hooks"]}
    again = repo.json("install", "--host", "claude", ".")["steps"]
    assert {step["action"] for step in again} == {"unchanged"}
    repo.json("uninstall", "--host", "claude", ".")
    assert not (repo / ".claude").exists()


@pytest.mark.slow
@pytest.mark.parametrize("text", ['{"a": 1,}', "[]", '{"hooks": {"Stop": {}}}'])
def test_settings_that_are_not_sound_are_left_alone(folder, home, text):
    Folder(home).write({".claude/settings.json": text})
    original = files_under(home)
    done = folder.memcheck("install", "--host", "claude")
    assert done.returncode == 2
    assert "settings.json" in done.stderr
    assert files_under(home) == original


@pytest.mark.slow
def test_an_option_that_would_be_ignored_is_an_error(repo):
    assert "needs --host claude" in repo.memcheck("install", "--load").stderr
    assert repo.memcheck("uninstall", "--host", "claude", "--server").returncode == 2


def run_command(folder, hooks, path):
    """The PreToolUse command in a shell, on a write that should be refused."""
    agent = Agent(folder)
    arguments = {"file_path": str(agent.memory / "pier.md"), "content": "No frontmatter.\n"}
    event = agent.event("PreToolUse", tool_name="Write", tool_input=arguments)
    command = hooks["PreToolUse"][0]["hooks"][0]["command"]
    done = folder.run(
        shutil.which("sh"), "-c", command, stdin=json.dumps(event), env={"PATH": path}
    )
    assert done.returncode == 0
    return json.loads(done.stdout)


@needs_sh
def test_the_plugins_command_works_and_says_when_it_cannot(folder, tmp_path):
    installed = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert "frontmatter-schema" in refusal(run_command(folder, HOOKS, installed))
    tools = Folder(tmp_path / "bin")
    missing = run_command(folder, HOOKS, str(tools.path))
    assert list(missing) == ["systemMessage"]
    assert "Install" in missing["systemMessage"]
    (tools.write({"memcheck": "#!/bin/sh\nexit 2\n"}) / "memcheck").chmod(0o755)
    assert run_command(folder, HOOKS, str(tools.path)) == missing


@needs_sh
def test_the_users_hooks_need_no_memcheck_on_path(folder, home):
    folder.json("install", "--host", "claude", "--lang", "zh")
    hooks = json.loads((home / ".claude/settings.json").read_bytes())["hooks"]
    assert "拒绝" in refusal(run_command(folder, hooks, str(Path(shutil.which("git")).parent)))


def test_the_manifests_name_this_release():
    plugin = json.loads((PROJECT / ".claude-plugin/plugin.json").read_bytes())
    market = json.loads((PROJECT / ".claude-plugin/marketplace.json").read_bytes())
    assert plugin["version"] == VERSION
    assert [(row["name"], row["source"]) for row in market["plugins"]] == [(plugin["name"], "./")]


@pytest.mark.parametrize("file", SKILLS, ids=lambda file: file.parent.name)
def test_a_skill_names_only_commands_and_options_that_exist(file):
    skill = frontmatter.loads(file.read_text("utf-8"))
    assert skill["name"] == file.parent.name
    assert len(skill["description"]) <= 1024
    calls = re.findall(r"(?m)(?:`|^ {4,})memcheck ([^`\n]+)", skill.content)
    assert calls
    for call in calls:
        words, command = shlex.split(call), memcheck
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        known = {"--help", *(name for option in command.params for name in option.opts)}
        assert {word for word in words if word.startswith("--")} <= known, call


def test_outside_git_the_hosts_are_suggested(folder):
    done = folder.memcheck("install")
    assert done.returncode == 2
    assert "--host claude" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("file", SKILLS, ids=lambda file: file.parent.name)
def test_the_commands_that_a_skill_allows_write_no_memory(file, repo):
    repo.commit(
        topics_store({"a": "No frontmatter.\n"}) | {"memory/2026-03-04.md": "- Decided: tea.\n"}
    )
    allowed = re.findall(r"Bash\(memcheck (.*?)\)", frontmatter.load(file)["allowed-tools"])
    assert allowed
    for words in allowed:
        assert "Usage:" not in repo.invoke(*words.replace("*", "secret").split()).output
    assert repo.git("status", "--porcelain") == ""
