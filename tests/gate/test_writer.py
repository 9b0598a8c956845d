import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from memcheck.errors import MemcheckError
from memcheck.gate.admit import RefusedError
from memcheck.gate.draft import Draft
from memcheck.gate.journal import StaleError
from memcheck.gate.private_history import history_path, snapshot_at
from memcheck.gate.writer import apply, editing
from memcheck.store.locate import locate
from tests.loss.harbour import CHINESE, DAILY, FACTS, bullets, workspace
from tests.support import fake_token

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, symlinks or POSIX limits")

OLD = workspace(FACTS[:4], bullets(FACTS[4:8]))
ARCHIVE = "memory/archive/old.md"
EDITS = {DAILY: None, "MEMORY.md": bullets(FACTS[:4]), ARCHIVE: bullets(FACTS[4:8])}
NEW = {path: text for path, text in (OLD | EDITS).items() if text}

APPENDER = """
import sys
from pathlib import Path
from memcheck.gate.draft import Draft
from memcheck.gate.journal import StaleError
from memcheck.gate.writer import apply, editing
from memcheck.rules.base import Options
from memcheck.store.locate import locate

left = [f"- {sys.argv[1]} {n}\\n" for n in range(5)]
while left:
    with editing(locate(Path(sys.argv[2]))) as draft:
        draft.append(sys.argv[3], left[-1])
        try:
            apply(draft, Options(frozenset({"entry-loss"})))
            left.pop()
        except StaleError:
            pass
"""


def contents(folder):
    files = (path for path in folder.path.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder.path).as_posix(): path.read_text("utf-8") for path in files}


def edit(folder, edits=EDITS):
    with editing(locate(folder.path)) as draft:
        for path, text in edits.items():
            draft.delete(path) if text is None else draft.write(path, text)
        return apply(draft)


def killed(folder, at_event):
    """Make the edits in a process that dies just before one of its changes to the disk."""
    if pid := os.fork():
        return os.waitpid(pid, 0)[1] != 0
    events = []

    def die(event, arguments):
        creates = event == "open" and arguments[2] & os.O_CREAT
        if creates or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
            events.append(event)
            if at_event(len(events), event, arguments):
                os._exit(9)

    try:
        sys.addaudithook(die)
        edit(folder)
    finally:
        os._exit(0)


def before_replacing(name):
    return lambda count, event, arguments: event == "os.rename" and arguments[1].endswith(name)


@pytest.mark.slow
@pytest.mark.parametrize("in_git", [True, False])
def test_racing_writers_all_get_their_entries_in(folder, in_git):
    folder.write({f"agent/{path}": text for path, text in workspace().items()})
    if in_git:
        folder.git("init")
    # Outside git, these two places are different roots, with different locks.
    places = [(".", "agent/MEMORY.md"), ("agent", "agent/MEMORY.md" if in_git else "MEMORY.md")]
    racers = [
        subprocess.Popen([sys.executable, "-c", APPENDER, name, *places[n % 2]], cwd=folder.path)
        for n, name in enumerate("abc")
    ]
    assert [racer.wait(300) for racer in racers] == [0, 0, 0]
    lines = folder.read("agent/MEMORY.md").splitlines()[1:]
    assert sorted(lines) == [f"- {name} {n}" for name in "abc" for n in range(5)]


@pytest.mark.slow
@posix
def test_kill_at_every_point_loses_nothing_and_leaves_nothing_to_stage(repo):
    repo.commit(OLD)
    outcomes, point = set(), 0
    while killed(repo, lambda count, *_, at=(point := point + 1): count == at):
        text = "".join(text for path, text in contents(repo).items() if path.endswith(".md"))
        assert all(fact in text for fact in FACTS[:8])
        assert "memcheck" not in repo.git("status", "--porcelain", "-uall")
        edit(repo, {})
        assert contents(repo) in (OLD, NEW)
        outcomes.add(contents(repo) == NEW)
        repo.write(dict.fromkeys(contents(repo)) | OLD)
    assert outcomes == {False, True}
    assert contents(repo) == NEW


@posix
def test_recovery_stops_at_a_file_edited_since_the_kill(repo):
    assert killed(repo.write(OLD), before_replacing("MEMORY.md"))
    repo.write({"MEMORY.md": "- Edited by hand\n"})
    edit(repo, {})
    assert contents(repo) == NEW | {"MEMORY.md": "- Edited by hand\n", DAILY: OLD[DAILY]}


@posix
@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1, "ready": true, "steps": [7]}'])
def test_damaged_journal_is_reported_once(repo, damage):
    assert killed(repo.write(OLD), before_replacing("old.md"))
    repo.write({".git/memcheck/journal.json": damage})
    with pytest.raises(MemcheckError, match="journal was damaged"):
        edit(repo)
    edit(repo)
    assert contents(repo) == NEW


