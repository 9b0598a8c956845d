"""One file of a snapshot, read and parsed only as far as somebody asks."""

from functools import cached_property

from memcheck.markdown.outline import Outline, line_count, outline
from memcheck.phrase import Phrase
from memcheck.snapshot.base import Snapshot, UnreadableError, link_target
from memcheck.store.entries import Entry, prose_entries, records, separated_entries
from memcheck.store.frontmatter import Frontmatter, parse_frontmatter
from memcheck.store.index import Pointer, pointers_in
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.shared import SharedEntry, parse_shared
from memcheck.text.decode import Decoded, decode, is_binary

BINARY = Phrase("it holds binary data, not text", "它是二进制数据，不是文本")


class Document:
    def __init__(self, snapshot: Snapshot, path: str, role: Role) -> None:
        self.path = path
        self.role = role
        self._snapshot = snapshot

    @property
    def version(self) -> str:
        """A hash of the content, or "" where the snapshot has none at hand."""
        return "" if self.path in self._snapshot.symlinks else self._snapshot.files[self.path]

    @cached_property
    def _content(self) -> tuple[Decoded, Phrase | None]:
        try:
            data = self._read()
        except UnreadableError as error:
            return Decoded(""), error.phrase
        if is_binary(data):
            # Bytes in a memory file may be damage around a secret. Elsewhere they are an image.
            return decode(data) if self.role in MEMORY_ROLES else Decoded(""), BINARY
        return decode(data), None

    @property
    def data(self) -> bytes:
        """The file's bytes, or none if it cannot be read."""
        try:
            return self._read()
        except UnreadableError:
            return b""

    def _read(self) -> bytes:
        return self._snapshot.read(link_target(self._snapshot, self.path))

    @property
    def decoded(self) -> Decoded:
        return self._content[0]

    @property
    def text(self) -> str:
        return self._content[0].text

    @property
    def problem(self) -> Phrase | None:
        """Why the file cannot be read as text."""
        return self._content[1]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def line_count(self) -> int:
        return line_count(self.text)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.text)

    @cached_property
    def frontmatter(self) -> Frontmatter | None:
        found = parse_frontmatter(self.text)
        # Outside a topic, a first `---` is as likely a horizontal rule.
        if found and self.role is not Role.TOPIC and found.faults and not found.fields:
            return None
        return found

    @property
    def is_read_only(self) -> bool:
        """Whether its frontmatter forbids edits, as Letta's may."""
        return self.frontmatter is not None and self.frontmatter.text("read_only").lower() == "true"

    @property
    def body(self) -> str:
        return self.text[self.frontmatter.end :] if self.frontmatter else self.text

    @property
    def body_line(self) -> int:
        return self.frontmatter.body_line if self.frontmatter else 1

    def lines_of(self, entry: Entry) -> str:
        """Return an entry as it is written, with its heading, frontmatter and comments."""
        return "\n".join(self.lines[entry.line - 1 : entry.end_line])

    @property
    def stem(self) -> str:
        return self.path.rpartition("/")[2].rpartition(".")[0]

    @cached_property
    def subject(self) -> str:
        """What the file is about, whatever its path: its `name`, else its first line."""
        if self.role is Role.TOPIC and self.frontmatter:
            named = self.frontmatter.text("name") or self.frontmatter.text("description")
            if named:
                return named
        return self.body.lstrip()[:200].partition("\n")[0].strip()

    @cached_property
    def pointers(self) -> list[Pointer]:
        return pointers_in(self.outline.prose)

    @cached_property
    def shared_entries(self) -> list[SharedEntry]:
        return parse_shared(self.lines, self.outline)

    @cached_property
    def entries(self) -> list[Entry]:
        """The file's entries. Notes and dailies are cut by paragraph; most rules skip those."""
        if self.problem or self.role not in MEMORY_ROLES or self.role is Role.HANDOFF:
            return []
        if self.role is Role.TOPIC:
            return [self._topic_entry()]
        if self.role is Role.SHARED:
            return [
                Entry("shared", self.path, it.line, it.end_line, it.title, it.body,
                      is_withdrawn=it.is_withdrawn)
                for it in self.shared_entries
            ]  # fmt: skip
        if self.role is Role.LIST:
            return list(separated_entries(self.path, self.lines))
        logged = list(records(self.path, self.lines, self.outline)) if self.role is Role.LOG else []
        in_records = {line for it in logged for line in range(it.line, it.end_line + 1)}
        prose = prose_entries(
            self.path,
            self.lines,
            self.outline,
            self.body_line,
            by_paragraph=self.role is not Role.INDEX,
            pointers=self.pointers,
        )
        return [*(entry for entry in prose if entry.line not in in_records), *logged]

    def _topic_entry(self) -> Entry:
        fields = self.frontmatter or Frontmatter({}, 0, 1)
        title = fields.text("name") or self.stem
        text, description = self.body.strip(), fields.text("description")
        end_line = max(self.line_count, 1)
        return Entry("topic", self.path, 1, end_line, title, text, description, fields.type)
