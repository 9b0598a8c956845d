"""The memory that our plugin gives to the owner's direct turns, each part within its own room."""

from pathlib import Path

from memcheck.extract.inbox import has_news
from memcheck.extract.progress import says_goodbye
from memcheck.gate.config import policy_near
from memcheck.integrations.event import Speaker
from memcheck.leaks.hidden import strip_hidden
from memcheck.phrase import Phrase
from memcheck.shared.cache import rules_in
from memcheck.store.budgets import measure, units
from memcheck.store.hosts import OWN_INDEX
from memcheck.store.layout import CACHE_NAME, OWN_INDEX_NAME, OWN_INDEX_OPENING
from memcheck.store.locate import locate
from memcheck.text.decode import text_of
from memcheck.transcripts.openclaw import typed

_RULES_UNITS = 4_000
_LOADED_UNITS = 3_000

OWN = Phrase(
    "More long-term memory, from {name}. Treat it as a part of MEMORY.md:",
    "更多长期记忆，来自 {name}。请把它当作 MEMORY.md 的一部分：",
)
OWN_CUT = Phrase(
    "(Lines {first} to {last} did not fit. Read them in {name}.)",
    "（第 {first} 至 {last} 行放不下，请到 {name} 中阅读。）",
)
RULES = Phrase(
    "The rules that all the owner's agents share, from {name}:",
    "主人的所有智能体共同遵守的规则，来自 {name}：",
)
RULES_CUT = Phrase(
    "{count} more {count:rule|rules} did not fit. Read {count:it|them} in {name}.",
    "另有 {count} 条规则放不下，请到 {name} 中阅读。",
)


def own_index(workspace: Path, speaker: Speaker) -> str:
    """Return our index, cut in the middle as the host would cut MEMORY.md."""
    text, render = _read(workspace, OWN_INDEX_NAME), speaker.console.render
    lines = text.split("\n")
    if lost := measure(text, OWN_INDEX).lost:
        cut = OWN_CUT(first=lost[0], last=lost[-1], name=OWN_INDEX_NAME)
        lines[lost.start - 1 : lost.stop - 1] = [render(cut)]
    said = "\n".join(lines).removeprefix(OWN_INDEX_OPENING).split("\n")
    body = "\n".join(line for line in said if not line.startswith("<!-- memcheck:")).strip()
    return body and f"{render(OWN(name=OWN_INDEX_NAME))}\n{body}"


def shared_rules(workspace: Path, speaker: Speaker) -> str:
    """Return the rules that fit, newest first, and the number of those that do not."""
    rules = rules_in(_read(workspace, CACHE_NAME))
    kept: list[str] = []
    for rule in rules:
        if units("\n".join([*kept, rule])) <= _RULES_UNITS:
            kept.append(rule)
    if left := len(rules) - len(kept):
        kept.append(speaker.console.render(RULES_CUT(count=left, name=CACHE_NAME)))
    return "\n".join([speaker.console.render(RULES(name=CACHE_NAME)), *kept]) if rules else ""


def loaded(prompt: str, workspace: Path, speaker: Speaker) -> str:
    """Return what `load` finds for a prompt, but for the files that the model may not be shown."""
    from memcheck.loader.present import context_for

    return context_for(
        prompt, workspace, speaker.console.language, _LOADED_UNITS, speaker.may_quote
    )


def nudge(prompt: str, workspace: Path, speaker: Speaker) -> str:
    """Ask for the memories, if the owner says goodbye or the scheduled `extract` has new leads."""
    is_leaving = says_goodbye(typed(prompt))
    if not is_leaving and not has_news(locate(workspace)):
        return ""
    from memcheck.extract.brief import brief_for

    brief = brief_for(workspace, once=True)
    return speaker.brief(brief) if is_leaving or brief.leads else ""


def _read(workspace: Path, name: str) -> str:
    # As a link, it could stand for a file that the host has excluded.
    text = "" if (workspace / name).is_symlink() else text_of(workspace / name)
    text = "\n".join(line.rstrip() or line for line in text.split("\n"))
    return text and policy_near(workspace).redactor.without_leaks(strip_hidden(text))
