"""Record what a build of memcheck does at the command line, and compare two recordings.

Usage:
    python bench/same_results.py record --python PATH OUT [--only TEXT] [--extra DIR]
    python bench/same_results.py diff A B

A recording has a file for each scene, with every step's command, exit status and output, and the
files that it changed. Each step is a fork of one process that has imported the whole package,
which hides a broken lazy import; `--cold` imports afresh in each step. Clocks, authors and paths
are fixed, so recordings take turns in one temporary folder. POSIX only.
Exit status: 0 recorded or the same, 1 different, 2 could not run.
"""

import argparse
import atexit
import datetime
import difflib
import fcntl
import gc
import hashlib
import importlib
import json
import os
import pkgutil
import random
import re
import shlex
import shutil
import signal
import sqlite3
import string
import subprocess
import sys
import tempfile
import traceback
import zlib
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

import speed

BASE = Path(tempfile.gettempdir()).resolve() / f"memcheck-same-results-{os.getuid()}"
ROOT, BUILD, TOOLS = BASE / "scene", BASE / "build", BASE / "tools"
NOW = "2026-03-06T12:00:00+00:00"
START = 1772528400  # three days and three hours before NOW
STEP_SECONDS = 120
# `handoff` reports the real time of the file that it has just written.
JUST_WRITTEN = re.compile(
    r'(?<="changed": ")[^"]+(?=",\s+"age_hours": 0\.0,\s+"dated_by": "mtime")'
)
STYLES = {"en": "", "zh": " --lang zh", "json": " --format json"}
ENVIRONMENT = {
    "HOME": str(ROOT / "home"),
    "PATH": str(TOOLS),
    "TZ": "UTC",
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "COLUMNS": "100",
    "HF_HUB_OFFLINE": "1",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ALLOW_PROTOCOL": "file",
    "GIT_AUTHOR_NAME": "Ada",
    "GIT_AUTHOR_EMAIL": "ada@example.com",
    "GIT_COMMITTER_NAME": "Ada",
    "GIT_COMMITTER_EMAIL": "ada@example.com",
}


