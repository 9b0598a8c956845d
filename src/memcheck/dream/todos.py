"""Whether a statement reports that a to-do is done. In doubt, the to-do stays open."""

import re
from functools import lru_cache

from memcheck.dream.statements import Statement
from memcheck.language.cues.kinds import UNFINISHED
from memcheck.language.lexicon.forms import past_forms
from memcheck.text.stop_words import STOP_CHARACTERS, STOP_WORDS
from memcheck.text.tokens import fold, stem, words

# The share of a to-do's words that a report must have: less if it adds none of its own.
SHARE, SHARE_OF_A_BARE_REPORT = 0.75, 0.5

# The irregular verbs of getting something done. "Forgot" and "lost" report no such thing.
_DOING = (
    "send write rewrite buy pay build make tell get give run take meet speak find sell choose draw"
)
_IRREGULAR = past_forms(_DOING.split()) | {"did": "do"}
_PAST = (
    rf"^(?:(?:i|we|finally|also|just) )*(?:\w+ed|set|put|{'|'.join(_IRREGULAR)})\b"
    rf"|\b(?:is|are|was|were|been) (?:now )?(?:done|\w+ed|{'|'.join(_IRREGULAR)})\b|了|已"
)
# What a to-do and its report say besides the task: when, and that it is to do or done.
_FRAME = (
    r"\b(?:(?:by|before|on|until) (?:next )?(?:\w+day|the \d+\w\w|the end of \w+)|next (?:week|month)"
    r"|(?:still )?needs? to|have to|remember to|don't forget to|must|tomorrow|today|finally|asap"
    r"|finish(?:ed)?|completed?|done)\b"
    r"|(?:[本这下]?周[一二三四五六日末]|下周|月底|[明今后][天早晚])(?:之?前)?|[上下]午|还?需要|还[要得]|记得|别忘了?"
    r"|尽快|已经?|完成|完毕|搞定|终于|一下|[要给把去好完]"
)
# "Write the report" is done by finishing the report. "Review the report" is not.
_MAKING = frozenset(["write", "make", "build", "creat", "implement", "写", "做"])


def finishes(report: Statement, todo: str) -> bool:
    wanted, said = _task_words(_first_clause(fold(todo))), _reported(report)
    if wanted and wanted[0] in _MAKING and report.kind == "progress":
        wanted = wanted[1:]
    if not wanted or wanted[0] not in said:
        return False
    missing = set(wanted) - said
    if any(re.search(r"[\d一二三四五六七八九十]", word) for word in missing):
        return False
    least = SHARE_OF_A_BARE_REPORT if said <= set(wanted) and len(said) > 1 else SHARE
    # One word may stand for another, as in "the north gate", "the south gate".
    names_another = 0 < len(missing) == len(said.difference(wanted))
    return 1 - len(missing) / len(set(wanted)) >= least and not names_another


@lru_cache(maxsize=4096)
def _reported(report: Statement) -> frozenset[str]:
    """Return the words of what a statement says was done, if it says so."""
    folded = fold(report.text)
    if report.ticked:
        return frozenset(_task_words(folded))
    clause = _first_clause(folded)
    is_past = report.kind == "progress" or (not report.kind and re.search(_PAST, clause))
    return frozenset(_task_words(clause) if is_past and not re.search(UNFINISHED, clause) else ())


def _first_clause(folded: str) -> str:
    clauses = re.split(r"[,;。(]|\. | [—–-] | (?:so|because|but) ", folded)
    return next((clause for clause in clauses if len(_task_words(clause)) > 1), folded)


@lru_cache(maxsize=4096)
def _task_words(folded: str) -> tuple[str, ...]:
    return tuple(
        stem(_IRREGULAR.get(word, word))
        for word in words(re.sub(_FRAME, " ", folded))
        if word.isdigit() or not (word in STOP_WORDS or word in STOP_CHARACTERS)
    )
