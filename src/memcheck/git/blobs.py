"""File contents from one long-lived `git cat-file`."""

import os
import subprocess
import weakref
from collections.abc import Iterator, Sequence
from typing import IO

from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase

# So few ids fit the smallest pipe buffer: we never wait to write while git waits for us to read.
_IDS_AT_ONCE = 60
_SKIP_BYTES = 1 << 20

OBJECT_MISSING = Phrase(
    "git cannot read the object {id} in {root}. Run `git fsck`, or fetch again.",
    "git 无法读取 {root} 中的对象 {id}。请运行 `git fsck`，或重新获取。",
)


class Blobs:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        # By process, since a forked helper must not talk to its parent's git.
        self._pipes: dict[int, tuple[IO[bytes], IO[bytes]]] = {}

    def _start(self) -> tuple[IO[bytes], IO[bytes]]:
        process = subprocess.Popen(
            ["git", "cat-file", "--batch"],
            cwd=self.repo.root,
            env=self.repo.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        weakref.finalize(self, _end, process)
        assert process.stdin is not None
        assert process.stdout is not None
        return process.stdin, process.stdout

    def read(self, ids: Sequence[str], limit: int) -> list[bytes | None]:
        """Return the content of each blob, or None for one of more than `limit` bytes."""
        contents: list[bytes | None] = []
        for start in range(0, len(ids), _IDS_AT_ONCE):
            contents += self._read_some(ids[start : start + _IDS_AT_ONCE], limit)
        return contents

    def _read_some(self, ids: Sequence[str], limit: int) -> Iterator[bytes | None]:
        if os.getpid() not in self._pipes:
            self._pipes[os.getpid()] = self._start()
        requests, answers = self._pipes[os.getpid()]
        requests.write(("\n".join(ids) + "\n").encode())
        requests.flush()
        for blob in ids:
            header = answers.readline().split()
            if len(header) != 3:
                raise MemcheckError(OBJECT_MISSING(id=blob, root=self.repo.root))
            size = int(header[2])
            if size > limit:
                for done in range(0, size, _SKIP_BYTES):
                    answers.read(min(_SKIP_BYTES, size - done))
            yield None if size > limit else answers.read(size)
            answers.read(1)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with process:  # closes the pipes, which ends git, and waits for it
        pass