def fake_token():
    """A GitHub token of the right shape and checksum that was never issued."""
    alphabet = string.digits + string.ascii_uppercase + string.ascii_lowercase
    body = "".join(random.Random(0).choices(alphabet, k=30))
    crc = zlib.crc32(body.encode())
    return "ghp_" + body + "".join(alphabet[crc // 62**place % 62] for place in range(5, -1, -1))


def topic(name, body, kind="user"):
    return f"---\nname: {name}\ndescription: {name}\ntype: {kind}\n---\n\n{body}\n"


def files_in(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


FACTS = {
    "tides": "Berth tests load recorded tide tables.",
    "kiosk": "The quayside kiosk sells tickets offline.",
    "radio": "Crews report delays on channel twelve.",
    "winter": "夜班渡轮在冬季停航。",
}
STORE = {f"memory/{name}.md": topic(name, fact) for name, fact in FACTS.items()}
STORE["memory/MEMORY.md"] = "# Memory\n\n" + "".join(f"- [{n}]({n}.md) — on {n}\n" for n in FACTS)
FAULTS = {
    "memory/ropes.md": topic("ropes", "Coil the mooring ropes clockwise.", "feedback"),
    "memory/key.md": topic("key", "The deploy token is {{token}}."),
    "memory/again.md": topic("again", FACTS["kiosk"]),
}
LOSS = dict.fromkeys(f"memory/{name}.md" for name in ("tides", "radio", "winter"))
WORKSPACE = {
    "SOUL.md": "# Soul\n",
    "AGENTS.md": "# 工作区\n\n## Every Session\n\n1. 先读 `SOUL.md`。\n",
    "MEMORY.md": "# Memory\n\n- The owner runs a ferry.\n",
    "memory/2026-03-02.md": "# 2026-03-02\n\n- Decision: print the tickets on thermal paper\n"
    "- Decision: the night ferry leaves from berth 4 at the north pier\n"
    "- [ ] Order spare fenders for the north pier\n- 教训：大雾天要提前通知码头值班员\n",
}
NEXT_NOTE = {
    "memory/2026-03-05.md": "# 2026-03-05\n\n- [x] Order spare fenders for the north pier\n"
    "- Decision: the night ferry leaves from berth 7 at the north pier\n"
    "- Decision: print the tickets on thermal paper\n- HEARTBEAT_OK\n- Is the ramp safe?\n"
}
HANDOFF = "# Handoff\n\nMade 27 commits. Fixed in commit 4be91c7. 详见 `docs/航线.md`。\n"
SAID = (
    "From now on, always print timetables in local time, because the crews misread UTC.",
    "记住：我是码头的值班主管，以后回答都用中文。",
    "We decided to freeze releases from next Friday. My token is {{token}}.",
    "Remember that the incidents are tracked at https://example.com/ferry/incidents.",
)
CHAT = json.dumps([{"role": "user", "content": text} for text in SAID])


class Frozen(datetime.datetime):
    """The clock of hooks and of the private history, which take no `--now`."""

    __slots__ = ()

    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(cls.fromisoformat(NOW).timestamp(), tz)


def call_main(arguments, folder, environment):
    """Become the command, in a forked process."""
    status = 1
    try:
        signal.alarm(STEP_SECONDS)
        os.chdir(folder)
        os.environ.update(environment)
        for number, mode in enumerate(("rb", "wb", "wb")):
            with (BASE / f"stream{number}").open(mode) as file:
                os.dup2(file.fileno(), number)
        sys.argv = ["memcheck", *arguments]
        sys.exit(importlib.import_module("memcheck.__main__").main())
    except SystemExit as end:
        status = end.code or 0
    except BaseException as error:
        print("CRASH", *traceback.format_exception_only(error), file=sys.stderr)
    finally:
        try:
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status if isinstance(status, int) else 1)


def watched_files():
    """Every file but the caches and git's own, of which the hooks and branches are kept."""
    for folder, inside, names in os.walk(ROOT):
        skipped = {".cache", "cache", "objects"}
        if folder.endswith(".git"):
            skipped, names = set(inside) - {"hooks", "memcheck", "refs", "info"}, []
        inside[:] = sorted(set(inside) - skipped)
        yield from (Path(folder, name) for name in sorted(names))


def shown(data):
    """Text as it is, a database as its rows less the files' stat marks, the rest as a hash."""
    if data.startswith(b"SQLite format 3"):
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data)
            rows = "".join(f"{row}\n" for row in database.iterdump() if row.startswith("INSERT"))
        return re.sub(r"'\d+ \d{19} \d{19} \d+'", "''", rows)
    text = data.decode(errors="replace")
    is_binary = "\0" in text or "\ufffd" in text
    return f"sha256 {hashlib.sha256(data).hexdigest()}\n" if is_binary else text


class Scene:
    """An empty work folder and home, and the log of what is run there."""

    def __init__(self, style):
        shutil.rmtree(ROOT, ignore_errors=True)
        self.folder, self.style, self.log, self.seen, self.time = (
            ROOT / "work",
            style,
            [],
            {},
            START,
        )
        self.folder.mkdir(parents=True)
        self.write({"../home/.gitconfig": "[init]\ndefaultBranch = main\ntemplateDir =\n"})

    def environment(self):
        self.time += 60
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{self.time} +0000")
        return ENVIRONMENT | dates | ({"LANG": "zh_CN.UTF-8"} if self.style == "zh" else {})

    def write(self, files):
        """Write text or bytes by relative path. None deletes."""
        self.time += 60
        for name, content in files.items():
            path = Path(os.path.normpath(self.folder / name))
            if content is None:
                path.unlink(missing_ok=True)
                continue
            data = content if isinstance(content, bytes) else content.encode()
            data = data.replace(b"{{token}}", fake_token().encode()).replace(b"{{}}", b"")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o755 if data.startswith(b"#!") else 0o644)
            os.utime(path, (self.time, self.time))
        return self

    def git(self, line, *, logged=False):
        command, env = ["git", *shlex.split(line)], self.environment()
        done = subprocess.run(
            command, cwd=self.folder, env=env, input=b"", capture_output=True, check=False
        )
        if logged or done.returncode:
            self.note(f"git {line}", done.returncode, done.stdout, done.stderr)
        return done.stdout.decode(errors="replace").strip()

    def commit(self, files, message="Update memory"):
        if not (self.folder / ".git").exists():
            self.git("init -q")
        self.write(files).git("add --all")
        self.git(f"commit --no-verify --allow-empty -qm {shlex.quote(message)}")
        return self

    def note(self, command, status, output, errors):
        self.log.append(f"\n$ {command}\nstatus {status}\n")
        for name, data in (("stdout", output), ("stderr", errors)):
            if data:
                self.log.append(f"--- {name}\n{data.decode(errors='backslashreplace')}")

    def changes(self):
        """The files that differ from the last look. Each is dated by the scene's clock."""
        before, self.seen = self.seen, {}
        for path in watched_files():
            if path.stat().st_mtime > self.time:
                os.utime(path, (self.time, self.time))
            self.seen[path] = (path.stat().st_mode & 0o777, path.read_bytes())
        gone = dict.fromkeys(sorted(before.keys() - self.seen.keys()))
        return gone | {path: now for path, now in self.seen.items() if now != before.get(path)}

    def raw(self, line, stdin="", **variables):
        """Run memcheck with exactly these arguments, and return what it printed."""
        self.changes()
        (BASE / "stream0").write_text(stdin.replace("{{token}}", fake_token()), "utf-8")
        environment = self.environment() | variables
        if not (child := os.fork()):
            call_main(shlex.split(line), self.folder, environment)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output, errors = ((BASE / f"stream{number}").read_bytes() for number in (1, 2))
        self.note(f"memcheck {line}" + f" <<< {stdin!r}" * bool(stdin), status, output, errors)
        for path, found in self.changes().items():
            name = path.relative_to(ROOT)
            if found is None:
                self.log.append(f"--- deleted {name}\n")
                continue
            self.log.append(f"--- wrote {name} {found[0]:o}\n{shown(found[1])}")
        return output.decode(errors="replace")

    def run(self, lines, stdin=""):
        """Run commands, parted by semicolons, in the scene's language and format."""
        for line in lines.split(";"):
            self.raw(line.strip() + STYLES[self.style], stdin)


