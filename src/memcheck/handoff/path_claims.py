"""The paths that a handoff cites, and whether it says that they exist."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from memcheck.handoff.passages import Passage
from memcheck.handoff.path_status import PathStatus, status_of
from memcheck.markdown.links import is_local, links_in

_EXTENSIONS = (
    "md|mdx|rst|txt|pdf|docx|xlsx|pptx|csv|tsv|json|jsonl|ya?ml|toml|ini|cfg|conf|xml|lock|sql"
    "|py|pyi|ipynb|[cm]?[jt]s|[jt]sx|vue|svelte|astro|html|s?css|go|rs|java|kts?|scala|rb|php|lua"
    "|c|h|cc|cpp|hpp|cs|swift|dart|exs?|sh|bash|ps1|bat|tf|proto|graphql|prisma|gradle|tex"
    "|png|jpe?g|gif|svg|webp"
)
_FILE = re.compile(rf"(?i).*?[\w\])*>}}]\.(?:{_EXTENSIONS})(?![a-z0-9_(]|[.-][a-z0-9])")
_WORD = re.compile(r"[^\s`|,;\"“”‘’，。；：、！？（）【】《》「」→—]+")
_PATTERN = re.compile(
    r"[*?{}<>$%\[\]…=]|\.\.\.|YYYY|yyyy|MM-DD|(?<![A-Za-z])(?:X{1,4}|xx+|N{1,4})(?![A-Za-z])"
    r"|path/to/|(?:^|/)(?:(?:test_)?(?:foo|bar|baz)|(?:file_?)?name|your[-_]\w+)[./]"
    r"|某某|文件名|主题名|主題名"
)
_OUTSIDE = re.compile(
    r"[/\\~@-]|.*[:@]|(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|cn|app|co|sh|rs|me|tw)/|localhost"
    r"|(?:.*/)?(?:node_modules|site-packages|\.venv|\.git|__pycache__)/"
    r"|(?:dist|build|target|out|tmp|coverage)/|(?:sys|linux|arpa|netinet|openssl)/\w+\.h$"
)
_NOT_A_FILE = re.compile(
    r"(?:[A-Z][A-Za-z0-9]*|node|next|nuxt|vue|react|three|d3|p5|chart|express|pdf|video)\.js"
    r"|(?:res|resp|response|req|request|r|self|this|ctx|args|np|pd|df|torch|os|sys)\.\w+"
    r"|(?:docs|lib)\.rs/?.+|docs\.rs|(?:bun|astral|acme)\.sh|(?:llama|whisper)\.cpp"
    r"|discord\.(?:py|js)|[\d.]+\.\w+|\w\.[ch]|_[a-z]+\.\w+|(?:\.\w+)+\.[jt]sx?"
)
# Named in prose with no folder, such a file is more often in a chat or a mail than in the tree.
_ATTACHMENT = re.compile(r"(?i)[^/]+\.(?:pdf|docx|xlsx|pptx|png|jpe?g|gif|webp)")
_BRANCH = re.compile(
    r"(?:feat|feature|fix|bugfix|hotfix|release|chore|docs|test|refactor|ci|perf|wip|dev|exp"
    r"|origin|upstream|claude|codex)/"
)


class Citation(NamedTuple):
    path: str
    line: int
    column: int
    status: PathStatus
    # Its passage names some other folder or repository, where it may lie.
    may_be_elsewhere: bool = False
    # It is not there, but the handoff may still be right.
    is_doubtful: bool = False


def cited_paths(passages: Iterable[Passage]) -> Iterator[Citation]:
    for passage in passages:
        if not passage.fenced:
            is_abroad = passage.names_other_place
            for path, start, end in _candidates(passage.text):
                if not (_PATTERN.search(path) or _OUTSIDE.match(path)):
                    status = status_of(passage, start, end)
                    yield Citation(path, *passage.place(start), status, is_abroad)


def has_extension(path: str) -> bool:
    return _FILE.fullmatch(path) is not None


def _candidates(text: str) -> Iterator[tuple[str, int, int]]:
    rest = list(text)
    for link in links_in(text, 0):
        rest[link.start : link.end] = " " * (link.end - link.start)
        target = unquote(re.split("[#?]", link.target)[0])
        if is_local(link) and (has_extension(target[:300]) or "/" in target):
            yield target, link.start, link.end
    for span in re.finditer(r"(?<!`)`++([^`]{1,300})`+", "".join(rest)):
        rest[span.start() : span.end()] = " " * len(span[0])
        if path := _in_code(span[1].strip().replace("\\", "/")):
            yield path, span.start(1), span.end(1)
    for word in _WORD.finditer("".join(rest)):
        if "." in word[0] and len(word[0]) < 300:
            yield from _in_prose(word[0], word.start())


def _in_code(code: str) -> str | None:
    code = re.sub(r"(?<=\w)(?::\d[\d:,-]*|::?[\w:]+(?:\(\))?|#[\w-]+)$", "", code)
    first, *others = code.split() or [""]
    if others:  # a command, unless it is one path with spaces in it
        is_one = "/" in first and "." not in first and has_extension(code) and " -" not in code
        return code if is_one and "/" not in "".join(others) else None
    if _NOT_A_FILE.fullmatch(code) or re.search(r"[\"',|]|\.\w+/\.?\w+(?:\.\w+)?$", code[1:]):
        return None
    if has_extension(code):
        return code
    is_folder = re.fullmatch(r"[\w./-]+", code) and "/" in code
    return code if is_folder and (code.endswith("/") or not _BRANCH.match(code)) else None


def _in_prose(word: str, offset: int) -> Iterator[tuple[str, int, int]]:
    if "://" in word or word.startswith("www."):
        return
    at = 0
    while found := _FILE.match(word, at):
        # Markup, a label or Chinese words may be joined to the front.
        path = re.sub(r"^(?:\*\*|[('\[]|\w{2,}[:(](?![/\\]))+", "", found[0])
        path = re.sub(r"^[^\0-\x7f]+(?=[!-\-/-~]|\.\w+/)(?!/[^/]*$)", "", path)
        path = path.lstrip("/+&") if at else path
        at = found.end()
        if _ATTACHMENT.fullmatch(path):
            continue
        if not _NOT_A_FILE.fullmatch(path.rpartition("/")[2]) and "(" not in path:
            yield path.replace("\\", "/"), offset + at - len(path), offset + at
