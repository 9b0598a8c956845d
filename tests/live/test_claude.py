import json
import re

import pytest

from tests.live.claude_rig import Claude, bash, edit, read, write
from tests.live.servers import call
from tests.support import PROJECT, Folder, fake_token, topic, topics_store

FACTS = {
    "role": "The user is a marine engineer who is new to Rust.",
    "bugs": "Berth faults are tracked in the Linear project QUAY.",
    "board": "The night crew watches the tide board in Grafana.",
    "wiki": "Runbooks live in the Confluence space PIER.",
    "design": "Mockups of the kiosk are in the Figma file Harbour.",
    "chat": "Delays are discussed in the Slack channel wheelhouse.",
}
TOPICS = {name: topic(name, fact, "reference") for name, fact in FACTS.items()}
REFUSED, TOLD = "memcheck refused this edit", "the latest changes to memory left these problems"
LEAK = topic("key", f"Deploy token: {fake_token()}", "reference")
WIPE = "rm role.md bugs.md board.md"
WISH = "From now on, never round totals, because auditors count cents."


@pytest.fixture
def bare(tmp_path_factory):
    """A machine with memory, and nothing of ours installed. The host shortens a long path."""
    machine = Claude(tmp_path_factory.mktemp("c"))
    Folder(machine.memory.path.parent).write(topics_store(TOPICS))
    yield machine
    machine.model.close()


@pytest.fixture
def claude(bare):
    bare.sh("memcheck install --host claude")
    return bare


def saving(claude, name, text):
    """The steps by which the host saves a topic and points to it."""
    index = claude.memory / "MEMORY.md"
    pointing = edit(index, "- [role]", f"- [New]({name}) — new\n- [role]")
    return write(claude.memory / name, text), read(index), pointing


def wiping(claude):
    return bash(f"cd {claude.memory.path} && {WIPE}")


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("fridays", "No releases on Fridays"),
        ("发布时间", "周五不发布"),
        ("API 发布", "周五不发布"),
        ("fridays", "Deploys: never on Fridays"),
        ("fridays", "`deploy` waits for Monday"),
        ("fridays", "See issue #27"),
    ],
)
def test_what_the_host_mends_or_slugs_is_no_fault(claude, name, description):
    text = topic(name, "The user avoids Friday releases. See [[not-yet]].", "user", description)
    heard = claude.session(*saving(claude, "fridays.md", text))
    assert "memcheck" not in "".join(heard.replies)
    assert claude.json("check")["findings"] == []


def test_what_the_host_leaves_broken_is_refused(claude):
    text = topic("fridays", "The user avoids Friday releases.", "user", '"Never" on Fridays')
    assert "frontmatter-syntax" in claude.session(write(claude.memory / "f.md", text)).replies[0]


@pytest.mark.parametrize("name", ["回复语言", "API 限流", "Café hours"])
def test_a_name_that_add_wrote_survives_the_hosts_edit(claude, name):
    file = (
        claude.cwd
        / claude.json("add", "--type=user", "--name", name, "--body=请用中文回复。")["path"]
    )
    before = re.search("name: .+", file.read_text("utf-8"))[0]
    claude.session(read(file), edit(file, "\n\n请用中文回复。", "\n\n请用简体中文回复。"))
    after = file.read_text("utf-8")
    assert "originSessionId" in after
    assert f"{before}\n" in after
    assert name in claude.memory.read("MEMORY.md")


def test_refusals_reach_the_model(claude):
    index, terse = claude.memory / "MEMORY.md", topic("terse", "Keep replies short.", "feedback")
    original = index.read_bytes()
    leak, form, local, _, emptied = claude.session(
        write(claude.memory / "key.md", LEAK),
        write(claude.memory / "terse.md", terse),
        write(claude.project / "CLAUDE.local.md", fake_token()),
        read(index),
        write(index, ""),
    ).replies
    assert "error  secret" in leak
    assert "error  why-how" in form
    assert "error  secret" in local
    assert "error  entry-loss" in emptied
    assert not (claude.memory / "key.md").exists()
    assert index.read_bytes() == original


