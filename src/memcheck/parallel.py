"""Doing one job for thousands of files on several cores.

The helpers are forked, so they start at once with all that is parsed already. A process pool would
cost more to import and start than most runs last, and needs semaphores that some sandboxes lack.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import IO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer items each, a helper costs more than it saves.
LEAST_SHARE = 500
MOST_CORES = 8


def spread(
    work: Callable[[Sequence[Item]], Iterable[Result]], items: Sequence[Item]
) -> Iterator[Result]:
    """Yield what `work(items)` would, in order. Only its results count: other effects may be lost.

    The share of a helper that fails is done here again, so that any error is raised as usual.
    """
    cores = min(_usable_cores(), len(items) // LEAST_SHARE)
    if cores < 2:
        yield from work(items)
        return
    import pickle

    own, *others = (
        items[len(items) * at // cores : len(items) * (at + 1) // cores] for at in range(cores)
    )
    with ExitStack() as helpers:
        answers = [_start(work, share, helpers) for share in others]
        yield from work(own)
        for share, answer in zip(others, answers, strict=True):
            try:
                results = pickle.load(answer)
            except (EOFError, pickle.UnpicklingError):
                results = work(share)
            yield from results


def _usable_cores() -> int:
    # A fork is unsafe beside other threads, and on macOS beside the system's own libraries.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return min(len(os.sched_getaffinity(0)), MOST_CORES)


def _start(
    work: Callable[[Sequence[Item]], Iterable[Result]], share: Sequence[Item], helpers: ExitStack
) -> IO[bytes]:
    """Start a helper, and return the pipe on which it sends its results, or nothing."""
    import pickle

    reading, writing = os.pipe()
    with open(writing, "wb") as sent:
        try:
            helper = os.fork()
        except OSError:  # no more processes allowed
            return helpers.enter_context(open(reading, "rb"))
        if not helper:
            try:
                os.close(reading)
                sent.write(pickle.dumps(list(work(share))))
                sent.close()
            finally:
                os._exit(0)
    helpers.callback(_end, helper)
    return helpers.enter_context(open(reading, "rb"))


def _end(helper: int) -> None:
    with suppress(OSError):  # Where SIGCHLD is ignored, the system reaps it.
        if not os.waitpid(helper, os.WNOHANG)[0]:
            os.kill(helper, signal.SIGKILL)
            os.waitpid(helper, 0)
