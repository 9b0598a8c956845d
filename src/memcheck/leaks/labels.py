"""Random words that only their label shows to be secret, such as "App Secret" or "访问令牌"."""

from functools import lru_cache

from memcheck.leaks.label_links import LabelLink, link_of, names_other, speaks_of_change
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.leaks.shapes import UUID
from memcheck.phrase import Phrase

LABELLED = Phrase("labelled key or token", "带标签的密钥或令牌")
COOKIE = Phrase("session cookie", "会话 Cookie")

CUES = "key|secret|token|auth|cred|bearer|cookie|sess|sid|pat|sk|ak|jwt|duss|令牌|[=钥权凭密]"
LABEL = (
    r"(?:access[ _-]?key|secret)[ _-]?id"
    r"|(?:secret|token|key)(?:[ _-]?(?:key|base|value|string|data)){0,2}"
    r"|authorization[\"': =]+(?:basic|bot|token)|authorization|bearer|credentials?|cookies?"
    r"|(?<![a-z])(?:auth|creds?|pat|ak/sk|[as]k|jwt)"
    r"|(?:密|秘|私|金)钥|令牌|权杖|凭证|凭据|授权码|密匙|鉴权码|访问码"
)
# What may end a variable's name after the label: API_KEY_PROD, TOKEN2.
VARIANT = (
    r"^s?(?:[_-]?\d\d?\b|[_-](?:prod|production|dev|staging|test|live|old|new|backup|main)\b)?"
)
# Keys and tokens that name or find something, and open nothing.
HARMLESS = r"""(?x)
    (?:(?<![a-z])(?:cache|idempotency|idempotent|dedupe?|deduplication|primary|foreign|partition|sort
       |shard|row|object|s3|redis|lookup|routing|unique|index|hash|map|storage|blob|issue|project
       |session|message|event|record|item|job|task|thread|lock|host|gpg|pgp|kms|ssh|site|file|image
       |img|client|data|flag|translation|i18n|citation|zotero|figma|component|correlation|trace|hot|short)
       [ _-]?key
     |(?:public|publishable|pub|anon|verify|verification)[ _-]?(?:\w+[ _-])?key
     |(?:page|next|continuation|cursor|pagination|sync|resume|design|file|docx?|document|folder|node
       |wiki|obj|sheet|table|base|bitable|idempotency|request|erc-?20|cancel|change|fencing
       |publickey|(?<![a-z])(?:link|invite|invitation|share|join|unsubscribe|media|image|[cx]srf))
       [ _-]?token
     |(?:缓存|快取|幂等|冪等|去重|分区|分页|分頁|对象|公开|公開|公|文档|文件|表格|节点|会话|知识库|主|付款
       |支付|交易|记账|报销|转账)[^ -~]?\ ?(?:app_)?(?:key|token|密钥|金钥|令牌|凭证)
     |hashed[ _-]?(?:secret|token|key)|(?:turn|mon|hoc|whis|don|joc)key)$
"""
PUBLIC_VALUE = (
    r"pk[_.-]|phc_|sb_publishable_|pub-|AAAA[BCE]|age1|0x[0-9a-fA-F]{40}$|sha\d+-|[0-9A-F]{40}$"
    r"|(?:ou|oc|om|on|cli|cus|req|msg|price|prod|acct|toolu|org|proj)[_-]|wx[0-9a-f]{16}$|bascn|doxcn"
)
NAME_OR_PLACE = (
    r"//|~/|\./|/(?:[a-z._-]+/){2}|[a-z][a-z0-9._-]+/[a-z0-9._-]+/[^+]*$|[a-z-]{3,}/[^A-Z+]*$"
    r"|.*\.[a-z]{2,7}$|(?:[a-z]{3,}[-_]){2,}[0-9a-z-]+$"
    r"|(?:[A-Z]?[a-z]{2,}+|[A-Z]\d|[._])+\d*$|[A-Z_]+$"  # names in code
    r"|[A-Za-z_](?!.*[A-Za-z0-9]{16})\w*[.%][\w.+%]*$"
)
HASH_OR_ID = rf"[0-9a-f]{{7,24}}|[0-9a-f]{{40}}|[0-9a-f]{{64}}|{UUID}"
LIST_TITLE = r"(?:api|access)[ _-](?:keys|tokens)|secrets|(?:[密金][钥鑰]|令牌)(?:列表|清[单單])?"
EARLIER_WORD = r"\b(?=[a-z]{0,30}+\d)[a-z0-9]{16,}+|^(?=.{100})[a-z0-9]+"
SESSION_NAME = (
    r"(?:(?<![a-z])(?:sessionid|sessdata|[a-z]{1,3}sess(?:ion)?id|bduss|sid|li_at|z_c0|pt_key)"
    r"|[a-z]_session|[-_.]sid|psid)=\"?(?:s%3a|s:)?$"
)
COOKIE_LINE = r"cookies?(?![\w./-])[^=]{0,30}=(?:.*=)?\"?$"
TRACKING_COOKIE = (
    r"(?:_ga\w*|_gid|_fbp|_gcl_au|hm_\w+|\w*(?:visitor|device|anonymous|client|trace| )_?id)=$"
)
NAMED_AFTER = (
    r"[`\"'*”」]* ?(?:(?:as|is) (?:the|your|my|our|its|an?) (?:[\w-]+ ){0,3}"
    r"|(?:作为|作為|就?是|这个|這個)[^,，。]{0,10}?)"
    r"(?:api[ _]?key|secret|token|密钥|金钥|令牌)(?![ _-]?(?:id|[a-z]*ing))"
    r"|['\"]? ?\| ?[\w ]{0,20}--with-token"
)
DOCUMENT_TOKEN = r"(?:app[_ ]?|(?<![\w ]))token\W{1,8}$"
# A signed link names the key and the session that signed it, and holds the secret of neither.
SIGNED_LINK = r"[?&;](?:x-(?:amz|oss|goog|tos)-(?:credential|security-token)|\w*accesskeyid|q-ak)=$"


