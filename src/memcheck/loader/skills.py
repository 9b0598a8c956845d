"""The skills that loaded project entries ask a reviewer to apply."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config
from memcheck.host_paths.openclaw import openclaw_state
from memcheck.loader.memory import LoadedMemory

# One folder's name, so that a trigger cannot lead out of skills/.
_SKILL_NAME = r"\w[\w. -]*"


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