def example(folder, s):
    files, command = files_in(folder), "check"
    if folder.parts[-3].startswith(("handoff-", "note-")):
        command = "guard --now " + shlex.quote(files.pop("now.txt", NOW.encode()).decode().strip())
        s.commit(files)
    elif (folder / "before").is_dir():
        before, command = files_in(folder / "before"), "check --range HEAD~..HEAD"
        message = files.get("message.txt", b"Update memory").decode()
        s.commit(before).commit(dict.fromkeys(before) | files_in(folder / "after"), message)
    else:
        s.write(files)
    if json.loads(s.raw(f"{command} --format json") or "{}").get("findings"):
        s.run(f"{command}; {command} --lang zh" + "; fix --redact" * (command == "check"))


def store(files, s):
    s.write(files).run("check; check --lang zh; check --format sarif; view --full; view --lang zh")
    s.run("view --format json; load 'deploy tests 部署 时间' --layer . --format json; fix --diff")
    s.commit({}).run("check --format json; guard --deep; guard --health --format json")
    s.run("dream --force --verbose; fix --redact --format json; baseline; check --strict")


def transcript(path, s):
    s.write(STORE | {path.name: path.read_bytes()})
    s.run(f"extract {path.name} --dry-run; extract {path.name} --yes; extract {path.name} --yes")


def manual(s):
    s.run("rules; explain secret; explain why-how; explain secrt; check --select nope; check gone")
    s.run("check; check --staged; view; fix; guard; dream; load x; history; restore; install")
    s.run("shared read; extract --latest; add; check --now never; nothing; uninstall; handoff")
    if s.style == "en":
        s.run("--version; --help; hook; hook git nope; explain pii --lang zh-TW; shared --help")
        names = "check fix rules explain baseline install uninstall guard handoff view history"
        for name in f"{names} restore load add extract dream hook".split():
            s.raw(f"{name} --help")
        for name in ("install", "merge", "read", "search", "sync", "upgrade", "write"):
            s.raw(f"shared {name} --help")


