"""Plays Claude Code's part: sends its documented events to the real command, and obeys the replies."""

import json

from memcheck.host_paths.claude import claude_memory_folder
from tests.support import Folder, topic, topics_store

FACTS = {
    "tides": "Berth tests load recorded tide tables.",
    "kiosk": "The quayside kiosk sells tickets offline.",
    "radio": "Crews report delays on channel twelve.",
    "winter": "夜班渡轮在冬季停航。",
}
TOPICS = {name: topic(name, fact) for name, fact in FACTS.items()}


class Agent:
    def __init__(self, project, *flags, session="7f0c"):
        self.project, self.flags, self.session = project, flags, session
        self.memory = claude_memory_folder(project.path)

    def with_memory(self):
        Folder(self.memory.parent).write(topics_store(TOPICS))
        return self

    def event(self, name, **fields):
        return {
            "session_id": self.session,
            "transcript_path": str(self.memory.parent / f"{self.session}.jsonl"),
            "cwd": str(self.project.path),
            "permission_mode": "default",
            "hook_event_name": name,
            **fields,
        }

    def send(self, name, env=None, **fields):
        stdin = json.dumps(self.event(name, **fields))
        done = self.project.memcheck("hook", "claude", *self.flags, stdin=stdin, env=env)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout) if done.stdout else None

    def ask(self, tool, file, event="PreToolUse", **arguments):
        arguments["file_path"] = str(file)
        return self.send(event, tool_name=tool, tool_input=arguments, tool_use_id="toolu_01")

    def write(self, file, content):
        assert self.ask("Write", file, content=content) is None
        Folder(file.parent).write({file.name: content})
        assert self.ask("Write", file, "PostToolUse", content=content) is None

    def start(self):
        reply = self.send("SessionStart", source="startup")
        return reply and context(reply)

    def stop(self, held=False):
        return self.send("Stop", stop_hook_active=held, last_assistant_message="Done.")


def context(reply):
    assert set(reply) == {"hookSpecificOutput"}, reply
    return reply["hookSpecificOutput"]["additionalContext"]


def refusal(reply):
    decision = reply["hookSpecificOutput"]
    assert (decision["hookEventName"], decision["permissionDecision"]) == ("PreToolUse", "deny")
    return decision["permissionDecisionReason"]


def files_under(folder):
    """Each file's bytes and each folder, less memcheck's own state."""
    paths = [path for path in folder.rglob("*") if not _is_state(path.relative_to(folder))]
    return {path: path.is_file() and path.read_bytes() for path in paths}


def _is_state(path):
    return path.parts[0] in (".local", ".cache", "Library", "AppData", ".git")
