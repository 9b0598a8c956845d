"""Everything that memcheck prints goes through here, so that no secret or control code does."""

import io
import os
import sys
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from memcheck.gate.config import policy_near
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Language, Phrase, language_named
from memcheck.rules.policy import Policy

_PATIENCE_SECONDS = 1.5
_ERASE_LINE = "\r\x1b[K"

WARNING = Phrase("memcheck: warning: {text}", "memcheck：警告：{text}")
ERROR = Phrase("memcheck: {text}", "memcheck：{text}")


class Console:
    """The output streams. With any `format` but text, remarks go to standard error."""

    def __init__(self, format: str = "text", language: Language | None = None) -> None:
        self.format = format
        self._chosen = language

    @cached_property
    def language(self) -> Language:
        return self._chosen or self._policy_here.language or _locale_language()

    @cached_property
    def _policy_here(self) -> Policy:
        try:
            return policy_near(Path.cwd())
        except OSError:  # the working directory was deleted
            return Policy()

    @cached_property
    def redactor(self) -> Redactor:
        return self._policy_here.redactor

    def adopt(self, *policies: Policy) -> None:
        """Follow the policies of the stores at hand too. A single one also sets the language."""
        for policy in policies:
            if policy.secret_patterns:
                self.redactor = self.redactor.also(policy.redactor)
        if len(policies) == 1 and policies[0].language and not self._chosen:
            self.language = policies[0].language

    def clean(self, text: str) -> str:
        """Return text that is safe to show: redacted, and with control codes spelt out."""
        return self.redactor.shown(text)

    def render(self, phrase: Phrase) -> str:
        return phrase.render(self.language, self.clean)

    def rendered(self, data: Any) -> Any:
        """Return JSON data with each phrase in it rendered."""
        if isinstance(data, Phrase):
            return self.render(data)
        if isinstance(data, Mapping):
            return {key: self.rendered(value) for key, value in data.items()}
        return list(map(self.rendered, data)) if isinstance(data, list | tuple) else data

    def say(self, phrase: Phrase) -> None:
        self.write(self.render(phrase), sys.stdout if self.format == "text" else sys.stderr)

    def warn(self, phrase: Phrase) -> None:
        self.write(self.render(WARNING(text=phrase)), sys.stderr)

    def error(self, phrase: Phrase) -> None:
        self.write(self.render(ERROR(text=phrase)), sys.stderr)
        if self.format == "json":
            self.json({"error": phrase})

    def write(self, text: str, stream: TextIO | None = None) -> None:
        """Print a line of text that is already clean."""
        stream = stream or sys.stdout
        stream.write(writable(text, stream) + "\n")

    def json(self, data: object, *, one_line: bool = False) -> None:
        """Print data whose phrases are yet to be rendered, and whose strings are already clean."""
        import json

        is_utf8 = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
        self.write(
            json.dumps(
                self.rendered(data), ensure_ascii=not is_utf8, indent=None if one_line else 2
            )
        )

    def progress(self, activity: Phrase) -> Callable[[int, int], None]:
        """Return a function of (done, total) that updates a terminal's line, if work drags."""
        next_shown = time.monotonic() + _PATIENCE_SECONDS
        on_terminal, shown = sys.stderr.isatty(), False

        def show(done: int, total: int) -> None:
            nonlocal next_shown, shown
            if done >= total and shown:
                print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
                shown = False
            elif done < total and on_terminal and time.monotonic() > next_shown:
                line = f"{_ERASE_LINE}{self.render(activity)} {done:,}/{total:,}"
                print(line, end="", file=sys.stderr, flush=True)
                next_shown, shown = time.monotonic() + 0.1, True

        return show

    @property
    def can_ask(self) -> bool:
        return self.format == "text" and bool(sys.stdin) and sys.stdin.isatty()

    def ask(self, question: Phrase, suffix: str = "") -> str | None:
        """Return the answer in lower case, or None if the input has ended."""
        self.write(self.render(question) + suffix)
        sys.stdout.flush()
        return line.strip().lower() if (line := sys.stdin.readline()) else None

    def confirm(self, question: Phrase) -> bool:
        """Ask for a yes or a no. Without a terminal, the answer is no."""
        return self.can_ask and self.ask(question, " [y/N]") in ("y", "yes", "是", "好")


def writable(text: str, stream: TextIO) -> str:
    """Return the text as far as the stream can take it. A pipe is switched to UTF-8 if need be."""
    encoding = stream.encoding or "utf-8"
    lossy = text.encode(encoding, "replace").decode(encoding)
    # A pipe on Windows has the system's code page, though whoever reads it expects UTF-8.
    if lossy != text and isinstance(stream, io.TextIOWrapper) and not stream.isatty():
        stream.reconfigure(encoding="utf-8", errors="replace")
        return text
    return lossy


def _locale_language() -> Language:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return language_named(name) or "en"
