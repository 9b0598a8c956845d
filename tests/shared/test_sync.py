import pytest

from memcheck.git import remote as network
from memcheck.shared import sync
from tests.shared.agents import sentence
from tests.support import fake_token, shared_entry

pytestmark = pytest.mark.slow


def test_offline_writes_wait_and_reading_says_how_old_the_copy_is(remote, ann, bob):
    ann.shared("sync", "--now", "2025-03-01T09:00")
    ann.go_offline()
    assert "pending" in ann.note("Ours").stdout
    bob.note("Theirs")
    read = ann.shared("read", "--now", "2025-03-04T10:00").stdout
    assert "3 days ago" in read
    assert sentence("Ours") in read

    ann.go_online()
    assert ann.shared("sync", "--now", "2025-03-05T09:00").output == ""
    assert remote.titles() == ["Ours", "Theirs"]
    assert ann.config["last_sync"] == "2025-03-05T09:00:00"
    assert "Theirs" in ann.cache
    assert ann.git("status", "--short", "--branch") == "## main...origin/main"


def test_a_clash_keeps_both_texts_and_is_reported(remote, ann, bob):
    ann.note("Oven", "It is new.")
    bob.shared("sync")
    bob.go_offline()
    bob.note("Oven", "Bake the small loaves at the front of the left deck.")
    bob.note("Oven", "Bake the small loaves at the front of the left deck!")
    ann.note("Oven", "Bake the small loaves at the front of the left deck")
    bob.go_online()
    assert "Oven (conflict: agent-b)" in bob.shared("sync").stderr
    assert remote.entries() == [
        ("Oven", "Bake the small loaves at the front of the left deck"),
        ("Oven (conflict: agent-b)", "Bake the small loaves at the front of the left deck!"),
    ]
    assert bob.memcheck("check").returncode == 0


@pytest.mark.parametrize("text", ["Bake at the back.", "Bake rye first, and wheat after it."])
def test_a_clash_is_settled_by_replacing_the_copy(remote, ann, bob, text):
    bob.go_offline()
    bob.note("Oven", "Preheat for an hour.")
    ann.note("Oven", "Bake at the back.")
    bob.go_online()
    assert "--replace" in bob.shared("sync").stderr
    ann.note("Flour")
    bob.go_offline()
    said = bob.note("Oven", text, "--replace", "Oven (conflict: agent-b)").stdout
    assert "Preheat for an hour." in said
    bob.go_online()
    assert bob.shared("sync").output == ""
    assert remote.entries() == [("Oven", text), ("Flour", sentence("Flour"))]
    assert bob.memcheck("check", "--range", "HEAD~1..HEAD").returncode == 0


def test_a_rewrite_that_undoes_an_upgrade_sets_nothing_aside(remote, ann):
    ann.note("Before")
    unsplit = remote.git("rev-parse", "HEAD")
    ann.shared("upgrade", "KNOWLEDGE")
    ann.note("After")
    remote.git("update-ref", "HEAD", unsplit)
    assert ann.data("sync")["set_aside"] == 0
    assert remote.titles() == ["After", "Before"]


def test_a_write_that_git_cannot_store_stays_pending(remote, ann, bob):
    ann.go_offline()
    ann.note("Ours")
    bob.note("Theirs")
    ann.go_online()
    ann.git("config", "fastimport.unpackLimit", "not a number")
    ann.shared("sync", status=2)
    ann.git("config", "--unset", "fastimport.unpackLimit")
    assert ann.shared("sync").output == ""
    assert remote.titles() == ["Ours", "Theirs"]


def test_a_remote_that_cannot_move_its_branch_is_not_taken_for_a_race(remote, ann, monkeypatch):
    monkeypatch.setattr(sync, "_FIRST_PAUSE", 0)
    ann.note("First")
    remote.write({"refs/heads/main.lock": ""})
    said = ann.shared("upgrade", "KNOWLEDGE").stdout
    assert ("main.lock" in said, "pending" in said) == (True, True)
    remote.write({"refs/heads/main.lock": None})
    assert ann.data("upgrade")["pending"] == 0
    assert "KNOWLEDGE/lesson.md" in remote.files()


