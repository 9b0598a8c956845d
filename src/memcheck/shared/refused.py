"""Writes that were refused. They are kept in the git folder, out of the way of later ones."""

import json
from collections.abc import Iterator
from pathlib import Path

from memcheck.phrase import Excerpt, Phrase
from memcheck.shared.clone import STATE_FORMAT, Clone
from memcheck.shared.merge import Edit, Write
from memcheck.state import JsonFile
from memcheck.text.digest import digest

SET_ASIDE = Phrase(
    'The write "{subject}" was refused and set aside: {cause}\n'
    "It is kept in {path}. Write it again, mended. If the cause has gone, run "
    "`memcheck shared sync --retry`.",
    "写入“{subject}”被拒绝，已搁置：{cause}\n"
    "它保存在 {path}。请修改后重新写入；如果原因已经消除，可运行 `memcheck shared sync --retry`。",
)


def aside_folder(clone: Clone) -> Path:
    return clone.folder / "set-aside"


def set_aside(clone: Clone, write: Write, cause: Phrase) -> None:
    """Keep a refused write in the git folder, whole but for the value of any secret."""
    clean = clone.redactor.without_secrets
    edits = [
        edit._replace(
            before=edit.before and clean(edit.before), after=edit.after and clean(edit.after)
        )._asdict()
        for edit in write.edits
    ]
    record = write._asdict() | {"message": clean(write.message), "edits": edits}
    # Named by its content, so that setting it aside again after a kill makes no second file.
    name = digest(json.dumps(record), 12)
    file = aside_folder(clone) / f"{name}.json"
    causes = {"cause": cause.render("en", clean), "cause_zh": cause.render("zh", clean)}
    content = {**causes, "write": record}
    JsonFile(file, STATE_FORMAT).write(content, for_people=True)
    clone.remember(unreported=[*clone.state.get("unreported", []), file.name])
    clone.set_aside.append(write)
    clone.notice(SET_ASIDE(subject=Excerpt(write.subject, 100), cause=cause, path=file))


def notice_unreported(clone: Clone) -> None:
    """Tell of the writes that a command set aside and was killed before it could report."""
    for name in clone.state.get("unreported", []):
        if content := JsonFile(file := aside_folder(clone) / name, STATE_FORMAT).read(dict):
            subject = Excerpt(Write(**content["write"]).subject, 100)
            clone.notice(SET_ASIDE(subject=subject, cause=cause_of(file), path=file))


def writes_set_aside(clone: Clone) -> Iterator[tuple[Path, Write]]:
    """Yield each write that was set aside, with its file, oldest first."""
    files = aside_folder(clone).glob("*.json")
    for file in sorted(files, key=lambda file: file.stat().st_mtime_ns):
        if content := JsonFile(file, STATE_FORMAT).read(dict):
            record = content["write"]
            yield file, Write(**record | {"edits": [Edit(**edit) for edit in record["edits"]]})


def cause_of(file: Path) -> Phrase:
    """Return why the write in this file was set aside."""
    content = JsonFile(file, STATE_FORMAT).read(dict) or {}
    english = str(content.get("cause", ""))
    return Phrase("{en}", "{zh}")(en=english, zh=str(content.get("cause_zh", english)))
