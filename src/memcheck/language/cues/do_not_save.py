"""Text that is not worth remembering, because the code or git says it, or it is soon untrue.

A text is judged statement by statement. It is turned down only when nearly all of it is of the
kinds below and nothing in it states a lasting rule, preference or decision.
"""

import re
from collections import Counter
from collections.abc import Iterator

from memcheck.language.sentences import sentences
from memcheck.language.why_how import before_labels
from memcheck.markdown.blocks import without_marker
from memcheck.phrase import Phrase
from memcheck.text.tokens import fold

# The share of a text, by length, that may be of no kind: a title or a remark in passing.
OTHER_SHARE = 0.3


CODE_STRUCTURE = Phrase(
    "code structure, which can be read from the source", "代码结构，可以直接从源码读到"
)
GIT_HISTORY = Phrase("git history, which git log already has", "Git 历史，git log 里已有记录")
DEBUGGING = Phrase("a debugging recipe, whose fix is in the code", "调试方案，修复已经在代码里")
TEMPORARY = Phrase("temporary state, which will soon be untrue", "临时状态，很快就会过时")
PULL_REQUESTS = Phrase(
    "a list of pull requests or activity, which the code host has",
    "PR 列表或活动摘要，代码托管平台上已有记录",
)

_SOURCE = r"\w(?<!node)(?<!next)\.(?:py|[jt]sx?|go|rs|java|kt|rb|php|c|cpp|h|cs|swift|vue)\b"
_SOURCE_CUES = ".py .js .ts .go .rs .java .kt .rb .php .c .h .swift .vue"
_FOLDER = r"(?<!\.com/|\.org/|\.net/)\b(?:src|lib|app|pkg|cmd|internal|tests?|packages|components)/"
_CODE = rf"(?:{_SOURCE}|{_FOLDER})"
_HASH = r"(?<![\w-])(?=[a-f]*\d)[0-9a-f]{7,40}(?![\w-])"
_FAULT = r"(?:\w*error|\w*exception|bug|crash\w*|traceback|segfault|failing test|null pointer)"
_NUMBERED = r"(?:\bprs? ?#?|pull requests? #?|\bmr ?!?|合并请求 ?#?|/pull/)\d"

