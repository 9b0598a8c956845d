"""Where memcheck keeps its own files, outside the tracked ones, and how it saves a file."""

import marshal
import os
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from memcheck.errors import NEWER_FORMAT, NewerFormatError

CACHE_FORMAT = 1
Content = TypeVar("Content")


def state_folder(root: Path, git_dir: Path | None) -> Path:
    """Return, unmade, the folder for a tree's state: in its git folder, else in the user's."""
    if git_dir is not None:
        return git_dir / "memcheck"
    import platformdirs

    return platformdirs.user_state_path("memcheck", appauthor=False) / _folder_name(root)


def cache_folder(root: Path, git_dir: Path | None) -> Path:
    if git_dir is not None:
        return git_dir / "memcheck" / "cache"
    import platformdirs

    return platformdirs.user_cache_path("memcheck", appauthor=False) / _folder_name(root)


def _folder_name(root: Path) -> str:
    import hashlib

    return hashlib.sha256(os.fsencode(root)).hexdigest()[:20]


def write_beside(path: Path, content: bytes, *, durable: bool = True) -> Path:
    """Write a temporary file that can replace `path`, with the same permissions."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".memcheck-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):
                temporary.chmod(path.stat().st_mode)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    except BaseException as error:
        temporary.unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
    return temporary


def save(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file that is not memory, all at once. Memory goes through `gate.writer`."""
    path = Path(os.path.realpath(path))  # a settings file is often a link into a dotfiles repo
    write_beside(path, content, durable=durable).replace(path)


class JsonFile(NamedTuple):
    """One of our own JSON files: an object with the `version` of its format."""

    path: Path
    version: int

    def read(
        self,
        build: Callable[[dict[str, Any]], Content],
        on_damage: Callable[[], None] | None = None,
    ) -> Content | None:
        """Return what `build` makes of the file, or None if it is missing or damaged.

        `on_damage` is called for a damaged file, and may raise. A newer format always raises.
        """
        try:
            content = self.parse(self.path.read_bytes(), build)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if content is None and on_damage:
            on_damage()
        return content

    def parse(
        self, data: bytes | str, build: Callable[[dict[str, Any]], Content]
    ) -> Content | None:
        """Return what `build` makes of the data, or None if either finds it malformed."""
        import json

        with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
            stored = json.loads(data)
            if int(stored["version"]) > self.version:
                raise NewerFormatError(NEWER_FORMAT(path=self.path))
            if int(stored["version"]) == self.version:
                return build(stored)
        return None

    def write(
        self, content: Mapping[str, object], *, durable: bool = True, for_people: bool = False
    ) -> None:
        """Replace the file. One `for_people` is indented, and spells out Chinese."""
        import json

        stored = {"version": self.version, **content}
        text = (
            json.dumps(stored, indent=2, ensure_ascii=False) + "\n"
            if for_people
            else json.dumps(stored)
        )
        save(self.path, text.encode(errors="backslashreplace"), durable=durable)


@cache
def _build() -> int:
    """Return a number that changes with the code. The version does not, when installed from git."""
    stamps, folders = [], [os.path.dirname(__file__)]
    while folders:
        for item in os.scandir(folders.pop()):
            if item.name.endswith(".py"):
                stamps.append((item.stat().st_size, item.stat().st_mtime_ns))
            elif item.name not in ("__pycache__", "shipped") and item.is_dir():
                folders.append(item.path)
    return zlib.crc32(repr(sorted(stamps)).encode())


class Cache:
    """Named values of built-in types. Anything missing, corrupt or unwritable is just a miss.

    Callers key what they store by content. What another build of memcheck stored is a miss too.
    """

    def __init__(self, root: Path | None = None, git_dir: Path | None = None) -> None:
        self._root = root
        self._git_dir = git_dir

    def _file(self, name: str) -> Path | None:
        if self._root is None:
            return None
        tag = f"{CACHE_FORMAT}.{sys.implementation.cache_tag}"
        return cache_folder(self._root, self._git_dir) / f"{name}.{tag}"

    def get(self, name: str) -> Any:
        with suppress(OSError, ValueError, EOFError, TypeError):
            if file := self._file(name):
                data = memoryview(file.read_bytes())
                if zlib.crc32(data[4:], _build()).to_bytes(4) == data[:4]:
                    return marshal.loads(data[4:])
        return None

    def put(self, name: str, value: Any) -> None:
        with suppress(OSError):
            if file := self._file(name):
                data = marshal.dumps(value)
                save(file, zlib.crc32(data, _build()).to_bytes(4) + data, durable=False)
