"""The text that a file will have once Claude Code has made a Write or an Edit."""

import json
import re

from memcheck.integrations.event import HostEvent, field
from memcheck.integrations.matching import as_written
from memcheck.store.frontmatter import parse_frontmatter

_BARE_TEXT = r"""(?m)^(name|description): +([^\s"'|>].*?) *$(?!\n[ \t])"""


def edited(text: str, tool: str, arguments: HostEvent) -> str | None:
    """Return a file's next text, or None if the host will reject the call itself."""
    if tool == "Write":
        return field(arguments, "content", str)
    for edit in field(arguments, "edits", list) if tool == "MultiEdit" else [arguments]:
        if (changed := _replaced(text, edit)) is None:
            return None
        text = changed
    return text


def _replaced(text: str, edit: HostEvent) -> str | None:
    old = field(edit, "old_string", str).replace("\r\n", "\n")
    new = field(edit, "new_string", str).replace("\r\n", "\n")
    if not old:
        return None if text.strip() else new
    if (found := as_written(old, text)) is None:
        return None
    return text.replace(found, new, -1 if edit.get("replace_all") else 1)


def as_mended(text: str) -> str:
    """Return a topic with the quotes that the host adds in its own folder, after our hook has run."""
    found = parse_frontmatter(text)
    if not (found and found.faults):
        return text

    def quoted(match: re.Match[str]) -> str:
        return f"{match[1]}: {json.dumps(match[2], ensure_ascii=False)}"

    return re.sub(_BARE_TEXT, quoted, text[: found.end]) + text[found.end :]
