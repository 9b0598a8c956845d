"""The manual says what the product does."""

import re

import pytest
import yaml

from memcheck.gate.config import read_policy
from memcheck.report.pages import rule_summary
from memcheck.rules.policy import Limits
from memcheck.rules.table import RULES
from memcheck.snapshot.overlay import Overlay
from tests.support import PROJECT

PAGES = [*PROJECT.glob("README*.md"), *PROJECT.glob("docs/*.md")]


def page(name):
    return (PROJECT / name).read_text(encoding="utf-8")


def test_every_rule_is_listed_with_its_summary():
    listed = re.findall(r"(?m)^\| \[`(.*?)`].*? \| (\w+) \| (.*) \|$", page("docs/rules.md"))
    assert listed == [
        (rule.id, rule.severity, rule_summary(rule.id, "en")) for rule in RULES.values()
    ]


def test_the_sample_configuration_is_valid_and_has_every_default_limit():
    sample = re.search(r"```toml\n(.*?)```", page("docs/configuration.md"), re.S)[1]
    assert read_policy(Overlay(None, {".memcheck.toml": sample.encode()})).limits == Limits()
    assert all(name.replace("_", "-") in sample for name in Limits._fields)


def test_every_hook_id_and_action_input_is_described():
    action = yaml.safe_load(page("action.yml"))
    names = [hook["id"] for hook in yaml.safe_load(page(".pre-commit-hooks.yaml"))]
    names += [*action["inputs"], *action["outputs"]]
    assert [name for name in names if f"`{name}`" not in page("docs/setup.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"(?s)(`{3,}).*?\1|(?<!\[)`[^`\n]*`(?!])", "", page(path))
    for target, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        headings = re.findall(r"(?m)^#+ (.*)", page(path.parent / (target or path.name)))
        assert not anchor or anchor in [
            re.sub(r"[^\w-]", "", text.lower().replace(" ", "-")) for text in headings
        ]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_table_cell_holds_a_paragraph(path):
    rows = re.findall(r"(?m)^\|(?! \[`[a-z-]+`\]\(\.\./checks/).*", page(path))
    cells = (re.sub(r"]\([^)]*\)|[`\[]", "", it) for row in rows for it in row.split(" | "))
    assert [cell for cell in cells if len(cell) > 130] == []
