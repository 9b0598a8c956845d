import pytest

from memcheck.text.garbled import is_garbled

TEXTS = ["渡轮每天七点开船，周日停航。", "週日停航，請提前訂票。", "Moor here — it’s free 🚢"]


@pytest.mark.parametrize("page", ["gbk", "cp1252", "latin-1"])
@pytest.mark.parametrize("text", TEXTS)
def test_utf8_read_in_a_code_page(text, page):
    assert is_garbled(text.encode().decode(page, "replace").replace("\ufffd", "?"))


@pytest.mark.parametrize(
    "text",
    [*TEXTS, "NÃO é «été»… Größe: 5 °C", "Really??? Why???", "フェリーは七時に出航", "Паром"],
)
def test_ordinary_text(text):
    assert not is_garbled(text)


def test_characters_that_became_question_marks():
    assert is_garbled("- " + "渡轮每天七点开船 v2 周日停航".encode("ascii", "replace").decode())
