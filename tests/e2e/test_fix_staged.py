"""`fix --staged`, and the hook that runs it, on real commits."""

from random import Random

import pytest

from tests.e2e.conftest import STORE
from tests.e2e.test_commits import OLD_DEBT, TOKEN, assert_stopped, commit
from tests.support import topic

INDEX = "memory/MEMORY.md"
ORPHAN = {"memory/ramps.md": topic("ramps", "Ramps ice over before the deck does.")}
BARE = {"memory/user_cat.md": "The owner has a cat that sleeps on the chart table.\n"}


def staged(repo, path):
    return repo.git("show", f":{path}") + "\n"


def test_the_command_that_the_hook_names_gets_the_commit_through(hooked):
    stopped = commit(hooked.stage(BARE))
    assert stopped.returncode == 1
    assert "`memcheck fix --staged` can mend" in stopped.output
    assert hooked.memcheck("fix", "--staged").returncode == 0
    assert commit(hooked).returncode == 0
    assert hooked.git("status", "--short") == ""
    assert "(user_cat.md)" in hooked.read(INDEX)


def test_the_hook_names_no_command_that_would_not_help(hooked):
    stopped = commit(hooked.stage({"app.py": f'KEY = "{TOKEN}"\n'}))
    assert "fix --staged" not in stopped.output


def test_a_wiped_index_is_to_be_restored_and_not_mended(hooked):
    stopped = commit(hooked.stage({INDEX: "# Memory\n"}))
    assert ("memcheck restore" in stopped.output, "fix --staged" in stopped.output) == (True, False)


def test_old_debt_is_left_alone(memory):
    memory.commit(OLD_DEBT)
    memory.stage(BARE).memcheck("fix", "--staged")
    assert memory.git("diff", "--cached", "--name-only").split() == [INDEX, *BARE]
    assert memory.read(INDEX).startswith(OLD_DEBT[INDEX])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_unstaged_work_stays_and_stays_unstaged(memory, line_end):
    memory.commit({INDEX: STORE[INDEX].replace("\n", line_end).encode()})
    memory.stage(BARE)
    draft = f"- Ask about the winter timetable{line_end}".encode()
    memory.write({INDEX: draft + (memory / INDEX).read_bytes(), **ORPHAN})
    assert memory.memcheck("fix", "--staged").returncode == 0
    on_disk = (memory / INDEX).read_bytes()
    assert on_disk.startswith(draft)
    assert on_disk.count(b"\n") == on_disk.count(line_end.encode())
    assert b"(user_cat.md)" in on_disk
    assert b"ramps" not in on_disk
    assert "(user_cat.md)" in staged(memory, INDEX)
    assert "winter" not in staged(memory, INDEX)
    assert memory.git("ls-files", "--others") == "memory/ramps.md"


def test_diff_changes_nothing(memory):
    before = memory.stage(BARE).git("write-tree")
    assert "+type: user" in memory.memcheck("fix", "--staged", "--diff").stdout
    assert memory.git("write-tree") == before
    assert memory.git("diff") == ""


@pytest.fixture
def mending(memory):
    assert memory.memcheck("install", "--fix").returncode == 0
    return memory


@pytest.mark.parametrize("how", [(), ("--all",), ("--", "memory/user_cat.md")])
def test_the_hook_mends_the_commit_and_says_so(mending, how):
    mending.stage(BARE)
    mending.write({"memory/user_cat.md": BARE["memory/user_cat.md"]})
    done = commit(mending, *how)
    assert done.returncode == 0, done.output
    assert "memory/user_cat.md" in done.output
    assert mending.found("--range", "HEAD~..HEAD") == []
    assert mending.git("status", "--short") == ""


@pytest.mark.parametrize(
    ("edits", "rule"),
    [({"app.py": f'KEY = "{TOKEN}"\n'}, "secret"), ({INDEX: ""}, "entry-loss")],
)
def test_a_leak_or_a_loss_still_stops_it_and_nothing_is_changed(mending, edits, rule):
    before = mending.stage(BARE | edits).git("write-tree")
    assert_stopped(commit(mending), rule)
    assert mending.git("write-tree") == before


def test_a_plain_install_ends_the_mending(mending):
    mending.memcheck("install")
    assert commit(mending.stage(BARE)).returncode == 1


def test_the_hook_and_install_read_the_switch_alike(hooked):
    hooked.git("config", "memcheck.fix", "yes")
    assert commit(hooked.stage(ORPHAN)).returncode == 0
    hooked.memcheck("install")
    assert commit(hooked.stage(BARE)).returncode == 1


def test_the_named_command_works_after_commit_all(hooked):
    hooked.write({INDEX: STORE[INDEX].replace("about tides", "tides and yet more tides " * 9)})
    command = commit(hooked, "--all").output.rpartition("` can mend")[0].rpartition("`")[2]
    assert command == "git add --update && memcheck fix --staged"
    hooked.git("add", "--update")
    hooked.memcheck("fix", "--staged")
    assert commit(hooked, "--all").returncode == 0


def test_an_unstaged_pointer_gets_no_twin(mending):
    mending.stage(ORPHAN).write({INDEX: STORE[INDEX] + "- [Ice](ramps.md) — mind your step\n"})
    assert commit(mending).returncode == 0
    assert mending.read(INDEX).count("(ramps.md)") == 1


def test_it_says_when_the_file_on_disk_is_not_mended(memory):
    text = STORE["memory/tides.md"] + f"The feed takes {TOKEN}"
    memory.stage({"memory/tides.md": text + "\n"}).write({"memory/tides.md": text + " daily\n"})
    assert "but not on disk" in memory.memcheck("fix", "--staged", "--redact").output
    assert TOKEN not in staged(memory, "memory/tides.md")


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_faults_and_removals_is_mended_once_and_for_all(memory, seed):
    rng = Random(seed)
    edits = ORPHAN | BARE | OLD_DEBT
    removals = dict.fromkeys(rng.sample(sorted(STORE), rng.randint(0, 2)))
    memory.stage(dict(rng.sample(sorted(edits.items()), 3)) | removals)
    assert memory.memcheck("fix", "--staged").returncode in (0, 1)
    mended = memory.git("write-tree")
    assert memory.git("diff", "--name-only") == ""
    memory.memcheck("fix", "--staged")
    assert memory.git("write-tree") == mended
