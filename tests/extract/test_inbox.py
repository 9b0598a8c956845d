import json

from memcheck.extract.brief import MOST_LEADS, brief_for
from memcheck.extract.inbox import MOST_WAITING, Inbox
from memcheck.extract.memory import Memory
from memcheck.store.locate import locate
from tests.support import fake_token

SURE, LEAD = (
    "Never round totals, because auditors count cents.",
    "The shop shuts at noon on Fridays.",
)


def say(folder, *typed):
    turns = [{"role": "user", "content": text} for text in typed]
    return folder.write({"chat.jsonl": "".join(json.dumps(turn) + "\n" for turn in turns)})


def extract(folder, *flags):
    found = folder.json("extract", "chat.jsonl", *flags)["candidates"]
    return [(row["sure"], row["action"]) for row in found]


def leads(folder):
    return {
        row["body"]: row["id"] for row in folder.json("extract", "chat.jsonl", "--leads")["leads"]
    }


def test_yes_saves_the_sure_ones_and_says_how_many_it_left(repo):
    done = say(repo, SURE, LEAD).memcheck("extract", "chat.jsonl", "--yes")
    assert "Left 1 in the inbox" in done.stdout
    assert "shop" not in repo.read("memory/MEMORY.md")
    assert list(leads(repo)) == [LEAD]
    brief = repo.memcheck("extract", "chat.jsonl", "--leads").stdout
    assert all(part in brief for part in ("memcheck add", LEAD, "The store has 1 entry", "Totals"))


def test_inbox_writes_no_memory_and_holds_no_secret(repo):
    key = fake_token()
    say(repo, SURE, f"Always deploy staging with {key} as the token.")
    assert extract(repo, "--inbox") == [(True, "inbox"), (False, "inbox")]
    assert not (repo / "memory").exists()
    [file] = repo.path.glob(".git/memcheck/inbox-*.json")
    assert "deploy staging" in file.read_text()
    assert key[4:12] not in file.read_text()
    assert extract(repo, "--inbox") == []


def test_a_lead_that_the_agent_words_is_settled_though_the_store_is_new(folder):
    extract(say(folder, SURE, LEAD), "--inbox")
    hours = {
        "type": "reference",
        "body": "Friday closing time is 12:00.",
        "id": leads(folder)[LEAD],
    }
    assert folder.memcheck("add", stdin=json.dumps([hours])).returncode == 0
    assert list(leads(folder)) == ["Never round totals."]


def test_a_rejected_lead_does_not_come_back_even_if_it_is_sure(repo):
    extract(say(repo, SURE), "--inbox")
    Inbox(locate(repo.path), "memory/MEMORY.md").settle(leads(repo).values())
    assert extract(say(repo, "hi", SURE.lower()), "--yes") == [(True, "skip")]
    assert leads(repo) == {}


def test_a_later_correction_takes_a_lead_out(repo):
    extract(say(repo, "Always print labels in Welsh.", LEAD), "--inbox")
    extract(say(repo, "Forget the Welsh labels."), "--inbox")
    assert list(leads(repo)) == [LEAD]


def test_a_full_inbox_drops_its_oldest_unsure_leads(folder):
    memories = [Memory("user", "", "", f"n{n}", is_sure=not n) for n in range(MOST_WAITING + 2)]
    assert Inbox(locate(folder.path), "MEMORY.md").add(memories, "chat") == 2
    kept = Inbox(locate(folder.path), "MEMORY.md").leads
    assert [lead.memory for lead in kept] == [memories[0], *memories[3:]]


def test_add_takes_a_list_and_saves_what_the_gate_allows(folder):
    memories = [
        {"type": "user", "body": "Drinks green tea."},
        {"type": "feedback", "body": "Never round totals."},
        {"type": "user", "body": "Drinks green tea."},
    ]
    done = folder.memcheck("add", "--format", "json", stdin=json.dumps(memories))
    rows = json.loads(done.stdout)["memories"]
    assert (done.returncode, [row["action"] for row in rows]) == (1, ["create", "skip", "skip"])
    assert "why-how" in rows[1]["reason"]


def test_a_malformed_memory_in_a_list_is_named_and_nothing_is_written(folder):
    done = folder.memcheck("add", stdin='[{"type": "user", "body": "Tea."}, {"type": "user"}]')
    assert (done.returncode, list(folder.path.iterdir())) == (2, [])
    assert "Memory 2 of the list" in done.stderr


def test_leads_that_one_brief_has_no_room_for_come_in_the_next(folder):
    inbox = Inbox(locate(folder.path), "MEMORY.md")
    inbox.add([Memory("user", "a", "b", f"Fact {n}.") for n in range(MOST_LEADS + 2)], "chat")
    counts = [len(brief_for(folder.path, once=True).leads) for _ in range(3)]
    assert counts == [MOST_LEADS, 2, 0]


def test_an_inbox_with_a_value_of_the_wrong_type_starts_afresh(repo):
    extract(say(repo, LEAD), "--inbox")
    [file] = repo.path.glob(".git/memcheck/inbox-*.json")
    file.write_text(file.read_text().replace(f'"body": "{LEAD}"', '"body": 5'))
    assert extract(repo, "--inbox", "--again") == [(False, "inbox")]


def test_numbers_that_differ_in_a_point_are_two_memories(repo):
    say(repo, "Always soak beans for 1.5 hours.", "Always soak beans for 15 hours.")
    assert len(extract(repo, "--inbox")) == 2