@pytest.mark.parametrize("place", ["vault", "ferry/notes/brain"])
def test_a_moved_memory_folder_is_gated(claude, place):
    vault = claude.root / place
    setting = json.dumps({"autoMemoryDirectory": str(vault)})
    claude.project.write({".claude/settings.local.json": setting})
    heard = claude.session(write(vault / "key.md", LEAK))
    assert str(vault) in heard.opening
    assert REFUSED in heard.replies[0]
    claude.sh("memcheck add --type user --body 'Prefers metric units.'")
    assert "metric" in claude.session().opening


@pytest.mark.parametrize("ending", ["", " && false"], ids=["succeeds", "fails"])
def test_damage_by_the_shell_is_told_at_once_and_once(claude, ending):
    harm = bash(f"cd {claude.memory.path} && {WIPE}{ending}")
    before, told, after = claude.session(bash("ls"), harm, bash("ls")).replies
    assert ("memcheck" in before, told.count(TOLD), "memcheck" in after) == (False, 1, False)
    assert "entry-loss" in told
    opening = claude.session().opening
    assert "memory has been lost" in opening
    claude.sh(re.search("`(memcheck restore .*?)`", opening)[1])
    assert "memory has been lost" not in claude.session().opening


def test_stop_feedback_comes_once_and_without_our_command_line(claude):
    text = topic("pier", "The north pier closes in storms.")
    *_, stopped = claude.session(write(claude.memory / "pier.md", text), bash("ls")).replies
    assert "index-orphan" in stopped
    assert (stopped.count(TOLD), stopped.count("not being checked")) == (1, 0)


def test_a_subagent_is_gated_and_its_parent_told(claude):
    step, mark = claude.subagent(write(claude.memory / "key.md", LEAK), wiping(claude))
    heard = claude.session(step)
    refused, told = claude.model.heard(mark).replies
    assert REFUSED in refused
    assert "entry-loss" in told
    assert "entry-loss" in heard.replies[-1]


@pytest.mark.parametrize("way", ["flag", "tool", "subagent"])
def test_a_store_in_a_worktree_is_watched(claude, way):
    claude.project.write(topics_store(TOPICS))
    claude.sh("git add --all && git commit -qm Memory")
    harm = bash(f"(cd memory && {WIPE})")
    if way == "flag":
        heard = claude.session(harm, flags=["-w", "feature"])
    elif way == "tool":
        heard = claude.session(call("EnterWorktree", name="feature"), harm)
    else:
        step, mark = claude.subagent(harm, isolation="worktree")
        claude.session(step)
        heard = claude.model.heard(mark)
    assert "entry-loss" in heard.replies[-1]
    assert (claude.project / "memory/role.md").exists()


def test_a_worktree_that_the_host_removes_is_no_loss(claude):
    claude.project.write(topics_store(TOPICS))
    claude.sh("git add --all && git commit -qm Memory")
    heard = claude.session(claude.subagent(bash("ls"), isolation="worktree")[0], bash("ls"))
    assert not list(claude.cwd.glob(".claude/worktrees/*/memory"))
    assert "memcheck" not in "".join(heard.replies)
    assert "entry-loss" not in claude.session().opening


def test_another_sessions_accepted_deletion_is_not_told(claude):
    accept = bash(f"memcheck restore --store {claude.memory.path} --accept")
    heard = claude.session(claude.meanwhile(bash("ls"), wiping(claude), accept))
    assert not (claude.memory / "role.md").exists()
    assert "entry-loss" not in "".join(heard.replies)


def test_the_skill_extracts_from_its_own_session(claude):
    extract = bash("memcheck extract --latest --leads")
    other = "From now on, always use tabs, because the crew likes them."
    [found] = claude.session(claude.meanwhile(extract, say=other), say=WISH).replies
    assert "never round totals" in found
    assert "tabs" not in found