def gate(s):
    s.commit(STORE).write(FAULTS).git("add --all")
    s.raw("check --staged")
    s.raw("check --staged --format github")
    s.raw("check --staged --lang zh-TW")
    s.raw("hook git pre-commit")
    s.run("check --staged --strict; check --pre-commit memory/key.md; check memory/ropes.md")
    s.commit({}).commit(LOSS | {"memory/key.md": None}, "Tidy")
    s.run("check --range HEAD~2..HEAD; check --history; check --range no..pe")
    s.run("check --select why-how; check --ignore why-how; baseline --secrets; check; fix")
    s.write({".memcheck.toml": '[rules]\nindex-link = "warning"\n[limits]\nfile-lines = 4\n'})
    s.run("check; rules")
    s.write({".memcheck.toml": "[rulez]\nx = 1\n"}).run("check")


def git_hooks(s):
    s.commit(STORE).write({".git/hooks/pre-commit": "#!/bin/sh\necho theirs >&2\n"})
    s.git("init -q --bare ../remote.git")
    s.git("remote add origin ../remote.git")
    s.git("push -q origin main")
    s.run("install --dry-run; install; install; install --server ../remote.git")
    s.run("install --workflow --action ferry/memcheck@v1; uninstall --workflow")
    s.write(LOSS | {"../plain": "Tidy\n", "../allowed": "Tidy\n\nMemcheck-Allow: entry-loss\n"})
    s.git("add --all")
    s.raw("hook git commit-msg ../plain")
    s.raw("hook git commit-msg ../allowed")
    s.run("check --commit-msg ../plain")
    s.git("commit -qm Tidy", logged=True)
    s.commit(FAULTS).git("push -q origin main", logged=True)
    s.git("push -q --no-verify origin main", logged=True)
    s.run("uninstall; uninstall --server ../remote.git")


def action(s):
    s.commit(STORE).commit(FAULTS | {"SESSION-HANDOFF.md": HANDOFF})
    old, new = s.git("rev-parse HEAD~ HEAD").split()
    event = {"before": old, "after": new, "ref": "refs/heads/main"}
    event["pull_request"] = {"base": {"sha": old, "ref": "main"}, "head": {"sha": new}}
    s.write({"../event.json": json.dumps(event)})
    files = {"GITHUB_OUTPUT": "../output", "GITHUB_STEP_SUMMARY": "../summary.md"}
    files |= {"GITHUB_EVENT_PATH": "../event.json", "MEMCHECK_INPUT_SARIF_FILE": "../out.sarif"}
    for name, least in (("push", ""), ("pull_request", ""), ("schedule", "99"), ("push", "x")):
        s.raw("hook github", GITHUB_EVENT_NAME=name, MEMCHECK_INPUT_MIN_SCORE=least, **files)


def claude(s):
    def send(name, flags="", **fields):
        event = {"session_id": "7f0c", "cwd": str(s.folder), "hook_event_name": name}
        event |= {"transcript_path": str(ROOT / "chat.json")} | fields
        s.raw(f"hook claude {flags}", json.dumps(event))

    files = {f".claude/{name}": text for name, text in STORE.items()}
    s.write(
        files | {"../home/.claude/settings.json": '{\n\t"hooks": { }\n}\n', "../chat.json": CHAT}
    )
    s.run("install --host claude --load --extract; install --host claude --scope project")
    send("SessionStart", source="startup")
    send("UserPromptSubmit", "--load", prompt="How does the kiosk sell tickets?")
    for name, text in FAULTS.items():
        write = {"file_path": str(s.folder / ".claude" / name), "content": text}
        send("PreToolUse", tool_name="Write", tool_input=write)
    s.write({write["file_path"]: text})
    send("PostToolUse", tool_name="Write", tool_input=write)
    edit = {"file_path": write["file_path"], "old_string": "type: user", "new_string": "type: ["}
    send("PreToolUse", tool_name="Edit", tool_input=edit)
    s.write({f".claude/{name}": None for name in LOSS})
    send("Stop", stop_hook_active=False)
    send("Stop", "--extract", stop_hook_active=True)
    s.raw("hook claude", "{")
    s.run("uninstall --host claude; uninstall --host claude --scope project")


