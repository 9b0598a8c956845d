import os
from datetime import datetime

import pytest

import memcheck
from tests.support import shared_entry, topic, topics_store

NOW = datetime(2026, 6, 3, 12)
KILN = topics_store({"kiln": topic("kiln", "Fire it on Tuesdays.")})


def load(folder, layer="memory", **options):
    return memcheck.load("kiln", layer, cwd=folder.path, now=NOW, **options)


def ages(folder, layer="memory"):
    return {entry.name: entry.age_days for entry in load(folder, layer).entries}


def touch(file, day):
    os.utime(file, (datetime.fromisoformat(f"{day}T12:00").timestamp(),) * 2)


def test_only_an_old_entry_says_its_age(folder):
    touch(folder.write(KILN) / "memory/kiln.md", "2026-03-01")
    assert "(user) [last changed 94 days ago: check that it still holds]\n" in load(folder).markdown
    assert "上次修改于 94 天前" in load(folder, lang="zh").markdown
    touch(folder / "memory/kiln.md", "2026-06-01")
    assert ages(folder) == {"kiln": 2}
    assert "last changed" not in load(folder).markdown


@pytest.mark.parametrize(
    ("field", "days"),
    [
        ("updated: 2026-05-24", 10),
        ("metadata:\n  modified: 2026-05-24T09:30:00.000Z", 10),
        ("updated: 2099-01-01", 0),
        ("updated: last spring", 2),
        ("created: 2020-01-01", 2),
    ],
)
def test_a_stated_date_comes_before_the_files(folder, field, days):
    folder.write({"memory/kiln.md": f"---\nname: kiln\n{field}\n---\nGas.\n"})
    touch(folder / "memory/kiln.md", "2026-06-01")
    assert ages(folder) == {"kiln": days}


def test_a_shared_entry_has_its_own_date(folder):
    entries = shared_entry("Mail", "IMAP.") + shared_entry("Kiln", "Gas.", date="2026-05-24")
    folder.write({"team/KNOWLEDGE.md": entries, "team/RULES.md": ""})
    assert ages(folder, "team") == {"Kiln": 10}


def test_a_committed_file_has_its_last_commits_date_until_it_is_edited(repo):
    repo.commit(KILN | {"memory/窑 [2].md": topic("shed", "Kiln.")}, date="2026-03-01T12:00:00")
    repo.commit({"memory/kiln.md": topic("kiln", "Gas.")}, date="2026-05-24T12:00:00")
    assert ages(repo) == {"kiln": 10, "shed": 94}
    touch(repo.write({"memory/kiln.md": topic("kiln", "Wood.")}) / "memory/kiln.md", "2026-06-01")
    assert ages(repo) == {"kiln": 2, "shed": 94}


def test_without_git_the_files_time_counts(repo, monkeypatch):
    repo.commit(KILN, date="2026-03-01T12:00:00")
    touch(repo / "memory/kiln.md", "2026-06-01")
    monkeypatch.setenv("PATH", "")
    assert ages(repo) == {"kiln": 2}
