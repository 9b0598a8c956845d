"""Whether a profile is its host's form, with the answers not filled in."""

import re

from memcheck.store.document import Document
from memcheck.store.roles import Role

# "- **Name:** Wren". The answer may be on the next line, indented.
_FIELD = r"(?m)^[-*] +\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\* ?[:：])(.*(?:\n[ \t]+\S.*)?)"
# No answer, or only a prompt for one: "_(pick something)_".
_NO_ANSWER = r"[\s*_]*(?:[(（\[].*[)）\]][\s*_]*)?"
_LEAST_FIELDS = 2


def is_reset(old: Document, new: Document) -> bool:
    """Return whether a profile that said something has become a blank form."""
    return old.role is Role.PROFILE and _is_blank_form(new) and not _is_blank_form(old)


def _is_blank_form(document: Document) -> bool:
    answers = re.findall(_FIELD, "\n".join(document.outline.prose))
    blank = sum(re.fullmatch(_NO_ANSWER, answer) is not None for answer in answers)
    return blank >= _LEAST_FIELDS and blank == len(answers)
