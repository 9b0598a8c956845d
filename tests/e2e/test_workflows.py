"""Everyday git, before all five gates: our hook, pre-commit, prek, the server and the Action."""

import json
import os
import random
import re
import shlex

import pytest

from memcheck.snapshot.base import MAX_FILE_BYTES
from tests.e2e.gates import PRE_COMMIT, PREK, Gates, runner_config
from tests.e2e.test_commits import NO_WHY
from tests.shared.agents import sentence
from tests.support import MEMCHECK, Folder, fake_token, topic

pytestmark = pytest.mark.skipif(os.name == "nt", reason="runs hints in sh")
SLOTS, FIRST = 60, 10
MAIN, SIDE = "refs/heads/main", "refs/heads/side"
TRAILER = "\n\nMemcheck-Allow: entry-loss"


class Work(Folder):
    """A store whose topics each have a heading in the index, so that branches seldom conflict."""

    def start(self):
        self.git("init")
        self.write({"memory/MEMORY.md": "".join(f"## {number}\n\n" for number in range(SLOTS))})
        self.free = list(range(SLOTS))
        self.add(FIRST)
        return self

    def topics(self):
        return sorted(int(file.stem[1:]) for file in self.path.glob("memory/t*.md"))

    def add(self, count=1, message="Add memories"):
        for number in [self.free.pop(0) for _ in range(count)]:
            index = self.read("memory/MEMORY.md").replace(
                f"## {number}\n", f"## {number}\n- [T{number}](t{number}.md)\n"
            )
            text = topic(
                sentence(-number - 1)[:-1], f"{sentence(number)} {sentence(number + SLOTS)}"
            )
            self.write({f"memory/t{number}.md": text, "memory/MEMORY.md": index})
        return self.commit(message=message)

    def drop(self, numbers, message="Prune memory"):
        index = self.read("memory/MEMORY.md")
        for number in numbers:
            index = index.replace(f"- [T{number}](t{number}.md)\n", "")
        return self.commit(
            {f"memory/t{it}.md": None for it in numbers} | {"memory/MEMORY.md": index}, message
        )

    def code(self):
        return self.commit({f"src/{self.free.pop()}.py": "x = 1\n"}, "Add code")

    def attempt(self, command, *arguments):
        """Run a command that may meet a conflict, and give it up if it does."""
        if self.run("git", command, *arguments, env={"GIT_EDITOR": "true"}).returncode:
            self.run("git", command, "--abort")


@pytest.fixture
def work(tmp_path):
    return Work(tmp_path / "work").start()


@pytest.fixture
def unpushed(work, tmp_path):
    origin = Folder(tmp_path / "origin.git")
    origin.git("init", "--bare")
    work.git("remote", "add", "origin", origin.path.as_uri())
    return Gates(work, origin)


@pytest.fixture
def gates(unpushed, work):
    work.git("push", "-q", "origin", "main")
    return unpushed


def honest_step(work, pick):
    branch = work.git("branch", "--show-current")
    other = "side" if branch == "main" else "main"
    step = pick(
        ["add", "add", "edit", "code", "drop", "prune", "amend", "rebase", "merge", "revert"]
    )
    number = pick(work.topics())
    if step == "add":
        work.add(pick([1, 3]))
    elif step == "edit":
        work.commit(
            {
                f"memory/t{number}.md": f"{work.read(f'memory/t{number}.md')}{sentence(work.free.pop() + 500)}\n"
            }
        )
    elif step == "code":
        work.code()
    elif step == "drop":
        work.drop([number])
    elif step == "prune" and len(work.topics()) > FIRST:
        work.drop(work.topics()[:4], f"Prune{TRAILER}")
    elif step == "amend" and work.git("rev-list", "HEAD", f"^{other}"):
        work.stage({f"src/{work.free.pop()}.py": "y = 2\n"}).git(
            "commit", "-q", "--amend", "--no-edit"
        )
    elif step == "rebase" and branch == "side":
        work.attempt("rebase", "main")
    elif step == "merge":
        work.attempt("merge", other)
    elif step == "revert" and len(work.git("show", "--name-only", "--format=").split()) <= 2:
        work.attempt("revert", "HEAD")


