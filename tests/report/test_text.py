from tests.support import fake_token, topic, topics_store

PLACES = "aft bow cabin deck engine funnel galley hold keel mast port rudder stern wheel"


def messy(count):
    files = topics_store({"zulu": topic("zulu", f"The feed takes {fake_token()}")})
    for place in PLACES.split()[:count]:
        files["memory/MEMORY.md"] += f"- [{place}](user_{place}.md)\n"
        files[f"memory/user_{place}.md"] = f"{place.title()}.\n"
    return files


def test_a_long_report_has_leaks_first_folds_a_rule_and_counts(folder):
    lines = folder.write(messy(14)).invoke("check").stdout.splitlines()
    assert lines[0].endswith("error  secret")
    assert sum(line.endswith("error  frontmatter-schema") for line in lines) == 3
    assert "11 more of frontmatter-schema (`--format json` has each in full):" in lines
    assert "By rule: secret 1, frontmatter-schema 14." in lines
    assert lines[-1] == "`memcheck fix` can mend 14 of them."
    folder.invoke("fix")
    assert [finding.rule for finding in folder.findings()] == ["secret"]


def test_a_short_report_shows_every_finding(folder):
    output = folder.write(messy(6)).invoke("check").stdout
    assert output.count("error  frontmatter-schema") == 6
    assert "By rule" not in output
