"""An entry as it is handed to an agent: named, warned about and made safe."""

import os
import re
from collections.abc import Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config
from memcheck.host_paths.openclaw import openclaw_state
from memcheck.leaks.hidden import strip_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.redact import Redactor
from memcheck.leaks.screen import reasons_to_withhold
from memcheck.loader.layers import Layer
from memcheck.phrase import Excerpt, Phrase, verbatim
from memcheck.store.entries import Entry
from memcheck.store.frontmatter import TYPES, Frontmatter
from memcheck.text.printable import printable

_SHARED_TYPES = {
    "USER": "user",
    "RULES": "feedback",
    "TOOLS": "reference",
    "KNOWLEDGE": "reference",
}
_NAME_LENGTH = 120

MISSING = Phrase("missing {key}", "缺 {key}", "缺 {key}")
BAD_TYPE = Phrase("invalid type", "type 不合法", "type 不合法")
BAD_FRONTMATTER = Phrase("invalid frontmatter", "frontmatter 不合法", "frontmatter 不合法")
_HARMS = {
    "secret": Phrase("a secret", "密钥"),
    "pii": Phrase("personal data", "个人信息"),
    "hidden-text": Phrase("hidden text", "隐藏文字"),
    "prompt-injection": Phrase("a prompt injection", "提示词注入"),
}
# One folder's name, so that a trigger cannot lead out of skills/.
_SKILL_NAME = r"\w[\w. -]*"


class LoadedMemory(NamedTuple):
    """An entry whose every string is safe to print. `file` is the path from the layer's folder.

    A suspect entry reads like a prompt injection. It is the user's own, so it is only marked.
    `text_line` is the file's line at which `text` starts, or 0 if their lines do not correspond.
    `excerpt` is shown in place of a text that does not fit.
    """

    name: str
    description: str
    text: str
    type: str
    kind: str
    layer: Path
    file: str
    line: int
    score: float
    warnings: tuple[Phrase, ...] = ()
    triggers: tuple[str, ...] = ()
    is_suspect: bool = False
    changed: date | None = None
    text_line: int = 0
    excerpt: str | None = None

    @property
    def shown(self) -> str:
        return self.text if self.excerpt is None else self.excerpt


def type_of(entry: Entry) -> str:
    """Return an entry's type. A shared entry has that of its file, or of its split folder."""
    if entry.kind != "shared":
        return entry.type if entry.type in TYPES else ""
    names = reversed(entry.path[:-3].upper().split("/"))
    return next(filter(None, map(_SHARED_TYPES.get, names)), "")


def safe(text: str, redactor: Redactor) -> str:
    """Return text that an agent may read. Hidden text goes first, as it could split a secret."""
    return printable(redactor.without_secrets(strip_hidden(text)))


def memory_of(entry: Entry, layer: Layer, score: float, changed: date | None) -> LoadedMemory:
    warnings: tuple[Phrase, ...] = ()
    triggers: list[str] = []
    if entry.kind == "topic":
        fields = layer.tree.document(entry.path).frontmatter or Frontmatter({}, 0, 1)
        warnings = _schema_warnings(fields, layer.store.host.fields)
        triggers = fields.triggers or re.findall(r"[^\s,，、]+", fields.text("triggers"))
    clean = partial(safe, redactor=layer.redactor)
    title, description, text = clean(entry.title), clean(entry.description), clean(entry.text)
    name = Excerpt(title, _NAME_LENGTH) if title else Excerpt(text)
    return LoadedMemory(
        name=verbatim(name).render(),
        description=" ".join(description.split()),
        text=text,
        type=type_of(entry),
        kind=entry.kind,
        layer=layer.folder,
        file=" ".join(clean(layer.store.inner(entry.path)).splitlines()),
        line=entry.line,
        score=round(score, 4),
        warnings=warnings,
        triggers=tuple(" ".join(clean(trigger).split()) for trigger in triggers),
        is_suspect=bool(find_injections(f"{title}\n\n{description}\n\n{text}")),
        changed=changed,
        text_line=_text_line(entry, layer) if text.count("\n") == entry.text.count("\n") else 0,
    )


def _text_line(entry: Entry, layer: Layer) -> int:
    before, found, _ = (
        layer.tree.document(entry.path).lines_of(entry).rpartition(entry.text or "\0")
    )
    return entry.line + before.count("\n") if found else 0


def harm_in(entry: Entry, layer: Layer) -> Phrase | None:
    """Return why a shared entry must not be loaded, if it must not."""
    if entry.kind != "shared":
        return None
    whole = layer.tree.document(entry.path).lines_of(entry)
    return next((_HARMS[harm.kind] for harm in reasons_to_withhold(whole, layer.redactor)), None)


def _schema_warnings(fields: Frontmatter, asked: tuple[str, ...]) -> tuple[Phrase, ...]:
    found = [MISSING(key=key) for key in asked if not fields.text(key)]
    if "type" in asked and fields.type and fields.type not in TYPES:
        found.append(BAD_TYPE)
    return (*found, BAD_FRONTMATTER) if fields.faults and asked else tuple(found)


class Skill(NamedTuple):
    """A skill that `entries` ask for. `file` is None if it is not installed."""

    name: str
    file: Path | None
    entries: list[str]


def triggered_skills(memories: Iterable[LoadedMemory], cwd: Path) -> list[Skill]:
    skills: dict[str, Skill] = {}
    for memory in memories:
        for name in dict.fromkeys(memory.triggers if memory.type == "project" else ()):
            if name not in skills:
                skills[name] = Skill(name, _skill_file(name, cwd, memory.layer), [])
            skills[name].entries.append(memory.name)
    return list(skills.values())


def _skill_file(name: str, cwd: Path, layer: Path) -> Path | None:
    if not re.fullmatch(_SKILL_NAME, name):
        return None
    project = working_tree(cwd) or cwd
    plugin = os.environ.get("CLAUDE_PLUGIN_ROOT")
    holders = [cwd, project, project / ".claude", project / ".agents", layer, layer.parent]
    if plugin:
        holders.append(Path(plugin))
    holders += [claude_config(), openclaw_state()]
    return next(filter(os.path.isfile, (h / "skills" / name / "SKILL.md" for h in holders)), None)
