import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.shared.merge import Edit, edits_between, merge_edits
from memcheck.shared.pages import Page, Pages
from memcheck.shared.split import split_family
from memcheck.snapshot.overlay import Overlay
from tests.support import shared_entry

TOP = "KNOWLEDGE.md"
START = {TOP: b"# Knowledge\n"}
BODIES = ["one", "two", "三", "four\nlines", "```\n## [Not] a heading\n```"]
writes = st.tuples(st.sampled_from("ABCDE"), st.sampled_from(BODIES), st.sampled_from("xyz"))
steps = st.lists(writes | st.just("split"), max_size=6)


def pages_of(files):
    return Pages(Overlay(None, files))


def said(files):
    return [(b.entry.title, b.entry.body) for _, b in pages_of(files).blocks("KNOWLEDGE")]


def edit_for(files, step, agent):
    if step == "split":
        return Edit("split", TOP)
    title, body, category = step
    old = [b.text for _, b in pages_of(files).blocks("KNOWLEDGE") if b.entry.title == title]
    return Edit("entry", TOP, next(iter(old), None), shared_entry(title, body, category, agent))


def applied(files, edits, agent):
    for edit in edits:
        pages = pages_of(files)
        if edit.kind == "split":
            split_family(pages, "KNOWLEDGE", 16)
        merge_edits(pages, [edit], agent)
        files = files | pages.changed()
    return files


def after_steps(files, steps, agent):
    for step in steps:
        files = applied(files, [edit_for(files, step, agent)], agent)
    return files


def difference(before, after):
    return list(edits_between(pages_of(before), pages_of(after), after))


def is_kept(entry, files):
    title, body = entry
    return any(
        other.partition(" (conflict")[0] == title and text == body for other, text in said(files)
    )


@pytest.mark.slow
@settings(max_examples=200)
@given(steps, steps, st.lists(writes, max_size=6))
def test_merge_keeps_every_entry_of_both_sides(first, their_steps, our_steps):
    base = after_steps(START, first, "a")
    theirs, ours = after_steps(base, their_steps, "a"), after_steps(base, our_steps, "b")
    edits = difference(base, ours)
    merged = applied(theirs, edits, "b")

    old, result = set(said(base)), said(merged)
    assert all(is_kept(entry, merged) for entry in set(said(ours)) - old)
    assert all(is_kept(entry, merged) for entry in set(said(ours)) & set(said(theirs)))
    assert set(said(theirs)) - old <= set(result), "the remote's text keeps its title"
    assert {title for title, _ in said(ours) + said(theirs)} <= dict(result).keys()
    assert len(dict(result)) == len(result)
    assert applied(merged, edits, "b") == merged


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), writes | st.sampled_from(["split", "sync"])), max_size=20
    )
)
def test_agents_converge_and_lose_only_what_was_knowingly_replaced(history):
    remote = START
    clones = dict.fromkeys("abc", START)
    queues = {agent: [] for agent in clones}
    standing = set()
    for number, (agent, step) in enumerate([*history, *((agent, "sync") for agent in "abcabc")]):
        if step == "sync":
            remote = clones[agent] = applied(remote, queues[agent], agent)
            queues[agent] = []
            continue
        if step != "split":
            step = (step[0], f"{step[1]}\nwrite {number}", step[2])
            standing -= {entry for entry in said(clones[agent]) if entry[0] == step[0]}
            standing.add(step[:2])
        queues[agent].append(edit_for(clones[agent], step, agent))
        clones[agent] = applied(clones[agent], queues[agent][-1:], agent)

    assert all(files == remote for files in clones.values())
    assert all(is_kept(entry, remote) for entry in standing)
    bodies = [body for _, body in said(remote)]
    assert len(set(bodies)) == len(bodies)


@pytest.mark.slow
@given(
    st.lists(
        st.sampled_from(
            ["## [a] b", "##", "text ", "", "```", "<!--", "-->", "---", "_更新：2025-01-01 by a_"]
        )
    )
)
def test_a_page_is_saved_as_it_was_read(lines):
    text = "\n".join(lines)
    assert Page.parse(text).text == text


@pytest.mark.slow
@given(st.lists(st.tuples(st.text(max_size=8), st.sampled_from(BODIES)), max_size=12))
def test_a_split_loses_nothing_and_keeps_each_part_within_the_limit(rows):
    text = "# Knowledge\n\nAn introduction.\n"
    for number, (category, body) in enumerate(rows):
        category = "".join(filter(str.isprintable, category)).replace("]", "")
        text += "\n" + shared_entry(f"T{number}", body, category)
    before = {TOP: text.encode()}
    after = applied(before, [Edit("split", TOP)], "a")
    pages = pages_of(after)

    assert sorted(said(after)) == sorted(said(before))
    assert pages[TOP].blocks == []
    assert "An introduction." in pages[TOP].intro
    for path in after.keys() - {TOP}:
        assert pages[path].line_count <= 16
        assert f"]({path})" in pages[TOP].intro
    assert applied(after, [Edit("split", TOP)], "a") == after


def test_a_merge_keeps_the_encoding_and_every_other_byte():
    original = (
        ("# 知识\n\n" + shared_entry("旧的", "面粉换批次要试烤  "))
        .replace("\n", "\r\n")
        .encode("gbk")
    )
    merged = applied(
        {TOP: original}, [Edit("entry", TOP, None, shared_entry("新的", "左边的炉子偏热"))], "a"
    )
    added = "\n" + shared_entry("新的", "左边的炉子偏热")
    assert merged[TOP] == original + added.replace("\n", "\r\n").encode("gbk")


def test_both_sides_edit_the_introduction():
    base = {TOP: b"# Knowledge\n"}
    ours = {TOP: b"# Knowledge\n\n<!--\nours\n-->\n"}
    merged = applied({TOP: b"# Knowledge\n\n<!--\ntheirs\n-->\n"}, difference(base, ours), "a")
    assert merged[TOP] == b"# Knowledge\n\n<!--\ntheirs\n-->\n\n<!--\nours\n-->\n"
