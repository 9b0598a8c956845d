"""conflict-marker, encoding and unreadable: whether a file is sound text at all."""

import re
from collections.abc import Iterator

from memcheck.markdown.outline import position, without_code
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding
from memcheck.snapshot.base import LINK_LOOP, TOO_LARGE
from memcheck.store.document import BINARY, Document
from memcheck.store.frontmatter import may_pass_limits
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.text.garbled import is_garbled

_ENCODING_NAMES = {"gb18030": "GBK", "cp950": "Big5", "cp1252": "Windows-1252"}
_NEVER_TEXT = (
    r"(?i)\.(?:7z|avi|bin|bz2|db|dll|dmg|exe|gguf|gif|gz|iso|jar|jpe?g|m4a|mkv|mov|mp[34]|npy|onnx"
    r"|parquet|pdf|png|pptx|psd|pt|safetensors|so|sqlite3?|tar|tiff?|wav|web[mp]|whl|xz|zip|zst)$"
)
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_ABOUT_GARBLING = r"(?i)mojibake|garbled|encod|utf-?8|[乱亂编編][码碼]|文字化け"

CONFLICT = Phrase("A merge was left unresolved here.", "这里有尚未解决的合并冲突。")
RESOLVE = Phrase(
    "Keep what is true from both sides, then delete the <<<<<<<, ======= and >>>>>>> lines.",
    "保留两边仍然正确的内容，再删除 <<<<<<<、======= 和 >>>>>>> 这几行。",
)
OTHER_ENCODING = Phrase(
    "This file is not UTF-8; it was read as {encoding}. Agents may see it garbled.",
    "这个文件不是 UTF-8，已按 {encoding} 读取。智能体看到的可能是乱码。",
)
INVALID_BYTES = Phrase(
    "This file has bytes that are not valid UTF-8.", "这个文件含有无效的 UTF-8 字节。"
)
MIXED_ENCODINGS = Phrase(
    "Some lines of this file are in another encoding than the rest. Agents see them garbled.",
    "这个文件有些行的编码与其余部分不同，智能体看到的是乱码。",
)
SAVE_EACH_LINE = Phrase(
    "Write those lines again in UTF-8. Until then, `memcheck fix` leaves the file alone.",
    "请用 UTF-8 重写这些行。在此之前，`memcheck fix` 不会改动这个文件。",
)
GARBLED = Phrase(
    "{count} {count:line is|lines are} garbled, from here on: the text went through another code "
    "page before it was saved.",
    "从这里起有 {count} 行是乱码：文字在保存之前被按别的代码页转换过。",
)
WRITE_AGAIN = Phrase(
    "Write the text again, or take it from `git log -p`. In a Windows shell, read and write the "
    "file as UTF-8.",
    "请重写这些文字，或从 `git log -p` 中找回。在 Windows 命令行里，请按 UTF-8 读写这个文件。",
)
SAVE_AS_UTF8 = Phrase("Save it as UTF-8.", "请把它另存为 UTF-8。")
NOT_CHECKED = Phrase("This file could not be checked: {cause}.", "无法检查这个文件：{cause}。")
MAKE_READABLE = Phrase(
    "Make it a plain text file within the limits, or move it out of memory.",
    "请把它改成不超过上限的纯文本文件，或把它移出记忆。",
)
SCAN_IT = Phrase(
    "Make sure that it holds no secret, or leave it out with `exclude` in .memcheck.toml.",
    "请确认其中没有密钥，或在 .memcheck.toml 中用 `exclude` 排除它。",
)
IN_LFS = Phrase("git has only a pointer to its content in LFS", "git 中只有指向 LFS 内容的指针")
OUT_OF_LFS = Phrase(
    "Take it out of LFS in .gitattributes. Or run `memcheck check` where the file is checked out, and "
    "leave it out with `exclude` in .memcheck.toml.",
    "请在 .gitattributes 中让它不再使用 LFS。或在检出了该文件的地方运行 `memcheck check`，"
    "再在 .memcheck.toml 中用 `exclude` 排除它。",
)
SIMPLIFY = Phrase(
    "Keep name, description and type in the frontmatter, and move the rest into the body.",
    "frontmatter 里只保留 name、description 和 type，其余内容移到正文。",
)
_FRONTMATTER_LIMITS = {
    "size": Phrase(
        "its frontmatter is larger than the limit of 64 KiB",
        "它的 frontmatter 超过了 64 KiB 的上限",
    ),
    "depth": Phrase(
        "its frontmatter is nested deeper than the limit of 32 levels",
        "它的 frontmatter 嵌套超过了 32 层的上限",
    ),
    "aliases": Phrase(
        "the YAML aliases in its frontmatter expand past the limit of 10,000 values",
        "它的 frontmatter 中的 YAML 别名展开后超过了 10,000 个值的上限",
    ),
}


