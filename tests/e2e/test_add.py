import json
import subprocess

import pytest

from tests.support import MEMCHECK, fake_token

RULE = {"type": "feedback", "name": "Totals", "body": "Never round totals."}
REASONS = {"why": "Auditors reconcile to the cent.", "how": "In every export."}


def test_flags_create_the_store(folder):
    flags = [word for key, text in (RULE | REASONS).items() for word in (f"--{key}", text)]
    done = folder.memcheck("add", *flags)
    assert done.stdout == "Created memory/topics/feedback_totals.md.\n"
    assert folder.read("memory/topics/feedback_totals.md") == (
        "---\nname: Totals\ndescription: Never round totals.\ntype: feedback\n---\n\n"
        "Never round totals.\n\n**Why:** Auditors reconcile to the cent.\n"
        "**How to apply:** In every export.\n"
    )
    assert folder.found("--strict") == []


def test_json_on_standard_input_and_a_dry_run(folder):
    result = folder.json("add", "--dry-run", stdin="\ufeff" + json.dumps(RULE | REASONS))
    assert (result["action"], list(folder.path.iterdir())) == ("create", [])


def test_the_gate_refuses_a_missing_reason_and_a_secret(folder):
    done = folder.memcheck("add", stdin=json.dumps(RULE))
    assert (done.returncode, "why-how" in done.output) == (1, True)
    key = fake_token()
    done = folder.memcheck("add", "--type", "user", "--name", key, "--body", f"Token {key}")
    assert (done.returncode, "secret" in done.output) == (1, True)
    assert key[4:12].lower() not in done.output.lower()
    assert list(folder.path.iterdir()) == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("prose", "not a JSON object"),
        ('{"type": "note", "body": "x"}', "Give a type"),
        ('{"type": "user"}', "no body"),
        ('{"type": "user", "body": 5}', "body must be text"),
        ('{"type": "user", "text": "x"}', "text is unknown"),
    ],
)
def test_bad_input_names_its_fault(folder, given, cause):
    done = folder.memcheck("add", stdin=given)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_agents_that_add_at_once_all_keep_their_memory(folder):
    bodies = ["Drinks green tea.", "Lives in Porto.", "Reads on a phone."]
    command = [*MEMCHECK, "add", "--type", "user", "--body"]
    racers = [subprocess.Popen([*command, body], cwd=folder.path) for body in bodies]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert all(body in folder.read("memory/MEMORY.md") for body in bodies)
    assert folder.found("--strict") == []


def test_a_chinese_name_under_an_ascii_locale(folder):
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    given = json.dumps({"type": "user", "body": "喜欢简短的回答。"})
    assert folder.memcheck("add", stdin=given, env=env).returncode == 0
    assert "喜欢简短的回答" in folder.read("memory/MEMORY.md")
    assert folder.found("--strict") == []


def test_a_missing_reason_names_the_flags(folder):
    done = folder.memcheck("add", "--type", "feedback", "--body", "Never round totals.")
    assert done.returncode == 1
    assert "--why" in done.stderr
