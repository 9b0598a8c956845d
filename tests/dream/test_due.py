import json
import subprocess
import sys

import pytest

from memcheck.dream.notes import open_workspace
from memcheck.errors import MemcheckError
from memcheck.host_paths.claude import claude_transcript_folder
from tests.support import MEMCHECK, Folder

STATE = "memory/dream-state.json"
NOTE = {"memory/2026-03-02.md": "- Decided to rent a pump for the summer\n"}
LAST = {"lastConsolidatedAt": "2026-03-10T04:30:00Z"}
FIVE = list("abcde")


def gate(run, state, files=None, **options):
    outcome = run(
        {**NOTE, STATE: json.dumps(state), **(files or {})}, **{"force": False, **options}
    )
    return getattr(outcome, "gate", None)


def days(numbers):
    return {f"memory/2026-03-{day:02}.md": "" for day in numbers}


@pytest.mark.parametrize(
    ("state", "files", "stopped"),
    [
        ({"lastConsolidatedAt": "2026-03-19T04:30:01Z", "consolidationLock": True}, {}, "time"),
        ({"lastConsolidatedAt": "2026-03-19T12:30:00+08:00", "sessionsTouched": FIVE}, {}, None),
        ({"lastConsolidatedAt": "2031-01-01T00:00:00Z", "sessionsTouched": FIVE}, {}, None),
        ({**LAST, "consolidationLock": True}, {}, "sessions"),
        ({**LAST, "sessionsTouched": FIVE[:4]}, days(range(9, 15)), "sessions"),
        (LAST, days(range(11, 16)), None),
        (
            {**LAST, "sessionsTouched": [f"session-2026-03-10-0{n}" for n in range(9)]},
            {},
            "sessions",
        ),
        ({**LAST, "sessionsTouched": [f"session-2026-03-10-0{n}" for n in range(10)]}, {}, None),
        ({"config": {"minSessions": 1}}, {}, None),
        ({"sessionsTouched": FIVE, "consolidationLock": "2026-03-20T04:21:00Z"}, {}, "lock"),
        ({"sessionsTouched": FIVE, "consolidationLock": {"at": "2026-03-20T04:19:00Z"}}, {}, None),
        ({"sessionsTouched": FIVE, "consolidationLock": "dream-agent"}, {}, "lock"),
        ({"sessionsTouched": FIVE, "consolidationLock": {"by": "memcheck"}}, {}, None),
    ],
)
def test_the_gates_in_order(run, state, files, stopped):
    assert gate(run, state, files) == stopped


def test_the_hosts_transcripts_count_as_sessions(run, folder):
    Folder(claude_transcript_folder(folder.path)).write({f"{name}.jsonl": "" for name in FIVE})
    assert gate(run, {}) is None


def test_foreign_keys_survive(run, folder):
    gate(run, {"cycle": 3, "stats": {"主题": 2, "dreamsCompleted": 4}, "sessionsTouched": FIVE})
    assert json.loads(folder.read(STATE)) == {
        "cycle": 3,
        "lastConsolidatedAt": "2026-03-20T04:30:00Z",
        "consolidationLock": None,
        "sessionsTouched": [],
        "config": {"minHours": 24, "minSessions": 5},
        "stats": {"主题": 2, "dreamsCompleted": 5, "memoriesExtracted": 1},
        "memcheckFormat": 1,
    }


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"lastConsolidatedAt": "soon"}', '{"config": {"minHours": "x"}}']
)
def test_a_broken_state_is_named_and_left(run, folder, text):
    with pytest.raises(MemcheckError, match=STATE):
        run({**NOTE, STATE: text})
    assert folder.read(STATE) == text


def test_the_lock_excludes_until_its_holder_dies(run, folder):
    lock = open_workspace(folder.write(NOTE).path).private("lock")
    lock.parent.mkdir(parents=True)
    hold = "import sys, filelock; l = filelock.FileLock(sys.argv[1]); l.acquire(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, lock], **pipes) as holder:
        holder.stdout.readline()
        assert gate(run, {}, force=True) == "lock"
        holder.kill()
    left_behind = {"pid": holder.pid} if sys.platform != "win32" else None
    assert gate(run, {"consolidationLock": left_behind}, force=True) is None


@pytest.mark.slow
def test_two_at_once_make_one_consolidation(folder):
    folder.write(NOTE | days(range(3, 8)))
    command = [*MEMCHECK, "dream", "--now", "2026-03-20", "--format", "json"]
    racers = [subprocess.Popen(command, cwd=folder.path, stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(json.loads(racer.communicate()[0])["ran"] for racer in racers) == [False, True]
    assert folder.read("MEMORY.md").count("rent a pump") == 1
    assert json.loads(folder.read(STATE))["stats"]["dreamsCompleted"] == 1


def test_a_time_out_and_a_dry_run_write_nothing(run, folder):
    with pytest.raises(MemcheckError, match="nothing was written"):
        run(NOTE, seconds=-1)
    assert run(dry_run=True).files == ["MEMORY.md"]
    assert sorted(path.name for path in folder.path.rglob("*.*")) == ["2026-03-02.md", "SOUL.md"]


def test_a_new_workspace_is_not_due_but_any_other_folder_is_an_error(run, folder):
    with pytest.raises(MemcheckError, match="No store"):
        open_workspace(folder.write({"README.md": "A project.\n"}).path)
    assert run({"AGENTS.md": "Take notes.\n"}, force=False).gate == "sessions"
