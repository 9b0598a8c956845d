import inspect
import re
from unicodedata import east_asian_width

import click
import pytest

from memcheck.cli.help import translations
from memcheck.cli.main import JOBS, memcheck
from memcheck.text.chinese import has_han


def commands(command=memcheck, path=()):
    yield path, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*path, name))


COMMANDS = dict(commands())


def paragraphs(command):
    own = [it for it in inspect.cleandoc(command.help).split("\n\n") if it[0] != "\b"]
    options = [it for it in command.params if isinstance(it, click.Option) and it.help]
    return [" ".join(text.split()) for text in (*own, *(option.help for option in options))]


def test_commands_stand_under_their_jobs_with_whole_summaries(folder):
    shown = " ".join(folder.invoke("--help").stdout.split())
    for job, names in JOBS.items():
        rows = (f"{name} {paragraphs(COMMANDS[name,])[0]}" for name in names)
        assert f"{job}: {' '.join(rows)}" in shown
    assert "..." not in folder.invoke("shared", "--help").stdout.partition("Commands:")[2]


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_help_has_an_example(folder, path):
    assert re.search(r"Examples?:\n.*memcheck ", folder.invoke(*path, "--help").stdout, re.S)


def test_the_chinese_has_every_paragraph_and_no_other():
    english = {text for command in COMMANDS.values() for text in paragraphs(command)}
    translated = {text for text in translations() if text.endswith(".")}
    assert english == translated - {"Show this message and exit."}


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_chinese_help_has_no_english_sentence_and_fits(folder, path):
    lines = folder.invoke(*path, "--help", "--lang", "zh").stdout.splitlines()
    assert lines[0].startswith("用法：memcheck")
    prose = [line for line in lines if not line.lstrip().startswith("memcheck ")]
    assert [line for line in prose if re.search(r"\b(?:the|and|default|Options)\b", line)] == []
    assert max(sum(1 + (east_asian_width(it) in "WF") for it in line) for line in prose) <= 80


@pytest.mark.parametrize(
    "arguments",
    [
        ["--lang", "zh", "--help"],
        ["-h", "--lang=zh"],
        ["--lang", "zh", "shared", "write", "--help"],
        ["--lang", "en", "fix", "--lang", "ZH", "--help"],
    ],
)
def test_the_language_may_stand_anywhere(folder, arguments):
    assert "显示本帮助" in folder.invoke(*arguments).stdout


def test_help_follows_the_configuration_and_the_locale(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_TW.UTF-8")
    assert "選項：" in folder.invoke("--help").stdout
    folder.write({".memcheck.toml": 'language = "en"\n'})
    assert not has_han(folder.invoke("--help").stdout)


@pytest.mark.slow
def test_chinese_help_reaches_a_pipe_with_a_western_code_page(folder):
    done = folder.memcheck("fix", "--help", "--lang", "zh", env={"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.startswith("用法：")
