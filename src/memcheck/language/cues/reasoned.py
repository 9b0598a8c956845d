"""Claims with no cue of their own. People give reasons for rules, and seldom for errands."""

from memcheck.language.cues.vetoes import FOR_NOW, POINTING
from memcheck.language.utterance import CANNOT, CLAUSE, ZH_CLAUSE, Cue, MemoryType

# The reason is how things stand at this moment.
_PASSING_REASON = Cue(
    r"(?:'s|'re|'m|\b(?:is|are|am)) (?:\w+ly |still |too )?(?:down|broken|failing|running|busy|wrong"
    r"|missing|empty|unused|offline|stuck|tired|late|\w+ing\W*$)",
    r"\b(?:typo|i (?:just|don'?t need|forgot|want to see|need (?:it|to see))|looks? (?:\w+ ?){1,2}\W*$)",
    r"^i (?:\w+ed|lost|want)\b|^it(?:'s| is| was) (?:fine|just|already|only|my)|^it (?:doesn'?t|isn'?t)\W*$",
    r"挂了|坏了|写错|错了|不好看|没用了|用不到|还在|我想看|刚才|^我.{1,3}了|^太.{1,3}了\W*$",
)
_LEARNT = Cue(r"\b(?:last (?:time|month|quarter|year)|once)\b", r"上[次回]|去年")
_EDIT_IN_HAND = Cue(
    r"^(?:please |just )?(?:make|add|fix|remove|rename|delete|move|change|drop|update|revert|undo|try"
    r"|run|restart|skip|swap|replace|shorten|increase|reduce|retry|redo|cut|turn|set|open|check) "
    r"(?:it|that|them|the|an?|my|again)\b",
    r"^(?:请|麻烦)?(?:把|帮我|删|去掉|加个|加一|换个|改一下|重[新试启跑])",
)
_OURS = Cue(
    r"^(?:so )?(?:we|our team|the team)(?:'re| are|'ll| will| won'?t| can'?t| cannot| have to| need to"
    r"| must| don'?t| do not| only)\b(?! (?:to )?(?:\w+ )?(?:re-?run|know|see|fix|try|retry|wait"
    r"|talk|stop|done|get|continue|\w+ it\b))",
    r"^no (?:\w+ ){1,3}(?:until|before|after|during)\b|^let'?s (?:keep|use|stay|stick)\b(?! (?:it|an?|going))",
    r"^(?:我们|咱们)(?:不|只|要|得|先不|打算|会)|还是(?:继续)?用|之前不[加做接改动上发]",
)
_REQUIRED = Cue(
    rf"^(?!i |you |it |that |there |he |she )\w.*\b(?:must|ha(?:s|ve) to|needs? to|{CANNOT}"
    r"|stays?|remains?) (?!have\b|be (?:fine|ok|good|working|able)|work\b)\w+",
    r"^(?![我你他她它])[^,]{2,}?(?:都?[得要需]|不能|不可以)(?![了的是吗不求])[^,]{2}",
)
_ORDERED = Cue(
    rf"{CLAUSE}(?:instead of \w+ing|only \w+|leave \w+ .*alone|use(?! an? )|prefer|keep(?! the| it))\b",
    rf"{ZH_CLAUSE}(?:改[用成]|要用|只[用要])",
    r"^[^,我]{2,}(?:不要|别(?![的人])|不[准许])[^,]{2}|语气|措辞",
)


def is_lasting(reason: str) -> bool:
    passing = _PASSING_REASON(reason) or FOR_NOW(reason)
    return bool(_LEARNT(reason) or (reason and not passing))


def type_by_reason(claim: str, reason: str) -> MemoryType | None:
    if not is_lasting(reason) or _EDIT_IN_HAND(claim) or POINTING(claim):
        return None
    if _OURS(claim):
        return "project"
    if _ORDERED(claim):
        return "feedback"
    return "project" if _REQUIRED(claim) else None
