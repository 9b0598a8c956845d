import json
import re
import shlex

import pytest

from tests.support import fake_token, topic, topics_store

OLD = "Allergic to peanuts.\n\nCarries a pen for it, and checks every label twice.\n\n- No satay"
TOPICS = {"diet": topic("Diet", OLD), "ferry": topic("Ferry", "Takes the night ferry on Sundays.")}
NEW = ("--type", "user", "--body", "Eats anything now.", "--now", "2026-03-04")


def loaded(folder, task):
    return folder.invoke("load", task, "--layer", ".").stdout


@pytest.mark.parametrize("name", ["Diet", "memory/diet.md", "diet.md", "PEANUTS"])
def test_the_old_topic_is_archived_whole_and_no_longer_loads(repo, name):
    repo.commit(topics_store(TOPICS))
    assert "archive/replaced.md" in repo.invoke("add", *NEW, "--replaces", name).stdout
    assert "peanuts" not in loaded(repo, "peanuts")
    assert "Eats anything" in loaded(repo, "eats anything")
    assert "diet.md" not in repo.read("memory/MEMORY.md")
    archive = repo.read("memory/archive/replaced.md")
    assert "Replaced on 2026-03-04 by [Eats anything" in archive
    assert TOPICS["diet"] in re.sub("(?m)^> ?", "", archive)
    repo.stage({})
    assert repo.found() == repo.found("--staged") == []
    repo.commit()
    assert repo.found("--range", "HEAD~..HEAD") == []
    assert repo.json("restore")["lost"] == []


def test_the_only_topic_can_be_replaced_under_its_own_name_outside_git(folder):
    folder.invoke("add", "--type", "user", "--name", "过敏", "--body", "主人对花生过敏。")
    [file] = folder.path.glob("memory/topics/*.md")
    done = folder.invoke(
        "add",
        "--type",
        "user",
        "--name",
        "过敏",
        "--body",
        "主人只对芒果过敏。",
        "--replaces",
        "过敏",
    )
    assert done.exit_code == 0
    assert list(folder.path.glob("memory/topics/*.md")) == [file]
    assert "花生" not in loaded(folder, "过敏")
    assert "不再适用" in folder.read("memory/archive/replaced.md")
    assert folder.found() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bullet_goes_and_the_other_bytes_stay(folder, encoding):
    text = "# Memory\r\n\r\n## Food\r\n\r\n- Allergic to peanuts.\r\n- Likes rye.  \r\n"
    folder.write(
        {"SOUL.md": "Be brief.\n", "MEMORY.md": "# Memory\n", "USER.md": text.encode(encoding)}
    )
    assert folder.invoke("add", *NEW, "--replaces", "USER.md:5").exit_code == 0
    assert (folder / "USER.md").read_bytes() == text.replace(
        "- Allergic to peanuts.\r\n", ""
    ).encode(encoding)
    assert "peanuts" in folder.read("memory/archive/replaced.md")


def test_the_hint_of_a_contradiction_settles_it(repo):
    days = {
        day: topic(day, f"The warehouse {day} deliveries on public holidays.")
        for day in ("accepts", "never accepts")
    }
    repo.commit(topics_store({"yes": days["accepts"], "no": days["never accepts"]}))
    [finding] = repo.json("check")["findings"]
    words = shlex.split(re.search("`memcheck (add --replaces .*?)`", finding["hint"])[1])
    true = repo.read(finding["path"]).split("\n")[-2]
    assert repo.invoke(*words, "--type", "user", "--body", true).exit_code == 0
    assert repo.found() == []
    assert true in loaded(repo, "warehouse")


@pytest.mark.parametrize(
    ("name", "said"), [("kiln", "No entry"), ("on", "2 entries match"), (" ", "Name the entry")]
)
def test_a_name_that_is_not_of_one_entry_changes_nothing(repo, name, said):
    repo.commit(topics_store(TOPICS | {"diet": topic("Diet", "No nuts on cakes.")}))
    done = repo.invoke("add", *NEW, "--replaces", name)
    assert (done.exit_code, said in done.output, repo.git("status", "--short")) == (2, True, "")


def test_a_refused_memory_replaces_nothing_and_a_leak_is_not_archived(repo):
    key = fake_token()
    repo.commit(topics_store(TOPICS | {"deploy": topic("Deploy", f"Deploys with {key} as token.")}))
    given = [
        {"type": "user", "body": f"The key is {fake_token(1)}", "replaces": "Diet"},
        {"type": "user", "body": "Deploys through the vault.", "replaces": ["Deploy"]},
    ]
    assert repo.invoke("add", stdin=json.dumps(given)).exit_code == 1
    assert repo.read("memory/diet.md") == TOPICS["diet"]
    assert key not in repo.read("memory/archive/replaced.md")
    assert repo.found() == []


def test_places_are_read_before_any_entry_goes_and_a_tag_follows_its_entry(folder):
    folder.write(
        {"SOUL.md": "Be brief.\n", "MEMORY.md": "- Tea.\n- Rye.\n- Owns a cat.\n- Owns a dog.\n"}
    )
    dog = re.findall(r"MEMORY.md:4#\w+", folder.invoke("add", *NEW, "--replaces", "owns").output)
    given = [
        {"type": "user", "body": it, "replaces": f"MEMORY.md:{n}"}
        for n, it in enumerate(["Cocoa.", "Spelt."], 1)
    ]
    folder.invoke("add", stdin=json.dumps(given))
    folder.invoke("add", *NEW, "--replaces", *dog)
    assert re.findall(r"(?m)^- (\w.*)", folder.read("MEMORY.md")) == ["Owns a cat."]
