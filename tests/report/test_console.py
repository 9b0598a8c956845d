import json

import pytest

from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.github import annotation, as_text
from memcheck.report.show import Output, show
from memcheck.rules.policy import Policy
from tests.support import fake_token

SAW = Phrase("Saw {text}.", "看到 {text}。")


@pytest.fixture(autouse=True)
def outside_any_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_secrets_and_control_codes_are_never_printed(capsys):
    Console().say(SAW(text=f"{fake_token()} \x1b[2J"))
    assert capsys.readouterr().out == "Saw (redacted) \\x1b[2J.\n"


def test_output_is_redacted_by_every_policy_even_where_names_clash(capsys):
    policies = [Policy(secret_patterns={"badge": it}) for it in (r"ACME-\d+", r"PIER-\d+")]
    show(Output(policies, {}, [SAW(text="ACME-1 and PIER-2")]), Console())
    assert capsys.readouterr().out == "Saw (redacted) and (redacted).\n"


def test_with_json_all_else_goes_to_standard_error(capsys):
    said = SAW(text="fog")
    output = Output([Policy(language="zh")], {"rows": [said]}, [said], [said], [said])
    show(output, Console("json"))
    out, err = capsys.readouterr()
    assert json.loads(out) == {"rows": ["看到 fog。"]}
    assert err == "memcheck：警告：看到 fog。\n看到 fog。\n"


def test_a_name_cannot_pass_for_a_row(capsys):
    show(Output([], {}, [SAW(text="a\n::error::b")], in_rows=True), Console())
    assert capsys.readouterr().out == "Saw a\\n::error::b.\n"


def test_text_is_inert_on_github():
    assert annotation("error", "5%\n##[x]") == "::error title=memcheck::5%25%0A## [x]"
    assert as_text("<b> | [a](b)\n@ann") == r"&lt;b&gt; \| \[a\](b) @&#8203;ann"
