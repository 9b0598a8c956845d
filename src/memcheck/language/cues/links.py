"""Words that tie a reason, a scope or another sentence to a claim."""

from memcheck.language.cues.cue import Cue

BECAUSE = Cue(
    r"<because>(?! (?:last|yesterday|\d))",
    r"(?=<or-else>)",
    r"(?<=,)(?= ?(?:\w+ ){0,2}<incident>)",
    yes="no, because it lags | 不然镜像会坏 | never push, it broke the mirror",
    no="down since yesterday",
)
THEREFORE = Cue(
    r"[,;—–] ?(?:so(?! that| far)|therefore|that's why)\b,?",
    r"(?<!之)所以|,因此",
    yes="it lags, so wait | 镜像会坏,所以别推",
    no="it is so slow | 之所以这样",
)
# A sentence that reads as the reason for the one before it.
EXPLAINS = Cue(
    r"^(?:<because>|<or-else>|that way\b|这样)",
    r"<incident>",
    yes="because it lags | we lost a day that way | 上次丢了数据",
    no="now fix the header",
)
SCOPE = Cue(
    r"\b(?:when(?:ever)?|before|after|until|unless|if|during)\b[^,;.]{4,}",
    r"[^,;:]{2,30}(?:的时候|之前|之后|期间)",
    yes="rebase before opening a pr | 提交之前先跑测试",
    no="never round totals",
)
# A first clause that only says when or where the rest applies.
SETTING = Cue(
    r"<occasion>|<usually>|<recurring>|^(?:for|in|on|at|as|with) |^(?:如果|对于|关于|遇到|在)|[时前后]$",
    yes="before a release | by default | every friday | for invoices | 如果下雨 | 发版前",
    no="the script works now | 已经弄好了",
)
# An errand that is run on to a claim, or a clause with no word in it, as in an answer to a list.
RUN_ON = Cue(
    r"[\w¤] please \w",
    r"[,;][ \d.。]*$",
    r"[a-z]{3}\.also\b|\b(?:is|am) \w+ (?:your|my|i'?m) ",
    yes="call me sam please start over | vegetarian, 3. | my name is sam your name is bo",
    no="please call me sam | no tabs, please",
)
# A step of a procedure, a forecast, or how things stand just now.
NO_RULE = Cue(
    r"^(?:if |如果?|若)(?!.*(?:<standing>|以后|\b(?:always|never)\b))",
    r"<standing>都?不?会|\bany ?more \w|\b(?:so|and|but) <standing> (?:i|we)\b",
    r"(?:现在|\bnow )<kept>|<kept>.{0,12}\balready\b",
    yes="if present, skip it | 那永远不会成功 | the key is now stored in jira",
    no="if it rains, never bake | 永远不要强推 | don't use tabs any more. | bugs are tracked in jira",
)
ASKS_TO_REMEMBER = Cue(
    r"^(?:\w+, |please |[请你要]|帮我)*<remember>(?![了没吗你])",
    yes="remember that i am vegan | 记住:周一盘点",
    no="i don't remember that | 记住了吗",
)
# Said before the point, and no part of it.
PREAMBLE = Cue(
    r"(?:<opener>|no+|so|right)(?:[,:!.。]| [—–-])",
    r"(?:also|and|but|btw|by the way|fyi|ok|oh) |另外|但是",
    r"(?:please |请|你|帮我)*<remember>(?: that\b)?[,:]?",
    r"while that \w+[,:]",
    yes="no, use tabs | btw i'm vegan | 记住,周一盘点 | while that runs: hello",
    no="use tabs",
)
NEW_SUBJECT = Cue(
    r"[,;](?= ?(?:(?:and )?(?:by the way|btw|also,)|另外|对了|顺便|还有[,就一]))",
    yes="fix it, by the way i'm vegan | 改一下,另外我吃素",
    no="it is red, and also blue",
)
CHANGE = Cue(r"<change>", yes="use redis instead | 决定改用京东", no="use redis | 决定采用顺丰")
DROP = Cue(r"<drop>", yes="forget the labels | 取消周报", no="use redis instead")
# What follows is the very thing that is given up.
IN_PLACE_OF = Cue(
    r"\binstead of\b|\b(?:forget|ignore|scratch) what i said about\b|而不是|忘[了掉]我说的",
    yes="use redis instead of files | forget what i said about redis",
    no="use redis instead",
)
REMINDER = Cue(
    r"<forbid> ?(?:forget(?: to| that)?|忘[了记掉]?)",
    yes="don't forget to lint | 别忘了跑测试",
    no="forget the linter",
)
CORRECTION = Cue(
    r"^(?:(?:sorry|oops|no|wait|actually),? )+i meant?\b|^(?:抱歉,|不对,|我)*(?:说错了|打错了)",
    yes="sorry, i meant spaces | 说错了,是空格",
    no="i mean it | 你说错了",
)
CHOSEN = Cue(r"<chose>", yes="we decided on redis | 决定采用顺丰", no="i dislike olives")
CLOSING = Cue(
    r"\b(?:good ?bye|bye|see (?:you|ya)(?! (?:have|are|did|\w+ed)\b)|good ?night|signing off"
    r"|talk (?:to you )?(?:later|soon|tomorrow)|call it a day)",
    r"\b(?:(?:we(?:'re| are)|i'm) (?:all )?done(?: here)?|that(?:'?s| is|'ll be) (?:all|it|everything))"
    r"(?: for \w+)?(?=[,.!]|<end>)",
    r"再见|拜拜|下次见|明天见|回头见|晚安|收工|下次再?聊|到此为止|(?:^|[,。!]|今天|可以|就)结束了",
    r"(?:先这样|[就先]到这[里儿]?)[吧了啦]?(?=[,。!~]|$)",
    yes="bye! | ok, that's all. | see you | 拜拜 | 结束了 | 先这样吧",
    no="that's all wrong. | i see you fixed it | 先这样改一下 | 测试结束了",
)
