import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memcheck.fix.plan import plan_fixes
from memcheck.gate.writer import apply
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.store.budgets import measure
from memcheck.store.frontmatter import parse_frontmatter
from memcheck.store.hosts import CLAUDE
from memcheck.store.locate import locate
from memcheck.text.decode import decode
from tests.support import Folder, fake_token, shared_entry, topic, topics_store

LONG = (
    "the quayside kiosk sells tickets offline for six hours, then reconciles them after the radio "
    "link comes back, unless the fog has kept the harbour office closed all morning"
)
LONG_ZH = (
    "暑期少儿班七月第一周开课，上午占用靠窗的四片场地，每班不超过十二个孩子；" * 4 + "缺课八月补上"
)
KIOSK = topic("kiosk", "It queues sales.")
TIDES = topic("tides", "Berth tests load recorded tide tables.")


def fixed(folder, files=None, redact=False):
    folder.write(files or {})
    draft, mends = plan_fixes(locate(folder.path), redact=redact)
    apply(draft)
    return mends


def contents(folder):
    files = (path for path in folder.path.rglob("*.md"))
    return {path.relative_to(folder.path).as_posix(): path.read_bytes() for path in files}


def words(files):
    text = " ".join(decode(data).text for data in files.values())
    text = re.sub(r"\]\([^)]*\)", "]", text)
    return set(re.findall(r"[a-z0-9]+|[\u4e00-\u9fff]", text.lower()))


def rules(folder):
    return [finding.rule for finding in folder.findings()]


@pytest.mark.parametrize("hook", [LONG, LONG_ZH])
def test_a_long_pointer_leaves_its_words_in_the_topic(folder, hook):
    fixed(folder, {"memory/MEMORY.md": f"- ⭐ **[Kiosk](k.md)** — {hook}\n", "memory/k.md": KIOSK})
    pointer = folder.read("memory/MEMORY.md")
    assert pointer.startswith(f"- ⭐ **[Kiosk](k.md)** — {hook[:60]}")
    assert pointer.endswith("…\n")
    assert folder.read("memory/k.md").startswith(KIOSK)
    assert (hook in folder.read("memory/k.md"), rules(folder)) == (True, [])


@pytest.mark.parametrize(
    "line",
    [
        f"- [Kiosk](k.md) — **{LONG}**; ask first",
        f"- **[Kiosk](k.md) — {LONG}**",
        f"- [Kiosk](k.md): *Note* __{LONG}__",
        f"- [Kiosk](k.md) — ~~old~~ **`a**b` and *{LONG}* too**",
        f"- [Kiosk](k.md)：**{LONG_ZH}**",
    ],
)
def test_a_cut_hook_ends_at_a_clause_with_its_emphasis_closed(folder, line):
    fixed(folder, {"memory/MEMORY.md": line + "\n", "memory/k.md": KIOSK})
    assert re.search(r"(comes back|six hours|[开课地子])…", folder.read("memory/MEMORY.md"))
    for text in (folder.read("memory/MEMORY.md"), folder.read("memory/k.md").removeprefix(KIOSK)):
        shown = re.sub(r"<code>.*?</code>", "", MarkdownIt().render(text))
        assert not set(shown) & set("*_")
    assert rules(folder) == []


def test_no_edit_is_made_that_leaves_its_error_standing(folder):
    index = "- [ropes.md](ropes.md) — which rope\n- [user_a.md](user_a.md) — who\n- [k](k.md)\n"
    bare = "# Ropes\n\nBlue rope is for the tender.\n"
    files = {"memory/ropes.md": bare, "memory/user_a.md": "# The pilot\n\nWorks nights.\n"}
    fixed(folder, files | {"memory/MEMORY.md": index, "memory/k.md": KIOSK})
    assert folder.read("memory/ropes.md") == bare
    assert folder.read("memory/user_a.md").startswith("---\nname: The pilot\n")
    assert [it.path for it in folder.findings()] == ["memory/ropes.md"]


