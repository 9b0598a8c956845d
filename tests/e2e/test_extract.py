import json
import os
import shlex
import subprocess
import sys

import pytest

from memcheck.host_paths.claude import claude_config, claude_memory_folder
from tests.support import MEMCHECK, fake_token

NOW = ("--now", "2026-08-18T09:00:00+08:00")
TALK = [
    "Please look at the invoice job. I prefer short answers.",
    "No, never round the totals, because the auditors reconcile to the cent.",
    "The tax export has to ship by Friday.",
    "Invoice bugs are tracked at https://tracker.example.com/invoices",
    "I'm restarting the server, hold on.",
]


def chat(*typed):
    turns = [turn for text in typed for turn in (("user", text), ("assistant", "I prefer cats."))]
    return "".join(json.dumps({"role": role, "content": text}) + "\n" for role, text in turns)


def stored(folder):
    return {path.name: path.read_text("utf-8") for path in folder.path.glob("memory/**/*.md")}


def extract(folder, *flags):
    return folder.json("extract", "chat.jsonl", *NOW, *flags)


def test_a_conversation_becomes_a_store_that_passes_and_a_second_run_adds_nothing(folder):
    found = extract(folder.write({"chat.jsonl": chat(*TALK)}), "--yes")["candidates"]
    assert [(row["type"], row["action"], row["messages"]) for row in found] == [
        ("user", "create", [0]),
        ("feedback", "create", [2]),
        ("project", "create", [4]),
        ("reference", "create", [6]),
    ]
    assert found[1]["why"] == "the auditors reconcile to the cent."
    assert "2026-08-21" in found[2]["body"]
    assert found[2]["why"] == "Not given."
    assert folder.found("--strict") == []
    before = stored(folder)
    assert len(before) == 5
    assert extract(folder, "--yes")["candidates"] == []
    assert {row["action"] for row in extract(folder, "--yes", "--again")["candidates"]} == {"skip"}
    assert stored(folder) == before


def test_only_new_messages_are_read_so_a_deleted_memory_stays_deleted(repo):
    [first] = extract(repo.write({"chat.jsonl": chat(TALK[0])}), "--yes")["candidates"]
    repo.write({first["path"]: None, "memory/MEMORY.md": "# Memory\n"})
    repo.write({"chat.jsonl": chat(*TALK[:2]) + '{"role": "user", "content": "I always'})
    assert [row["messages"] for row in extract(repo, "--yes")["candidates"]] == [[2]]
    assert repo.git("status", "--porcelain").split() == ["??", "chat.jsonl", "??", "memory/"]


def test_without_a_terminal_or_yes_nothing_is_written(folder):
    done = folder.memcheck("extract", stdin=chat(*TALK))
    assert (done.returncode, list(folder.path.iterdir())) == (0, [])
    assert "I prefer short answers" in done.stdout
    assert "Nothing was written" in done.stdout
    assert "--yes" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "files"), [(b"y\n", 5), (b"\n", 0)])
def test_a_terminal_is_asked_after_the_preview(folder, answer, files):
    folder.write({"chat.jsonl": chat(*TALK)})
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [*MEMCHECK, "extract", "chat.jsonl"]
    printed = subprocess.check_output(command, cwd=folder.path, stdin=terminal, encoding="utf-8")
    os.close(keyboard)
    os.close(terminal)
    assert printed.index("short answers") < printed.index("[y/N]")
    assert len(stored(folder)) == files


def test_the_report_in_chinese(folder):
    talk = chat("我喜欢用 bun", "以后不要直接推主干，因为上次弄丢了代码。")
    done = folder.memcheck("extract", "-", "--yes", "--lang", "zh", stdin=talk)
    assert done.stdout.split("\n\n") == [
        "已为您提炼本轮记忆 ✅ 写入位置：memory/topics/",
        "提炼结果：2条",
        "user",
        "• 我喜欢用 bun。",
        "feedback",
        "• 以后不要直接推主干。 Why: 上次弄丢了代码。 How to apply: 涉及直接推主干时。\n",
    ]


def test_max_messages_keeps_the_latest_and_says_so(folder):
    result = extract(folder.write({"chat.jsonl": chat(*TALK)}), "--dry-run", "--max-messages", "4")
    assert [row["type"] for row in result["candidates"]] == ["reference"]
    assert "6 earlier" in result["notices"][0]


def test_what_the_instructions_say_is_left_out_but_not_its_opposite(folder):
    talk = chat("Never commit generated files.", "Never squash the release commits.")
    rules = "# Rules\n- Never commit generated files\n- Squash the release commits.\n"
    result = extract(folder.write({"chat.jsonl": talk, "CLAUDE.md": rules}), "--dry-run")
    assert [row["messages"] for row in result["candidates"]] == [[2]]


