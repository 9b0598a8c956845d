import json
import os
import subprocess
import sys

import pytest

from tests.support import MEMCHECK, fake_token, shared_entry, topic, topics_store


@pytest.fixture
def store(repo):
    topics = {
        "kiln": topic("Kiln rota", "Fire the kiln on Tuesdays."),
        "backup": topic("資料庫備份", "遷移之前先備份資料庫。", "reference"),
        "ship": topic("发货规则", "偏远地区发顺丰。"),
    }
    return repo.write(topics_store(topics))


def test_prints_the_entries_and_leaves_the_tree_alone(store):
    before = store.git("status", "--porcelain", "-uall")
    done = store.memcheck("load", "fire", "the", "kiln", "--budget", "500")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("## Loaded memory entries\n- [Kiln rota](kiln.md) — loaded\n\n")
    assert store.git("status", "--porcelain", "-uall") == before


@pytest.mark.skipif(sys.platform == "win32", reason="arguments are not bytes there")
def test_a_task_typed_in_a_gbk_terminal(store):
    task = os.fsdecode("偏远地区怎么发货".encode("gbk"))
    assert [entry["name"] for entry in store.json("load", task)["entries"]] == ["发货规则"]


def test_json_has_the_promised_keys(store):
    [entry] = store.json("load", "kiln", "--layer", "memory", "--layer", "missing")["entries"]
    promised = {"name": "Kiln rota", "path": "memory/kiln.md", "layer": "memory", "type": "user"}
    assert entry.items() >= (promised | {"warnings": []}).items()
    assert entry["score"] > 0


def test_batch_answers_each_line_in_either_script(store):
    tasks = "\ufeff怎么迁移数据库\r\n\n偏遠地區怎麼發貨\nweather\nkiln"
    done = store.memcheck("load", "--batch", stdin=tasks, env={"LANG": "C", "PYTHONUTF8": "0"})
    answers = [json.loads(line)["entries"] for line in done.stdout.splitlines()]
    found = [[entry["name"] for entry in entries] for entries in answers]
    assert found == [["資料庫備份"], [], ["发货规则"], [], ["Kiln rota"]]


def test_batch_answers_before_its_input_ends(store):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*MEMCHECK, "load", "--batch"], cwd=store.path, **pipes) as process:
        process.stdin.write(b"kiln\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["entries"][0]["name"] == "Kiln rota"


def test_no_memory_at_all_is_no_error(folder):
    done = folder.memcheck("load", "kiln", "--lang", "zh-TW")
    assert (done.returncode, done.output) == (0, "## Loaded memory entries\n（無相關 entry）\n")


def test_a_withheld_entry_is_a_warning(folder):
    folder.write({"KNOWLEDGE.md": shared_entry("Kiln", fake_token()), "RULES.md": ""})
    done = folder.memcheck("load", "kiln")
    assert done.returncode == 0
    assert "KNOWLEDGE.md:1 was not loaded" in done.stderr
    assert fake_token() not in done.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a TASK"),
        (["kiln", "--batch"], "either a TASK"),
        (["kiln", "--layer", "memory/kiln.md"], "is a file"),
        (["kiln", "--limit", "0"], "--limit"),
    ],
)
def test_wrong_usage_exits_2(store, arguments, message):
    done = store.memcheck("load", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_chinese_task_is_understood_under_an_ascii_locale(store):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    [entry] = store.json("load", "发货", env=ascii_only)["entries"]
    assert entry["name"] == "发货规则"


def test_only_printed_text_has_a_budget_by_default(folder):
    folder.write(topics_store({"a": topic("kiln", "The kiln is gas.\n\n" * 2000)}))
    assert len(folder.memcheck("load", "kiln").stdout) <= 10_000
    assert folder.memcheck("load", "kiln", "--budget", "0").stdout.count("is gas") >= 2000
    assert not folder.json("load", "kiln")["entries"][0]["cut"]
    assert folder.json("load", "kiln", "--budget", "900")["entries"][0]["cut"]


def test_an_entrys_age_is_counted_from_now(folder):
    folder.write({"memory/MEMORY.md": "", "memory/a.md": "---\nupdated: 2026-03-01\n---\nKiln.\n"})
    assert folder.json("load", "kiln", "--now", "2026-06-03")["entries"][0]["age_days"] == 94