@pytest.mark.parametrize(("lines", "left"), [(193, 0), (199, 8)])
def test_no_loaded_pointer_makes_way_for_an_orphan(folder, lines, left):
    index = "- [Kiosk](k.md) — urgent\n" + "".join(
        f"- Berth {n} is {n * 7} m\n" for n in range(lines)
    )
    names = ["ash", "birch", "cedar", "elm", "fir", "larch", "oak", "yew"]
    orphans = {f"memory/{name}.md": topic(name, f"All about {name}.") for name in names}
    fixed(folder, orphans | {"memory/MEMORY.md": index, "memory/k.md": KIOSK})
    assert folder.read("memory/MEMORY.md").startswith(index)
    assert rules(folder) == ["index-orphan"] * left


@pytest.mark.parametrize(
    ("hook", "end"),
    [
        ("售票亭" * 28 + "卖票;" + "渡轮靠岸" * 20, "卖票…"),
        ("售票亭" * 28 + "卖票、" + "渡轮靠岸" * 20, "卖票…"),
        ("售票亭" * 30 + "写着「" + "渡轮靠岸" * 20 + "」", "写着…"),
        ("tickets " * 10 + "sold · " + "ferry berths " * 9, "sold…"),
    ],
)
def test_a_hook_is_cut_at_half_width_marks_and_lists_and_outside_quotes(folder, hook, end):
    fixed(folder, {"memory/MEMORY.md": f"- [Kiosk](k.md) — {hook}\n", "memory/k.md": KIOSK})
    assert folder.read("memory/MEMORY.md").endswith(f"{end}\n")


@pytest.mark.parametrize(("free", "left"), [(0, 2), (1, 1), (2, 0)])
def test_no_loaded_pointer_makes_way_for_a_line_that_shortening_adds(folder, free, left):
    names = [f"berth{number}" for number in range(198 - free)]
    index = "".join(f"- [{name}]({name}.md)\n" for name in names)
    index += f"- [Ash](ash.md) — {LONG} [Elm](elm.md)\n- [Kiosk](k.md) — {LONG} [Oak](oak.md)\n"
    names += ["ash", "elm", "oak"]
    topics = {f"memory/{name}.md": topic(name, f"{name}.") for name in names}
    fixed(folder, topics | {"memory/MEMORY.md": index, "memory/k.md": KIOSK})
    assert all(f"({name}.md)" in folder.read("memory/MEMORY.md") for name in names)
    assert rules(folder).count("index-line-length") == left


def test_a_pointer_with_a_broken_link_is_left_and_the_others_are_shortened(folder):
    broken = f"- [Ash](ash.md) — {LONG}, see [the plan](gone.md)\n"
    files = {"memory/k.md": KIOSK, "memory/ash.md": topic("ash", "All about ash.")}
    fixed(folder, files | {"memory/MEMORY.md": f"{broken}- [Kiosk](k.md) — {LONG}\n"})
    assert re.fullmatch(re.escape(broken) + ".*…\n", folder.read("memory/MEMORY.md"))


def test_a_topic_that_has_the_words_is_left_alone(folder):
    text = topic("kiosk", LONG)
    fixed(folder, {"memory/MEMORY.md": f"- [Kiosk](k.md) — {LONG}\n", "memory/k.md": text})
    assert (folder.read("memory/k.md"), rules(folder)) == (text, [])


def test_moved_words_fill_no_empty_why(folder):
    text = topic("kiosk", "It queues sales.\n\n**How to apply:** In fog.\n\n**Why:**", "project")
    fixed(folder, {"memory/MEMORY.md": f"- [Kiosk](k.md) — {LONG}\n", "memory/k.md": text})
    assert rules(folder) == ["why-how"]


def test_a_link_that_is_cut_off_keeps_a_pointer(folder):
    index = f"- [Kiosk](topics/k.md) — {LONG}; see [Tides](topics/t.md)\n- [Docs](topics/) — {LONG_ZH}\n"
    fixed(folder, {"MEMORY.md": index, "topics/k.md": KIOSK, "topics/t.md": TIDES})
    assert "\n- [Tides](topics/t.md)\n- [Docs](topics/)\n  — 暑期" in folder.read("MEMORY.md")
    assert ("see [Tides](t.md)" in folder.read("topics/k.md"), rules(folder)) == (True, [])


