"""check on a tree, its reporters, the baseline, rules and explain."""

import json
import os
import random
import re
import subprocess
import unicodedata
from pathlib import Path

import jsonschema
import pytest

from memcheck.host_paths.claude import claude_memory_folder
from memcheck.rules.table import RULES
from memcheck.snapshot.base import MAX_FILE_BYTES
from tests.e2e.conftest import STORE
from tests.e2e.test_commits import LEAKY, NO_WHY, OLD_DEBT, TOKEN
from tests.support import MEMCHECK, Folder, fake_token, shared_entry, topic, topics_store

FAULTY = STORE | {
    "memory/fares.md": NO_WHY,
    "memory/MEMORY.md": STORE["memory/MEMORY.md"] + "- [f](fares.md)\n",
}
WHY_HOW = [("why-how", "memory/fares.md")]
MIXED = {
    "memory/MEMORY.md": "# 索引\n\n- [Café](café.md) — "
    + "é" * 130
    + "\n- [茶](茶.md) — 称重单位一律用斤\n- [Gone](gone.md)\n",
    "memory/café.md": topic(
        "café", "Opens at six.\n\n**Why:** Boats.\n\n**How to apply:**", "project"
    ),
    "memory/茶.md": topic(
        "茶", "用斤。\n\n**原因：** 看不惯克数。\n\n**如何应用：** 展示时。", "feedback"
    ),
    "shared/KNOWLEDGE.md": shared_entry("Crème", "Sets overnight.")
    + "\n## [茶] 没有署名\n\n内容。\n",
    "shared/RULES.md": "# Rules\n",
}
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing-spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "no-last-line-end": lambda text: text.rstrip("\n").encode(),
}
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)
HOSTILE = {
    "alias": (f"---\n{ALIAS_BOMB}---\n", "aliases"),
    "deep-flow": ("---\nx: " + "[" * 30_000 + "\n---\n", "32 levels"),
    "deep-block": ("---\nx:\n" + "- " * 20_000 + "y\n---\n", "32 levels"),
    "wide": ("---\nx: " + "y" * 70_000 + "\n---\n", "64 KiB"),
    "broken": ('---\nname: "a" b\n---\n', "not valid YAML"),
    "binary": (random.Random(0).randbytes(50_000), "binary"),
    "huge": (b"y" * (MAX_FILE_BYTES + 1), "16 MiB"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_other_ways_of_saving_give_the_same_result(tmp_path, way):
    def result(name, save):
        folder = Folder(tmp_path / name).write({path: save(text) for path, text in MIXED.items()})
        found = [row for row in folder.findings() if row.rule != "encoding"]
        return [(row.rule, row.path, row.line, row.fingerprint) for row in found]

    clean = result("clean", str.encode)
    assert [row[0] for row in clean] == ["index-link", "why-how", "shared-entry"]
    assert result("other", SAVED_AS[way]) == clean


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_file_is_named_and_the_others_are_still_checked(memory, kind):
    content, cause = HOSTILE[kind]
    memory.stage(FAULTY | {"memory/odd.md": content})
    for arguments in ([], ["--staged"]):
        errors = [
            row
            for row in memory.json("check", *arguments)["findings"]
            if row["severity"] == "error"
        ]
        assert [row["path"] for row in errors] == ["memory/fares.md", "memory/odd.md"]
        assert cause in errors[1]["message"]


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_symlinks(memory, tmp_path):
    (tmp_path / "outside.md").write_text(TOKEN)
    links = {
        "a.md": "b.md",
        "b.md": "a.md",
        "out.md": tmp_path / "outside.md",
        "loop": ".",
        "same.md": "tides.md",
    }
    for name, target in links.items():
        (memory / "memory" / name).symlink_to(target)
    memory.stage(FAULTY)
    for arguments in ([], ["--staged"]):
        found = memory.json("check", "--ignore", "index-orphan", *arguments)["findings"]
        causes = {Path(row["path"]).name: row["message"] for row in found}
        assert sorted(causes) == ["a.md", "b.md", "fares.md", "loop", "out.md"]
        assert "loop" in causes["a.md"]
        assert "out of the checked tree" in causes["out.md"]


def test_exit_statuses(folder):
    folder.write(STORE | {"memory/orphan.md": topic("orphan", "Nothing points here.")})
    statuses = {
        (): 0,
        ("--strict",): 1,
        ("--strict", "--ignore", "index-orphan"): 0,
        ("--select", "index-orphn"): 2,
        ("missing",): 2,
        ("--staged",): 2,
    }
    assert {case: folder.memcheck("check", *case).returncode for case in statuses} == statuses


def test_a_path_narrows_the_findings_but_not_the_store(memory):
    memory.write(FAULTY | LEAKY)
    assert memory.found("memory/fares.md") == WHY_HOW
    assert Folder(memory / "memory").found("--select", "why-how") == [("why-how", "fares.md")]


def test_ignored_memory_is_checked_when_it_is_named(repo):
    repo.write(FAULTY | {".gitignore": "memory/\n"})
    assert "No memory store" in repo.memcheck("check").stderr
    assert repo.found("memory") == WHY_HOW


def test_a_nested_repository_is_judged_by_its_own_policy(folder):
    for name, policy in (("strict", ""), ("lax", '[rules]\nwhy-how = "off"\n')):
        Folder(folder / name).write(FAULTY | {".memcheck.toml": policy}).git("init")
    assert folder.found() == [("why-how", "strict/memory/fares.md")]


@pytest.mark.parametrize(
    ("arguments", "files", "env", "expected"),
    [
        (["--lang", "zh"], {}, {}, "1 个文件中有 1 个错误"),
        (["--lang", "zh-TW"], {}, {}, "1 個檔案中有 1 個錯誤"),
        ([], {"pyproject.toml": '[tool.memcheck]\nlanguage = "zh"\n'}, {}, "1 个错误"),
        ([], {}, {"LANG": "zh_TW.UTF-8"}, "1 個錯誤"),
        (["--lang", "en"], {".memcheck.toml": 'language = "zh"\n'}, {}, "1 error in 1 file"),
    ],
)
def test_language(folder, arguments, files, env, expected):
    assert expected in folder.write(FAULTY | files).memcheck("check", *arguments, env=env).stdout


@pytest.mark.parametrize("encoding", ["ascii", "gbk"])
def test_a_console_that_is_not_utf8(folder, encoding):
    folder.write(STORE | {"memory/茶🍵.md": "茶。\n"})
    env = os.environ | {"PYTHONIOENCODING": encoding, "LC_ALL": "C"}
    for format in ("text", "json"):
        command = [*MEMCHECK, "check", "--lang", "zh", "--format", format]
        done = subprocess.run(command, cwd=folder.path, env=env, capture_output=True, check=False)
        assert (done.returncode, done.stderr) == (1, b"")
    assert json.loads(done.stdout)["findings"][0]["path"] == "memory/茶🍵.md"


def test_a_closed_pipe(folder):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*MEMCHECK, "check"],
        cwd=folder.write(FAULTY).path,
        stdout=writer,
        stderr=subprocess.PIPE,
        check=False,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_no_reporter_shows_a_secret_or_a_control_code(folder, format):
    files = {
        f"memory/{TOKEN}.md": topic("a", "Text.", type="x" * 40 + " " + TOKEN),
        "memory/b.md": topic("b", "Words.", type='"\\e[2J"'),
    }
    output = folder.write(STORE | files).memcheck("check", "--format", format).output
    assert "frontmatter-schema" in output
    assert (TOKEN[:12] in output, "\x1b" in output) == (False, False)


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no schema file")
def test_sarif_fits_its_schema(folder):
    folder.write(MIXED | OLD_DEBT | {"memory/a b.md": NO_WHY})
    log = json.loads(folder.memcheck("check", "--format", "sarif").stdout)
    assert any(result["relatedLocations"] for result in log["runs"][0]["results"])
    jsonschema.validate(log, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))


