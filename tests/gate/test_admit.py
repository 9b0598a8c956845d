import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.gate.admit import RefusedError, admit, admit_by_blame, approve
from memcheck.gate.change import Proposal
from memcheck.gate.draft import Draft
from memcheck.git.log import Commit
from memcheck.rules.base import Options
from memcheck.snapshot.overlay import Overlay
from memcheck.store.locate import locate
from tests.support import fake_token, topic, topics_store

STORE = topics_store({"tides": topic("tides", "Berth tests load recorded tide tables.")})
BASE = Overlay(None, {path: text.encode() for path, text in STORE.items()})


def adding(body, commit=None):
    edits = {"memory/kiosk.md": topic("kiosk", body).encode()}
    return Proposal(Overlay(BASE, edits), [BASE], commit)


def test_a_write_with_only_warnings_is_approved():
    verdict = approve(adding("The kiosk opens at six."), Options())
    assert [(it.rule, it.severity) for it in verdict.findings] == [("index-orphan", "warning")]


def test_a_refusal_has_the_paths_that_the_user_sees(tmp_path):
    with pytest.raises(RefusedError) as caught:
        approve(adding(fake_token()), Options(), root=tmp_path)
    (error,) = caught.value.verdict.errors
    assert (error.rule, error.path) == ("secret", (tmp_path / "memory/kiosk.md").as_posix())


def test_the_message_of_a_commit_is_judged_too():
    with pytest.raises(RefusedError) as caught:
        approve(adding("The kiosk opens at six.", Commit(message=fake_token())), Options())
    assert [error.rule for error in caught.value.verdict.errors] == ["secret"]


def admitted(items, is_bad):
    """Return what was written, what was refused, and the number of attempts."""
    written, attempts = [], []

    def attempt(batch):
        attempts.append(batch)
        if is_bad([*written, *batch]):
            return f"not {batch[0]}"
        written.extend(batch)
        return None

    refused = list(admit(items, attempt))
    return written, refused, len(attempts)


@given(st.integers(0, 40), st.sets(st.integers(0, 40)))
def test_only_the_bad_items_are_left_out_and_the_order_is_kept(count, bad):
    written, refused, _ = admitted(range(count), bad.intersection)
    assert written == [item for item in range(count) if item not in bad]
    assert refused == [(item, f"not {item}") for item in range(count) if item in bad]


@pytest.mark.parametrize(("count", "bad", "attempts"), [(0, (), 0), (1024, (), 1), (1024, [9], 21)])
def test_attempts_are_few(count, bad, attempts):
    assert admitted(range(count), set(bad).intersection)[2] == attempts


def test_of_two_items_that_clash_the_first_is_kept():
    assert admitted("abcd", {"b", "d"}.issubset)[:2] == (["a", "b", "c"], [("d", "not d")])


def test_each_round_of_blame_starts_from_the_draft_as_it_was(folder):
    draft = Draft(locate(folder.write(STORE).path))
    draft.write("memory/log.md", "earlier\n")

    def attempt(refused):
        kept = [item for item in "abcd" if item not in refused]
        for item in kept:
            draft.append("memory/log.md", item)
        return next(({item: "bad"} for item in kept if item in "bd"), {})

    assert admit_by_blame(draft, attempt) == {"b": "bad", "d": "bad"}
    assert draft.text("memory/log.md") == "earlier\na\nc"