def test_an_orphan_gets_a_pointer(folder):
    text = topic("tides [old]", "Recorded.", description=LONG)
    fixed(folder, {"memory/MEMORY.md": "# Memory\n\nProse.", "memory/潮汐 (1).md": text})
    assert folder.read("memory/MEMORY.md").startswith(
        "# Memory\n\nProse.\n\n- [tides (old)](潮汐%20%281%29.md) — the quayside kiosk"
    )
    assert rules(folder) == []


@pytest.mark.parametrize("path", ["Tides.md", "topics/tides.md", "user_tides.md", "sea.md"])
def test_a_link_follows_its_file(folder, path):
    fixed(folder, {"memory/MEMORY.md": "- [Sea](tides.md#top) — x\n", f"memory/{path}": TIDES})
    assert folder.read("memory/MEMORY.md") == f"- [Sea]({path}#top) — x\n"


@pytest.mark.parametrize("committed", [True, False])
def test_a_link_follows_a_rename_that_only_git_knows(repo, committed):
    repo.commit({"memory/MEMORY.md": "- [A](a.md)\n", "memory/a.md": TIDES})
    repo.write({"memory/a.md": None, "memory/b.md": TIDES})
    if committed:
        repo.commit()
    fixed(repo)
    assert repo.read("memory/MEMORY.md") == "- [A](b.md)\n"


def test_a_link_is_not_pointed_at_a_guess(folder):
    fixed(folder, {"memory/MEMORY.md": "- [Fares](fares.md)\n", "memory/tides.md": TIDES})
    assert rules(folder) == ["index-link"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("description: Mirror: rinse only", "Mirror: rinse only"),
        ("description: ticket #27 in C:\\logs", "ticket #27 in C:\\logs"),
        ('description: "Rinse" only', '"Rinse" only'),
        ("description: Mirror: rinse\n  and dry", "Mirror: rinse and dry"),
        ("description：只冲洗", "只冲洗"),
    ],
)
def test_a_description_is_quoted(folder, written, meant):
    import frontmatter

    fixed(folder, topics_store({"a": f"---\nname: a # b\n{written}\ntype: user\n---\nText.\n"}))
    fields = frontmatter.loads(folder.read("memory/a.md")).metadata
    assert fields == {"name": "a # b", "description": meant, "type": "user"}


def test_frontmatter_is_derived_but_never_a_why(folder):
    files = {
        "user_role": "# Role\n\nPlans the timetable.\n",
        "feedback_utc": "Never show UTC.\n",
        "blank": '---\nname: ""\nmetadata:\n  type: user\n---\nFares round once.\n',
    }
    fixed(folder, topics_store(files))
    head = "---\nname: user_role\ndescription: about user_role\ntype: user\n---\n\n"
    assert folder.read("memory/user_role.md") == head + files["user_role"]
    assert folder.read("memory/blank.md").startswith(
        "---\nname: blank\nmetadata:\n  type: user\ndescription:"
    )
    assert [(found.path, found.rule) for found in folder.findings()] == [
        ("memory/feedback_utc.md", "frontmatter-schema")
    ]


def test_exact_duplicates_are_merged(folder):
    body = "Berth tests load recorded tide tables, since a flat tide once hid an unusable ramp."
    copies = {
        "a": topic("tides", body),
        "b": topic("berths", body, description="Springs and neaps"),
    }
    files = topics_store(copies | {"c": topic("kiosk", "See [berths](b.md).")})
    fixed(folder, files)
    assert sorted(contents(folder)) == ["memory/MEMORY.md", "memory/a.md", "memory/c.md"]
    assert "Springs and neaps" in folder.read("memory/a.md")
    assert ("[berths](a.md)" in folder.read("memory/c.md"), rules(folder)) == (True, [])


def test_of_two_identical_shared_entries_the_later_stays(folder):
    old, new = (
        shared_entry("Rye", "On Fridays.", date=date) for date in ("2025-01-01", "2025-02-02")
    )
    fixed(folder, {"RULES.md": "# Rules\n", "KNOWLEDGE.md": f"# Knowledge\n\n{old}\n{new}"})
    assert folder.read("KNOWLEDGE.md") == f"# Knowledge\n\n{new}"


