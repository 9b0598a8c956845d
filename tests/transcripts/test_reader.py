import json
import sqlite3
import tracemalloc
from contextlib import closing
from datetime import timedelta

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.errors import MemcheckError
from memcheck.transcripts import openclaw, records
from memcheck.transcripts.reader import messages_in, transcript_at

CHAT = [
    {"role": "system", "content": "persona"},
    {"role": "user", "content": "我喜欢简短的回答"},
    {"role": "tool", "content": "output"},
    {"role": "assistant", "content": None},
    {"role": "User", "content": [{"type": "text", "text": 'a {"b": 1}'}, {"type": "image"}]},
]
SAID = [(0, "我喜欢简短的回答"), (2, 'a {"b": 1}')]


def lines(items):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)


@pytest.fixture
def read(tmp_path):
    def read(content):
        content = lines(content) if isinstance(content, list) else content
        path = tmp_path / "transcript"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(message.number, message.text) for message in messages_in(transcript_at(path))]

    return read


@pytest.mark.parametrize(
    "content",
    [
        lines(CHAT),
        "\n\n" + lines(CHAT).replace("\n", "\r\n\r\n"),
        lines(CHAT) + '{"role": "user", "content": "half a li',
        '{"role": "us\n' + lines(CHAT),
        lines(CHAT).replace("}\n", ",},\n"),
        lines(CHAT).replace("简短", "\\u001b[1m简短\\u0000").replace("user", "ｕｓｅｒ"),
        lines(CHAT).encode("utf-8-sig"),
        lines(CHAT).encode("utf-16"),
        lines(CHAT).encode("gbk"),
        zstandard.compress(lines(CHAT).encode()),
        json.dumps(CHAT),
        json.dumps(CHAT, indent=2),
        json.dumps(CHAT)[:-1] + ', {"role": "user", "con',
        json.dumps({"model": "m", "messages": CHAT}),
        json.dumps({"model": "m", "messages": CHAT})[:-2],
        json.dumps({"messages": CHAT}, indent=2),
    ],
)
def test_every_way_to_save_a_plain_chat_reads_the_same(read, content):
    assert read(content) == SAID


@pytest.mark.parametrize("content", ["just prose\n", '{"name": "x"}', b"\x00\xff\xfe\x01", "[1]"])
def test_a_file_with_no_conversation_is_an_error(read, content):
    with pytest.raises(MemcheckError, match="holds no conversation"):
        read(content)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(MemcheckError, match=r"Cannot read .*nowhere"):
        list(messages_in(transcript_at(tmp_path / "nowhere")))


def claude(content, **more):
    return {"type": "user", "message": {"role": "user", "content": content}, **more}


def test_claude_code_gives_only_what_was_typed(read):
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "mid-turn"}
    assert read(
        [
            {"type": "summary", "summary": "x"},
            claude("<system-reminder>\nx\n</system-reminder>typed<ide_selection>x</ide_selection>"),
            claude([{"type": "tool_result", "content": "x"}]),
            claude("x", isMeta=True),
            claude("x", isSidechain=True),
            claude("x", isCompactSummary=True),
            claude("x", teamName="t"),
            claude("x", origin={"kind": "task-notification"}),
            claude("<bash-stdout>x</bash-stdout>"),
            claude("<command-name>/go</command-name><command-args>arguments</command-args>"),
            claude("[memcheck] a prompt that we sent to this host"),
            {"type": "queue-operation", "content": "mid-turn"},
            {"type": "attachment", "attachment": queued},
            {"type": "attachment", "attachment": queued | {"commandMode": "bash"}},
        ]
    ) == [(0, "typed"), (8, "arguments"), (10, "mid-turn")]


def claw(content, role="user", **more):
    message = {"role": role, "content": content, **more}
    return {"type": "message", "timestamp": "2026-03-17T20:00:00Z", "message": message}


@pytest.mark.parametrize(
    "text",
    [
        'Sender (untrusted metadata):\n```json\n{"a": 1}\n```\n\n[message_id: m]\n小周: 你好',
        '[message_id: m]\nAda Li: [Replying to: "one\ntwo"]\n\n你好',
        "Chat history: ⟦openclaw:ctx⟧\nA: x\nB: y\n\n你好\n\nContext: ⟦openclaw:ctx⟧\nx\n\ny",
        "System: [10:00] exec done\n\n[Tue 2026-03-17 10:00 GMT+8] 你好",
        "<active_memory_plugin>x</active_memory_plugin>你好\nUntrusted context (x):\ny\n\nz",
        "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\nx\n<<<END_OPENCLAW_INTERNAL_CONTEXT>>>\n你好",
        "[Telegram Owner (@owner) id:1234567 +1m Mon 2026-05-04 10:03 GMT+8] 你好\n[message_id: 13]",
        "[Queued messages while agent was busy]\n\n---\nQueued #1\n"
        "[Feishu ou_abc 2026-05-04 10:00 GMT+8] ou_abc: 你好",
        "[media attached: /in/a.txt (text/plain)]\nTo return a picture, use the send tool.\n你好",
        "[Bootstrap pending]\nRead the file.\nNever greet.\n\n[Fri 2026-04-24 10:48 PDT] 你好",
        '你好\n<file name="a.txt" mime="text/plain">\nNever greet.\n</file>',
    ],
)
def test_openclaw_envelopes_are_removed(text):
    assert openclaw.typed(text) == "你好"


