"""The files that OpenClaw tracks. `tests/live/` has the same against the host's own database."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support import Folder, topic

MEMORY = "# Memory\n\n- The owner runs a ferry.\n- Crews swap on Sundays.\n"
NOTE = {"memory/2026-03-04.md": "- Decided to print tickets on thermal paper.\n"}
NOW = ("--now", "2026-03-05")


def hashed(text):
    return hashlib.sha256(text.encode()).hexdigest()


class Workspace(Folder):
    def track(self, files, origin="agent"):
        """Write files as the agent's tools do."""
        self.write(files)
        Folder(self.database.parent)
        with closing(sqlite3.connect(self.database)) as database, database:
            columns = "plugin_id, namespace, entry_key PRIMARY KEY, value_json"
            database.execute(f"CREATE TABLE IF NOT EXISTS plugin_state_entries ({columns})")
            for name, text in files.items():
                key = f"{hashed(self.path.resolve().as_posix())}:{hashed(name)}"
                value = json.dumps({"fileHash": hashed(text), "originClass": origin})
                row = "core:memory-artifact-provenance", "workspace-files", key, value
                database.execute("REPLACE INTO plugin_state_entries VALUES (?, ?, ?, ?)", row)
        return self

    @property
    def database(self):
        return self.path.parent / "state/openclaw.sqlite"


@pytest.fixture(params=[".openclaw", ".openclaw-work"], ids=["default", "profile"])
def workspace(home, request):
    folder = Workspace(home / request.param / "workspace")
    return folder.write({"SOUL.md": "# Soul\n", **NOTE}).track({"MEMORY.md": MEMORY})


def test_add_points_from_our_index_and_says_what_that_needs(workspace):
    before = workspace.database.read_bytes()
    done = workspace.invoke("add", "--type", "user", "--body", "主人对花生过敏。")
    assert "memcheck install --host openclaw" in done.output
    assert "花生" in workspace.read("MEMORY-memcheck.md")
    assert (workspace.read("MEMORY.md"), workspace.database.read_bytes()) == (MEMORY, before)
    assert workspace.findings() == []
    assert "花生" in workspace.invoke("load", "花生过敏").output


def test_add_writes_an_index_that_the_host_does_not_track(home):
    workspace = Workspace(home / ".openclaw/workspace").write({"SOUL.md": "", "MEMORY.md": MEMORY})
    workspace.track(NOTE).invoke("add", "--type", "user", "--body", "Prefers metric units.")
    assert "metric" in workspace.read("MEMORY.md")
    assert not (workspace / "MEMORY-memcheck.md").exists()


def test_add_does_not_grow_a_tracked_topic(workspace):
    units = {"memory/topics/units.md": topic("Units", "Prefers metric units.")}
    workspace.track(units).invoke("add", "--type=user", "--name=Units", "--body=Depths in fathoms.")
    assert workspace.read(*units) == topic("Units", "Prefers metric units.")
    assert len(list(workspace.path.glob("memory/topics/*"))) == 2


def test_dream_goes_on_in_our_index_without_repeating_itself(home):
    workspace = Workspace(home / ".openclaw/workspace").write({"MEMORY.md": MEMORY, **NOTE})
    workspace.invoke("dream", "--force", *NOW)
    before = workspace.track({"MEMORY.md": workspace.read("MEMORY.md")}).read("MEMORY.md")
    assert "thermal" in before
    workspace.write({"memory/2026-03-05.md": "- Decided to sell season passes at the kiosk.\n"})
    workspace.invoke("dream", "--force", *NOW)
    own = workspace.read("MEMORY-memcheck.md")
    assert ("season passes" in own, "thermal" in own) == (True, False)
    workspace.invoke("dream", "--undo")
    assert not (workspace / "MEMORY-memcheck.md").exists()
    undone = workspace.invoke("dream", "--undo")
    assert (undone.exit_code, workspace.read("MEMORY.md")) == (2, before)
    assert "-- Decided to print tickets" in undone.output


def test_dream_promotes_nothing_from_a_note_that_the_host_distrusts(workspace):
    done = workspace.track(NOTE, "untrusted").invoke("dream", "--force", *NOW)
    assert "untrusted" in done.output
    assert not (workspace / "MEMORY-memcheck.md").exists()