def test_journal_of_a_newer_release_is_left_for_it(repo):
    repo.write(OLD | {".git/memcheck/journal.json": json.dumps({"version": 2})})
    with pytest.raises(MemcheckError, match="newer memcheck"):
        edit(repo)
    assert (repo / ".git/memcheck/journal.json").exists()


@pytest.mark.parametrize("meanwhile", [{"MEMORY.md": "- Theirs\n"}, {DAILY: None}, {ARCHIVE: "x"}])
@pytest.mark.parametrize("early", [True, False])
def test_file_that_changed_since_it_was_read(repo, meanwhile, early):
    draft = Draft(locate(repo.write(OLD).path))
    for path in OLD:
        draft.text(path)
    repo.write(meanwhile if early else {})
    for path, text in EDITS.items():
        draft.write_bytes(path, text and text.encode())
    expected = contents(repo.write({} if early else meanwhile))
    with pytest.raises(StaleError):
        apply(draft)
    assert contents(repo) == expected


@pytest.mark.parametrize("edits", [{DAILY: ""}, {ARCHIVE: f"Token: {fake_token()}\n"}])
def test_refused_edit_changes_nothing(folder, edits):
    with pytest.raises(RefusedError):
        edit(folder.write(OLD), edits)
    assert contents(folder) == OLD


@pytest.mark.parametrize("failing", range(4))
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_full_disk_or_ctrl_c_at_each_write(repo, monkeypatch, failing, error):
    repo.write(OLD)
    calls = iter(range(99))

    def fsync(descriptor):
        if next(calls) == failing:
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(type(error)):
        edit(repo)
    assert contents(repo) == OLD
    edit(repo)
    assert contents(repo) == NEW


def test_rename_that_fails_is_completed_later(repo, monkeypatch):
    def replace(source, target, original=Path.replace):
        if target.name == "MEMORY.md":
            raise PermissionError(errno.EACCES, "In use")
        return original(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(MemcheckError, match=r"MEMORY\.md cannot be replaced"):
            edit(repo.write(OLD))
    edit(repo, {})
    assert contents(repo) == NEW


@pytest.mark.skipif(os.name != "posix" or os.getuid() == 0, reason="nothing is read-only to root")
@pytest.mark.parametrize("path", ["memory", "MEMORY.md"])
def test_read_only_folder_or_file(repo, path):
    repo.write(OLD)
    (repo / path).chmod(0o555)
    with pytest.raises(PermissionError):
        edit(repo)
    (repo / path).chmod(0o755)
    assert contents(repo) == OLD


@posix
def test_links_and_permissions_are_kept(folder):
    folder.write(OLD | {"notes/real.md": "- One\n"})
    (folder / "notes/real.md").chmod(0o600)
    (folder / "notes/link.md").symlink_to("real.md")
    (folder / "shelf").symlink_to("notes")
    with editing(locate(folder.path)) as draft:
        draft.append("notes/link.md", "- Two\n")
        draft.append("shelf/real.md", "- Three\n")
        apply(draft)
    assert folder.read("notes/real.md") == "- One\n- Two\n- Three\n"
    assert (folder / "notes/link.md").is_symlink()
    assert (folder / "notes/real.md").stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("path", ["../x.md", ".git/x.md", "out/x.md", "away.md", "inner/x.md"])
def test_nothing_outside_the_store_is_edited(repo, tmp_path, path):
    (repo / "out").symlink_to(tmp_path)
    (repo / "inner").symlink_to(".git")
    (repo / "away.md").symlink_to(tmp_path / "x.md")
    with pytest.raises(MemcheckError, match="cannot be edited"):
        edit(repo.write(OLD), {path: "text\n"})
    assert not list(tmp_path.rglob("x.md"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_encoding_and_line_ends_are_kept(repo, encoding, line_end):
    def saved(lines):
        return bullets(lines).replace("\n", line_end).encode(encoding)

    edit(repo.write(OLD | {DAILY: saved(CHINESE[:4])}), {DAILY: bullets(CHINESE)})
    assert (repo / DAILY).read_bytes() == saved(CHINESE)


def test_writes_outside_git_are_recorded_and_survive_a_damaged_history(folder):
    edit(folder.write(OLD))
    for number, files in enumerate([OLD, NEW], 1):
        then = snapshot_at(locate(folder.path), number)
        assert {path: then.read(path).decode() for path in then.files} == files
    history_path(folder.path).write_bytes(b"garbage" * 200)
    [notice] = edit(folder, {DAILY: "- Swept\n"}).notices
    assert "private history" in notice.render()
    assert folder.read(DAILY) == "- Swept\n"
