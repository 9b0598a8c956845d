"""Real folders, real git and the real command, for tests."""

import json
import os
import random
import string
import subprocess
import sys
import zlib
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from memcheck.cli.main import memcheck
from memcheck.gate.local import judge_paths
from memcheck.gate.options import selected
from memcheck.rules.base import Options

PROJECT = Path(__file__).parents[1]
MEMCHECK = [sys.executable, "-P", "-m", "memcheck"]
# The environment for a test of what a process imports, which coverage would add to.
UNMEASURED = {"COVERAGE_PROCESS_CONFIG": ""}


class Folder:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        """Write text or bytes by relative path. None deletes."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def run(self, *command, stdin="", env=None):
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.path,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
            check=False,
        )
        done.output = done.stdout + done.stderr
        assert "Traceback" not in done.output, done.output
        assert "An internal error" not in done.output, done.output
        return done

    def git(self, *arguments, env=None):
        """Run git, which must succeed, and return what it printed."""
        done = self.run("git", *arguments, env=env)
        assert done.returncode == 0, done.output
        return done.stdout.strip()

    def stage(self, files):
        self.write(files).git("add", "--all")
        return self

    def commit(self, files=None, message="Update memory", author=None, date=None):
        """Commit past any hook, and return the commit's id."""
        self.stage(files or {})
        env = {"GIT_AUTHOR_NAME": author, "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        env = {name: value for name, value in env.items() if value}
        self.git("commit", "--no-verify", "--allow-empty", "-qm", message, env=env)
        return self.git("rev-parse", "HEAD")

    def memcheck(self, *arguments, stdin="", env=None):
        return self.run(*MEMCHECK, *arguments, stdin=stdin, env=env)

    def invoke(self, *arguments, stdin=None):
        """Run a command in this process, which is much quicker. It cannot run `hook`."""
        with chdir(self.path):
            done = CliRunner().invoke(memcheck, list(map(str, arguments)), stdin)
        assert isinstance(done.exception, SystemExit | None), done.exception
        assert "An internal error" not in done.output, done.output
        return done

    def json(self, *arguments, stdin="", env=None):
        done = self.memcheck(*arguments, "--format", "json", stdin=stdin, env=env)
        assert done.returncode in (0, 1), done.output
        return json.loads(done.stdout)

    def found(self, *arguments):
        """The (rule, path) of each finding of the command `memcheck check`."""
        return [(row["rule"], row["path"]) for row in self.json("check", *arguments)["findings"]]

    def findings(self, *rules):
        """The findings on the whole folder, in this process, with paths from the folder."""
        verdict = judge_paths([self.path], Options(selected(rules)))
        prefix = self.path.as_posix() + "/"
        return [row._replace(path=row.path.removeprefix(prefix)) for row in verdict.findings]


def topic(name, body, type="user", description=None):
    return f"---\nname: {name}\ndescription: {description or name}\ntype: {type}\n---\n\n{body}\n"


def topics_store(topics, root="memory"):
    """The files of a store that holds `topics`, a mapping from file stem to text."""
    index = "".join(f"- [{stem}]({stem}.md) — about {stem}\n" for stem in topics)
    files = {f"{root}/{stem}.md": text for stem, text in topics.items()}
    return {f"{root}/MEMORY.md": "# Memory\n\n" + index, **files}


def shared_entry(title, body, category="Habit", agent="agent-home", date="2025-03-04"):
    return f"## [{category}] {title}\n\n{body}\n\n_Updated: {date} by {agent}_\n"


def fake_token(seed=0):
    """A GitHub token of the right shape and checksum that was never issued."""
    alphabet = string.digits + string.ascii_uppercase + string.ascii_lowercase
    body = "".join(random.Random(seed).choices(alphabet, k=30))
    checksum = zlib.crc32(body.encode())
    return (
        "ghp_" + body + "".join(alphabet[checksum // 62**place % 62] for place in range(5, -1, -1))
    )
