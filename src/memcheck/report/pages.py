"""Each rule's page, from its folder under `checks/`."""

from memcheck.phrase import Language, to_traditional
from memcheck.resources import resource


def rule_page(rule: str, language: Language) -> str:
    page = _page(rule, language)
    return to_traditional(page) if language == "zh-TW" else page


def rule_summary(rule: str, language: Language) -> str:
    """Return the paragraph under the page's title."""
    lines = _page(rule, language).split("\n\n")[1].split("\n")
    summary = (" " if language == "en" else "").join(lines)
    return to_traditional(summary) if language == "zh-TW" else summary


def _page(rule: str, language: Language) -> str:
    name = "README.md" if language == "en" else "README.zh.md"
    return resource(f"checks/{rule}/{name}").read_text(encoding="utf-8")
