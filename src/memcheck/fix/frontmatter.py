"""Quoting what YAML cuts or rejects, and adding the fields that can be derived."""

import re
from collections.abc import Iterator

from memcheck.fix.context import Fix, FixContext
from memcheck.language.why_how import find_labels
from memcheck.markdown.links import target_path
from memcheck.markdown.outline import heading
from memcheck.phrase import Phrase
from memcheck.store.compose import cut_to, field_lines
from memcheck.store.document import Document
from memcheck.store.frontmatter import TYPES, parse_frontmatter
from memcheck.store.index import Pointer
from memcheck.store.roles import Role

_TEXT_FIELD = r"(?i)(name|description|title|summary)(?:: *|：\s*)(\S.*?)\s*"
_STRAY_FIELD = r"(?m)^(?:name|description):"
_DESCRIPTION_LENGTH = 150

QUOTED = Phrase(
    "Quoted the text that YAML cut or rejected.", "给被 YAML 截断或拒绝的文字加上了引号。"
)
ADDED = Phrase("Added {keys} to the frontmatter.", "在 frontmatter 中补上了 {keys}。")


def _unwrapped(text: str) -> str:
    """Strip the quotes that were meant to hold a value, as in a Windows path or 'it's'."""
    quote, inner = text[0], text[1:-1]
    is_wrapped = quote in "\"'" and text[-1] == quote and inner.strip()
    # In `"a" and "b"`, the first quote closes before any other opens.
    closes_early = re.match(rf"[^{quote}]*[^\s{quote}]{quote}(?!\w)", inner) if is_wrapped else None
    if quote == '"' and text.count(quote) == 1:  # opened, and never closed
        return text[1:].strip() or text
    return inner if is_wrapped and not closes_early else text


def _is_sound(source: str) -> bool:
    found = parse_frontmatter(f"---\n{source}\n---\n")
    return found is not None and not found.faults


def quote_text(context: FixContext) -> Iterator[Fix]:
    for document, _ in context.faulty("frontmatter-syntax"):
        lines = dict(enumerate(document.lines[: document.body_line - 1], 1))
        if not (changes := dict(_quotings(lines))):
            continue
        edited = (new for number, line in lines.items() for new in changes.get(number, [line]))
        mended = parse_frontmatter("\n".join(edited) + "\n")
        if mended and not mended.faults:
            for number, new in changes.items():
                context.replace_line(document.path, number, *new)
            yield Fix("frontmatter-syntax", document.path, QUOTED)


def _quotings(lines: dict[int, str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each line that is to change, and the lines to put in its place."""
    for number, line in lines.items():
        last = number
        while lines.get(last + 1, "").startswith(" ") and lines[last + 1].strip():
            last += 1
        whole = [lines[at] for at in range(number, last + 1)]
        if (field := re.fullmatch(_TEXT_FIELD, line)) and not _is_sound("\n".join(whole)):
            text = " ".join(map(str.strip, (field[2], *whole[1:])))  # as YAML folds wrapped text
            yield number, [field_lines({field[1]: _unwrapped(text)})]
            yield from ((wrapped, []) for wrapped in range(number + 1, last + 1))
        elif field := re.fullmatch(r"(?i)(\s*type)(?:：\s*|:(?=\S))(.*)", line):
            yield number, [f"{field[1]}: {field[2]}"]


def add_fields(context: FixContext) -> Iterator[Fix]:
    faulty = list(context.faulty("frontmatter-schema"))
    pointers = _pointers_by_target(context) if faulty else {}
    for document, _ in faulty:
        found = document.frontmatter
        if found is None and re.search(_STRAY_FIELD, "\n".join(document.outline.prose[:20])):
            continue  # its frontmatter is there, out of place: a second one would bury it
        derived = _derived(document, pointers.get(document.path))
        asked = context.tree.host_of(document.path).fields
        lines = {
            key: field_lines({key: value})
            for key, value in derived.items()
            if key in asked
            if value and not (found and (field := found.field(key)) and field.value)
        }
        # Half a frontmatter would leave the file as faulty as it was.
        if not lines or (found is None and len(lines) < len(asked)):
            continue
        if found is None:
            context.replace_line(
                document.path, 1, "---", *lines.values(), "---", "", document.lines[0]
            )
        elif not _fill(context, document, lines):
            continue
        yield Fix("frontmatter-schema", document.path, ADDED(keys=list(lines)))


def _fill(context: FixContext, document: Document, lines: dict[str, str]) -> bool:
    """Put the lines into frontmatter that is there, if it is still sound afterwards."""
    found, closing = document.frontmatter, document.body_line - 1
    head = dict(enumerate(document.lines[:closing], 1))
    for key, line in lines.items():
        if found and (blank := found.field(key)):
            old = head[blank.line]
            if not re.fullmatch(rf"(?i)\s*{key}:\s*(?:\"\s*\"|'\s*'|~|null)?\s*", old):
                return False
            head[blank.line] = old[: len(old) - len(old.lstrip())] + line
        else:
            head[closing] = f"{line}\n{head[closing]}"
    mended = parse_frontmatter("\n".join(head.values()) + "\n")
    if mended is None or mended.faults:
        return False
    for number, line in head.items():
        context.replace_line(document.path, number, line)
    return True


def _pointers_by_target(context: FixContext) -> dict[str | None, Pointer]:
    paths = [path for store in context.tree.stores for path in store.paths(Role.INDEX)]
    return {
        target_path(index.path, pointer.links[0].target): pointer
        for index in context.tree.documents(paths)
        for pointer in reversed(index.pointers)
    }


def _derived(document: Document, pointer: Pointer | None) -> dict[str, str]:
    prose = [line.strip() for line in document.outline.prose[document.body_line - 1 :]]
    title = next((found[1] for line in prose if (found := heading(line))), "")
    sentence = next((line for line in prose if line[:1].isalnum()), "")
    hook = pointer.hook if pointer and len(pointer.links) == 1 else ""
    names = (pointer.links[0].title.strip("*_` ") if pointer else "", title)
    return {
        "name": next((it for it in names if it and not it.lower().endswith(".md")), document.stem),
        "description": hook or cut_to(sentence, _DESCRIPTION_LENGTH) or title,
        "type": _type_of(document),
    }


def _type_of(document: Document) -> str:
    """Return the type that the file's name or folder gives, unless it needs a missing Why."""
    *_, folder, name = f"/{document.path}".lower().split("/")
    kind = next((word for word in (re.split(r"[-_.]", name)[0], folder) if word in TYPES), "")
    if kind in ("feedback", "project"):
        labels = find_labels(document.lines, document.outline, document.body_line)
        return kind if sum(bool(label.text) for label in labels.values()) == 2 else ""
    return kind
