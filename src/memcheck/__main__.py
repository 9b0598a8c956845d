"""The `memcheck` command."""

import atexit
import gc
import os
import sys


def main() -> int:
    if sys.getfilesystemencoding() == "ascii":  # Chinese names and arguments would be garbled
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Commands build many small objects and few cycles, so looking for cycles is mostly waste.
    gc.set_threshold(200_000, 30, 30)
    atexit.register(gc.freeze)  # nor is there any need to look for them on the way out
    arguments = sys.argv[1:]
    # Hooks run on every commit and every edit. They do without click, which is slow to import
    # and whose usage errors would tell a host to block.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        from memcheck.cli.hook import run_hook

        return run_hook(arguments[1:])
    if arguments == ["check", "--staged"]:  # what people put in hooks of their own
        from memcheck.integrations.git_hooks.hook import check_staged

        return check_staged()
    from memcheck.cli.main import memcheck

    return int(memcheck.main(arguments, prog_name="memcheck") or 0)


if __name__ == "__main__":
    sys.exit(main())