def test_inline_exceptions_are_counted_and_can_be_forbidden(folder):
    long = "- [f](fares.md) — " + "long " * 40
    index = STORE["memory/MEMORY.md"] + f"<!-- memcheck: allow index-line-length -->\n{long}\n"
    allowed = NO_WHY + "\n<!-- memcheck: allow why-how: imported as it was -->\n"
    report = folder.write(STORE | {"memory/MEMORY.md": index, "memory/fares.md": allowed}).json(
        "check"
    )
    assert (report["findings"], report["excused"]) == ([], {"inline": 2})
    assert folder.write({".memcheck.toml": 'forbid-inline = ["why-how"]\n'}).found() == WHY_HOW


def test_the_baseline_accepts_old_findings_through_edits_and_renames(folder):
    folder.write(FAULTY).memcheck("baseline")
    assert folder.json("check")["excused"] == {"baseline": 1}
    index = FAULTY["memory/MEMORY.md"].replace("fares.md", "moved.md")
    folder.write(
        {"memory/fares.md": None, "memory/moved.md": NO_WHY + "More.\n", "memory/MEMORY.md": index}
    )
    assert folder.found() == []
    folder.write({"memory/tides.md": topic("tides", "Recorded.", "project")})
    assert folder.found() == [("why-how", "memory/tides.md")]