@pytest.mark.parametrize("seed", range(4))
def test_honest_work_is_never_stopped_and_a_secret_or_a_wipe_always_is(work, gates, seed):
    pick = random.Random(seed).choice
    work.commit({"memory/fares.md": NO_WHY}, "Old debt")
    work.git("push", "-q", "origin", "main")
    work.git("branch", "side")
    for _ in range(4):
        branch = pick(["main", "side", "side"])
        work.git("checkout", "-q", branch)
        work.code()
        for _ in range(4):
            honest_step(work, pick)
        assert not gates.stops(f"refs/heads/{branch}")
    if seed % 2:
        work.drop(work.topics()[1:], "Update")
    else:
        work.commit({"notes.txt": f"key {fake_token(seed)}\n"})
        work.commit({"notes.txt": None})
    work.code()
    work.attempt(pick(["rebase", "merge"]), "main")
    assert gates.stops(f"refs/heads/{branch}")


@pytest.mark.parametrize("update", ["merge", "rebase"])
def test_a_branch_is_not_blamed_for_what_it_takes_up_from_main(work, gates, update):
    work.git("checkout", "-qb", "side")
    work.add(2)
    work.git("push", "-q", "origin", "side")
    work.git("checkout", "-q", "main")
    work.commit({"memory/fares.md": NO_WHY, "old.txt": f"key {fake_token()}\n"})
    work.drop(range(6))
    work.git("push", "-q", "origin", "main")
    work.git("checkout", "-q", "side")
    work.attempt(update, "main")
    assert len(work.topics()) == FIRST - 4
    assert not gates.stops(SIDE, gates.origin.path)


def run_hint(work, output, start):
    line = re.search(rf"`({start}[^`]*)`", output)[1].replace(
        "memcheck ", f"{shlex.join(MEMCHECK)} ", 1
    )
    done = work.run("sh", "-c", line)
    assert done.returncode == 0, done.output


@pytest.mark.parametrize("way", ["memcheck restore", "git commit"])
def test_a_force_push_that_drops_entries_is_stopped_and_its_hints_work(work, gates, way):
    old = work.add(5)
    work.git("push", "-q", "origin", "main")
    work.git("reset", "-q", "--hard", "HEAD~")
    work.code()
    said = gates.ask(MAIN)
    assert all(done.returncode and "entry-loss" in done.output for done in said.values()), said
    work.git("push", "-qf", "origin", f"{old}:{MAIN}")
    run_hint(work, said["server"].output, way)
    work.commit()
    assert len(work.topics()) == FIRST + 5 * (way == "memcheck restore")
    assert not gates.stops(MAIN)


def test_the_hint_of_a_loss_in_a_pushed_commit_works(work, gates):
    work.drop(range(6), "Update")
    work.code()
    work.memcheck("install")
    run_hint(work, work.run("git", "push", "origin", "main").output, "memcheck restore")
    work.commit()
    work.git("push", "-q", "origin", "main")


@pytest.mark.parametrize("fault", ["old pruning", "old secret", "last wipe"])
def test_a_first_push(work, unpushed, fault):
    work.drop(range(5), "Update")
    if fault == "old secret":
        work.commit({"notes.txt": f"key {fake_token()}\n"})
        work.commit({"notes.txt": None})
    work.add(4)
    if fault == "last wipe":
        work.drop(work.topics()[1:], "Update")
    assert unpushed.stops(MAIN) == (fault != "old pruning")


@pytest.mark.parametrize("has_secret", [False, True])
def test_a_remote_that_was_pointed_elsewhere_gets_a_first_push(work, gates, tmp_path, has_secret):
    work.commit({"notes.txt": f"key {fake_token() if has_secret else 'none'}\n"})
    work.commit({"notes.txt": None, "memory/old-fault.md": NO_WHY, "memory/b.md": b"\0\1\2" * 9})
    work.git("push", "-q", "origin", "main", "main:side")
    Folder(tmp_path / "public.git").git("init", "--bare")
    work.git("remote", "set-url", "origin", str(tmp_path / "public.git"))
    work.memcheck("install")
    done = work.run("git", "push", "origin", "main")
    assert (done.returncode, "error  secret" in done.output) == (has_secret, has_secret)


def test_a_branch_that_the_remote_has_deleted_is_judged_anew_but_main_is_not(work, gates):
    work.commit({"old.txt": f"key {fake_token(1)}\n"})
    work.git("push", "-q", "origin", "main")
    work.git("switch", "-qc", "side")
    work.commit({"new.txt": f"key {fake_token(2)}\n"})
    work.git("push", "-q", "origin", "side")
    gates.origin.git("branch", "-D", "side")
    work.memcheck("install")
    said = work.run("git", "push", "origin", "side").output
    assert ("new.txt" in said, "old.txt" in said) == (True, False)