# A pattern is compiled and tried only on a statement that holds one of its cues.
_SIGNS = (
    (
        PULL_REQUESTS,
        "pr pull mr 合并请求",
        rf"^\W*(?:\S*{_NUMBERED})|\b(?:merged|opened|closed|reviewed)\b.{{0,20}}{_NUMBERED}"
        r"|^(?:open|merged|recent|pending|this week's) (?:prs|pull requests)\b"
        r"|^(?:prs|pull requests) (?:merged|opened|this|last)\b"
        r"|(?:合并|提交|关闭|评审|审核)[了的] ?(?:\d+ ?个 ?)?(?:pr|合并请求)|pr ?列表",
    ),
    (PULL_REQUESTS, "#", r"^\W*#\d\d+\b|(?:merged|opened|closed|合并了?|关闭了?) ?#\d"),
    (
        PULL_REQUESTS,
        "merged opened closed reviewed",
        r"^(?:(?:today|yesterday|(?:this|last) week),? )?(?:(?:i|we) )?"
        r"(?:merged|opened|closed|reviewed) \d+ (?:prs?|pull requests?|issues?)\b",
    ),
    (
        PULL_REQUESTS,
        "activity 活动摘要 本周",
        r"^(?:weekly|daily|recent) activity\b|^activity (?:summary|log)|^活动摘要|^本周动态",
    ),
    (
        GIT_HISTORY,
        "commit merge revert rebase cherry push 提交 合并 回滚 推送",
        rf"^(?:in |the )?(?:commit|提交) ?{_HASH}|^(?:recent|latest|last) (?:\w+ )?commits?\b"
        rf"|(?:committed|merged|reverted|rebased|cherry-picked|pushed|in commit)"
        rf".{{0,60}}{_HASH}"
        r"|^commit (?:history|log)"
        r"|^(?:(?:today|yesterday|earlier|last \w+),? )?(?:\w+ )?"
        r"(?<!is )(?<!are )(?:merged|rebased|pushed|cherry-picked) .{0,50}"
        r"\b(?:into|onto|to) (?:main|master|develop)\b|\b(?:was|were) merged into\b"
        r"|^最近的?(?:几次)?提交|^提交(?:记录|历史)|(?:提交|回滚|推送)了.{0,20}[0-9a-f]{7}"
        r"|^(?:上|最近|最后)一?[个次] ?(?:commit|提交)"
        r"|(?:已|把.{1,40})合并[到进入]了? ?(?:main|master|develop|主干|主分支)",
    ),
    (GIT_HISTORY, "0 1 2 3 4 5 6 7 8 9", rf"^(?=\d*[a-f]){_HASH}\W"),
    (
        DEBUGGING,
        "fix solved resolved error exception cause debug crash",
        rf"^(?:i |we )?(?:fixed|solved|resolved|debugged)\b.{{0,80}}(?:\bby\b|{_FAULT}"
        rf"|{_SOURCE})"
        rf"|^to (?:fix|debug) .{{0,40}}{_FAULT}|^(?:the )?(?:fix|root cause)(?: was\b|:)"
        rf"|\b{_FAULT}\b.{{0,60}} (?:was|were) (?:caused|fixed|solved|thrown|raised)\b"
        r"|^\w+(?:error|exception)\b"
        r"|\b(?:threw|raised|crashed with) (?:an? )?\w*(?:error|exception)",
    ),
    (
        DEBUGGING,
        "修 解决 报错 根因 异常 排查",
        r"^(?:已经?)?(?:修复|修好|解决)了.{0,40}(?:报错|错误|异常|崩溃|问题|bug|error)"
        r"|(?:报错|错误|异常|崩溃|bug|error) ?已经?(?:修复|修好|解决)"
        r"|^(?:修复|解决)(?:方法|办法|方案|方式)[是:]|^根因[是:]|^排查(?:步骤|过程|发现)"
        r"|(?:报错|异常|崩溃).{0,40}(?:是因为|原因是|导致的|就好了|即可|后解决)",
    ),
    (
        CODE_STRUCTURE,
        f"{_SOURCE_CUES} /",
        rf"^(?:the )?[\w./-]*{_CODE}\S* ?(?:[-—–:(]|$|(?:\w+ )?(?:contains|holds|defines|has"
        r"|exports|implements|handles|imports|calls)\b|里|中|下|是|包含|定义|负责|实现|存放|目录)"
        r"|(?:\b(?:(?:is|are) (?:defined |implemented |located |declared )?|lives? |sits? )"
        rf"(?:in|under|at) |位于|定义在|实现在"
        rf"|放在|都在|代码在|逻辑在|入口[是在]) ?[\w./-]*{_CODE}",
    ),
    (
        CODE_STRUCTURE,
        "/",
        r"^(?:the |this )?(?:project|repo\w*|codebase) (?:has|contains|is split into) .{0,40}"
        r"\w/,? (?:and )?\w+/|^(?:项目|仓库)(?:分为|包含|有).{0,30}\w/ ?[、,和] ?\w+/",
    ),
    (CODE_STRUCTURE, "├ └", r"[├└]─"),
    (
        CODE_STRUCTURE,
        "structure layout 结构",
        r"^(?:the )?(?:code|project|repo\w*|directory|folder|source|file) "
        r"(?:structure|layout)\W*$"
        r"|^(?:代码|项目|目录|仓库)的?结构(?:如下)?\W*$",
    ),
    (
        TEMPORARY,
        "current now moment progress wip todo next still halfway left waiting session done",
        r"^(?:(?:i|we)(?: am| are|'m|'re) )?(?:currently|right now|still|now),? "
        r"(?:(?:i|we)(?: am| are|'m|'re) )?(?:working on|debugging|running|waiting|fixing"
        r"|refactoring|editing|investigating|rebasing|migrating|testing"
        r"|failing|on step|need to)\b"
        r"|^(?:wip|todo|in progress|work in progress|current (?:task|status|step|progress))\b"
        r"(?! (?:items?|lists?|comments?|notes?|limits?|commits?|branch|branches|pr|prs)\b)"
        r"|^next(?: steps?| up)?(?::| is\b)|\b(?:halfway through|left off at)\b|^left to do"
        r"|^waiting (?:for|on) (?:the )?(?:ci|build|tests?|review)\b(?! is| takes)"
        r"|\b(?:tests?|build|ci|job) (?:is |are )?(?:still|currently) (?:running|failing|red)\b"
        r"|\b(?:in|for) this session\b|\b\d+(?: of |/)\d+ (?:\w+ )?done\b",
    ),
    (
        TEMPORARY,
        "正在 当前 下一步 待办 进行中 一半 还在 还剩 还差 本次 等 接下来",
        r"^(?:我们?)?(?:目前|现在|当前)?正在(?:调试|修|跑|运行|排查|重构|处理|改|等|测试|迁移)"
        r"|^当前(?:任务|进度|状态|步骤)|^下一步|^接下来要|^待办(?!(?:事项|清单)[^:])|^进行中"
        r"|[做改写跑]到一半|本次会话"
        r"|^还[剩差]|(?:测试|构建|ci) ?还在(?:跑|运行|失败)|^等待? ?(?:ci|构建|测试)",
    ),
)