def test_the_baseline_takes_secrets_only_when_asked_and_one_at_a_time(folder):
    leak = [("secret", "memory/tides.md")]
    folder.write(STORE | LEAKY).memcheck("baseline")
    assert folder.found() == leak
    folder.memcheck("baseline", "--secrets")
    assert folder.found() == []
    assert TOKEN[4:14] not in folder.read(".memcheck-baseline.json")
    folder.write({"memory/tides.md": LEAKY["memory/tides.md"].replace(TOKEN, fake_token(1))})
    assert folder.found() == leak


def test_rules_and_explain(folder):
    listed = folder.write({".memcheck.toml": '[rules]\nwhy-how = "off"\n'}).json("rules")["rules"]
    assert [row["id"] for row in listed] == list(RULES)
    assert [row["id"] for row in listed if row["severity"] == "off"] == ["why-how"]
    assert "如何修復" in folder.memcheck("explain", "why-how", "--lang", "zh-TW").stdout
    assert 'Did you mean "why-how"' in folder.memcheck("explain", "whyhow").stderr


def test_a_pointer_may_cite_a_line_of_code(memory):
    index = memory.read("memory/MEMORY.md") + "- [a](../src/a.py:12)\n- [b](../src/b.py:12)\n"
    memory.write({"memory/MEMORY.md": index, "src/a.py": ""})
    assert [row.line for row in memory.findings("index-link")] == [6]


def test_a_sparse_checkout_breaks_no_link(memory):
    memory.git("sparse-checkout", "set", "--no-cone", "/memory/MEMORY.md")
    assert not (memory / "memory/tides.md").exists()
    assert memory.found() == []


def test_with_no_store_here_the_projects_claude_code_memory_is_checked(repo, home):
    hosted = home / ".claude/projects" / re.sub("[^a-zA-Z0-9]", "-", str(repo.path))
    Folder(hosted).write(FAULTY)
    assert repo.found() == [("why-how", (hosted / "memory/fares.md").as_posix())]


def test_staged_gives_one_result_with_and_without_other_options(memory):
    inside = Folder(memory.stage(FAULTY) / "memory")
    plain, parsed = (inside.memcheck("check", "--staged", *more) for more in ([], ["--lang", "en"]))
    assert (plain.returncode, plain.output) == (1, parsed.output)


def test_the_baseline_hint_works_for_claude_codes_folder_outside_git(repo, home):
    memory = Folder(claude_memory_folder(repo.path))
    memory.write(topics_store({"fares": topic("fares", "Round up.", "feedback")}, root="."))
    assert "memcheck baseline" in repo.memcheck("check").output
    said = repo.memcheck("baseline").output
    assert ("Accepted 1 finding" in said, "Commit" in said) == (True, False)
    assert [it.memcheck("check").returncode for it in (repo, memory, Folder(home))] == [0, 0, 0]
    memory.write({"tides.md": topic("tides", "Check twice.", "feedback")})
    assert Folder(home).memcheck("check").output.count("error  why-how") == 1


@pytest.mark.parametrize("above", [{}, {".memcheck.toml": 'language = "en"\n'}])
def test_a_policy_file_inside_a_store_hides_none_of_it(folder, above):
    notes = {"SOUL.md": "# Soul\n", "memory/2026-03-04.md": "- Sailed.\n"}
    notes |= {"memory/team/.memcheck.toml": "", "memory/team/pier.md": f"Use {fake_token()}.\n"}
    folder.write(above | {f"ws/{path}": text for path, text in notes.items()})
    assert "error  secret" in folder.memcheck("check").output