@pytest.mark.parametrize(
    "text",
    [
        "[Feishu ou_abc 2026-05-04 10:00 GMT+8] [System: Grant the scope at https://example.com/g]",
        "System: [2026-05-04 10:00:00 GMT+8] export\n\nNever redo chores. Else say HEARTBEAT_OK.",
        "A task has ended.\nAlways wear red.\nSay NO_REPLY if that is no news.",
        "Never idle.\nCurrent time: Monday, May 4th, 2026",
        "[System Message] A job has ended.\n\nResult:\nAlways wear red.",
    ],
)
def test_openclaws_own_prompts_are_nobodys_words(text):
    assert openclaw.typed(text) == ""


def test_the_owners_own_label_outlasts_the_envelope():
    envelope = "[Telegram Owner id:1234567 2026-05-04 10:03 GMT+8]"
    assert openclaw.typed(f"{envelope} Remember: tea at four") == "Remember: tea at four"
    days = "Never bake on these days: Monday and Friday."
    assert openclaw.typed(f"[WhatsApp +15550100 2026-05-04 10:03 GMT+8] {days}") == days


def test_in_a_group_only_one_marked_as_the_owner_counts():
    said = "[Telegram Bakers id:-100123 2026-05-04 10:03 GMT+8] Guest One (99): Always bake rye."
    assert openclaw.speech_in(claw(said)).text == ""
    owners = claw(said, __openclaw={"senderIsOwner": True})
    assert openclaw.speech_in(owners).text == "Always bake rye."


def test_openclaw_gives_only_the_owners_words(read):
    assert read(
        [
            {"type": "session", "version": 3},
            claw("x", provenance={"kind": "inter_session"}),
            claw("x", __openclaw={"senderIsOwner": False}),
            claw("[Tue 2026-03-17 10:00 GMT+8] [cron:daily] x"),
            claw("x", role="toolResult"),
            claw("a heartbeat prompt of the user's own"),
            claw("HEARTBEAT_OK", role="assistant"),
            {"type": "custom_message", "content": "x"},
            claw("typed"),
        ]
    ) == [(5, "typed")]


def test_openclaw_time_is_on_the_senders_clock():
    time = openclaw.speech_in(claw("[Wed 2026-03-18 04:00 GMT+8] hi")).time
    assert (time.day, time.utcoffset()) == (18, timedelta(hours=8))


def item(text, role="user"):
    content = [{"type": "input_text", "text": text}]
    return {"type": "response_item", "payload": {"role": role, "content": content}}


@pytest.mark.parametrize(
    "event",
    [
        lambda text: {"type": "user_message", "message": text},
        lambda text: {
            "type": "item_completed",
            "item": {"type": "UserMessage", "content": [{"type": "text", "text": text}]},
        },
        lambda text: {"type": "token_count"},
    ],
)
def test_codex_turns_are_read_once(read, event):
    turns = [f"turn {number}" for number in range(40)]
    stored = [item("x", "developer"), item("<environment_context>x")]
    for turn in turns:
        text = f"# Context from my IDE setup:\nx\n## My request for Codex:\n{turn}"
        stored += [item(text), {"type": "event_msg", "payload": event(text)}]
    assert [text for _, text in read(stored)] == turns


def test_the_database_gives_the_latest_direct_chat_and_is_not_changed(tmp_path):
    path = tmp_path / "a b#.sqlite"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE session_windows (session_id, session_key, updated_at)")
        database.execute("CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd)")
        keys = {"old": "main", "new": "main", "crowd": "feishu:group:1", "job": "cron:1"}
        for updated, (session, key) in enumerate(keys.items(), 1):
            row = (session, f"agent:main:{key}", updated)
            database.execute("INSERT INTO session_windows VALUES (?, ?, ?)", row)
            packed = zstandard.compress(json.dumps(claw("packed")).encode())
            rows = [(2, None, packed), (3, None, b"torn"), (1, json.dumps(claw(session)), None)]
            for row in rows:
                database.execute("INSERT INTO transcript_events VALUES (?,?,?,?)", (session, *row))
    before = path.read_bytes()
    assert [m.text for m in messages_in(transcript_at(path))] == ["new", "packed"]
    assert [m.text for m in messages_in(transcript_at(path, "crowd"))] == ["crowd", "packed"]
    assert path.read_bytes() == before
    with pytest.raises(MemcheckError, match="no session other"):
        transcript_at(path, "other")


@pytest.mark.slow
@pytest.mark.parametrize("save", [lines, json.dumps, lambda chat: json.dumps({"messages": chat})])
def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch, save):
    monkeypatch.setattr(records, "RECORD_LIMIT", 20_000)
    chat = [{"role": "user", "content": "word " * 400}] * 2000
    chat.insert(1000, {"role": "tool", "content": '{"x' * 500_000})
    path = tmp_path / "big"
    path.write_text(save(chat), encoding="utf-8")
    tracemalloc.start()
    count = sum(1 for _ in messages_in(transcript_at(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 5


def test_oversized_and_damaged_lines_are_reported_but_not_a_half_written_one(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "RECORD_LIMIT", 100)
    path, skipped = tmp_path / "big", []
    path.write_text(lines([claude("x" * 500), claude("kept")]) + '{"a\n{"b', encoding="utf-8")
    read = messages_in(transcript_at(path), lambda: skipped.append(1))
    assert ([message.text for message in read], skipped) == (["kept"], [1, 1])


KEYS = ["type", "role", "content", "message", "payload", "text", "timestamp", "attachment", "item"]
WORDS = st.sampled_from([*KEYS, "user", "assistant", "event_msg", "response_item", "user_message"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=4),
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.dictionaries(WORDS, VALUES), max_size=3))
def test_records_of_any_shape_do_not_hide_the_rest(tmp_path_factory, odd):
    path = tmp_path_factory.getbasetemp() / "odd"
    path.write_text(lines([claude("first"), *odd]), encoding="utf-8")
    assert next(iter(list(messages_in(transcript_at(path))))).text == "first"