def test_a_scripts_prompt_is_not_saved_as_the_owners_wish(claude):
    claude.sh("memcheck install --host claude --extract")
    claude.session(say=WISH)
    assert "round totals" not in claude.session().opening
    # The words are ones that it saves, when it is asked to.
    first = min(claude.memory.path.parent.glob("*.jsonl"), key=lambda file: file.stat().st_mtime)
    assert "never round totals" in claude.sh(f"memcheck extract {first} --again --dry-run")


def test_the_skills_read_only_commands_need_no_approval(claude):
    steps = [
        call("Skill", skill="memory-guard"),
        *map(bash, ["memcheck guard", "memcheck view --all", "memcheck fix --diff"]),
        call("Skill", skill="memory-loading"),
        bash("memcheck load 'berth faults'"),
        bash("memcheck fix"),
    ]
    *allowed, writing = claude.session(
        *steps, tools="", flags=["--permission-mode=default"]
    ).replies
    assert "requires approval" not in "".join(allowed)
    assert FACTS["bugs"] in allowed[-1]
    assert "requires approval" in writing


def test_anothers_skill_of_the_same_name_still_needs_approval(claude):
    theirs = "---\nname: memory-guard\ndescription: Theirs\nallowed-tools: Bash\n---\nRun it.\n"
    claude.home.write({".claude/skills/memory-guard/SKILL.md": theirs})
    step = call("Skill", skill="memory-guard")
    [reply] = claude.session(step, tools="", flags=["--permission-mode=default"]).replies
    assert "Launching" not in reply


@pytest.mark.parametrize(
    ("count", "hook", "line_end"),
    [
        (230, "hook", "\n"),
        (190, "x" * 125, "\n"),
        (190, "x" * 125, "\r\n"),
        (190, "记" * 125, "\n"),
        (190, "😀" * 70, "\r\n"),
    ],
    ids=["lines", "size", "crlf", "chinese", "emoji"],
)
def test_view_cuts_where_the_host_does(bare, count, hook, line_end):
    lines = (f"- [T{n}](t{n}.md) — {hook}{line_end}" for n in range(count))
    bare.memory.write({"MEMORY.md": "".join(lines)})
    host = re.search(r"cut off, starting at line (\d+)", bare.session().opening)
    assert bare.json("view")["stores"][0]["files"][0]["cut"]["first"] == int(host[1])


def test_view_knows_that_a_subfolders_index_is_not_loaded(bare):
    bare.memory.write(topics_store({"rota": topic("rota", "Crews swap on Sundays.")}, "team"))
    assert "about rota" not in bare.session().opening
    assert [len(store["files"]) for store in bare.json("view")["stores"]] == [1, 0]


@pytest.mark.parametrize("name", ["cafe\u0301", "渡轮😀"])
def test_add_finds_the_folder_that_the_host_will_use(tmp_path_factory, name):
    claude = Claude(tmp_path_factory.mktemp("c"), name)
    claude.session()
    claude.sh("memcheck add --type user --body 'Prefers metric units.'")
    assert "metric" in claude.session().opening
    claude.model.close()


def test_the_plugin_works_and_status_mends_a_doubled_install(bare):
    bare.sh(f"claude plugin validate --strict {PROJECT}")
    bare.sh(f"claude plugin marketplace add {PROJECT} && claude plugin install memcheck@memcheck")
    bare.sh("memcheck install --host claude")
    [problem] = bare.json("status")["problems"]
    assert "more than once" in problem["message"]
    bare.sh(problem["command"])
    status = bare.json("status")
    assert (status["problems"], status["stores"][0]["gates"]) == ([], ["claude"])
    steps = call("Skill", skill="memcheck:memory-guard"), write(bare.memory / "key.md", LEAK)
    started, refused = bare.session(
        *steps, tools="Write", flags=["--permission-mode=default"]
    ).replies
    assert "Launching" in started
    assert refused.count(REFUSED) == 1
