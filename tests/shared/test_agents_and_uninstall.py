"""Several agents on one clone, and leaving it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.phrase import LANGUAGES
from memcheck.shared.cache import rules_in
from memcheck.shared.install import READ_STEP, with_step
from memcheck.shared.uninstall import without_step
from memcheck.store.layout import CACHE_NAME
from tests.support import Folder, fake_token, shared_entry

AGENTS = "# 工作区\r\n\r\n## Every Session\r\n\r\n1. 先读 `SOUL.md`。\r\n".encode("gb18030")
WRITE = ("shared", "write", "--category", "Habit", "--title")
LINES = ["## Every Session", "## Tools", "1. Read SOUL.md.", "- Be brief.", "Some prose.", ""]


@given(st.lists(st.sampled_from(LINES), max_size=6), st.sampled_from(LANGUAGES))
def test_the_step_comes_out_as_it_went_in(lines, language):
    text = "".join(f"{line}\n" for line in lines).strip("\n") + "\n" if any(lines) else ""
    step = READ_STEP(name=CACHE_NAME).render(language)
    assert without_step(with_step(text, step)).split() == text.split() or text.endswith("Session\n")
    if "\n1. " in text.partition("## Every Session")[2].partition("## ")[0]:
        assert without_step(with_step(text, step)) == text


@pytest.fixture
def agents(home, tmp_path):
    Folder(tmp_path / "shared.git").git("init", "--bare")
    folders = [Folder(home / ".openclaw" / name) for name in ("workspace", "workspace-work")]
    for folder, agent in zip(folders, ("agent-home", "agent-work"), strict=True):
        folder.write({"AGENTS.md": AGENTS})
        folder.invoke("shared", "install", tmp_path / "shared.git", "--agent-id", agent, "--yes")
    return folders


@pytest.mark.slow
def test_each_keeps_its_id_and_sees_the_others_write(agents):
    first, second = agents
    Folder(second / "memory").invoke(*WRITE, "Tea", "Green, no sugar.")
    first.invoke(*WRITE, "Mornings", "No messages before nine.")
    for agent in agents:
        assert "Tea** (" in (cache := agent.read(CACHE_NAME))
        assert "agent-work)\n    Green" in cache
        assert "agent-home)\n    No messages" in cache


@pytest.mark.slow
def test_the_clone_goes_with_its_last_agent(agents, home):
    first, second = agents
    first.invoke("shared", "uninstall", "--dry-run")
    assert (first / CACHE_NAME).exists()
    assert "still uses it" in first.invoke("shared", "uninstall").output
    assert "no longer shares" in first.invoke(*WRITE, "Coffee", "Black.").output
    second.invoke(*WRITE, "Tea", "Green, no sugar.")
    assert "agent-work" in second.read(CACHE_NAME)
    second.invoke("shared", "uninstall")
    for agent in agents:
        assert [file.read_bytes() for file in agent.path.iterdir()] == [AGENTS]
    assert not (home / ".openclaw/shared-memory").exists()
    assert "nothing to do" in second.invoke("shared", "uninstall").output


@pytest.mark.slow
@pytest.mark.parametrize("why", ["offline", "edit", "branch"])
def test_a_clone_that_has_more_than_the_remote_is_kept(agents, home, tmp_path, why):
    clone = Folder(home / ".openclaw/shared-memory")
    agents[1].invoke("shared", "uninstall")
    if why == "offline":
        (tmp_path / "shared.git").rename(tmp_path / "away")
    elif why == "edit":
        clone.write({"notes.txt": "Half a thought.\n"})
    else:
        clone.git("branch", "draft", clone.git("commit-tree", "-m", "Draft", "HEAD^{tree}"))
    assert "Kept" in agents[0].invoke("shared", "uninstall").output
    assert (clone / "RULES.md").exists()


@pytest.mark.slow
def test_no_rule_leaves_the_cache_unannounced(agents, home):
    rules = [shared_entry(f"Berth {n}", f"Takes {n + 20} metres.", "Rule") for n in range(22)]
    leak = shared_entry("Deploys", f"Use {fake_token()}", "Rule")
    clone = Folder(home / ".openclaw/shared-memory")
    clone.commit({"RULES.md": "\n".join(["# RULES\n\n- 退款先问主人。\n", *rules, leak])})
    clone.git("push", "--no-verify")
    agents[0].invoke("shared", "sync")
    given = rules_in(agents[1].read(CACHE_NAME))
    assert ("withheld" in given[0], given[1], len(given)) == (True, "- 退款先问主人。", 24)