def many_topics(count):
    kinds = ("user", "reference")
    return {
        f"t{n}": topic(f"route {n}", f"Route {n} leaves pier {n * 7} at {n % 24}:00.", kinds[n % 2])
        for n in range(count)
    }


@pytest.mark.slow
@pytest.mark.parametrize("section_size", [400, 2])
def test_an_index_of_400_long_pointers(folder, section_size):
    topics = many_topics(400)
    lines = [
        f"\n## Part {n}\n\n" * (n % section_size == 0) + f"- [Route {n}]({name}.md) — {LONG}\n"
        for n, name in enumerate(topics)
    ]
    folder.write(topics_store(topics) | {"memory/MEMORY.md": "# Memory\n" + "".join(lines)})
    before = contents(folder)
    fixed(folder)
    assert [rule for rule in rules(folder) if re.match("index|size|host", rule)] == []
    assert not measure(folder.read("memory/MEMORY.md"), CLAUDE.limits[0]).lost
    assert words(before) <= words(contents(folder))
    assert fixed(folder) == []


def test_a_mend_that_would_add_a_finding_is_left_out(folder):
    prose = "".join(f"Line {number} of prose.\n" for number in range(200))
    cut = "---\nname: a\ndescription: ticket #27\ntype: user\n---\nText.\n"
    mends = fixed(folder, {"memory/MEMORY.md": prose, "memory/a.md": cut})
    assert ([mend.rule for mend in mends], rules(folder)) == (
        ["frontmatter-syntax"],
        ["index-orphan"],
    )


@pytest.mark.slow
def test_the_command(folder):
    token = fake_token()
    leaky = topic("kiosk", f"It logs in with {token} daily.", "project")
    folder.write({"memory/MEMORY.md": f"- [Kiosk](k.md) — {LONG}\n", "memory/k.md": leaky})
    before = contents(folder)
    shown = folder.memcheck("fix", "--diff", "--redact")
    assert "+It logs in with (redacted) daily." in shown.stdout
    assert (token in shown.output, contents(folder)) == (False, before)
    done = folder.memcheck("fix")
    assert re.search("Shortened.*Left for a person.*why-how", done.stdout, re.S)
    assert (done.returncode, token in folder.read("memory/k.md")) == (1, True)
    assert [row["rule"] for row in folder.json("fix", "--redact")["findings"]] == ["why-how"]
    assert token not in folder.read("memory/k.md")


TEXT = st.lists(
    st.sampled_from(
        [*LONG.split()[:12], "茶叶", "称重，", "`a b`", "#27", "note:", '"q"', "(x", "[t](t0.md)"]
    ),
    min_size=1,
    max_size=40,
).map(" ".join)
TOPIC = st.one_of(
    TEXT,
    st.builds(
        topic,
        st.sampled_from(["a", "b", '""']),
        st.one_of(TEXT, st.just(LONG)),
        st.sampled_from(["user", "project", ""]),
        TEXT,
    ),
)
POINTER = st.builds(
    "- [{}]({}{}.md) — {}".format,
    st.sampled_from(["A", LONG]),
    st.sampled_from("ttT"),
    st.integers(0, 4),
    TEXT,
)
SAVED = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n"])
)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.lists(TOPIC, min_size=1, max_size=4), st.lists(st.one_of(POINTER, TEXT), max_size=6), SAVED
)
def test_properties(tmp_path_factory, topics, index, saved):
    encoding, line_end = saved
    texts = {f"memory/t{number}.md": text + "\n" for number, text in enumerate(topics)}
    texts["memory/MEMORY.md"] = "\n".join(["# Memory", *index, ""])
    before = {path: text.replace("\n", line_end).encode(encoding) for path, text in texts.items()}
    folder = Folder(tmp_path_factory.mktemp("store")).write(before)
    found_before = [(found.rule, found.path) for found in folder.findings()]
    fixed(folder)
    after = contents(folder)

    assert words(before) <= words(after)
    for data in after.values():
        text = data.decode(encoding)
        assert text.encode(encoding) == data
        assert text.count("\n") == text.count(line_end) == (text.count("\r") or text.count("\n"))
    found_after = [(found.rule, found.path) for found in folder.findings()]
    assert all(found_after.count(found) <= found_before.count(found) for found in found_after)
    assert (fixed(folder), contents(folder)) == ([], after)


