"""A model behind a program that reads a prompt and prints a reply."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

from memcheck.errors import MemcheckError
from memcheck.llm.client import TIMED_OUT, ModelError, Schema, Send
from memcheck.phrase import Phrase

# Set for the program, since an agent CLI runs its own hooks, and ours would ask it again.
INSIDE_MODEL_VARIABLE = "MEMCHECK_INSIDE_MODEL"

BAD_COMMAND = Phrase(
    "--command must be a program with its arguments, such as 'claude -p'. Check its quotes.",
    "--command 必须是程序及其参数，例如 'claude -p'。请检查引号。",
)
NOT_STARTED = Phrase("{program} could not be started ({cause})", "无法启动 {program}（{cause}）")
FAILED = Phrase("{program} exited with status {status}", "{program} 的退出状态为 {status}")


def sender(command_line: str) -> Send:
    try:
        words = shlex.split(command_line.replace("\\", "\\\\") if os.name == "nt" else command_line)
    except ValueError:
        words = []
    if not words:
        raise MemcheckError(BAD_COMMAND)
    return partial(_send, words)


def _send(words: list[str], prompt: str, _: Schema, seconds: float) -> str:
    program = words[0]
    try:
        process = subprocess.Popen(
            [shutil.which(program) or program, *words[1:]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {INSIDE_MODEL_VARIABLE: "1"},
            start_new_session=True,
        )
    except OSError as error:
        raise ModelError(NOT_STARTED(program=program, cause=error.strerror)) from None
    with process:
        try:
            reply = process.communicate(prompt.encode("utf-8"), seconds)[0]
        except subprocess.TimeoutExpired:
            _stop(process)
            raise ModelError(TIMED_OUT(seconds=float(seconds))) from None
        except BaseException:
            _stop(process)
            raise
    if process.returncode:
        raise ModelError(FAILED(program=program, status=process.returncode))
    return reply.decode("utf-8", "replace")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End the program and what it started, which would otherwise keep working."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