def test_a_change_of_mind_keeps_the_later_word(folder):
    talk = chat("I prefer long calls.", "I prefer long walks.", "Sorry, I don't prefer long calls.")
    found = extract(folder.write({"chat.jsonl": talk}), "--yes")["candidates"]
    assert [row["action"] for row in found] == ["skip", "create", "create"]


def test_if_due_waits_for_a_closing_phrase_or_half_an_hour(folder):
    def status(minute, *typed):
        folder.write({"chat.jsonl": chat(*typed)})
        now = f"2026-08-18T09:{minute:02}:00Z"
        return folder.json("extract", "chat.jsonl", "--if-due", "--yes", "--now", now)["status"]

    assert status(0, *TALK[:1]) == "saved"
    assert status(29, *TALK[:2]) == "not-due"
    assert len(stored(folder)) == 2
    assert status(30, *TALK[:2]) == "saved"
    assert status(31, *TALK[:3], "好，先这样") == "saved"
    assert len(stored(folder)) == 4


def test_latest_reads_this_projects_session_into_its_hosts_store(folder):
    store = claude_memory_folder(folder.path)
    store.parent.mkdir(parents=True)
    record = {"type": "user", "message": {"role": "user", "content": TALK[0]}}
    (store.parent / "session.jsonl").write_text(json.dumps(record), encoding="utf-8")
    assert folder.memcheck("extract", "--latest", "--yes").returncode == 0
    assert "(user_short_answers.md)" in (store / "MEMORY.md").read_text("utf-8")


def test_another_projects_session_is_previewed_but_never_saved_or_sent_unseen(folder):
    session = claude_config() / "projects" / "-elsewhere" / "session.jsonl"
    session.parent.mkdir(parents=True)
    session.write_text(chat(TALK[0]), encoding="utf-8")
    preview = folder.memcheck("extract", "--latest", "--dry-run")
    assert "short answers" in preview.stdout
    assert "This folder has no session" in preview.stderr
    for flags in (["--yes"], model_printing(folder, "{}")):
        done = folder.memcheck("extract", "--latest", *flags)
        assert done.returncode == 2
        assert "session.jsonl" in done.stderr
    assert folder.json("extract", "--latest", "--if-due", "--yes")["status"] == "not-due"
    assert folder.memcheck("extract", "--latest", "--if-due", "--yes").returncode == 0
    assert not stored(folder)
    assert not (folder.path / "prompt").exists()


def model_printing(folder, reply):
    script = f"import sys; open('prompt', 'wb').write(sys.stdin.buffer.read()); print({reply!r})"
    folder.write({"model.py": script})
    return "--command", shlex.join([sys.executable, "model.py"])


def test_a_pasted_key_reaches_no_file_output_or_model(folder, home):
    key = fake_token()
    talk = chat(
        f"Always use the token {key} for staging, because prod is billed.", f"Remember: {key}"
    )
    flags = model_printing(folder, '{"memories": []}')
    done = folder.memcheck("extract", "--yes", *flags, stdin=talk)
    assert "(redacted) for staging" in folder.read("prompt")
    files = [path for top in (folder.path, home) for path in top.rglob("*") if path.is_file()]
    everything = done.output + "".join(f"{path}{path.read_bytes()}" for path in files)
    assert key[4:12].lower() not in everything.lower()
    assert "(redacted) for staging" in done.stdout


def test_a_model_adds_only_what_it_can_quote(folder):
    def proposal(quote, why=""):
        return {"message": 0, "quote": quote, "type": "project", "why": why, "how": ""}

    talk = chat("Our printer charges double for colour. What if we dropped the photos?")
    memories = [
        proposal("charges double", why="the owner is thrifty"),
        proposal("Our printer is in Leeds."),
        proposal("we dropped the photos"),
        proposal("I prefer cats."),
    ]
    flags = model_printing(folder, json.dumps({"memories": memories}))
    result = extract(folder.write({"chat.jsonl": talk}), "--yes", *flags)
    [found] = result["candidates"]
    assert found["body"] == "Our printer charges double for colour."
    assert found["why"].startswith("Not given")
    assert result["notices"][0].startswith("3 of the model's proposals were dropped")


def test_a_bad_reply_falls_back_and_says_so(folder):
    flags = model_printing(folder, "I cannot help with that.")
    result = extract(folder.write({"chat.jsonl": chat(*TALK)}), "--dry-run", *flags)
    assert len(result["candidates"]) == 4
    assert "Fell back to the built-in way" in result["notices"][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.jsonl"], "Cannot read missing.jsonl"),
        (["--latest"], "Found no session"),
        (["x", "--latest"], "Name one transcript"),
        (["x", "--model", "m"], "go together"),
    ],
)
def test_what_cannot_run_says_why(folder, arguments, cause):
    done = folder.memcheck("extract", *arguments)
    assert done.returncode == 2
    assert cause in done.stderr
