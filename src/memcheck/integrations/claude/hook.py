"""memcheck hook claude: one event of Claude Code's on standard input, at most one reply out.

The exit status is always 0, since 2 would block the agent's work or erase a prompt. Events that do
not concern memory are turned away here, before anything slow is imported.
"""

import os
import sys

from memcheck.integrations import signs
from memcheck.integrations.claude.tools import EDITING_TOOLS, ROAMING_TOOLS


def main(arguments: list[str]) -> int:
    # We are inside a `claude` that memcheck itself started, as a model.
    if "MEMCHECK_INSIDE_MODEL" in os.environ:
        return 0
    data = sys.stdin.buffer.read() if sys.stdin else b""
    if _concerns_us(data, arguments):
        import json

        from memcheck.integrations.claude.events import answer

        if reply := answer(data, arguments):
            print(json.dumps(reply))
    return 0


def _concerns_us(data: bytes, arguments: list[str]) -> bool:
    try:
        name = text_field(data, "hook_event_name")
        if name == "UserPromptSubmit":
            return signs.opted_in("load", arguments)
        if "ToolUse" not in name:
            return True
        tool, cwd = text_field(data, "tool_name"), text_field(data, "cwd")
        if tool in ROAMING_TOOLS and name != "PreToolUse":
            from memcheck.integrations.stamps import Stamps

            stamps = Stamps("claude", text_field(data, "session_id"))
            return not stamps.has_seen(cwd) or stamps.have_changed()
        if tool not in EDITING_TOOLS:
            return tool == "Skill"
        file = os.path.join(cwd, text_field(data, "tool_input", "file_path"))
        return bool(signs.store_around(file, cwd)) or signs.may_be_loose_memory(file)
    except Exception:
        return True  # The slow path reads the event properly, and has words for what is wrong.


def text_field(data: bytes, *keys: str) -> str:
    """Return a string of a JSON object, without `json` if possible: its import is slow.

    A quote inside a string is escaped, so a name between bare quotes and before a colon is a key.
    """
    _, *rest = data.split(f'"{keys[-1]}":'.encode())
    if len(rest) == 1 and (after := rest[0].lstrip()).startswith(b'"'):
        parts = after[1:].partition(b'"')[0].split(b"\\\\")
        if not any(b"\\" in part for part in parts):
            return b"\\".join(parts).decode()
    import json

    value = json.loads(data)
    for key in keys:
        value = value[key]
    return str(value)
