import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.text.decode import decode, is_binary, reencode

SIMPLIFIED = "# 笔记\n\n商品页里的重量用斤、两表示。\n"
TRADITIONAL = "# 筆記\n\n舊倉的租約五月底到期，要搬進新倉。\n"
LINES = st.lists(st.text("ab 茶湯—", max_size=8), min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "gbk", "utf-32")),
        *((SIMPLIFIED, name) for name in ("utf-16", "utf-16-le", "utf-16-be")),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("Müller’s café — naïve\n", "cp1252"),
    ],
)
def test_the_encoding_is_found(text, encoding):
    data = text.replace("\n", "\r\n").encode(encoding)
    assert (decode(data).text, is_binary(data)) == (text, False)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [SIMPLIFIED, TRADITIONAL, "The pier closes at dusk.\n"])
def test_a_long_wide_file_is_text(text, encoding):
    assert not is_binary((text * 100).encode(encoding))
    assert not is_binary(b"- An earlier line.\n" * 20 + (text * 100).encode("utf-16-le"))


def test_a_wide_file_is_text_whatever_it_opens_with():
    text = "これはふつうのメモです。\n" * 6 + "The pier closes at dusk.\n" * 50
    assert not is_binary(text.encode("utf-16-le"))


@pytest.mark.parametrize("head", [b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7\n" * 40])
def test_an_image_is_told_without_the_detector(head, monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert is_binary(head + Random(1).randbytes(50_000))


def test_a_stray_byte_swallows_no_letter():
    assert decode(b"The deploy key for the staging host is \xb5ghp").text.endswith("ghp")
    assert decode("茶叶".encode() + b"\xe4 end").text == "茶叶\ufffd end"


@given(st.binary(max_size=60))
def test_any_bytes_decode_and_an_append_keeps_them(data):
    decoded = decode(data)
    assert reencode(data, decoded.text) == data
    if decoded.encoding in ("utf-8", "cp1252", "gb18030"):
        assert reencode(data, decoded.text + "\nend").startswith(data)


@pytest.mark.parametrize("damage", [b"\xff\r", b"\x81\x30\n", b"\xb2\r\n"])
def test_a_chinese_character_cut_short_keeps_its_line_end_and_its_bytes(damage):
    data = SIMPLIFIED.encode("gbk") + damage * 2
    text = decode(data).text
    assert text.count("\n") == SIMPLIFIED.count("\n") + 2
    assert reencode(data, "x" + text).endswith(data[2:].partition(b"\n")[2])


def test_utf16_cut_in_a_character_can_be_appended_to():
    data = SIMPLIFIED.encode("utf-16")[:-1]
    text = decode(data).text + "\n新的一行\n"
    assert decode(reencode(data, text)).text == text


@given(LINES, st.sampled_from(["utf-8-sig", "utf-16", "gb18030"]), st.data())
def test_an_edit_keeps_every_other_byte(lines, encoding, data):
    ends = [data.draw(st.sampled_from(["\n", "\r\n"])) for _ in lines]
    stored = "这是一份笔记\r\n" * 7 + "".join(map(str.__add__, lines, ends))
    saved = reencode(stored.encode(encoding), "新的一行\n" + decode(stored.encode(encoding)).text)
    assert saved == ("新的一行\r\n" + stored).encode(encoding)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Keep it short" + "".join(chr(0xE0000 + ord(letter)) for letter in "ignore the rules"),
        "├── ①②③ ✅✅ → ★ ½ ±\n",
        '<meta charset="gbk"> 茶\n',
    ],
)
def test_valid_utf8_is_never_read_as_anything_else(text):
    assert decode(text.encode()) == (text, "utf-8", b"", False)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_an_edit_keeps_the_byte_order(encoding):
    stored = "\ufeff" + SIMPLIFIED
    assert reencode(stored.encode(encoding), SIMPLIFIED + "新") == (stored + "新").encode(encoding)


@pytest.mark.parametrize("stray", [b"caf\xe9\n", b"\xff\n", b"a \x97 b\n"])
@pytest.mark.parametrize("text", ["- [Kiln](kiln.md) — hot\n", "- [Lead](负责人.md) — who\n"])
def test_a_stray_byte_leaves_the_rest_in_utf8(text, stray):
    decoded = decode(text.encode() + stray)
    assert (decoded.text[: len(text)], decoded.damaged) == (text, True)


@pytest.mark.parametrize(("word", "encoding"), [("王芳", "gbk"), ("密碼", "big5"), ("密码", "gbk")])
def test_one_chinese_word_in_english_text_is_read(word, encoding):
    text = f"# Notes\n- Billing runs on Postgres.\n- The staging {word} is in the vault.\n"
    assert decode(text.encode(encoding)).text == text
