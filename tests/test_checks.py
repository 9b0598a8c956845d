"""Every example under checks/ does what its folder says, and prints what check_outputs/ has.

After adding an example or changing a message, record the outputs again and read the diff:

    pytest tests/test_checks.py --record
"""

import json
import os
import re
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
from filelock import FileLock

from memcheck.rules.table import RULES
from tests.support import PROJECT, fake_token

CHECKS = PROJECT / "checks"
EXAMPLES = sorted(path for path in CHECKS.glob("*/*/*") if path.is_dir())
OUTPUTS = Path(__file__).with_name("check_outputs")
GUARD_RULES = ("handoff-", "note-")
NOW = "2025-03-05T09:00:00+00:00"
RECORD = "If this is meant, run: pytest tests/test_checks.py --record"


def files_in(folder):
    """`{{token}}` becomes a fake token. `{{}}` vanishes, so that no example holds a whole secret."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        .replace(b"{{token}}", fake_token().encode())
        .replace(b"{{}}", b"")
        for path in folder.rglob("*")
        if path.is_file()
    }


def command_for(example, repo):
    """Put the example into the repository, and return the command that judges it."""
    files = files_in(example)
    if (example / "before").is_dir():
        before, after = files_in(example / "before"), files_in(example / "after")
        repo.commit(before, date=NOW)
        message = files.get("message.txt", b"Update memory").decode()
        repo.commit(dict.fromkeys(before) | after, message, date=NOW)
        return ["check", "--range", "HEAD~..HEAD", "--now", NOW]
    if example.parts[-3].startswith(GUARD_RULES):
        now = files.pop("now.txt", NOW.encode()).decode().strip()
        repo.commit(files, date=NOW)
        for name in files:
            os.utime(repo / name, (datetime.fromisoformat(NOW).timestamp(),) * 2)
        return ["guard", "--now", now]
    repo.write(files)
    return ["check", "--now", NOW]


def session(command, repo):
    """Return what a user sees of the command, with a name in place of each id and folder."""
    done = repo.invoke(*command)
    text = f"$ memcheck {' '.join(command)}\n{done.output}[exit status {done.exit_code}]\n"
    if command[0] == "guard" or "--range" in command:
        for age, commit in enumerate(repo.git("rev-list", "HEAD").split()):
            text = re.sub(rf"\b{commit[:7]}[0-9a-f]*", f"<HEAD{'~' * age}>", text)
    return text.replace(repo.path.as_posix(), "<root>")


def recorded(rule):
    """Return the recorded output of each of a rule's examples, by a name such as `fail/chinese`."""
    file = OUTPUTS / f"{rule}.txt"
    pieces = re.split(r"(?m)^=== (.+)\n", file.read_text("utf-8") if file.exists() else "")
    return {
        name: text.rstrip("\n") + "\n"
        for name, text in zip(pieces[1::2], pieces[2::2], strict=True)
    }


def record(rule, name, text):
    with FileLock(Path(tempfile.gettempdir(), "memcheck-check-outputs.lock")):
        outputs = recorded(rule) | {name: text}
        kept = [name for name in sorted(outputs) if (CHECKS / rule / name).is_dir()]
        page = "\n".join(f"=== {name}\n{outputs[name]}" for name in kept)
        (OUTPUTS / f"{rule}.txt").write_bytes(page.encode())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: "/".join(path.parts[-3:]))
def test_example(example, repo, request):
    rule, outcome, case = example.parts[-3:]
    command = command_for(example, repo)
    shown = session(command, repo)
    if request.config.getoption("--record"):
        record(rule, f"{outcome}/{case}", shown)
    assert shown == recorded(rule).get(f"{outcome}/{case}"), RECORD

    def findings(language):
        done = repo.invoke(*command, "--format", "json", "--lang", language)
        return json.loads(done.stdout)["findings"]

    english = findings("en")
    assert (rule in {row["rule"] for row in english}) == (outcome == "fail")
    if outcome == "pass":
        assert [row for row in english if row["severity"] == "error"] == []
    for language in ("zh", "zh-TW") if english else ():
        for row, translated in zip(english, findings(language), strict=True):
            for key in ("message", "hint"):
                assert re.search("[\u4e00-\u9fff]", translated[key])
                assert translated[key] != row[key]


@pytest.mark.parametrize("rule", sorted({*RULES, *(file.stem for file in OUTPUTS.iterdir())}))
def test_no_output_outlives_its_example(rule):
    assert [name for name in recorded(rule) if not (CHECKS / rule / name).is_dir()] == [], RECORD


@pytest.mark.parametrize("rule", sorted(path.name for path in CHECKS.iterdir() if path.is_dir()))
def test_rule_has_its_folder(rule):
    assert rule in RULES
    for page in ("README.md", "README.zh.md"):
        assert (CHECKS / rule / page).read_text(encoding="utf-8").startswith(f"# {rule}\n\n")
    for outcome in ("pass", "fail"):
        assert any(example.parts[-3:-1] == (rule, outcome) for example in EXAMPLES)
