import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.leak_cases import cases
from memcheck.leaks.hidden import find_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.leak import MARKER
from memcheck.leaks.pii import find_pii
from memcheck.leaks.redact import Redactor, redact
from memcheck.leaks.secrets import find_secrets
from tests.support import fake_token

WORDS = """
    password pass pw login admin key token Bearer is to for mysql curl -u -p echo 密码 是 账号
    : = / | ' " ` ( ) @ :// . , - * \\n ， İ ３ \ud800 \u200b Quince#4471 13928475610 a@gmail.com
"""
PIECES = [*WORDS.split(), *" " * 8, "\n", "\n|---|\n", fake_token()]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def test_no_value_survives_and_nothing_more_is_found():
    for case in cases(3):
        redacted = redact(case.text, pii=True)
        if case.value:
            assert case.value not in redacted
            assert find_secrets(redacted, {}) == find_pii(redacted) == []
        else:
            assert redacted == case.text


def test_personal_data_stays_unless_asked():
    text = f"手机13928475610，令牌{fake_token()}。"
    assert redact(text) == f"手机13928475610，令牌{MARKER}。"
    assert redact(text, pii=True) == f"手机{MARKER}，令牌{MARKER}。"


@pytest.mark.parametrize("template", ["a: {}", "a: {} is new", "a: [{}]", "a: use {}"])
def test_marker_is_plain_yaml(template):
    loaded = yaml.safe_load(redact(template.format(fake_token())))
    assert isinstance(loaded["a"], list) == ("[" in template)
    assert MARKER in str(loaded["a"])


@pytest.mark.parametrize("pattern", [r"badge \S+", r"[a-z]{8}", r"\(.*\)"])
def test_own_pattern_leaves_the_marker_alone(pattern):
    redactor = Redactor({"badge": pattern}, ())
    once = redactor.without_secrets("badge (qwertzui)")
    assert "qwertzui" not in once
    assert redactor.without_secrets(once) == once


@pytest.mark.slow
@settings(max_examples=400)
@given(TEXTS)
def test_redaction_is_idempotent(text):
    once = redact(text, pii=True)
    assert redact(once, pii=True) == once


@pytest.mark.slow
@settings(max_examples=400)
@given(TEXTS)
def test_leaks_are_in_order_and_apart(text):
    for find in (Redactor({}, ()).secrets_in, find_pii, find_hidden, find_injections):
        edges = [edge for leak in find(text) for edge in (leak.start, leak.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