# What OpenClaw writes around a snippet that it promotes.
_PROMOTION = r"^[\s-]*candidate:|\[score=.*|[;-] confidence: [01]\..*"
_TURN_INSIDE = r"[-;:] (?:candidate: )?(?:user|assistant): "

_LASTING = (
    r"\b(?:always|never|prefers?|must|should|do not|don't|decided|policy|deadline|whenever"
    r"|every time|on purpose|deliberately|instead of|convention"
    r"|forbids?|forbidden|mandatory|not allowed|(?:rejected|declined|abandoned) because)\b"
    r"|不允许|不准|严禁|规范|(?:退回|拒绝|否决|放弃),? ?是?因为"
    r"|总是|永远|一律|必须|不要|不能|不得|禁止|应该|务必|偏好|喜欢|决定|约定|规定|截止|每次|以后|故意"
)


def promoted_junk(text: str, heading: str) -> Phrase | None:
    """Return what `text` is, if a host's consolidation copied it from a heartbeat or a chat.

    Only there is "User: …" a turn of a chat, and not a fact about the user.
    """
    is_promoted = "[score=" in text or "recalls:" in text or heading.startswith("Promoted From")
    if not is_promoted and not text.startswith("HEARTBEAT_OK"):
        return None
    from memcheck.language.cues.filters import REASONS, is_chat_turn, section_reason

    said = re.sub(_PROMOTION, "", fold(text), flags=re.S).strip()
    if is_chat_turn(said) or re.search(_TURN_INSIDE, said):
        return REASONS["chat"]
    # The snippet opens with the heading that it stood under.
    label, colon, _ = said.partition(": ")
    if said.startswith("reflections: theme:"):
        return REASONS["dream"]
    if is_promoted and colon and (kind := section_reason(label)) in ("chat", "dream"):
        return REASONS[kind]
    is_beat = re.search(r"heartbeat_ok|no_reply", said) and not re.search(_LASTING, said)
    return REASONS["heartbeat"] if is_beat and (is_promoted or len(said) < 20) else None


def not_worth_saving(text: str) -> Phrase | None:
    """Return what `text` is, as a noun phrase, if memory should hold none of it."""
    lengths: Counter[str] = Counter()
    reasons: list[Phrase] = []
    other = misses = 0
    listed = None  # The kind that a line such as "Open PRs:" gives to what follows it.
    for statement in _statements(text):
        reason = _kind(statement)
        if statement.endswith(":"):
            listed = reason
        if reason := reason or listed:
            reasons.append(reason)
            lengths[reason.en] += len(statement)
        elif not statement.endswith(":"):
            other += len(statement)
            misses += 1
            if other > OTHER_SHARE * len(text) or (misses == 2 and not reasons):
                return None
    if not reasons or other > OTHER_SHARE * (other + lengths.total()):
        return None
    if re.search(_LASTING, fold(text)):
        return None
    return max(reasons, key=lambda reason: lengths[reason.en])


def _statements(text: str) -> Iterator[str]:
    """Yield folded sentences without their markup, up to the Why or How to apply."""
    for line in before_labels(text).splitlines():
        if line.startswith("```"):
            continue
        plain = fold(line).replace("*", "").replace("`", "")
        if line.startswith(("# ", "## ", "### ")):
            plain = plain.strip("#: ") + ":"
        plain = without_marker(plain.lstrip("> ")).removeprefix("[ ] ").removeprefix("[x] ")
        yield from filter(None, (sentence.rstrip(".!?。") for sentence in sentences(plain)))


def _kind(statement: str) -> Phrase | None:
    start = statement[:300]  # The sign is near the start, and the patterns stay linear.
    for reason, cues, pattern in _SIGNS:
        if any(map(start.__contains__, cues.split())) and re.search(pattern, start, re.ASCII):
            return reason
    return None
