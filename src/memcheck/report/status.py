"""Turning whatever stops a command into a message and an exit status."""

import os
import sys
from collections.abc import Callable

from memcheck.errors import describe
from memcheck.phrase import Phrase
from memcheck.report.console import Console

PASSED, FAILED, COULD_NOT_RUN, INTERRUPTED = 0, 1, 2, 130

STOPPED = Phrase("Interrupted. Nothing was left half-written.", "已中断，没有留下写到一半的内容。")


def exit_status(
    command: Callable[[], int | None], console: Console, passes: tuple[type[Exception], ...] = ()
) -> int:
    """Run a command. Only the exceptions in `passes` get out."""
    try:
        status = command() or PASSED
        sys.stdout.flush()
    except passes:
        raise
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        console.error(STOPPED)
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("MEMCHECK_DEBUG"):
            raise
        return _explain(error, console)
    return status


def _explain(error: Exception, console: Console) -> int:
    from memcheck.gate.admit import RefusedError
    from memcheck.gate.tracked import TrackedError
    from memcheck.report.diff import diff_lines
    from memcheck.report.verdicts import report

    if isinstance(error, RefusedError):
        return report(error.verdict, console, on_failure=error.phrase)
    console.error(describe(error))
    for line in diff_lines(error.draft) if isinstance(error, TrackedError) else ():
        console.write(line, sys.stderr)
    return COULD_NOT_RUN