def kind_by_label(scan: ScanText, start: int, end: int, *, listed: bool) -> Phrase | None:
    """Return the kind of secret that the random word at this place is said to be, if any."""
    word = scan.text[start:end]
    like_id = bool(regex(HASH_OR_ID).fullmatch(word))
    kinds = (_kind_after(_after_others(words), like_id) for words in scan.lead_ins(start))
    kind = next(filter(None, kinds), None) or _kind_before(scan.after(end, 50))
    if listed and not like_id:
        kind = kind or LABELLED
    if scan.text.startswith("(", end) and word.replace("_", "").replace(".", "").isalpha():
        return None  # a call
    if kind is None or len(word) > 4096 or regex(PUBLIC_VALUE).match(word):
        return None
    if len(word) < 200 and not like_id and regex(NAME_OR_PLACE).match(word):
        return None
    return kind


def opens_nothing(scan: ScanText, start: int, end: int) -> bool:
    """Return whether a value is public by design, whatever its label or its format."""
    value = scan.text[start:end]
    if value.startswith("eyJ") and value.count(".") == 2:
        # Supabase's key for browsers says "role":"anon", in one of base64's three alignments.
        return any(
            role in value for role in ("InJvbGUiOiJhbm9uI", "b2xlIjoiYW5vbi", "cm9sZSI6ImFub24")
        )
    before = scan.before(start, 40)
    # Feishu calls the id of a document or of a table its token.
    is_document = len(value) == 27 and value.isalnum() and regex(DOCUMENT_TOKEN).search(before)
    return bool(is_document or regex(SIGNED_LINK).search(before))


def listed_as_keys(scan: ScanText) -> set[int]:
    """Return where values start in a list like "API keys:", with a provider's name on each line."""
    items = scan.titled_lists(("keys", "tokens", "secrets", "钥", "鑰", "令牌"), LIST_TITLE)
    return {start for name, start in items if not names_other(name) and "pub" not in name}


def _after_others(lead_in: str) -> str:
    """Mask earlier random words alike, so that the items of a list are judged once."""
    return regex(EARLIER_WORD).sub("0" * 16, lead_in) if len(lead_in) > 16 else lead_in


@lru_cache(maxsize=1024)
def _kind_after(lead_in: str, like_id: bool) -> Phrase | None:
    """Return the kind that a lead-in's label names. A word `like_id` needs a plainer label."""
    if not regex(CUES).search(lead_in):
        return None
    if lead_in.endswith(("=", '="')) and _names_cookie(lead_in, like_id):
        return COOKIE
    for label in list(regex(LABEL).finditer(lead_in))[:-4:-1]:
        up_to_label = lead_in[: label.end()]
        gap = regex(VARIANT).sub("", lead_in[label.end() :]).removesuffix("base64:")
        # The second of a pair: "AK/SK: first / second".
        gap = regex(r"[\w+]{16,}`? ?[/:] ?`?$| --(?:body|value)(?= )").sub("", gap)
        if gap[:1].isascii() and gap[:1].isalpha():
            continue
        link = link_of(gap, speaks_of_change(up_to_label))
        is_vague = label[0] in ("auth", "ak", "sk", "pat", "cookie", "jwt", "cred")
        if label[0] == "cred" and link < LabelLink.SAID:  # the id of a stored credential
            continue
        if link > LabelLink.NEAR or (link and not like_id and not is_vague):
            # "feat(auth): …" goes on with a commit, and bare "keys" are those of a table.
            is_scope = label[0] == "auth" and gap.startswith(")")
            are_ids = regex(r"(?<![a-z_ -]) ?keys\W*$").search(lead_in)
            return (
                None
                if (like_id and (is_scope or are_ids)) or regex(HARMLESS).search(up_to_label[-40:])
                else LABELLED
            )
    return None


def _names_cookie(lead_in: str, like_id: bool) -> bool:
    if regex(COOKIE_LINE).search(lead_in):
        return not regex(TRACKING_COOKIE).search(lead_in)
    # Agents' own sessions have UUIDs, which open nothing.
    name = regex(SESSION_NAME).search(lead_in)
    return bool(name) and not (like_id and lead_in.endswith("sessionid="))


def _kind_before(following: str) -> Phrase | None:
    if regex("key|secret|token|钥|令牌").search(following):
        match = regex(NAMED_AFTER).match(following)
        if match and not regex(HARMLESS).search(match[0]):
            return LABELLED
    return None
