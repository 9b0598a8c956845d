"""An installation as a list of actions to show before any is taken, and the receipt for them."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from memcheck.phrase import Language, Phrase
from memcheck.resources import resource
from memcheck.state import JsonFile, save, state_folder

RECEIPT_FORMAT = 1

NOT_OURS = Phrase(
    "It is not as memcheck wrote it. Move it away and install again to get memcheck's.",
    "它不是 memcheck 写入的内容。如需 memcheck 的版本，请把它移走后重新安装。",
)
EDITED = Phrase("It is not as memcheck wrote it.", "它不是 memcheck 写入的内容。")
NOT_ON_PATH = Phrase(
    "`memcheck` is not on PATH, and the agent calls it by that name. Add {folder} to PATH, or "
    "install it with pipx.",
    "PATH 中没有 `memcheck`，而智能体要用这个名字调用它。请把 {folder} 加入 PATH，或用 pipx 安装。",
)


class InstallStep(NamedTuple):
    """An action on a path. "kept" is a file of the user's that was left alone or set aside."""

    action: Literal["installed", "unchanged", "kept", "removed", "restored"]
    path: Path
    remark: Phrase | None = None


class Action(NamedTuple):
    """One planned change. `step` is its outcome. `take` is None where nothing has to change.

    `shows` is the text that goes into one of the user's own files, or the command that is run.
    `part` names what is ours, where that is not the whole of the step's file.
    """

    step: InstallStep
    take: Callable[[], object] | None = None
    shows: str = ""
    part: Phrase | None = None


class Receipt:
    """What installing into one folder made, so that uninstalling takes away that and no more.

    It holds no text of the user's files: settings often have credentials in them.
    """

    def __init__(self, target: Path) -> None:
        folder = state_folder(Path(os.path.realpath(target)), None)
        self._file = JsonFile(folder / "installed.json", RECEIPT_FORMAT)
        self.notes: dict[str, Any] = self._file.read(lambda stored: dict(stored["notes"])) or {}

    def note(self, name: str, value: object) -> None:
        """Save a note, or forget it if the value is None."""
        self.notes[name] = value
        self.notes = {name: value for name, value in self.notes.items() if value is not None}
        if self.notes:
            self._file.write({"notes": self.notes})
        else:
            self._file.path.unlink(missing_ok=True)

    def named(self, kind: str) -> list[str]:
        """Return what follows `kind` in the names of the notes of that kind."""
        return [name.partition(" ")[2] for name in self.notes if name.startswith(kind + " ")]

    def write(self, file: Path, content: bytes) -> None:
        for folder in file.parents:
            if not os.path.lexists(folder):
                self.note(f"folder {folder}", True)
        save(file, content)

    def delete(self, file: Path) -> None:
        """Delete a file, and the folders that were made for it once they are empty."""
        file.unlink(missing_ok=True)
        for folder in file.parents:
            if f"folder {folder}" not in self.notes or (folder.is_dir() and any(folder.iterdir())):
                break
            with suppress(FileNotFoundError):
                folder.rmdir()
            self.note(f"folder {folder}", None)


def own_program() -> list[str]:
    """Return the command for this installation: a host started from a desktop lacks our PATH."""
    # Not resolved: a virtual environment's python is a link, and only the link finds our package.
    python = Path(sys.executable)
    script = shutil.which(str(python.with_name("memcheck")))  # It starts sooner than `-m` does.
    return [Path(script).as_posix()] if script else [python.as_posix(), "-P", "-m", "memcheck"]


def path_warning() -> Phrase | None:
    return None if shutil.which("memcheck") else NOT_ON_PATH(folder=Path(sys.executable).parent)


def language_flags(language: Language) -> list[str]:
    return [] if language == "en" else [f"--lang={language}"]


def skills_in(folder: Path) -> dict[Path, bytes]:
    shipped = sorted(resource("skills").glob("*/SKILL.md"))
    return {folder / "skills" / file.parent.name / file.name: file.read_bytes() for file in shipped}


def placing(files: Mapping[Path, bytes], receipt: Receipt) -> Iterator[Action]:
    """Yield the actions that place these files. One of the user's, or an edited one, is kept."""

    def place(file: Path, content: bytes) -> None:
        receipt.write(file, content)
        receipt.note(f"file {file}", _digest(content))

    for file, content in files.items():
        if file.is_file() and file.read_bytes() == content:
            yield Action(InstallStep("unchanged", file))
        elif os.path.lexists(file) and not _is_ours(file, content, receipt):
            yield Action(InstallStep("kept", file, NOT_OURS))
        else:
            yield Action(InstallStep("installed", file), partial(place, file, content))


def taking_away(files: Mapping[Path, bytes], receipt: Receipt) -> Iterator[Action]:
    def take_away(file: Path) -> None:
        receipt.delete(file)
        receipt.note(f"file {file}", None)

    for file, content in files.items():
        if _is_ours(file, content, receipt):
            yield Action(InstallStep("removed", file), partial(take_away, file))
        elif f"file {file}" in receipt.notes and file.exists():
            yield Action(InstallStep("kept", file, EDITED))


def _is_ours(file: Path, content: bytes, receipt: Receipt) -> bool:
    known = (_digest(content), receipt.notes.get(f"file {file}"))
    return file.is_file() and _digest(file.read_bytes()) in known


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
