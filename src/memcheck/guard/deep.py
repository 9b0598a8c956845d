"""The events in recent notes that long-term memory lacks."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from memcheck.handoff.notes import RECENT, dailies
from memcheck.handoff.passages import cue_text
from memcheck.snapshot.base import is_under
from memcheck.store.daily import day_of
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.tree import Tree
from memcheck.text.tokens import terms

# The share of an event's terms that one entry must have, to count as recording it.
_RECORDED = 0.5
_NOTABLE = re.compile(
    r"\b(?:decided|decisions?|agreed|published|released|launched|shipped|deployed|migrated|signed"
    r"|milestones?|incidents?|outage|lessons?|learn(?:ed|t)|important|remember|from now on"
    r"|switched to|went live|cancell?ed|hired|deadline)\b"
    r"|决定|决策|商定|发布|上线|部署了|迁移|签了|签约|里程碑|事故|故障|教训|重要|记住|从今以后|改用|截止|⭐",
    re.ASCII,
)
_ROUTINE = re.compile(
    r"heartbeat|\b(?:nothing|no|not)\b.{0,12}\b(?:important|new|decided|incidents?|decisions?)"
    r"|\[ \]|\?$|心跳|(?:没有?|无|未|不)(?:什么)?(?:重要|决定|故障|事故)"
)


def unrecorded_events(tree: Tree, root: str, now: datetime) -> Iterator[Entry]:
    known = [
        set(terms(text))
        for path, role in tree.roles.items()
        if role in (Role.INDEX, Role.TOPIC) and is_under(path, root)
        for document in [tree.document(path)]
        for text in (
            *(f"{entry.title} {entry.description} {entry.text}" for entry in document.entries),
            *(pointer.text for pointer in document.pointers),
        )
    ]
    for path in dailies(tree, root):
        if (day_of(path) or date.min) < (now - RECENT).date():
            break
        for entry in tree.document(path).entries:
            text = cue_text(entry.text)
            if _NOTABLE.search(f"{cue_text(entry.title)} {text}") and not _ROUTINE.search(text):
                own = set(terms(entry.text))
                if own and not any(len(own & other) >= _RECORDED * len(own) for other in known):
                    known.append(own)
                    yield entry
