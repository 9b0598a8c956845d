from memcheck.phrase import Excerpt, Phrase, joined


def test_a_phrase_cleans_text_before_it_cuts_it():
    phrase = Phrase("{n} {n:file|files}: {text}", "{n} 个文件：{text}")
    filled = phrase(n=1, text=Excerpt("{n} abcdefgh", 9))
    assert filled.render("en", lambda text: text.replace("abcdefgh", "x")) == "1 file: {n} x"
    assert filled.render("zh-TW") == "1 個檔案：{n} abcd…"


def test_chinese_sentences_are_joined_without_a_space():
    both = joined([Phrase("One.", "仓库。"), Phrase("Two.", "权限。")])
    assert (both.render("en"), both.render("zh-TW")) == ("One. Two.", "儲存庫。權限。")