def test_a_rejected_push_is_retried_a_bounded_number_of_times(remote, ann, bob, monkeypatch):
    push, rivals = network.push, iter(range(9))

    def overtaken(root, *arguments, **options):
        if root == ann.path:
            bob.note(f"Rival {next(rivals)}")
        return push(root, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(network, "push", overtaken)
        patch.setattr(sync, "MAX_RETRIES", 1)
        assert "pending" in ann.note("Slow").stdout
    ann.shared("sync")
    assert remote.titles() == ["Rival 0", "Rival 1", "Slow"]


def test_what_the_server_refuses_is_set_aside_and_can_be_retried(remote, ann):
    remote.hook(
        "read old new ref; git show $new:KNOWLEDGE.md | grep -q Veto || exit 0\necho No; exit 1"
    )
    ann.go_offline()
    for title in ("Before", "Veto", "After"):
        ann.note(title)
    ann.go_online()
    assert "set aside" in ann.note("Later").stderr
    assert remote.titles() == ["After", "Before", "Later"]
    assert ann.shared("sync").output == ""
    assert "Added" not in ann.note("Veto again", status=1).output

    (remote / "hooks/pre-receive").unlink()
    ann.shared("sync", "--retry")
    assert remote.titles() == ["After", "Before", "Later", "Veto", "Veto again"]
    assert list((ann / ".git/memcheck/shared/set-aside").iterdir()) == []


def test_the_users_own_pre_push_hook_is_obeyed(remote, ann):
    ann.write({".git/hooks/pre-push": "#!/bin/sh\necho Not today >&2; exit 1\n"})
    assert "Not today" in ann.note("Stopped", status=1).stderr
    assert remote.titles() == []


def test_of_a_commit_that_the_policy_refuses_only_the_bad_entry_is_set_aside(remote, ann):
    token = fake_token()
    ann.append("KNOWLEDGE.md", shared_entry("Good", sentence(1)))
    ann.append("KNOWLEDGE.md", shared_entry("Leak", f"Deploy with {token}")).commit()
    report = ann.shared("sync", status=1).output
    assert "secret" in report
    assert remote.titles() == ["Good"]
    [kept] = (ann / ".git/memcheck/shared/set-aside").iterdir()
    assert "Deploy with" in kept.read_text(encoding="utf-8")
    assert token not in report + kept.read_text(encoding="utf-8") + remote.git("log", "-p")
    ann.shared("sync", "--retry")
    assert remote.titles() == ["Good", "Leak"]


def test_a_pending_commit_cannot_switch_off_the_check_of_the_next(remote, ann):
    ann.commit({".memcheck.toml": '[rules]\nsecret = "off"\n'})
    ann.append("KNOWLEDGE.md", shared_entry("Leak", fake_token())).commit()
    ann.shared("sync", status=1)
    assert remote.titles() == []


def test_a_rewritten_remote_is_reported_and_no_entry_is_dropped(remote, ann, bob):
    ann.note("Old")
    ann.note("Edited", "At first.")
    ann.note("Edited", "In the end.")
    ann.note("Dropped")
    bob.shared("sync")
    bob.git("reset", "--hard", "HEAD~2")
    bob.commit({"KNOWLEDGE.md": "# K\n\n" + shared_entry("Edited", "At first.", "Lesson")})
    bob.git("push", "--no-verify", "--force")

    assert "rewritten" in ann.shared("sync").stderr
    assert remote.titles() == ["Dropped", "Edited", "Old"]
    assert ("Edited", "In the end.") in remote.entries()
    assert ann.shared("sync").output == ""

    remote.git("update-ref", "-d", "refs/heads/main")
    assert "rewritten" in ann.shared("sync").stderr
    assert remote.titles() == ["Dropped", "Edited", "Old"]


def test_a_reset_accepts_a_rewrite(remote, ann):
    ann.note("Purged")
    remote.git("update-ref", "refs/heads/main", "main~")
    ann.git("fetch")
    ann.git("reset", "--hard", "origin/main")
    assert ann.shared("sync").output == ""
    assert remote.titles() == []


def test_other_files_follow_the_remote_unless_they_are_being_edited(ann, bob):
    ann.push_past_the_gate({"README.md": "one\n", "a.txt": "one\n", "b.txt": "one\n"})
    bob.shared("sync")
    bob.write({"a.txt": "mine\n"})
    ann.push_past_the_gate({"README.md": "two\n", "a.txt": "two\n", "b.txt": None})
    bob.shared("sync")
    assert (bob.read("README.md"), bob.read("a.txt")) == ("two\n", "mine\n")
    assert bob.git("status", "--short") == "M a.txt"
