"""memcheck hook: what git, GitHub Actions and the agent hosts call."""

from importlib import import_module

# Each module has `main(arguments) -> int`, and speaks its caller's protocol and exit codes.
CALLERS = {
    "claude": "memcheck.integrations.claude.hook",
    "openclaw": "memcheck.integrations.openclaw.hook",
    "git": "memcheck.integrations.git_hooks.hook",
    "github": "memcheck.integrations.github.hook",
}


def run_hook(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in CALLERS:
        from memcheck.phrase import Phrase
        from memcheck.report.console import Console

        usage = Phrase("Name the caller: one of {callers}.", "请指定调用方：{callers} 之一。")
        Console().error(usage(callers=list(CALLERS)))
        return 1  # not 2, which tells a host to block
    status: int = import_module(CALLERS[arguments[0]]).main(arguments[1:])
    return status
