"""Telling our own skills from others of the same name.

The host asks before it starts a skill that declares `allowed-tools`. Ours declare only commands
that read, so the hook answers for them.
"""

from pathlib import Path

from memcheck.host_paths.claude import claude_config
from memcheck.install.plan import skills_in


def is_our_skill(name: str, project: Path) -> bool:
    """Return whether the skill of that name is our plugin's, or in each place just as we ship it."""
    shipped = {file.parent.name: content for file, content in skills_in(project).items()}
    plugin, _, name = name.rpartition(":")
    if name not in shipped or plugin not in ("", "memcheck"):
        return False
    places = [claude_config(), *(folder / ".claude" for folder in (project, *project.parents))]
    # A command of the user's has the name of its file, after that of its folder.
    if any((place / "commands" / plugin / f"{name}.md").exists() for place in places):
        return False
    files = [file for it in places if (file := it / "skills" / name / "SKILL.md").is_file()]
    return bool(plugin or files) and all(file.read_bytes() == shipped[name] for file in files)