def test_of_two_copies_the_one_in_the_index_stays(folder):
    fixed(folder, topics_store({"kiosk": KIOSK}) | {"memory/a.md": KIOSK})
    assert sorted(contents(folder)) == ["memory/MEMORY.md", "memory/kiosk.md"]


def test_an_orphan_goes_under_the_heading_of_its_type(folder):
    head = "# Memory\n\n## User\n- [kiosk](kiosk.md)\n  - sells tickets\n"
    tail = "\n## Obsolete\nNothing yet.\n"
    fixed(
        folder, topics_store({"kiosk": KIOSK, "tides": TIDES}) | {"memory/MEMORY.md": head + tail}
    )
    assert folder.read("memory/MEMORY.md") == head + "- [tides](tides.md) — tides\n" + tail


def test_frontmatter_out_of_place_gets_no_second_one(folder):
    assert fixed(folder, topics_store({"kiosk": "<!-- draft -->\n" + KIOSK})) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"in C:\Users"', r"in C:\Users"),
        ("'it's late'", "it's late"),
        ('"never closed', "never closed"),
        ('"say "no" twice"', 'say "no" twice'),
        ('"ebb" and "flood"', '"ebb" and "flood"'),
    ],
)
def test_quotes_that_were_meant_to_hold_the_text_do_not_become_text(folder, typed, meant):
    fixed(folder, topics_store({"kiosk": topic("kiosk", "It queues sales.", description=typed)}))
    assert parse_frontmatter(folder.read("memory/kiosk.md")).text("description") == meant


def test_a_list_of_links_is_kept_from_its_first_title(folder):
    index = f"- [kiosk](kiosk.md), [tides](tides.md) — {LONG}\n"
    fixed(folder, topics_store({"kiosk": KIOSK, "tides": TIDES}) | {"memory/MEMORY.md": index})
    assert f"\nkiosk, [tides](tides.md) — {LONG}\n" in folder.read("memory/kiosk.md")


@pytest.mark.parametrize(
    "text",
    [
        "## Monday\n### To do\n- {0}\n## Tuesday\n### To do\n- {0}\n",
        "## Reset\n1. {0}\n1. Read the gauge.\n1. {0}\n",
    ],
)
def test_a_repeat_whose_place_gives_it_meaning_stays(folder, text):
    text = text.format("Restart the big pump and wait ten seconds.")
    assert fixed(folder, {"memory/MEMORY.md": text}) == []


@pytest.mark.parametrize("target", ["../docs/kiosk.md", "api/README.md"])
def test_a_link_is_not_turned_to_a_stranger_of_the_same_name(folder, target):
    index = f"- [kiosk](kiosk.md)\n- [Design]({target})\n"
    files = {"memory/MEMORY.md": index, "memory/kiosk.md": KIOSK, "memory/README.md": "Hello.\n"}
    assert fixed(folder, files) == []


@pytest.mark.slow
def test_with_no_store_here_it_mends_the_hosts_memory_of_this_project(folder):
    hosted = Folder(claude_memory_folder(folder.path))
    hosted.write({"MEMORY.md": "# Memory\n", "kiosk.md": KIOSK})
    folder.write(topics_store({"tides": TIDES})).memcheck("fix")
    assert "kiosk" not in hosted.read("MEMORY.md")
    folder.write({"memory/MEMORY.md": None, "memory/tides.md": None}).memcheck("fix")
    assert "(kiosk.md)" in hosted.read("MEMORY.md")


def test_as_a_hook_it_leaves_untracked_files_alone(repo):
    repo.commit(topics_store({"kiosk": KIOSK}))
    repo.write({"memory/tides.md": TIDES}).memcheck("fix", "--pre-commit")
    assert "tides" not in repo.read("memory/MEMORY.md")
    repo.stage({}).memcheck("fix", "--pre-commit")
    assert "tides" in repo.read("memory/MEMORY.md")


def test_the_hint_for_a_tab_names_the_tab(folder):
    folder.write(topics_store({"kiosk": topic("kiosk", "It queues.").replace("type:", "\ttype:")}))
    assert "Take out the tab" in folder.invoke("check").output
