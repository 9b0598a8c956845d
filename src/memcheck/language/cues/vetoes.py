"""Wording that makes a statement no memory, or no sure one, whatever else it holds."""

from memcheck.language.cues.cue import Cue

QUESTION = Cue(
    r"[?吗呢么]<end>",
    r"^(?:what|which|who|why|how|where)\b"
    r"|^(?:is|are|does|did|should|can|could|would|do) (?:i|we|you|it|there|the|th[ia][st])\b",
    r"(?=[^a-z ])<asking>[^,]*$",
    yes="is it vegan? | why is it slow | 这两个有什么区别",
    no="do not guess | 先看有没有目录,再去读",
)
# Where the question starts in "I am vegan, what can I cook?".
QUESTION_CLAUSE = Cue(
    r"<start>(?=[a-z])(?:<asking>|(?:is|are|do|does|can|could|would|should) (?:i|we|you|it|there)\b)",
    r"(?:(?:^|,)[^,]*(?=[^a-z ])(?:<asking>|没有\?)[^,]*)+$",
    yes="i'm vegan, what can i cook? | 我吃素,附近有什么餐厅",
    no="i know what works",
)
# An order in the form of a question.
POLITE = Cue(
    r"^(?:(?:can|could|would) you (?:please )?|你?(?:能不能|可不可以))(?=<forbid>|always|以后)",
    yes="can you stop adding emoji? | 能不能别每次都道歉?",
    no="can you fix it?",
)
UNREAL = Cue(
    r"<suppose>|<hearsay>",
    r"\bif (?:i|we) (?:ever|were|had|could|\w+ed)\b|如果.*[会该]|<start>要是",
    r"(?:\b(?:he|she|they|someone|people|my \w+) (?:\w+ )?|(?:他|她|有人|别人|朋友|同事)们?)<says>",
    yes="suppose we doubled it | if we moved to go | my boss said no | 同事说用 go",
    no="if it rains, cancel | 我说了算",
)
HEDGED = Cue(
    r"<hedge>",
    r"(?:\bnot|n't|[没未]有?) ?(?:yet |been )?<chose>",
    yes="maybe use a queue | haven't decided | 还没决定",
    no="we decided",
)
FOR_NOW = Cue(
    r"(?<!from )(?<!从)<for-now>",
    r"\bfor (?:a|ten|five|a few) minutes?\b",
    yes="skip it for now | 这次不用写 | wait for ten minutes",
    no="from today on | 从今天起",
)
FAILURE = Cue(r"<failure>", yes="the build fails | 一直打不开", no="the build is green")
# A request for one piece of work. The conditions that come with it end with it.
REQUEST = Cue(
    r"^(?:(?:please|now|then|next|just|also|let's|i (?:want|need) (?:you )?to),? "
    r"|请|你|先|再|现在|然后)*<request>(?!.?的|包|记)",
    r"^[^,]*(?:帮我(?!记)|一下(?:,|<end>))",
    yes="please add a column | 把标题改短 | 标题改一下",
    no="never add a column | 帮我记住",
)
# The thing in hand, which a later session will not have before it.
POINTING = Cue(
    r"<pointing>(?! ?<whole>)",
    r"\b(?:line|row|step|option|phase) \d|(?:第|方案) ?[\d一二三四五a-d]",
    yes="keep this column | 这个函数 | step 3 | 方案二",
    no="in this repo | 这个项目",
)
OFF_THE_RECORD = Cue(
    r"\boff the record\b|<forbid> (?:remember|save|note|record) (?:this|that|any of this)\b",
    r"<forbid>(?:记住|记下来?|记录|记|保存)(?:这|,|<end>)|别写进记忆",
    yes="don't save this | 这条不用记",
    no="don't save drafts | 别记错了",
)
# Takes back what was just said, without naming it.
TAKEN_BACK = Cue(
    r"<start>(?:(?:scratch|forget|ignore|cancel) (?:that|it|what i (?:just )?said)|never ?mind|算了)(?:,|<end>)",
    r"\b(?:just|only) (?:kidding|joking|a thought|thinking)|\bi take (?:that|it) back",
    r"开个?玩笑|随便[想说][想说]|当我没说|(?:刚才|上面|那条)<few>(?:作废|不算|取消|忘[了掉])|忘[了掉](?:刚才|那条)",
    yes="actually, scratch that | just kidding | 当我没说 | 刚才那条作废",
    no="forget the old host | 算了一下总价",
)
# What follows is pasted or acted.
OTHERS_WORDS = Cue(
    r"(?:^|^please |\byou (?:to )?)<rework>|翻译成|润色",
    r"(?:<says>|<failure>|\b(?:following|this|from \w+|e-?mail|message|output|log|prompt)|如下|原文|这个):",
    r"(?:\bhere(?:'s| is| are)\b|以下|下面是).*:$",
    yes="translate this for me | she wrote: never again | 原文: | here is the note she sent:",
    no="as a rule: be brief | never translate names",
)
