"""Many names at once: their commits, their tags, and which of them others build on."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from memcheck.git.blobs import Blobs
from memcheck.git.command import run
from memcheck.git.repo import Repo

_LONGEST_TAG = 16 << 20


class Tag(NamedTuple):
    name: str
    message: str


def _described(repo: Repo, names: Sequence[str]) -> list[list[str]]:
    """Return each name's id and type. That of a missing one is "missing"."""
    asked = os.fsencode("".join(f"{name}\n" for name in names))
    answer = (
        run(repo, "cat-file", "--batch-check=%(objectname) %(objecttype)", stdin=asked)
        if names
        else b""
    )
    return [line.rsplit(" ", 1) for line in os.fsdecode(answer).splitlines()]


def commits_of(repo: Repo, names: Sequence[str]) -> dict[str, str]:
    """Return the commit of each name that leads to one."""
    names = [name for name in names if name.strip("0")]
    found = _described(repo, [f"{name}^{{commit}}" for name in names])
    return {
        name: commit for name, (commit, kind) in zip(names, found, strict=True) if kind == "commit"
    }


def tags_among(repo: Repo, names: Sequence[str]) -> list[Tag]:
    """Return the annotated tags of these names, and the tags that those are of."""
    ids = [found for found, kind in _described(repo, names) if kind == "tag"]
    tags, inner = [], []
    for data in Blobs(repo).read(ids, _LONGEST_TAG):
        header, _, message = (data or b"").decode(errors="replace").partition("\n\n")
        fields = dict(line.partition(" ")[::2] for line in header.split("\n"))
        tags.append(Tag(fields.get("tag", ""), message.partition("\n-----BEGIN PGP SIGNATURE")[0]))
        inner += [fields["object"]] if fields.get("type") == "tag" else []
    return tags + (tags_among(repo, inner) if inner else [])


def all_tags(repo: Repo) -> list[Tag]:
    return tags_among(repo, run(repo, "rev-parse", "--tags").decode().split())


def newest_tips(repo: Repo, tips: Sequence[str], known: Sequence[str]) -> list[str]:
    """Return the tips that `known` lacks, and that none of the others builds on."""
    asked = "".join(f"{tip}\n" for tip in tips).encode()
    listed = (
        run(repo, "rev-list", "--parents", "--stdin", "--not", *known, stdin=asked) if tips else b""
    )
    lines = [line.split() for line in listed.decode().splitlines()]
    parents = {parent for line in lines for parent in line[1:]}
    return [line[0] for line in lines if line[0] not in parents]


def shallow_roots(repo: Repo) -> list[str]:
    """Return the commits at which a shallow clone's history is cut."""
    return repo.git_path("shallow").read_text(encoding="ascii").split() if repo.is_shallow else []
