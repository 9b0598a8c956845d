"""`load` for a host's hook, which adds it to each of the user's prompts."""

from pathlib import Path

from memcheck.loader.layers import default_layers
from memcheck.loader.library import Library
from memcheck.loader.present import LoadReport
from memcheck.phrase import Language

# Claude Code takes 10,000 UTF-16 units from a hook. The rest is for emoji, which count double.
BUDGET = 8_000


def context_for(prompt: str, cwd: Path, language: Language = "en") -> str:
    """Return the Markdown of `memcheck load PROMPT` in `cwd`, or "" if no entry is related."""
    cwd = cwd.resolve()
    page = LoadReport(Library(default_layers(cwd)).find(prompt), cwd, language).within(BUDGET)
    return page.markdown() if page.found.memories else ""
