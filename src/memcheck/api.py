"""`memcheck.check` and `memcheck.load`. Their results hold what the commands' JSON holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Literal

from memcheck.errors import MemcheckError
from memcheck.phrase import Language, Phrase, language_named

StrPath = str | PathLike[str]

ONE_CHANGE = Phrase(
    "A change is judged in one repository. Give one path, and only one of staged and commits.",
    "变更只能在一个仓库中检查。请只给一个路径，且 staged 和 commits 只能二选一。",
)
NO_LANGUAGE = Phrase(
    '"{name}" is not a language of memcheck. Use en, zh or zh-TW.',
    "memcheck 不支持语言“{name}”。请使用 en、zh 或 zh-TW。",
)
NOT_POSITIVE = Phrase(
    "limit must be 1 or more, and budget 0 or more.", "limit 不能小于 1，budget 不能小于 0。"
)


@dataclass(frozen=True)
class Finding:
    """One fault. `hint` is the edit that mends it, and `related` are (path, line) pairs."""

    rule: str
    severity: Literal["error", "warning"]
    path: str
    line: int
    column: int
    message: str
    hint: str
    fingerprint: str
    related: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Report:
    """The result of `check`. `ok` is whether it would exit 0. `stores` were the folders judged."""

    ok: bool
    findings: tuple[Finding, ...]
    stores: tuple[str, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """One loaded memory, with secrets redacted and hidden text removed."""

    name: str
    path: str
    line: int
    layer: str
    kind: Literal["topic", "shared", "section", "bullet"]
    type: str | None
    score: float
    warnings: tuple[str, ...]
    description: str
    text: str
    suspect: bool
    cut: bool
    age_days: int | None = None


@dataclass(frozen=True)
class Loaded:
    """The result of `load`. `entries` are best first, and `markdown` is ready for a prompt.

    `skills` has the SKILL.md of each trigger, or None where there is none.
    """

    entries: tuple[Entry, ...]
    markdown: str
    layers: tuple[str, ...]
    skills: dict[str, str | None]
    notices: tuple[str, ...]


def check(
    paths: StrPath | Iterable[StrPath] = ".",
    *,
    staged: bool = False,
    commits: str | None = None,
    select: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    strict: bool = False,
    semantic: bool = False,
    lang: str = "en",
) -> Report:
    """Judge the stores under `paths`, as `memcheck check` does. Prints nothing.

    With `staged`, judge the commit being made in the repository around the one path; with
    `commits`, a range of it such as "origin/main..HEAD". Raises `MemcheckError` if it cannot run.
    """
    from memcheck.gate.local import judge_paths, judge_staged
    from memcheck.gate.options import selected
    from memcheck.gate.push import judge_range
    from memcheck.git.repo import Repo, clean_environment
    from memcheck.report.console import Console
    from memcheck.report.json import verdict_json
    from memcheck.rules.base import Options

    folders, console = _paths(paths), Console("json", _language(lang))
    rules = selected(_strings(select), _strings(ignore))
    options = Options(rules, datetime.now().astimezone(), semantic)
    if not staged and commits is None:
        verdict = judge_paths(folders, options)
    elif len(folders) != 1 or (staged and commits is not None) or not folders[0].is_dir():
        raise MemcheckError(ONE_CHANGE)
    else:
        folder = folders[0].resolve()
        # Inside a hook, git names the index that is being committed in the environment.
        repo = Repo.current() if folder == Path.cwd() else Repo(folder, clean_environment())
        verdict = judge_range(repo, commits, options) if commits else judge_staged(repo, options)
        verdict = verdict.under(["/".join(folder.relative_to(repo.root).parts)]).located(repo.root)
    console.adopt(verdict.policy)
    data = console.rendered(verdict_json(verdict))
    return Report(
        ok=not verdict.fails(strict),
        findings=tuple(
            Finding(
                **{key: row[key] for key in Finding.__annotations__ if key != "related"},
                related=tuple((place["path"], place["line"]) for place in row["related"]),
            )
            for row in data["findings"]
        ),
        stores=tuple(store["root"] for store in data["stores"]),
        notices=tuple(data["notices"]),
    )


def load(
    task: str,
    layers: StrPath | Iterable[StrPath] | None = None,
    *,
    limit: int = 10,
    budget: int | None = None,
    types: str | Iterable[str] = (),
    ask: bool = False,
    honoured: bool = False,
    triggers: bool = False,
    semantic: bool = False,
    model: str | None = None,
    lang: str = "en",
    cwd: StrPath = ".",
    now: datetime | None = None,
) -> Loaded:
    """Return the entries that bear on `task`, as `memcheck load` does in `cwd`. Prints nothing.

    `layers` replace the usual folders. A missing layer or a broken entry is no error; a wrong
    argument, or `semantic` without its extra or its model, raises `MemcheckError`.
    """
    from memcheck.gate.config import require_known
    from memcheck.loader.layers import default_layers, named_layers
    from memcheck.loader.library import Library
    from memcheck.loader.present import LoadReport
    from memcheck.store.frontmatter import TYPES

    here, language, wanted = _paths(cwd)[0].resolve(), _language(lang), _strings(types)
    for name in wanted:
        require_known(name, TYPES)
    if limit < 1 or (budget is not None and budget < 0):
        raise MemcheckError(NOT_POSITIVE)
    named = None if layers is None else [here / folder for folder in _paths(layers)]
    stores = default_layers(here) if named is None else named_layers(named)
    library = Library(stores, semantic=semantic or bool(model), model=model)
    found = library.find(task, limit=limit, types=wanted, ask=ask)
    today = (now or datetime.now()).date()
    page = LoadReport(found, here, today, language, ask, honoured, triggers).within(budget)
    data = page.json()
    return Loaded(
        entries=tuple(
            Entry(**row | {"warnings": tuple(row["warnings"])}) for row in data["entries"]
        ),
        markdown=page.markdown(),
        layers=tuple(data["layers"]),
        skills={skill["name"]: skill["path"] for skill in data.get("triggers", ())},
        notices=tuple(data["notices"]),
    )


def _paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    several = [paths] if isinstance(paths, str | PathLike) else paths
    return [Path(expanduser(path)) for path in several]


def _strings(strings: str | Iterable[str]) -> list[str]:
    return [strings] if isinstance(strings, str) else list(strings)


def _language(name: str) -> Language:
    if (language := language_named(name)) is None:
        raise MemcheckError(NO_LANGUAGE(name=name))
    return language