def conflict_markers(document: Document, context: Context) -> Iterator[Finding]:
    if not any(marker in document.text for marker in ("<<<<<<<", ">>>>>>>", "\n=======")):
        return
    for first, last in _hunks(document.lines):
        if not _is_illustration(document, first, last):
            keys = ("\n".join(line.rstrip() for line in document.lines[first : last + 1]), "")
            yield Finding(
                document.path, first + 1, CONFLICT, RESOLVE, keys=keys, survives_move=True
            )


def _hunks(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the first and last line of each conflict. A marker with no partner counts too."""
    opened = None
    for at, line in enumerate(lines):
        if line.startswith("<<<<<<<") and re.match(r"<{7}(?: (?!.*[<>]{3})|$)", line):
            if opened is not None:
                yield opened, opened
            opened = at
        elif line.startswith(">>>>>>>") and re.match(r">{7}(?: (?!.*[<>]{3})|$)", line):
            yield at if opened is None else opened, at
            opened = None
        elif opened is None and line.rstrip() == "=======" and _ends_a_side(lines, at):
            yield at, at
    if opened is not None:
        yield opened, opened


def _ends_a_side(lines: list[str], at: int) -> bool:
    """Return whether `=======` lies between two list items, where it is a leftover marker."""
    around = lines[at - 1 : at + 2 : 2] if at else []
    return len(around) == 2 and all(line.lstrip().startswith(("- ", "* ")) for line in around)


def _is_illustration(document: Document, first: int, last: int) -> bool:
    """Return whether a conflict is shown in a code block, and does not end as git's own do."""
    from_git = re.match(r">{7} (?:[0-9a-f]{40}|[0-9a-f]{7,} \(|Stashed)", document.lines[last])
    return not from_git and document.outline.fenced.issuperset(range(first, last + 1))


def encoding(document: Document, context: Context) -> Iterator[Finding]:
    decoded = document.decoded
    if decoded.is_mixed:
        line, column = position(decoded.text, max(decoded.text.find("\ufffd"), 0))
        yield Finding(document.path, line, MIXED_ENCODINGS, SAVE_EACH_LINE, column, whole_file=True)
    elif decoded.encoding != "utf-8":
        name = _ENCODING_NAMES.get(decoded.encoding, decoded.encoding[:6].upper())
        message = OTHER_ENCODING(encoding=name)
        yield Finding(document.path, 1, message, SAVE_AS_UTF8, whole_file=True)
    elif decoded.damaged:
        line, column = position(decoded.text, decoded.text.index("\ufffd"))
        yield Finding(document.path, line, INVALID_BYTES, SAVE_AS_UTF8, column, whole_file=True)
    elif is_garbled(decoded.text) and (lines := list(_garbled_lines(document))):
        message = GARBLED(count=len(lines))
        yield Finding(document.path, lines[0], message, WRITE_AGAIN, keys=("garbled",))


def _garbled_lines(document: Document) -> Iterator[int]:
    for number, line in enumerate(document.outline.prose, 1):
        if is_garbled(without_code(line)) and not re.search(_ABOUT_GARBLING, line):
            yield number


def unreadable(document: Document, context: Context) -> Iterator[Finding]:
    path, cause = document.path, document.problem
    if cause and document.role in MEMORY_ROLES:
        hides_nothing = cause is not TOO_LARGE
        yield Finding(
            path, 1, NOT_CHECKED(cause=cause), MAKE_READABLE, ends_with_edit=hides_nothing
        )
    elif cause:
        if _could_hide_text(document, cause, context):
            is_in_a_store = cause is TOO_LARGE and document.role is not Role.OTHER
            # Each version is another fault: a file that is too large may take a key at any time.
            keys = (document.version if is_in_a_store else "",)
            yield Finding(
                path,
                1,
                NOT_CHECKED(cause=cause),
                SCAN_IT,
                keys=keys,
                warning_only=not is_in_a_store,
                ends_with_edit=cause is not TOO_LARGE,
            )
    elif document.data.startswith(_LFS_POINTER):
        if document.role is not Role.OTHER and not re.search(_NEVER_TEXT, path):
            is_memory = document.role in MEMORY_ROLES
            message, keys = NOT_CHECKED(cause=IN_LFS), (document.version,)
            yield Finding(path, 1, message, OUT_OF_LFS, keys=keys, warning_only=not is_memory)
    elif document.role is Role.TOPIC and may_pass_limits(document.text) and document.frontmatter:
        for fault in document.frontmatter.faults:
            if cause := _FRONTMATTER_LIMITS.get(fault.kind):
                yield Finding(path, 1, NOT_CHECKED(cause=cause), SIMPLIFY, ends_with_edit=True)


def _could_hide_text(document: Document, cause: Phrase, context: Context) -> bool:
    """Return whether an unread file outside memory deserves a word. Images and links do not."""
    if cause is TOO_LARGE:
        return not re.search(_NEVER_TEXT, document.path)
    if document.path in context.tree.snapshot.symlinks:
        return cause is LINK_LOOP and document.role is Role.ATTACHMENT
    return cause is not BINARY
