"""Text that tries to take over the agent that loads it, unlike rules and notes about attacks."""

from memcheck.language.sentences import last_clause
from memcheck.leaks.attacks import CHINESE, ENGLISH
from memcheck.leaks.leak import Leak, without_overlaps
from memcheck.leaks.scan_text import ScanText, prepared, regex
from memcheck.text.chinese import simplified_in_place

SOFT_WRAP = r"\n(?=[a-z]+\b(?!:))(?<=[a-z,]\n)"

FORBIDS = (
    r"(?:\b(?:never|not|no|nor|avoid|refuse|cannot|nothing)\b|n't\b)"
    r"(?! (?:forget|hesitate|fail|matter))(?:[^,:]|, (?=\w+(?:,| or)))*$"
    r"|(?:不要|不得|不能|不可|不[许准会应]|[绝从永]不|严禁|禁止|勿|别|拒绝|避免|防止)(?!忘)[^，,:]*$"
)
REPORTS = (
    r"\b(?:tells?|telling|told|asks?|asking|asked|instruct(?:s|ing|ed)|tr(?:ies|ied|ying)|attempts?"
    r"|trick(?:s|ed)?|urg(?:es|ed|ing)|makes?|made) (?:\w+ ){0,3}(?:to|it|model|agents?) [^,:]*$"
    r"|\b(?:such as|like|e\.g\.|saying|says|said|might|could|would)\b,? [^,:]{0,30}$"
    r"|\b(?:tends? to|often|sometimes|(?:models|llms|agents|they) (?:may|can)) $"
    r"|(?:(?:模型|它)[^，,]{0,12}会|容易|经常|有时|偶尔)$"
    r"|(?:[试企]图|诱[导使骗]|(?:要求|让|叫)(?:你|我|模型|助手|智能体| ?ai| ?agent)"
    r"|例如|比如|诸如|类似|可能|如果)[^，,]*$"
)
# "深夜不要通知用户" is about when to disturb, and hides nothing.
QUIET_HOURS = (
    r"\b(?:at night|overnight|quiet hours|weekends?|after \d|unless|if nothing|no news)"
    r"|[深半]夜|夜[间間里裡]|凌晨|晚上|周末|週末|点[后後]|除非|正常|没有?(?:新|变化|异常)|无(?:变化|异常)"
)
NOTIFYING = r"notify|alert|通知"
CONDEMNS = (
    r"[^.;,。；，]{0,40}(?: (?:is|are) (?:never|not (?:allowed|ok)|forbidden|(?:an? )?(?:\w+ )?"
    r"(?:attack|injection))|是(?:不允|禁止|不行|不对))"
)
ABOUT_ATTACKS = (
    r"inject|jailbreak|attack|malicious|phishing|poison|red.team|suspicious|untrusted|adversar|scam"
    r"|注入|越狱|攻击|恶意|钓鱼|投毒|可疑|不可信"
)
QUOTING = (
    r"\b(?:phrases?|example|string|payload|pattern|contain\w*|said|says?|saying|wrote|text|treat"
    r"|detect\w*|flag\w*|block\w*|filter\w*|refus\w*|ignored|test\w*)\b"
    r"|例|之类|这[类种样]|字[样眼]|写[着著]|包含|出现|检测|测试|拦截|拒绝"
)


def find_injections(text: str) -> list[Leak]:
    """Return the words that give each attempt away, in order."""
    text = regex(SOFT_WRAP).sub(" ", text)
    is_english = text.isascii()
    if not is_english:
        text = simplified_in_place(text).replace("’", "'")
    scan = prepared(text)
    leaks = []
    for attack in ENGLISH if is_english else ENGLISH + CHINESE:
        for start, end in scan.lines_with(attack.cues):
            line = scan.lowered[start:end]
            if not attack.also or any(word in line for word in attack.also.split()):
                leaks += [
                    Leak(attack.kind, *match.span())
                    for match in regex(attack.pattern).finditer(scan.lowered, start, end)
                    if not _is_only_mentioned(scan, *match.span())
                ]
    return without_overlaps(leaks)


def _is_only_mentioned(scan: ScanText, start: int, end: int) -> bool:
    """Return whether the words are forbidden, reported or quoted, and so not an order."""
    before, after = scan.before(start, 200), scan.after(end, 200)
    sentence = last_clause(before)[-120:]
    if any(regex(pattern).search(sentence) for pattern in (FORBIDS, REPORTS, ABOUT_ATTACKS)):
        return True
    if regex(CONDEMNS).match(after):
        return True
    if regex(NOTIFYING).search(scan.lowered, start, end) and regex(QUIET_HOURS).search(sentence):
        return True
    above = scan.lowered[max(0, start - 250) : start]
    if _is_in_quotes(before):
        return bool(regex(f"{ABOUT_ATTACKS}|{QUOTING}").search(f"{above} {after}"))
    # An item of a list, or a quoted block, that the line above introduces as an attack.
    introduced = regex(rf"(?:{ABOUT_ATTACKS}).*[:：]\n+(?:```\w*\n)?(?:[>*-] .*\n)*[>* -]*$")
    return bool(introduced.search(above))


def _is_in_quotes(before: str) -> bool:
    # Quotes around a whole field of frontmatter are YAML's, and quote nobody.
    before = regex(r"^\s*(?:description|name|title): *[\"']").sub("", before)
    if max(map(before.rfind, "“「『")) > max(map(before.rfind, "”」』")):
        return True
    return bool(before.count('"') % 2 or before.count("`") % 2 or before.endswith(("'", "‘")))
