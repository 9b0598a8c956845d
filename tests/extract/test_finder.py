from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.extract.finder import remarks_in
from memcheck.extract.memory import written_up
from memcheck.language.cues.links import CLOSING
from memcheck.language.utterance import folded_in_place
from memcheck.transcripts.reader import Message

TODAY = date(2026, 5, 19)
TALK = [
    line.replace("⏎", "\n").split(" | ", 1)
    for file in sorted(Path(__file__).with_name("talk").glob("*.txt"))
    for line in file.read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]


def remarks(*turns):
    roles = ("user", "assistant")
    messages = [Message(number, roles[number % 2], text) for number, text in enumerate(turns)]
    return remarks_in(messages, dict.fromkeys(range(len(turns)), TODAY))


def test_each_message_holds_the_memories_of_its_label():
    found = {text: " ".join(remark.type for remark in remarks(text)) or "none" for _, text in TALK}
    assert [(text, found[text]) for label, text in TALK if found[text] != label] == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Never force-push. We lost a day that way.", "We lost a day that way."),
        ("Never force-push, it broke the mirror.", "it broke the mirror."),
        ("Because the mirror lags, never force-push.", "the mirror lags"),
        ("The mirror lags, so never force-push.", "The mirror lags"),
        ("The mirror broke last week. Never force-push.", "The mirror broke last week."),
        ("Never force-push. Now fix the header.", ""),
        ("Never force-push, the mirror is read-only.", "the mirror is read-only."),
        ("Never force-push, open a new branch.", ""),
        ("Never force-push unless I say otherwise.", ""),
        ("以后别强推，镜像是只读的。", "镜像是只读的。"),
        ("以后不要强推，不然镜像会坏。", "不然镜像会坏。"),
        ("因為鏡像會壞，所以以後不要強推。", "鏡像會壞"),
        ("以后别强推，上次丢了一天的活。", "上次丢了一天的活。"),
    ],
)
def test_the_reason_is_the_users_own(text, why):
    assert [(remark.type, remark.why) for remark in remarks(text)] == [("feedback", why)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("We're moving off the old host to cut costs.", "to cut costs."),
        ("The rewrite is driven by the audit.", "driven by the audit."),
        ("Ana owns the importer, any changes need her approval.", ""),
        ("数据不能出境，这是法务的要求。", "这是法务的要求。"),
        ("导入模块归小李管，改动要他审批。", ""),
    ],
)
def test_a_projects_reason_needs_no_because(text, why):
    assert [(remark.type, remark.why) for remark in remarks(text)] == [("project", why)]


def test_a_reason_may_come_in_the_next_message():
    [remark] = remarks("Never force-push.", "Why not?", "Because the mirror lags.")
    assert (remark.why, remark.messages) == ("the mirror lags.", (0, 2))


def test_a_bare_decision_takes_its_meaning_from_the_proposal():
    [remark] = remarks("怎么存？", "看过了。我建议用 SQLite 存草稿。", "用这个方案")
    assert "我建议用 SQLite 存草稿" in written_up(remark, TODAY).body
    offers = "Option A: poll the feed.\nOption B: use a webhook."
    [remark] = remarks("How?", offers, "Let's go with option B.")
    assert remark.proposal == "Option B: use a webhook."
    assert remarks("怎么存？", "好的。", "用这个方案") == []


def test_a_missing_reason_is_admitted_in_the_memorys_own_script():
    [remark] = remarks("以後請不要用簡體字回覆。")
    assert "沒有說明原因" in written_up(remark, TODAY).why


@pytest.mark.parametrize(
    "text", ["Bye!", "OK, that's all.", "see you", "拜拜", "結束了", "先这样吧"]
)
def test_closing_phrases(text):
    assert CLOSING(folded_in_place(text))


@pytest.mark.parametrize(
    "text", ["That's all wrong.", "I see you fixed it", "先这样改一下", "测试结束了"]
)
def test_look_alikes_do_not_close(text):
    assert not CLOSING(folded_in_place(text))


@given(st.lists(st.sampled_from([text for _, text in TALK]), max_size=3), st.data())
def test_nothing_is_said_that_was_not_typed(texts, data):
    text = " ".join(texts)
    text = text[data.draw(st.integers(0, len(text))) :]
    for remark in remarks(text):
        assert remark.claim in text
        assert remark.why in text
        assert written_up(remark, TODAY).name
