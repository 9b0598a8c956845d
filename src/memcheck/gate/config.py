"""Reading a snapshot's policy: its settings and its baselines."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from posixpath import normpath
from typing import Any

from memcheck.errors import MemcheckError, NewerFormatError
from memcheck.gate.baseline import parse_baseline
from memcheck.leaks.accepted import SECRETS_BASELINE
from memcheck.phrase import Excerpt, Phrase, language_named
from memcheck.rules.policy import Limits, Policy
from memcheck.rules.table import RULES
from memcheck.snapshot.base import Snapshot, UnreadableError, read_optional
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.hosts import HOST_BY_ID
from memcheck.store.layout import BASELINE_FILE, CONFIG_FILE
from memcheck.store.locate import policy_folder
from memcheck.text.decode import decode

CONFIG_FORMAT = 1
PROJECT_FILE = "pyproject.toml"
POLICY_FILES = frozenset({CONFIG_FILE, PROJECT_FILE, BASELINE_FILE, SECRETS_BASELINE})
_TOP_KEYS = (
    "version", "language", "exclude", "include", "forbid-inline", "rules", "limits", "secret",
    "pii", "hosts",
)  # fmt: skip

IN_FILE = Phrase("{path}: {problem}", "{path}：{problem}")
CANNOT_READ = Phrase(
    "it cannot be read: {cause}. Make it a plain text file.",
    "无法读取：{cause}。请把它改成纯文本文件。",
)
NOT_TOML = Phrase(
    "it is not valid TOML: {cause}. Correct that line.", "不是合法的 TOML：{cause}。请改正该行。"
)
UNKNOWN = Phrase(
    '"{name}" is unknown. Did you mean "{nearest}"?', "没有“{name}”。是不是“{nearest}”？"
)
MUST_BE = Phrase("{key} must be {expected}. Correct it.", "{key} 必须是{expected}。请改正。")
BAD_PATTERN = Phrase(
    'the pattern "{name}" is not a usable regular expression: {cause}. Correct it.',
    "模式“{name}”不是可用的正则表达式：{cause}。请改正。",
)
MATCHES_NOTHING = Phrase("it matches empty text", "它能匹配空文本")
_TABLE = Phrase("a table", "一个表")
_STRINGS = Phrase("a list of strings", "字符串列表")
_STRING = Phrase("a string", "字符串")
_FOLDER = Phrase("a folder in or below that of this file", "这个文件所在的文件夹或其子文件夹")
_ONE_OF = Phrase("one of {names}", " {names} 之一")
_NUMBER = Phrase("a whole number above 0", "大于 0 的整数")
_LEVEL = Phrase('"error", "warning" or "off"', '"error"、"warning" 或 "off"')
_LANGUAGE = Phrase('"en", "zh" or "zh-TW"', '"en"、"zh" 或 "zh-TW"')
_VERSION = Phrase("1 for this release of memcheck", " 1（当前版本的 memcheck 只支持 1）")
BROKEN_BASE = Phrase(
    "The policy before this change is invalid, so the defaults apply. {problem}",
    "这次改动之前的策略无效，因此使用默认策略。{problem}",
)


def read_policy(snapshot: Snapshot) -> Policy:
    source, policy = CONFIG_FILE, Policy()
    try:
        if (data := read_optional(snapshot, source)) is not None:
            policy = _settings(source, _toml(data))
        elif b"memcheck" in (data := read_optional(snapshot, source := PROJECT_FILE) or b""):
            policy = _project_settings(data)
        accepted = read_optional(snapshot, source := BASELINE_FILE)
        baseline = () if accepted is None else parse_baseline(accepted)
        secrets = read_optional(snapshot, source := SECRETS_BASELINE)
    except NewerFormatError:
        raise
    except MemcheckError as error:
        unreadable = isinstance(error, UnreadableError)
        problem = CANNOT_READ(cause=error.phrase) if unreadable else error.phrase
        raise MemcheckError(IN_FILE(path=source, problem=problem)) from None
    return policy._replace(baseline=baseline, secrets_baseline=secrets or b"")


def require_known(name: str, known: Collection[str], prefix: str = "") -> None:
    if name not in known:
        from difflib import get_close_matches

        nearest = get_close_matches(name.lower(), known, n=1, cutoff=0)[0]
        raise MemcheckError(UNKNOWN(name=Excerpt(prefix + name), nearest=prefix + nearest))


def _toml(data: bytes) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(decode(data).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MemcheckError(NOT_TOML(cause=error)) from None


def _project_settings(data: bytes) -> Policy:
    # A pyproject.toml that only depends on us is none of our business, valid or not.
    if not re.search(
        r"(?m)^\s*(?:\[\s*tool\s*\.\s*\"?memcheck|(?:tool\.)?memcheck\s*[.=])", decode(data).text
    ):
        return Policy()
    tool = _toml(data).get("tool")
    settings = tool.get("memcheck") if isinstance(tool, dict) else None
    return Policy() if settings is None else _settings(PROJECT_FILE, settings)


def _settings(source: str, settings: Any) -> Policy:
    top = _table("", settings, _TOP_KEYS)
    _checked("version", top.get("version", CONFIG_FORMAT), _VERSION, lambda v: v == CONFIG_FORMAT)
    language = top.get("language")
    _checked("language", language, _LANGUAGE, lambda v: v is None or language_named(str(v)))
    levels = _table("rules", top.get("rules", {}), RULES)
    for rule, level in levels.items():
        _checked(f"rules.{rule}", level, _LEVEL, lambda v: v in ("error", "warning", "off"))
    limit_keys = [field.replace("_", "-") for field in Limits._fields]
    limits = _table("limits", top.get("limits", {}), limit_keys)
    for key, number in limits.items():
        _checked(f"limits.{key}", number, _NUMBER, lambda v: type(v) is int and v > 0)
    forbidden = _strings("forbid-inline", top)
    for rule in forbidden:
        require_known(rule, RULES)
    secret = _table("secret", top.get("secret", {}), ["patterns"])
    return Policy(
        source=source,
        language=language_named(language or ""),
        levels=levels,
        limits=Limits(**{key.replace("-", "_"): number for key, number in limits.items()}),
        exclude=_strings("exclude", top),
        include=_strings("include", top),
        hosts=_hosts(_table("hosts", top.get("hosts", {}))),
        forbid_inline=forbidden,
        secret_patterns=_patterns(_table("secret.patterns", secret.get("patterns", {}))),
        allowed_pii=_strings("pii.allow", _table("pii", top.get("pii", {}), ["allow"])),
    )


def _checked(key: str, value: Any, expected: Phrase, is_valid: Callable[[Any], object]) -> Any:
    if not is_valid(value):
        raise MemcheckError(MUST_BE(key=key, expected=expected))
    return value


def _table(name: str, value: Any, keys: Collection[str] | None = None) -> dict[str, Any]:
    _checked(name or "tool.memcheck", value, _TABLE, lambda v: isinstance(v, dict))
    for key in value:
        require_known(key, value if keys is None else keys, name and name + ".")
    return dict(value)


def _strings(name: str, table: Mapping[str, Any]) -> tuple[str, ...]:
    def is_valid(value: Any) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) and item for item in value)

    return tuple(_checked(name, table.get(name.rpartition(".")[2], []), _STRINGS, is_valid))


def _hosts(named: dict[str, Any]) -> dict[str, str]:
    hosts = {}
    for key, name in named.items():
        known = _ONE_OF(names=sorted(HOST_BY_ID))
        _checked(f'hosts."{key}"', name, known, lambda v: str(v).lower() in HOST_BY_ID)
        folder = normpath(key.replace("\\", "/").lstrip("/"))
        _checked(f'hosts."{key}"', folder, _FOLDER, lambda v: v.split("/")[0] not in ("..", "~"))
        hosts["" if folder == "." else folder] = name.lower()
    return hosts


def _patterns(patterns: dict[str, Any]) -> dict[str, str]:
    for name, pattern in patterns.items():
        _checked(f"secret.patterns.{name}", pattern, _STRING, lambda v: isinstance(v, str))
        try:
            if re.fullmatch(pattern, ""):
                raise MemcheckError(BAD_PATTERN(name=name, cause=MATCHES_NOTHING))
        except re.error as error:
            raise MemcheckError(BAD_PATTERN(name=name, cause=error)) from None
    return patterns


def base_policy(base: Snapshot) -> tuple[Policy, list[Phrase]]:
    """Return a snapshot's policy, or the defaults: a broken one must not stop its own repair."""
    try:
        return read_policy(base), []
    except MemcheckError as error:
        return Policy(), [BROKEN_BASE(problem=error.phrase)]


def policy_near(folder: Path) -> Policy:
    """Return the policy in or above a folder, or the defaults if it is invalid: `check` says so."""
    root = policy_folder(folder)
    return base_policy(DiskSnapshot(root, only=()))[0] if root else Policy()
