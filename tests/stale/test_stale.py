"""Memory that the code has outgrown: at the commit, in `guard --deep`, and in `fix`."""

import json

import pytest

from tests.support import topic, topics_store

SOURCE = "def round_fare(pence):\n    return pence // 5 * 5\n"
OLD, NEW = "src/fares/rounding.py", "src/pricing/nearest.py"
RENAME = {OLD: None, NEW: SOURCE}
NOTE = "memory/fares.md"


def remember(repo, text, files=None):
    repo.commit(topics_store({"fares": topic("fares", text)}) | {OLD: SOURCE} | (files or {}))
    return repo


def stale(repo, *command):
    findings = json.loads(repo.invoke(*command, "--format", "json").stdout)["findings"]
    return [it["message"].split('"')[1] for it in findings if it["rule"] == "stale-reference"]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (f"Change it only in `{OLD}`.", f"Change it only in `{NEW}`."),
        (f"The rule is documented in {OLD}:2.", f"The rule is documented in {NEW}:2."),
        ("It is all in fares/rounding.py.", "It is all in pricing/nearest.py."),
        ("A Pi has its own `rounding.py` too.", "A Pi has its own `rounding.py` too."),
        *(
            (form.format(OLD), form.format(NEW))
            for form in (
                "- `{}` - helpers used to round fares",
                "- `{}` → rounding",
                "Odd pence are removed by `{}`.",
                "Avoid deprecated calls.\n\n## Before making changes\n\nRead @{}.",
                "You should never edit `{}` by hand.",
            )
        ),
        (f"See [the code](../{OLD}#L2).", f"See [the code](../{NEW}#L2)."),
        (f"Run `python ./{OLD} --check`.", f"Run `python ./{NEW} --check`."),
        (f"```sh\npython {OLD}\n```", f"```sh\npython {NEW}\n```"),
        (f"票价取整都在{OLD}里，测试也针对{OLD}。", f"票价取整都在{NEW}里，测试也针对{NEW}。"),
    ],
)
@pytest.mark.parametrize("when", ["--staged", "staged", "committed"])
def test_a_rename_is_told_and_followed(repo, text, mended, when):
    remember(repo, text).stage(RENAME)
    assert stale(repo, "check", "--staged")
    if when == "committed":
        repo.commit()
    repo.invoke("fix", *[when] * (when == "--staged"))
    assert repo.read(NOTE) == topic("fares", mended)


@pytest.mark.parametrize(
    "text",
    [
        f"We removed `{OLD}` for good.",
        f"Rounding was in `{OLD}`.",
        f"- [x] Tests for `{OLD}`",
        f"On 2025-03-04 `{OLD}` got a guard.",
        f"## History\n\n- `{OLD}` holds the rule.",
        f"Superseded by the pricing note.\n\nThe rule is in `{OLD}`.",
        f"Move: `lib/round.py` → `{OLD}`",
        f"取整原来在 `{OLD}`。",
        f"The server has /srv/app/{OLD} and ~/{OLD}.",
        f"See https://example.org/blob/main/{OLD}.",
        f"In the upstream repo it is `{OLD}`.",
        f"Not `{OLD}c`, `my_rounding.py` or `lib/rounding.py`.",
        "All fares are in pence, and src is a word.",
        f"It is in `{OLD}`. <!-- memcheck: allow stale-reference -->",
    ],
)
def test_history_and_other_places_pass_and_are_not_edited(repo, text):
    assert stale(remember(repo, text).stage(RENAME), "check", "--staged") == []
    repo.commit()
    assert stale(repo, "guard", "--deep") == []
    repo.invoke("fix")
    assert repo.read(NOTE) == topic("fares", text)


def test_a_file_that_is_only_untracked_passes(repo):
    remember(repo, f"It is in `{OLD}`, under `src/fares/`.").write({"src/.gitignore": "*.py\n"})
    repo.git("rm", "--cached", "-q", OLD)
    assert stale(repo.stage({}), "check", "--staged") == []


def test_a_moved_folder_is_followed_and_a_drawing_is_not_edited(repo):
    remember(repo, "Keep prices in `src/fares/`.\n\n```\n├── src/fares/\n```")
    repo.stage({OLD: None, "lib/prices/rounding.py": SOURCE})
    assert stale(repo, "check", "--staged") == ["src/fares", "src/fares"]
    repo.invoke("fix", "--staged")
    assert "`lib/prices/`.\n\n```\n├── src/fares/" in repo.read(NOTE)


def test_two_short_files_that_are_alike_by_chance_are_no_rename(repo):
    remember(repo, "Zones are in `zones.json`.", {"zones.json": "{}\n"})
    repo.stage({"zones.json": None, "tests/empty.py": "{}\n"}).invoke("fix", "--staged")
    assert stale(repo, "check", "--staged") == ["zones.json"]


def test_only_the_commit_that_removes_it_is_told(repo):
    remember(repo, f"It is in `{OLD}`.").commit({OLD: None, "a.py": "A = 1\n"})
    repo.stage({"a.py": None, NOTE: topic("fares", f"It is in `{OLD}`.\n\nPence only.")})
    assert stale(repo, "check", "--staged") == stale(repo, "guard") == stale(repo, "check") == []


def test_deep_follows_several_renames_from_a_subfolder(repo):
    remember(repo, f"It is in `{OLD}`.").commit(RENAME)
    repo.commit({NEW: None, "round.py": SOURCE})
    assert stale(repo, "guard", "--deep", "memory") == [OLD]
    repo.invoke("fix", "memory")
    assert "`round.py`" in repo.read(NOTE)
    assert stale(repo, "guard", "--deep") == []


def test_deep_needs_proof_that_it_was_there_when_the_line_was_written(repo):
    remember(repo, "Pence only.").commit({OLD: None})
    repo.commit({NOTE: topic("fares", f"It is in `{OLD}`, as `round_fare`.")})
    assert stale(repo, "guard", "--deep") == []


def test_deep_finds_names_that_the_code_declared_and_has_lost(repo):
    text = "Call `round_fare()` or `Till.openDrawer`, with `json_dumps` and `still_here`."
    till = "  public void openDrawer() {}\njson_dumps(1)\ndef still_here(): pass\n"
    remember(repo, text, {"till.cs": till})
    repo.commit({OLD: "pass\n", "till.cs": "still_here()\n", "README.md": "round_fare\n"})
    assert stale(repo, "guard", "--deep") == ["round_fare", "openDrawer"]
    repo.write({".memcheck.toml": '[rules]\nstale-reference = "off"\n'})
    assert stale(repo, "guard", "--deep") == []


def test_guard_tells_an_uncommitted_removal_once(repo):
    remember(repo, f"It is in `{OLD}`.").write({OLD: None})
    assert stale(repo, "guard") == stale(repo, "guard", "--deep") == [OLD]
