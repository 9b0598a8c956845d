"""placeholder: words such as "the rest is unchanged", standing where content was."""

from collections.abc import Iterator

from memcheck.loss.placeholders import placeholders_in
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document

STANDS_IN = Phrase(
    '"{text}" stands where content should be: a file holds only what is written in it.',
    "“{text}”占了正文的位置：文件里只有实际写下的内容。",
)
PUT_BACK = Phrase(
    "Put the text that it stands for in its place (`memcheck restore` does), or delete the line.",
    "请把它所代替的文字写回来（可以运行 `memcheck restore`），或删除这一行。",
)


def placeholder(document: Document, context: Context) -> Iterator[Finding]:
    for found in placeholders_in(document):
        message = STANDS_IN(text=Excerpt(found.text))
        yield Finding(
            document.path, found.line, message, PUT_BACK, found.column, keys=(found.text,)
        )
