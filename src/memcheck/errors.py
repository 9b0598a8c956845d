"""The one error that users see, and words for any other."""

from memcheck.phrase import Phrase

SYSTEM_ERROR = Phrase(
    "{path}: {cause}. Check the free space and the permissions there, then run this again.",
    "{path}：{cause}。请检查那里的剩余空间和权限，再重新运行。",
)
NO_EXTRA = Phrase(
    "{option} needs memcheck's `{extra}` extra ({module} is missing). Install it with "
    "`pip install '.[{extra}]'` in a checkout of memcheck, or with "
    "`pip install 'memcheck[{extra}] @ git+URL'`, where URL is that of its repository.",
    "{option} 需要 memcheck 的 `{extra}` 扩展（缺少 {module}）。请在 memcheck 的源码目录中运行 "
    "`pip install '.[{extra}]'`，或运行 `pip install 'memcheck[{extra}] @ git+URL'`"
    "（URL 为其仓库地址）。",
)
OUR_FAULT = Phrase(
    "An internal error stopped this command: {kind}: {cause}. Please report it; MEMCHECK_DEBUG=1 "
    "shows where it happened.",
    "内部错误使命令中止：{kind}：{cause}。请报告这个问题；设置 MEMCHECK_DEBUG=1 可以看到出错位置。",
)
NEWER_FORMAT = Phrase(
    "{path} was written by a newer memcheck. Upgrade memcheck, then run this again.",
    "{path} 由更新版本的 memcheck 写入。请升级 memcheck，再重新运行。",
)


class MemcheckError(Exception):
    """The error of a command that cannot run. Its phrase names the file, cause and next step."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase

    def __str__(self) -> str:
        return self.phrase.render()


def describe(error: Exception) -> Phrase:
    if isinstance(error, MemcheckError):
        return error.phrase
    if isinstance(error, OSError) and error.strerror:
        return SYSTEM_ERROR(path=error.filename2 or error.filename or ".", cause=error.strerror)
    return OUR_FAULT(kind=type(error).__name__, cause=error)


class NewerFormatError(MemcheckError):
    """The error for a file or block from a later release. Replacing it would lose its content."""
