"""Installing the plugin's hooks and skills into a user's or a project's Claude Code settings."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config
from memcheck.install.plan import (
    Action,
    Receipt,
    language_flags,
    own_program,
    placing,
    skills_in,
    taking_away,
)
from memcheck.install.step import InstallStep
from memcheck.integrations.claude import settings as settings
from memcheck.phrase import Language, Phrase
from memcheck.text.decode import decode
from memcheck.text.printable import shown_path

_FILES = {"user": "settings.json", "project": "settings.json", "local": "settings.local.json"}
_NO_SETTINGS = "{}\n"

NOT_JSON = Phrase(
    "{path} is not valid JSON (line {line}, column {column}), so nothing was changed. Correct it, "
    "then run this again.",
    "{path} 不是合法的 JSON（第 {line} 行第 {column} 列），因此没有改动任何内容。请改正后重新运行。",
)
MISSHAPEN = Phrase(
    '{path} does not hold what Claude Code expects at "{key}", so nothing was changed. Correct it, '
    "then run this again.",
    "{path} 中的“{key}”不符合 Claude Code 的格式，因此没有改动任何内容。请改正后重新运行。",
)
HOOKS_OFF = Phrase(
    'No hook runs while "disableAllHooks" is set there.',
    "只要其中设置了“disableAllHooks”，任何钩子都不会运行。",
)
NEXT_SESSION = Phrase("They run from the next session on.", "从下一个会话开始生效。")
HOOKS = Phrase("memcheck's hooks in {path}", "{path} 中的 memcheck 钩子")


class _Settings(NamedTuple):
    """A settings file. `text` keeps its line ends. One that is missing or blank reads as `{}`."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    blank: str | None = None

    def encoded(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, "surrogateescape")


def plan_install(
    project: Path, scope: str, features: Sequence[str], language: Language
) -> list[Action]:
    folder = _folder(project, scope)
    file, receipt = folder / _FILES[scope], Receipt(folder)
    flags = [f"--{feature}" for feature in features]
    if scope == "project":  # This file is committed, so nothing in it may be true of us alone.
        hooks = settings.our_hooks(["memcheck"], flags)
    else:
        hooks = settings.our_hooks(own_program(), [*flags, *language_flags(language)])

    def merge() -> None:
        now = _read(file)  # The host may have written it since the plan was made.
        earlier = receipt.notes.get(f"settings {file}", {})
        text = settings.without_hooks(now.text, earlier.get("blanks", {}))
        note = {"existed": file.exists(), "blank": now.blank} if text == now.text else earlier
        receipt.note(f"settings {file}", {**note, "blanks": settings.blanks_in(text, hooks)})
        receipt.write(file, now.encoded(settings.with_hooks(text, hooks)))

    text = _read(file).text
    remark = HOOKS_OFF if json.loads(text).get("disableAllHooks") else None
    if settings.has_hooks(text, hooks):
        merging = Action(InstallStep("unchanged", file, remark))
    else:
        call = hooks["Stop"][0]["hooks"][0]["command"].partition(" || ")[0]
        shown = f"{', '.join(hooks)}: {call}"
        merging = Action(InstallStep("installed", file, remark or NEXT_SESSION), merge, shown)
    merging = merging._replace(part=HOOKS(path=shown_path(file)))
    return [merging, *placing(skills_in(folder), receipt)]


def plan_uninstall(project: Path, scope: str) -> list[Action]:
    folder = _folder(project, scope)
    file, receipt = folder / _FILES[scope], Receipt(folder)
    note = receipt.notes.get(f"settings {file}", {})
    now = _read(file)
    text = settings.without_hooks(now.text, note.get("blanks", {}))
    was_made = text == _NO_SETTINGS and note.get("existed") is False and not file.is_symlink()

    def unmerge() -> None:
        if was_made:
            receipt.delete(file)
        else:
            was_blank = text == _NO_SETTINGS and note.get("blank") is not None
            receipt.write(file, now.encoded(note["blank"] if was_blank else text))
        receipt.note(f"settings {file}", None)

    actions = []
    if text != now.text:
        step = InstallStep("removed" if was_made else "restored", file)
        actions.append(Action(step, unmerge, part=HOOKS(path=shown_path(file))))
    # A project's two settings files share one folder of skills.
    if set(receipt.named("settings")) <= {str(file)}:
        actions += taking_away(skills_in(folder), receipt)
    return actions


def _folder(project: Path, scope: str) -> Path:
    if scope == "user":
        return claude_config()
    project = project.resolve()
    is_own = (project / ".claude").is_dir() or working_tree(project) == Path.home().resolve()
    return (project if is_own else working_tree(project) or project) / ".claude"


def _read(file: Path) -> _Settings:
    if not file.exists():
        return _Settings(_NO_SETTINGS)
    data = file.read_bytes()
    _, encoding, mark, _ = decode(data)
    text = data[len(mark) :].decode(encoding, "surrogateescape")
    if not text.strip():
        return _Settings(_NO_SETTINGS, encoding, mark, blank=text)
    try:
        key = settings.misshapen_key(json.loads(text))
    except json.JSONDecodeError as error:
        raise MemcheckError(NOT_JSON(path=file, line=error.lineno, column=error.colno)) from None
    if key:
        raise MemcheckError(MISSHAPEN(path=file, key=key))
    return _Settings(text, encoding, mark)
