"""What a later release left behind stops a command, with one message, and is never replaced."""

import json
import re

import pytest

from memcheck.errors import NEWER_FORMAT
from tests.support import Folder

NOW = ("--now", "2026-03-06T12:00:00+00:00")
CHAT = [{"role": "user", "content": "From now on, always print timetables in local time."}]
WORKSPACE = {
    "SOUL.md": "# Soul\n",
    "MEMORY.md": "# Memory\n\n- The owner runs a ferry.\n",
    "memory/2026-03-02.md": "- Decision: print the tickets on thermal paper\n",
}


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        (["baseline"], ".memcheck-baseline.json"),
        (["handoff", *NOW], "SESSION-HANDOFF.md"),
        (["extract", "../chat.json", "--yes", *NOW], ".git/memcheck/extract-*.json"),
        (["extract", "../chat.json", "--inbox", *NOW], ".git/memcheck/inbox-*.json"),
        (["dream", "--force", *NOW], ".git/memcheck/**/*history.json"),
        (["dream", "--force", *NOW], "MEMORY.md"),
    ],
    ids=["baseline", "handoff", "extract", "inbox", "dream's runs", "dream's block"],
)
def test_a_newer_format_is_an_error(repo, command, pattern):
    Folder(repo.path.parent).write({"chat.json": json.dumps(CHAT)})
    repo.commit(WORKSPACE | {"memory/topics/bad.md": "No frontmatter.\n"})
    assert repo.invoke(*command).exit_code in (0, 1)
    (file,) = repo.path.glob(pattern)
    newer = re.sub(rb'("version": ?| v)\d+', rb"\g<1>99", file.read_bytes())
    file.write_bytes(newer)

    done = repo.invoke(*command)
    assert done.exit_code == 2
    for piece in NEWER_FORMAT(path="PATH").render().split("PATH"):
        assert piece in done.stderr
    assert file.read_bytes() == newer