@pytest.mark.parametrize("is_too_large", [False, True])
def test_a_later_commit_mends_an_unreadable_file_unless_it_may_hide_a_secret(
    work, gates, is_too_large
):
    work.commit({"memory/big.md": b"y" * (MAX_FILE_BYTES + 1) if is_too_large else b"\0\1\2" * 9})
    work.commit({"memory/big.md": None})
    assert gates.stops(MAIN) == is_too_large


def test_a_trailer_on_main_does_not_excuse_what_a_branch_throws_away(work, gates):
    work.git("switch", "-qc", "side")
    work.add(5)
    work.git("push", "-q", "origin", "side")
    work.git("switch", "-q", "main")
    work.drop([0], "Prune" + TRAILER)
    work.git("push", "-q", "origin", "main")
    work.git("switch", "-qC", "side")
    work.code()
    assert gates.stops(SIDE)


@pytest.mark.parametrize("ref", [SIDE, "refs/tags/stable"])
def test_a_ref_may_move_back_while_main_keeps_the_entries(work, gates, ref):
    work.add(5)
    work.git("push", "-q", "origin", "main", f"main:{ref}")
    work.git("update-ref", ref, "HEAD~")
    assert not gates.stops(ref)


def test_a_secret_in_a_tags_message_is_stopped(work, gates):
    work.code()
    work.git("tag", "-am", "Spring", "v1")
    work.git("tag", "-am", f"Signed with {fake_token()}", "v2")
    assert "secret" in work.memcheck("check", "--history").output
    assert gates.stops("refs/tags/v2")
    work.memcheck("install")
    gates.origin.git("tag", "--delete", "v2")
    run_hint(work, work.run("git", "push", "origin", "--tags").output, "git tag")
    assert work.git("push", "-q", "origin", "--tags") == ""


@pytest.mark.parametrize("spelling", ["{url}", "{path}/", "../origin"])
def test_a_shallow_clone_pushes_to_a_url_as_to_its_name(work, gates, tmp_path, spelling):
    work.commit({"old.txt": f"key {fake_token()}\n", "memory/fares.md": NO_WHY})
    work.git("push", "-q", "origin", "main")
    clone, url = Folder(tmp_path / "shallow"), gates.origin.path.as_uri()
    clone.git("clone", "-q", "--depth=1", url, ".")
    clone.memcheck("install")
    clone.commit({"a.py": "x = 1\n"})
    done = clone.run(
        "git", "push", "-q", spelling.format(url=url, path=gates.origin.path), "HEAD:refs/heads/new"
    )
    assert (done.returncode, done.output) == (0, "")


def test_a_force_push_over_commits_that_were_never_fetched_is_not_silent(work, gates, tmp_path):
    other = Folder(tmp_path / "other")
    other.git("clone", "-q", gates.origin.path, ".")
    work.add(5)
    work.git("push", "-q", "origin", "main")
    other.memcheck("install")
    other.commit({"a.py": "x = 1\n"})
    assert "nothing has checked" in other.run("git", "push", "-f").output


@pytest.mark.parametrize("runner", [PRE_COMMIT, PREK], ids=["pre-commit", "prek"])
def test_a_runner_installed_around_our_hooks_still_commits(work, runner):
    config = runner_config(
        memcheck=("--pre-commit", ["pre-commit"]),
        memcheck_commit_msg=("--commit-msg", ["commit-msg"]),
    )
    if runner is PREK:
        rows = (
            ", ".join(f"{key} = {json.dumps(it)}" for key, it in hook.items())
            for hook in config["repos"][0]["hooks"]
        )
        work.commit(
            {
                "prek.toml": f'[[repos]]\nrepo = "local"\nhooks = [{", ".join(f"{{{it}}}" for it in rows)}]\n'
            }
        )
    else:
        work.commit({".pre-commit-config.yaml": json.dumps(config)})
    install = [*runner, "install", "-t", "pre-commit", "-t", "commit-msg"]
    for command in (install, [*MEMCHECK, "install"], install, [*MEMCHECK, "uninstall"]):
        assert work.run(*command).returncode == 0
        work.drop(work.topics()[1:])
        work.git("reset", "-q", "--soft", "HEAD~")
        assert "entry-loss" in work.run("git", "commit", "-m", "Update").output
        done = work.run("git", "commit", "-m", f"Prune{TRAILER}")
        assert done.returncode == 0, done.output
        work.git("reset", "-q", "--hard", "HEAD~")
    assert work.json("status")["gates"][1]["state"] == "live"
