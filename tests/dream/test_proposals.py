import json
import os
import sys

import pytest

from memcheck.llm import command
from memcheck.llm.client import Model
from tests.support import fake_token

NOTE = {
    "memory/2026-03-02.md": "- The slipway is too slick for carts below half tide\n"
    f"- The deploy key is {fake_token()}\n- User: hello there\n- Decided to rent a pump\n"
}


def test_a_proposal_counts_only_if_it_quotes_a_note(run, folder):
    prompts = []

    def send(prompt, schema, seconds):
        prompts.append(prompt)
        quotes = [
            "the slipway is too slick for carts",
            "Sell the boat",
            "User: hello there",
            "tide",
        ]
        return json.dumps({"items": [{"quote": quote, "kind": "lessons"} for quote in quotes]})

    outcome = run(NOTE, model=Model(send))
    assert [line for line in folder.read("MEMORY.md").split("\n") if line[:1] == "-"] == [
        "- The slipway is too slick for carts below half tide (memory/2026-03-02.md)",
        "- Decided to rent a pump (memory/2026-03-02.md)",
    ]
    assert [disposition.statement.reason for disposition in outcome.merge.dispositions].count(
        "unquoted"
    ) == 3
    assert "deploy key" not in prompts[0]


def test_a_bad_reply_falls_back_and_says_so(run, folder):
    outcome = run(NOTE, model=Model(lambda *_: "I had a lovely dream."))
    assert "built-in way" in outcome.notices[0].render()
    assert "rent a pump" in folder.read("MEMORY.md")


def test_a_model_that_hangs_falls_back(run):
    hangs = command.sender(f'"{sys.executable}" -c "import time; time.sleep(60)"')
    outcome = run(NOTE, model=Model(hangs, 0.2))
    assert "no reply" in outcome.notices[0].render()
    assert outcome.files == ["MEMORY.md"]


def test_other_tools_see_the_lock_while_a_model_works(run, folder):
    path, seen = "memory/dream-state.json", []

    def send(*_):
        seen.append(json.loads(folder.read(path)))
        folder.write({path: json.dumps(seen[0] | {"sessionsTouched": ["late"]})})
        return '{"items": []}'

    run(NOTE, model=Model(send))
    assert seen[0]["consolidationLock"]["pid"] == os.getpid()
    state = json.loads(folder.read(path))
    assert (state["consolidationLock"], state["sessionsTouched"]) == (None, ["late"])


@pytest.mark.parametrize("state", [None, '{ "cycle":3 }'])
def test_an_interrupted_run_leaves_the_state_as_it_was(run, folder, state):
    def send(*_):
        raise KeyboardInterrupt

    path = "memory/dream-state.json"
    with pytest.raises(KeyboardInterrupt):
        run(NOTE | ({path: state} if state else {}), model=Model(send))
    assert (folder.read(path) if (folder / path).exists() else None) == state
