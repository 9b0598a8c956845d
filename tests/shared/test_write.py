import pytest

from tests.shared.agents import sentence
from tests.support import fake_token, shared_entry


def test_a_write_is_stamped_committed_alone_pushed_and_cached(remote, ann):
    ann.append("RULES.md", "A draft.\n").stage({"stray.txt": "x"})
    heading = ("--category", "偏好", "--title", "早上", "--now", "2025-03-04T09:00")
    done = ann.shared("write", *heading, stdin="\ufeff九点以后再发消息\r\n".encode())

    assert "USER.md" in done.stdout
    entry = "## [偏好] 早上\n\n九点以后再发消息\n\n_更新：2025-03-04 by agent-a_"
    assert remote.git("show", "HEAD:USER.md") == f"# USER\n\n{entry}"
    assert remote.git("show", "--name-only", "--format=%s").split("\n\n") == [
        "🧠 [agent-a] 更新 USER.md: 早上",
        "USER.md",
    ]
    assert ann.git("status", "--short").split() == ["M", "RULES.md", "A", "stray.txt"]
    assert "九点以后再发消息" in ann.cache


@pytest.mark.slow
def test_an_update_shows_what_it_replaced(remote, ann):
    ann.note("Oven", "The left deck runs hot.")
    assert "The left deck runs hot." in ann.note("oven", "It was mended in May.").stdout
    assert "Nothing was changed" in ann.note("oven", "It was mended in May.").stdout
    assert "mended in May" in ann.note("Mixer", "Use speed two.", "--replace", "Oven").stdout
    assert remote.entries() == [("Mixer", "Use speed two.")]
    assert ann.found("--range", "HEAD~3..HEAD") == []

    ann.note("Mixer", "Its manual is in the drawer.", "--file", "tools.md")
    assert remote.titles("TOOLS") == remote.titles() == ["Mixer"]
    ann.note("Scales")
    assert "No entry is titled" in ann.note("X", "y", "--replace", "Nothing", status=2).stderr
    assert "already" in ann.note("Scales", "y", "--replace", "Mixer", status=2).stderr


@pytest.mark.slow
def test_a_duplicate_adds_nothing_and_a_similar_entry_is_pointed_out(remote, ann):
    text = "Proof the rye dough for 3 hours in the warm cabinet before it is shaped."
    ann.note("Rye dough", text)
    assert "Rye dough" in ann.note("Proofing rye", text).stdout
    assert remote.titles() == ["Rye dough"]
    assert "--replace" in ann.note("Rye dough proof", text.replace("3", "5")).stdout
    assert remote.entries()[0] == ("Rye dough", text)
    assert len(remote.entries()) == 2


def test_a_refused_write_is_stored_nowhere(ann):
    token, head = fake_token(), ann.git("rev-parse", "HEAD")
    assert token not in ann.note("Deploy", f"Use {token}", status=1).output
    assert "shared-entry" in ann.note("Long", "a\nb\nc\nd\ne\nf", status=1).output
    assert ann.git("rev-parse", "HEAD") == head
    assert ann.git("status", "--short") == ""
    assert token not in ann.git("cat-file", "--batch-all-objects", "--batch")


@pytest.mark.slow
def test_upgrade_and_what_follows_it(remote, ann, bob):
    rows = [shared_entry(f"T{n}", sentence(n), ["Ovens", "面团/发酵"][n % 2]) for n in range(34)]
    ann.push_past_the_gate({"KNOWLEDGE.md": "\n".join(["# Knowledge\n", *rows])})
    assert "memcheck shared upgrade" in bob.shared("sync").stderr
    old = remote.old_agent("agent-old")
    bob.go_offline()
    assert "memcheck shared upgrade" in bob.note("Pending", category="Ovens").stderr
    bob.note("T1", "Changed meanwhile.", category="面团/发酵")
    before = remote.entries()

    assert "KNOWLEDGE/ovens.md: 17 entries" in ann.shared("upgrade", "--dry-run").stdout
    assert ann.git("status", "--short") == ""
    assert len(remote.files()) == 4
    ann.shared("upgrade")
    assert sorted(remote.entries()) == sorted(before)
    assert "No file needs" in ann.shared("upgrade").stdout

    old.git("pull", "--rebase")
    old.append("KNOWLEDGE.md", shared_entry("Appended", sentence("old"), "Ovens"))
    old.git("commit", "-am", "Append")
    old.git("push")
    bob.go_online()
    assert bob.shared("sync").output == ""
    assert "Pending" in bob.read("KNOWLEDGE/ovens.md")
    assert "Changed meanwhile." in bob.read("KNOWLEDGE/面团-发酵.md")
    assert len(remote.entries()) == 36
    assert bob.found() == []
    assert "Appended" in bob.cache
    assert "Changed meanwhile." in bob.shared("read").stdout
    bob.shared("upgrade")
    assert "Appended" in bob.read("KNOWLEDGE/ovens.md")


@pytest.mark.slow
def test_a_pending_upgrade_is_made_again_on_what_arrived(remote, ann, bob):
    ann.note("First")
    ann.go_offline()
    ann.shared("upgrade", "KNOWLEDGE")
    ann.note("Memcheck-Upgrade: a title")
    bob.note("Second")
    ann.go_online()
    ann.shared("sync")
    assert (
        remote.titles("KNOWLEDGE/")
        == remote.titles()
        == ["First", "Memcheck-Upgrade: a title", "Second"]
    )


@pytest.mark.slow
def test_a_short_text_under_another_title(remote, ann):
    ann.note("Mornings", "No messages before nine.")
    assert "Nothing was added" in ann.note("Morning quiet", "No messages before nine.").stdout
    ann.note("Staging", "Listens on port 8443.")
    assert '"Staging"' in ann.note("Production", "Listens on port 8443.").stderr
    assert remote.titles() == ["Mornings", "Production", "Staging"]


def test_replace_alone_keeps_the_heading(remote, ann):
    ann.note("Oven", "Preheat for an hour.", category="Baking")
    ann.shared("write", "--replace", "oven", "Preheat for two hours.")
    assert "## [Baking] Oven\n\nPreheat for two hours." in ann.read("KNOWLEDGE.md")
    ann.note("Oven", "Run `oven --status`.", "--file", "TOOLS", category="Command")
    ann.shared("write", "--replace", "Oven", "--file", "TOOLS", "Run `oven --show`.")
    assert "## [Command] Oven\n\nRun `oven --show`." in ann.read("TOOLS.md")
    assert "--category" in ann.shared("write", "--title", "Oven", "Off.", status=2).stderr
    assert "No entry is titled" in ann.shared("write", "--replace", "Hob", "Off.", status=2).stderr


def test_search_says_when_it_has_only_something_near(ann):
    ann.note("孙先生", "孙先生喜欢岩茶。")
    assert ann.shared("search", "赵先生").stdout.startswith("No entry has just those words")
    assert [it["exact"] for it in ann.data("search", "孙先生")["matches"]] == [True]
