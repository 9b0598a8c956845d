import pytest

from tests.support import topic, topics_store

STATUS = "Currently debugging the login test. Next step: rerun CI."


def test_a_bullet_is_reported_on_its_line_and_a_daily_note_is_not(folder):
    folder.write(
        {
            "MEMORY.md": f"# Memory\n\n- The user keeps bees.\n- {STATUS}\n",
            "memory/2025-03-04.md": STATUS,
        }
    )
    (finding,) = folder.findings("do-not-save")
    assert (finding.path, finding.line, finding.severity) == ("MEMORY.md", 4, "warning")
    assert "temporary state" in finding.message.render()


def test_an_exception_anywhere_in_a_topic_applies(folder):
    files = topics_store({"status": topic("status", STATUS)})
    assert len(folder.write(files).findings("do-not-save")) == 1
    files["memory/status.md"] += "\n<!-- memcheck: allow do-not-save -->\n"
    assert folder.write(files).findings("do-not-save") == []


@pytest.mark.parametrize(("why", "how"), [("原因", "如何应用"), ("理由", "怎么用")])
def test_reasons_under_any_label_do_not_hide_passing_state(folder, why, how):
    reasons = f"**{why}：** 码头的售票员今天早上反映页面打不开。\n**{how}：** 下午开会的时候把情况告诉值班经理。"
    body = f"正在调试登录页面，下一步重跑测试。\n\n{reasons}"
    folder.write(topics_store({"进度": topic("进度", body, "project", "正在修改登录页面")}))
    assert [finding.rule for finding in folder.findings()] == ["do-not-save"]


def test_a_cause_beside_its_lesson_is_worth_saving(folder):
    cause = "## Missed tides\n- **Root cause:** the gauge clock had stopped\n"
    path = ".claude/memory/MEMORY.md"
    assert len(folder.write({path: cause}).findings("do-not-save")) == 1
    lesson = "- **Lesson:** always check the gauge against the almanac\n"
    assert folder.write({path: cause + lesson}).findings("do-not-save") == []