def openclaw(s):
    s.folder = ROOT / "home/.openclaw/workspace"
    s.write(WORKSPACE | {"../openclaw.json": "{}", "SESSION-HANDOFF.md": HANDOFF})
    s.run("install --host openclaw; install --host openclaw --yes")
    event = {"type": "agent", "action": "bootstrap", "sessionKey": "agent:main:main"}
    event["context"] = {"workspaceDir": str(s.folder)}
    s.raw("hook openclaw", json.dumps(event | {"started": True}))
    s.write({"memory/2026-03-02.md": "- The token is {{token}}\n"})
    s.raw("hook openclaw", json.dumps(event))
    s.raw("hook openclaw", "[]")
    s.run("check --all; view --all; uninstall --host openclaw --yes")


def saving(s):
    s.write(STORE | {"chat.json": CHAT, "bad.jsonl": "{"})
    add = "add --type feedback --name Totals --body 'Never round totals.'"
    whole = f"{add} --why 'Audits fail.' --how 'In reports.' --trigger invoice"
    s.run(
        f"{add}; {whole} --dry-run; {whole}; {whole}; add --type user --name 船票 --body 用热敏纸"
    )
    s.run(f"add --type user --name key --body 'The token is {fake_token()}'; extract bad.jsonl")
    s.run("extract chat.json; extract chat.json --if-due --yes; extract chat.json --yes")
    s.run("extract chat.json --again --dry-run --command 'echo []'")
    s.run("load 'kiosk tickets'; load 渡轮 --limit 1; load invoice --triggers; load zebra")
    s.run("load totals --type feedback --budget 200; load kiosk --ask --honoured")
    s.run("load --batch", "tide tables\n冬季\n")


def dream(s):
    s.write(WORKSPACE).run("dream; dream --force --dry-run --verbose")
    s.run("dream --force --now 2026-03-03T12:00:00+00:00; dream")
    s.write(NEXT_NOTE).run("dream --force --verbose; dream --history; dream --undo")
    s.run("dream --force --command 'echo []'; dream --force --silent; check")


def guard(s):
    s.commit(WORKSPACE).run("guard; handoff --dry-run; handoff")
    s.commit({}).run("guard --scan; guard --quiet; guard --health")
    s.commit(NEXT_NOTE | {"SESSION-HANDOFF.md": HANDOFF}).write({"draft.py": "x = 1\n"})
    s.run("guard --deep; guard --html ../report.html; guard --min-score 99; guard --strict")
    s.run("guard --health --exit-zero --now 2026-03-20T12:00:00+00:00; handoff; guard --install")


def history(s, tracked=False):
    save = s.commit if tracked else s.write
    save(STORE).run("history")
    save({"memory/kiosk.md": topic("kiosk", "The quayside kiosk sells tickets by card only.")})
    s.run("history kiosk")
    save(LOSS).run("check; history --limit 2; history 渡轮; restore; restore ffffffff")
    s.run("restore --all; restore --all --yes; restore --accept; check")


def shared(s):
    def run(agent, lines):
        for line in lines.split(";"):
            s.run(f"shared {line} --home ../{agent} --workspace ../{agent}-space")

    habit = "write --category Habit --title"
    s.git("init -q --bare ../remote.git")
    for agent in ("pier", "quay"):
        s.write({f"../{agent}-space/AGENTS.md": WORKSPACE["AGENTS.md"]})
        run(agent, f"install {ROOT}/remote.git --agent-id agent-{agent} --yes")
    run("pier", f"{habit} Mornings 'No messages before nine.'; {habit} Key {fake_token()}")
    run("quay", f"{habit} Mornings 'No messages before nine.'")
    (ROOT / "remote.git").rename(ROOT / "away.git")
    run("quay", f"{habit} Mornings 'Calls are welcome from seven.'")
    (ROOT / "away.git").rename(ROOT / "remote.git")
    run("pier", f"{habit} Mornings 'No messages before ten.'")
    run("quay", "sync; search messages; merge")
    s.write({"../remote.git/hooks/pre-receive": "#!/bin/sh\nexit 1\n"})
    run("pier", f"{habit} 午休 中午十二点到一点不要打电话。")
    s.write({"../remote.git/hooks/pre-receive": None})
    run("pier", "sync --retry; upgrade USER; read")
    s.git("-C ../remote.git log --stat --format=%an%n%B", logged=True)


