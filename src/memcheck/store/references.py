"""How one memory refers to another: by a link, by `[[name]]`, or by a name after its host's sign."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from memcheck.markdown.links import WIKI_LINK, Link, local_links, target_path
from memcheck.markdown.outline import without_code
from memcheck.snapshot.base import join
from memcheck.store.compose import link_to
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.layout import is_markdown
from memcheck.store.roles import Role


class Reference(NamedTuple):
    """A reference, and the file that it names. A `[[name]]` may mean a file of another name."""

    link: Link
    path: str
    form: Literal["link", "wiki", "signed"] = "link"

    def spelling(self, store: Store, source: str, path: str) -> str:
        """Return the target by which a reference of this form in `source` leads to `path`."""
        if self.form == "link":
            return link_to(source, path)
        name = store.inner(path) if self.form == "signed" else path.rpartition("/")[2]
        return name if is_markdown(self.link.target) else name[:-3]


def references(document: Document, store: Store) -> Iterator[Reference]:
    """Yield a file's references, but for the pointers that the index rules look after."""
    sign = store.host.link_sign
    if "]" not in document.text and not (sign and sign in document.text):
        return
    prose = list(document.outline.prose)
    for pointer in (
        document.pointers if store.host.has_index and document.role is Role.INDEX else ()
    ):
        prose[pointer.line - 1] = ""
    for link in local_links(prose):
        if path := target_path(document.path, link.target):
            yield Reference(link, path)
    for number, line in enumerate(prose, 1):
        for match in re.finditer(WIKI_LINK, without_code(line)) if "[[" in line else ():
            yield _named(match, number, store, "wiki")
        for match in re.finditer(rf"`{sign}([\w./ -]*\w)`", line) if sign and sign in line else ():
            yield _named(match, number, store, "signed")


def _named(
    match: re.Match[str], number: int, store: Store, form: Literal["wiki", "signed"]
) -> Reference:
    link = Link("", match[1], number, match.start(), match.end(1))
    return Reference(link, join(store.root, match[1].removesuffix(".md") + ".md"), form)
