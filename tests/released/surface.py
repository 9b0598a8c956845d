"""What a build shows to its users, a fact a line. `record.py` keeps the release's in surface.json."""

import json
import os
import shutil
from pathlib import Path

import yaml

from tests.support import Folder, fake_token, shared_entry, topic, topics_store

NOW = ("--now", "2026-03-06T12:00:00+00:00")
FACTS = {
    "tides": "Berth tests load recorded tide tables.",
    "kiosk": "The quayside kiosk sells tickets offline.",
    "radio": "Crews report delays on channel twelve.",
    "winter": "夜班渡轮在冬季停航。",
}
STORE = topics_store({name: topic(name, fact) for name, fact in FACTS.items()})
REASONS = "\n\n**Why:** Drivers read them at speed.\n**How to apply:** On every new sign."
SIGNS = topic("signs", "Keep the pier signs short." + REASONS, "project").replace(
    "type:", "triggers: [paint]\ntype:"
)
NO_WHY = topic("ropes", "Coil the mooring ropes clockwise.", "feedback")
CHAT = [{"role": "user", "content": "From now on, always print timetables in local time."}]
WORKSPACE = {
    "SOUL.md": "# Soul\n",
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


def path_without_hosts(folder):
    """A PATH on which neither a real agent host nor another memcheck can be found."""
    for name in ("git", "sh", "sleep"):
        (folder / name).symlink_to(shutil.which(name))
    return str(folder.path)


def manifests(project):
    def read(name):
        return yaml.safe_load((project / name).read_text(encoding="utf-8"))

    for hook in read(".pre-commit-hooks.yaml"):
        yield from (f"hook {hook['id']} runs at {stage}" for stage in hook["stages"])
    action = read("action.yml")
    for name, given in action["inputs"].items():
        yield f"input {name} defaults to {given['default']!r}"
    yield from (f"output {name}" for name in action["outputs"])


def keys(value, path=""):
    """Each nested key, and the type of each value that is not null."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} is {type(value).__name__.replace('float', 'int').replace('int', 'number')}"
    if path and not path.endswith("[]"):
        yield path


def run(folder, command, *arguments, format="json"):
    """The exit status and the JSON keys of a command. `arguments` are left out of the facts."""
    done = folder.memcheck(*command.split(), *arguments, "--format", format)
    yield f"{command}: exits {done.returncode}"
    yield from (f"{command}: {key}" for key in keys(json.loads(done.stdout)))


def rules(folder):
    for rule in folder.json("rules")["rules"]:
        yield f"{rule['id']} is {rule['severity']}"
    yield from run(folder, "rules")
    yield from run(folder, "explain why-how")
    yield from run(folder, "explain no-such-rule")
    yield f"an unknown flag: exits {folder.memcheck('check', '--no-such-flag').returncode}"
    yield f"an unknown hook: exits {folder.memcheck('hook', 'no-such-caller').returncode}"


def checking(folder):
    folder.git("init")
    folder.commit(STORE)
    folder.write({"memory/signs.md": SIGNS})
    yield from run(folder, "check --select index-orphan")
    yield from run(folder, "check --strict")
    faults = {"memory/ropes.md": NO_WHY, "memory/again.md": topic("again", FACTS["tides"])}
    folder.commit(faults | {"memory/key.md": topic("key", f"Push with {fake_token()}.")})
    yield from run(folder, "check --range HEAD~..HEAD")
    yield from run(folder, "check .", format="sarif")
    yield from run(folder, "fix --diff")
    yield from run(folder, "fix")
    yield from run(folder, "baseline")
    yield from run(folder, "check")
    folder.write({"memory/MEMORY.md": "- A line\n" * 200 + STORE["memory/MEMORY.md"]})
    yield from run(folder, "view")


def remembering(folder):
    folder.git("init")
    folder.commit(STORE | {"memory/signs.md": SIGNS, "chat.json": json.dumps(CHAT)})
    folder.commit({"memory/radio.md": topic("radio", FACTS["radio"] + " Never on nine.")})
    folder.commit({"memory/kiosk.md": None, "memory/tides.md": None})
    yield from run(folder, "history")
    yield from run(folder, "restore")
    yield from run(folder, "restore --all --yes")
    yield from run(folder, "load --honoured --triggers pier signs")
    yield from run(folder, "add --type user --body", "Reads charts in fathoms.")
    yield from run(folder, "add --type user --name key --body", f"Push with {fake_token()}.")
    yield from run(folder, "extract chat.json --yes", *NOW)


def guarding(folder):
    folder.git("init")
    old_notes = {"memory/2026-01-05-addendum.md": "- Fog.\n", "notes/ramp.md": "- Steep.\n"}
    folder.commit(WORKSPACE | old_notes, date="2026-01-05T09:00:00Z")
    folder.commit({"SESSION-HANDOFF.md": "# Handoff\n\nBegun.\n"}, date="2026-03-03T09:00:00Z")
    claims = "# Handoff\n\nMade 27 commits. Fixed in commit 4be91c7. See `docs/gone.md`.\n"
    folder.commit({"SESSION-HANDOFF.md": claims}, date="2026-03-04T09:00:00Z")
    folder.commit(NEXT_NOTE, "Add a note", date="2026-03-05T09:00:00Z")
    yield from run(folder, "guard --deep", *NOW)
    yield from run(folder, "guard --health --strict", *NOW)
    yield from run(folder, "guard --min-score 100 --exit-zero", *NOW)
    yield from run(folder, "handoff", *NOW)


def dreaming(folder):
    folder.write(WORKSPACE).memcheck("dream", "--force", "--now", "2026-03-03T12:00:00+00:00")
    yield from run(folder.write(NEXT_NOTE), "dream --force", *NOW)
    for command in ("dream", "dream --history", "dream --undo"):
        yield from run(folder, command, *NOW)


def installing(folder):
    folder.git("init")
    for command in ("install", "uninstall", "install --host claude --dry-run"):
        yield from run(folder, command)
    yield from run(folder, "install --host claude")


def sharing(folder):
    folder.git("init", "--bare", "remote.git")
    yield from run(folder, "shared install remote.git --agent-id agent-home --yes", *NOW)
    clone = Folder(Path(os.environ["HOME"], ".openclaw/shared-memory"))
    clone.commit({"TOOLS.md": "# Tools\n\n" + shared_entry("Radio", FACTS["radio"])})
    write = "shared write --category Habit --title"
    yield from run(folder, f"{write} Radio", "Crews report delays by telephone.", *NOW)
    yield from run(folder, f"{write} Key", f"Push with {fake_token()}.", *NOW)
    for command in ("read", "search delays", "merge", "sync", "upgrade TOOLS --dry-run"):
        yield from run(folder, f"shared {command}", *NOW)


TOURS = (rules, checking, remembering, guarding, dreaming, installing, sharing)
