import pytest

from tests.support import topic, topics_store

PAINT = topic("paint", "Buoys take two coats of marine yellow.")


def links(repo, *arguments):
    return [path for rule, path in repo.found(*arguments) if rule == "broken-link"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[paint](paint.md#coats)", "[paint](coats.md#coats)"),
        ("[[paint|the paint]]", "[[coats|the paint]]"),
    ],
)
def test_a_rename_is_told_in_the_file_that_did_not_change_and_followed(repo, old, new):
    buoys = topic("buoys", f"See {old}.")
    repo.commit(topics_store({"buoys": buoys, "paint": PAINT}))
    renamed = topics_store({"buoys": buoys, "coats": PAINT.replace("name: paint", "name: coats")})
    repo.stage(renamed | {"memory/paint.md": None})
    assert links(repo, "--staged") == ["memory/buoys.md"]
    repo.invoke("fix", "--staged")
    assert repo.read("memory/buoys.md") == buoys.replace(old, new)


def test_serenas_reference_follows_a_move_outside_git(folder):
    folder.write(
        {".serena/memories/a.md": "见 `mem:paper`。\n", ".serena/memories/x/paper.md": "纸\n"}
    )
    folder.invoke("fix")
    assert folder.read(".serena/memories/a.md") == "见 `mem:x/paper`。\n"


def test_an_old_broken_link_is_not_blamed_on_another_removal(repo):
    buoys = topic("buoys", "See [lights](lights.md).")
    repo.commit(topics_store({"buoys": buoys, "paint": PAINT}))
    repo.stage(topics_store({"buoys": buoys}) | {"memory/paint.md": None})
    assert (links(repo, "--staged"), links(repo)) == ([], ["memory/buoys.md"])


def test_a_note_that_git_ignores_may_well_be_there(repo):
    memory = {
        "SOUL.md": "Be brief.\n",
        "MEMORY.md": "As told in [the log](memory/2025-03-04.md).\n",
    }
    assert links(repo.stage(memory), "--staged") == ["MEMORY.md"]
    assert links(repo.stage({".gitignore": "memory/\n"}), "--staged") == []
