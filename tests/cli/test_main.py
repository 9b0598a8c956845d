import json

import pytest

from memcheck.cli.main import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(folder, name):
    assert f"\n  {name} " in folder.invoke("-h").stdout
    done = folder.invoke(name, "--help")
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.startswith(f"Usage: memcheck {name}")


@pytest.mark.parametrize(
    "arguments", [["options"], ["check", "--now", "soon"], ["check", "--lang", "fr"]]
)
def test_bad_usage_is_not_taken_for_a_policy_error(folder, arguments):
    done = folder.invoke(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert arguments[-1] in done.stderr or "2026-03-04" in done.stderr


def test_the_language_may_come_before_or_after_the_command(folder):
    chinese = folder.invoke("--lang", "zh", "explain", "secret").stdout
    assert chinese == folder.invoke("explain", "secret", "--lang", "ZH").stdout
    assert chinese != folder.invoke("explain", "secret").stdout


def test_a_failure_is_json_too(folder):
    done = folder.invoke("check", "nowhere", "--format", "json")
    assert done.exit_code == 2
    assert "nowhere" in json.loads(done.stdout)["error"]
