from collections import Counter
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.extract.finder import remarks_in
from memcheck.extract.memory import written_up
from memcheck.extract.prose import typed_lines
from memcheck.extract.withdrawn import is_withdrawn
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
    lines = list(typed_lines(messages))
    found = remarks_in(lines, dict.fromkeys(range(len(turns)), TODAY))
    return [remark for remark in found if not is_withdrawn(remark, lines)]


def test_no_idle_message_is_sure_and_most_memories_are_at_least_leads():
    found = [(label != "none", text, remarks(text)) for label, text in TALK]
    assert [text for lasts, text, its in found if not lasts and any(r.is_sure for r in its)] == []
    counts = Counter((lasts, bool(its)) for lasts, _, its in found)
    assert counts[True, True] > 0.88 * (counts[True, True] + counts[True, False])
    assert counts[False, True] < 0.35 * (counts[False, True] + counts[False, False])


@pytest.mark.parametrize(
    ("text", "kind", "is_sure"),
    [
        ("I prefer short answers.", "user", True),
        ("我对花生过敏。", "user", True),
        ("Always print labels in Welsh.", "feedback", True),
        ("👍 Always print labels in Welsh.", "feedback", True),
        ("记住：装修预算上限是3000000元。", "project", True),
        ("Remember that my son's name is Ivo.", "user", True),
        ("From now on, print timetables in local time.", "feedback", True),
        ("以后报价单不要写折扣。", "feedback", True),
        ("Can you stop adding emoji any more?", "feedback", True),
        ("The tax export has to ship by Friday.", "project", True),
        ("我们决定用 PostgreSQL。", "project", True),
        ("Remember that the warehouse closes at 4pm.", "project", True),
        ("Bugs are tracked at https://example.com/bugs", "reference", True),
        ("The gallery opens at ten on Sundays.", "project", False),
        ("For shell scripts I want you to run the linter first.", "feedback", False),
        ("说错了，五折指的是批发价，不是零售价。", "project", False),
        ("海报默认用竖版。", "project", False),
        ("发版之前，一律先备份数据库。", "feedback", True),
        ("打印机已经修好了，以后标签都用横版。", "feedback", False),
        ("Call me Ivo please restart the quiz wizard.", "user", False),
        ("From now on, print posters in this layout, and use matt paper.", "feedback", False),
        ("Always send the rota to 81234567890.", "feedback", False),
        ("帮我排一下值班表，夜班必须两个人一起上。", "project", False),
    ],
)
def test_what_is_sure_and_what_is_a_lead(text, kind, is_sure):
    assert [(remark.type, remark.is_sure) for remark in remarks(text)] == [(kind, is_sure)]


REPORT = "## Review\n**Verdict:** fine\nNever skip the checksum step."
TEMPLATE = "Review the open work, and follow the house style in all that you do. Never skip tests."


@pytest.mark.parametrize(
    "turns",
    [
        ["Let's stick to the frosting."],
        ["We need to settle it early, because it decides the seating."],
        ["以后都这样做。"],
        ["The build fails:\nImportError: Never name modules with digits."],
        ["npm gave up\n[error] peer clash\nAlways pin your peers."],
        [REPORT],
        [TEMPLATE, "Done.", TEMPLATE, "Done.", TEMPLATE],
        ["hi", "Never reuse the glaze brushes.", "Never reuse the glaze brushes."],
        ["Never ship cakes on Sundays.", "Noted.", "Actually, scratch that."],
        ["以后报价单不要写折扣。", "好的。", "刚才那条作废"],
        ["From now on use tabs in recipes.", "OK.", "Sorry, I meant spaces."],
        ["I prefer tabs. Just kidding."],
        ["Always print labels in Welsh.", "OK.", "hi", "Hi.", "Forget the Welsh labels."],
    ],
)
def test_what_is_not_the_owners_standing_word_is_no_memory(turns):
    assert remarks(*turns) == []


def test_a_correction_replaces_only_what_it_names():
    turns = ["以后发货都用顺丰。", "好", "以后报价都用美元。", "好", "以后发货改用京东。"]
    assert [remark.messages for remark in remarks(*turns)] == [(2,), (4,)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Never force-push. We lost a day that way.", "We lost a day that way."),
        ("Never force-push, it broke the mirror.", "it broke the mirror."),
        ("Because the mirror lags, never force-push.", "the mirror lags"),
        ("The mirror lags, so never force-push.", "The mirror lags"),
        ("Never force-push. Now fix the header.", ""),
        ("Never force-push, open a new branch.", ""),
        ("以后不要强推，不然镜像会坏。", "不然镜像会坏。"),
        ("因為鏡像會壞，所以以後不要強推。", "鏡像會壞"),
        ("以后别强推，上次丢了一天的活。", "上次丢了一天的活。"),
    ],
)
def test_the_reason_is_the_users_own(text, why):
    assert [(remark.type, remark.why) for remark in remarks(text)] == [("feedback", why)]


def test_a_reason_may_come_in_the_next_message():
    [remark] = remarks("Never force-push.", "Why not?", "Because the mirror lags.")
    assert (remark.why, remark.messages) == ("the mirror lags.", (0, 2))


def test_a_missing_reason_is_admitted_in_the_memorys_own_script():
    [remark] = remarks("以後請不要用簡體字回覆。")
    assert "未說明" in written_up(remark, TODAY).why


def test_no_field_repeats_the_sentence_of_another():
    for memory in (written_up(it, TODAY) for _, text in TALK for it in remarks(text)):
        said = memory.body.rstrip(".。")
        others = (memory.name, memory.description, memory.why, memory.how)
        assert len(said.encode()) < 40 or not any(said in field for field in others), memory


@given(st.lists(st.sampled_from([text for _, text in TALK]), max_size=3), st.data())
def test_nothing_is_said_that_was_not_typed(texts, data):
    text = " ".join(texts)
    text = text[data.draw(st.integers(0, len(text))) :]
    for remark in remarks(text):
        assert remark.claim in text
        assert remark.why in text
        assert written_up(remark, TODAY).name