def scenes(inputs, extra):
    """Each scene's name, style and script."""
    for folder in sorted(inputs.glob("checks/*/*/*/")):
        yield "-".join(["rule", *folder.parts[-3:]]), "en", partial(example, folder)
    made = list(islice(speed.topics(), 40))
    files = {f"memory/{one.file}": one.text for one in made}
    files[speed.INDEX] = "".join(f"{one.pointer}\n" for one in made[2:])
    yield "store-generated", "en", partial(store, files)
    yield "store-ferry", "en", partial(store, files_in(inputs / "examples/ferry"))
    for folder in sorted(extra.glob("stores/*/")) if extra else ():
        yield f"extra-{folder.name}", "en", partial(store, files_in(folder))
    for style in STYLES:
        for script in (manual, gate, git_hooks, action, claude, openclaw):
            if style != "json" or script is not action:
                yield f"{script.__name__}-{style}", style, script
        for script in (saving, dream, guard, history, shared):
            yield f"{script.__name__}-{style}", style, script
        yield f"history-git-{style}", style, partial(history, tracked=True)
        for path in sorted(extra.glob("transcripts/*.jsonl")) if extra else ():
            yield f"extra-{path.stem}-{style}", style, partial(transcript, path)


def play(options):
    """Record the scenes with this Python's memcheck."""
    datetime.datetime = Frozen
    package = importlib.import_module("memcheck")
    for module in () if options.cold else pkgutil.walk_packages(package.__path__, "memcheck."):
        with suppress(ModuleNotFoundError):  # an extra that this build was installed without
            importlib.import_module(module.name)
    gc.freeze()
    chosen = [row for row in scenes(options.inputs, options.extra) if options.only in row[0]]
    options.out.mkdir(parents=True, exist_ok=True)
    for name, style, script in chosen:
        script(scene := Scene(style))
        text = "".join(
            part if part.endswith("\n") else f"{part}\n\\ no newline\n" for part in scene.log
        )
        text = JUST_WRITTEN.sub("now", text).replace(fake_token(), "{{token}}")
        (options.out / f"{name}.txt").write_bytes(text.encode())
    return 0 if chosen else 2


def record(options):
    """Run `play` under the given Python, through a link that gives every build the same path."""
    BASE.mkdir(mode=0o700, exist_ok=True)
    with (BASE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        BUILD.unlink(missing_ok=True)
        BUILD.symlink_to(options.python.absolute().parents[1])
        shutil.rmtree(TOOLS, ignore_errors=True)
        TOOLS.mkdir()
        for name in ("git", "sh", "cat", "echo", "dirname", "rm"):  # and no agent host
            (TOOLS / name).symlink_to(shutil.which(name))
        command = [BUILD / "bin/python", "-B", __file__, "play", *sys.argv[2:]]
        environment = ENVIRONMENT | {"TMPDIR": str(BASE.parent)}
        done = subprocess.run(command, env=environment, input=b"", umask=0o022, check=False)
    return 2 if done.returncode else 0


def diff(options):
    sides = [files_in(options.a), files_in(options.b)]
    if not all(sides):
        print("A recording is missing or empty.", file=sys.stderr)
        return 2
    names = sorted(sides[0] | sides[1])
    different = [name for name in names if sides[0].get(name) != sides[1].get(name)]
    for name in different:
        a, b = (side.get(name, b"").decode().splitlines(keepends=True) for side in sides)
        sys.stdout.writelines(difflib.unified_diff(a, b, f"a/{name}", f"b/{name}"))
    print(f"{len(different)} of {len(names)} scenes differ.")
    return int(bool(different))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True, metavar="{record,diff}")
    recording = commands.add_parser("record", aliases=["play"])
    recording.add_argument("out", type=Path)
    add = recording.add_argument
    add("--python", type=Path, required=True, help="the Python of a virtual environment")
    add("--only", default="", help="the scenes whose names hold this text")
    add("--extra", type=Path, help="a folder with stores/*/ and transcripts/*.jsonl")
    add("--inputs", type=Path, default=Path(__file__).parents[1], help="has checks/ and examples/")
    add("--cold", action="store_true", help="import memcheck afresh in each step")
    comparing = commands.add_parser("diff")
    comparing.add_argument("a", type=Path)
    comparing.add_argument("b", type=Path)
    options = parser.parse_args()
    return {"record": record, "play": play, "diff": diff}[options.command](options)


if __name__ == "__main__":
    sys.exit(main())
