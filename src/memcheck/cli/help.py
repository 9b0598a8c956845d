"""`--help` in the user's language, with no summary cut short."""

import inspect
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from unicodedata import east_asian_width

import click

from memcheck.phrase import Language, language_named, to_traditional
from memcheck.report.console import Console, writable

_ASKED = "memcheck.language"
_KEEP_LINES = "\b\n"
# What click adds to an option's help, such as "[default: 20; x>=0]".
_EXTRAS = r"(?s)(.*?)(?:  (\[[^\]]*\]))?"
# A word or one wide character, with the punctuation that must not open the next line.
_UNBROKEN = r"[（“]*(?:[!-~]+|\S)[，。；：、）”？]* *"


@cache
def translations() -> Mapping[str, str]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name("help.zh.toml").read_text(encoding="utf-8"))


class Formatter(click.HelpFormatter):
    """Translates what click writes, by looking its English up in `translations`."""

    language: Language = "en"

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, self._said("Usage: "))

    def write_heading(self, heading: str) -> None:
        self.write(f"{'':>{self.current_indent}}{self._said(heading + ':')}\n")

    def write_text(self, text: str) -> None:
        width = self.width - self.current_indent
        super().write_text("\n\n".join(self._paragraph(it, width) for it in text.split("\n\n")))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        width = self.width - min(max(len(term) for term, _ in rows), col_max) - col_spacing - 2
        said = [(term, self._paragraph(text, width)) for term, text in rows]
        super().write_dl(said, col_max, col_spacing)

    def _paragraph(self, text: str, width: int) -> str:
        if self.language == "en" or not text:
            return text
        if text.startswith(_KEEP_LINES):  # examples, under a heading
            heading, _, commands = text.removeprefix(_KEEP_LINES).partition("\n")
            return f"{_KEEP_LINES}{self._said(heading)}\n{commands}"
        [(words, extras), *_] = re.findall(rf"{_EXTRAS}\Z", text)
        extras = re.sub("default: |required", lambda word: self._said(word[0]), extras)
        return _KEEP_LINES + _wrapped(f"{self._said(' '.join(words.split()))} {extras}", width)

    def _said(self, english: str) -> str:
        if self.language == "en":
            return english
        chinese = translations().get(english, english)
        return to_traditional(chinese) if self.language == "zh-TW" else chinese


class Context(click.Context):
    def make_formatter(self) -> Formatter:
        formatter = Formatter(width=self.terminal_width, max_width=self.max_content_width)
        formatter.language = Console(language=self.meta.get(_ASKED)).language
        return formatter

    def get_help(self) -> str:
        return writable(super().get_help(), sys.stdout)


def note_language(context: click.Context, arguments: Sequence[str]) -> None:
    """Remember the last `--lang`. Help is printed before click has read the options after it."""
    if named := re.findall(r"(?:^|\0)--lang[=\0]([^\0]+)", "\0".join(arguments)):
        context.meta[_ASKED] = language_named(named[-1])


class Group(click.Group):
    """A group that lists its commands under `headings`, each with its whole summary."""

    context_class = Context
    headings: Mapping[str, Sequence[str]] = {}

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            command.context_class = Context
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        column = max(map(len, self.list_commands(ctx)))
        for heading, names in (self.headings or {"Commands": self.list_commands(ctx)}).items():
            rows = [(name.ljust(column), _summary(self.get_command(ctx, name))) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


def _summary(command: click.Command | None) -> str:
    return inspect.cleandoc((command and command.help) or "").partition("\n\n")[0]


def _wrapped(text: str, width: int) -> str:
    """Return Chinese in lines. click's own wrapping takes each character for one column."""
    lines = [""]
    for piece in re.findall(_UNBROKEN, text):
        columns = sum(1 + (east_asian_width(it) in "WF") for it in lines[-1] + piece.rstrip())
        if columns > width and lines[-1]:
            lines.append("")
        lines[-1] += piece
    return "\n".join(map(str.rstrip, lines))