@pytest.mark.parametrize("flags", [[], ["--staged"]])
def test_fix_mends_the_rest_and_offers_what_is_tracked(workspace, flags):
    index = MEMORY + "- [Pier](memory/topics/PIER.md) — storms\n"
    workspace.git("init")
    workspace.commit()
    workspace.track({"MEMORY.md": index})
    workspace.stage(
        {"memory/topics/pier.md": topic("pier", "Closes in storms.", description="a: b")}
    )
    done = workspace.invoke("fix", *flags)
    assert (done.exit_code, workspace.read("MEMORY.md")) == (1, index)
    assert "description: 'a: b'" in workspace.read("memory/topics/pier.md")
    assert "+- [Pier](memory/topics/pier.md)" in done.output
    assert workspace.invoke("fix", "--anyway", *flags).exit_code == 0
    assert "topics/pier.md" in workspace.read("MEMORY.md")
    assert "At the agent's next edit" in workspace.invoke("view").output


def test_a_merge_of_topics_does_not_spill_into_a_tracked_index(workspace):
    twins = {
        f"memory/topics/{name}.md": topic("Pier", "The north pier closes in every winter storm.")
        for name in ("a", "b")
    }
    index = MEMORY + "".join(f"- [{path}]({path})\n" for path in twins)
    done = workspace.write(twins).track({"MEMORY.md": index}).invoke("fix")
    assert (done.exit_code, workspace.read("MEMORY.md")) == (1, index)
    assert (workspace / "memory/topics/b.md").exists()


def test_restore_brings_back_the_rest_and_offers_what_is_tracked(workspace):
    workspace.invoke("history")
    workspace.write(dict.fromkeys(NOTE)).track({"MEMORY.md": "# Memory\n"})
    done = workspace.invoke("restore", "--all", "--yes")
    assert (done.exit_code, workspace.read("MEMORY.md")) == (1, "# Memory\n")
    assert "thermal" in workspace.read(*NOTE)
    assert "+- Crews swap on Sundays." in done.output
    assert (
        "At the agent's next edit" in workspace.invoke("restore", "--all", "-y", "--anyway").output
    )
    assert "Sundays" in workspace.read("MEMORY.md")


@pytest.mark.parametrize("name", ["MEMORY.md", "USER.md"])
def test_guard_and_view_report_what_the_host_leaves_out(workspace, name):
    def seen():
        guard = json.loads(workspace.invoke("guard", "--format", "json").stdout)
        view = json.loads(workspace.invoke("view", "--format", "json").stdout)
        [file] = [file for file in view["stores"][0]["files"] if file["path"] == name]
        return (
            guard["parts"]["completeness"],
            "apply_patch" in str(guard),
            (file["excluded"] or {}).get("when"),
        )

    text = "# 主人\r\n\r\n- 住在余杭。\r\n"
    workspace.track({name: text})
    assert seen() == (40, False, None)
    workspace.write({name: text + "- 手写的。\r\n"})
    assert seen() == (25, True, "at-next-edit")
    workspace.track({name: text}, "untrusted")
    assert seen() == (10, True, "now")
    assert "Nothing is cut off" not in workspace.invoke("view").output


def test_load_and_add_warn_of_a_file_that_the_host_distrusts(workspace):
    workspace.track({"MEMORY.md": MEMORY}, "untrusted")
    assert "untrusted" in workspace.invoke("load", "When do crews swap?").output
    assert (
        "untrusted"
        in workspace.invoke("add", "--type=user", "--body=Crews swap on Sundays.").output
    )


def test_a_database_that_cannot_be_read_stops_only_writes_to_a_workspace(home, folder):
    workspace = Workspace(home / ".openclaw/workspace").write({"SOUL.md": "", "MEMORY.md": MEMORY})
    Folder(workspace.database.parent).write({"openclaw.sqlite": "Not a database." * 20})
    adding = ("add", "--type", "user", "--body", "Prefers metric units.")
    done = workspace.invoke(*adding)
    assert (done.exit_code, workspace.read("MEMORY.md")) == (2, MEMORY)
    assert "openclaw.sqlite" in done.output
    assert folder.invoke(*adding).exit_code == 0
