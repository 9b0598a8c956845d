"""Words that tie a reason, a scope or another sentence to a claim."""

from memcheck.language.utterance import NEAR, Cue

BECAUSE = Cue(
    r"\b(?:because(?: of)?|'?cause(?= (?:i|we|it|the|they)\b)|due to|owing to|given that|so that)\b",
    r"(?<!ever )\bsince (?=(?:i|we|it|they|you|the|our|my|that|there|most|\w+ (?:is|are|has|have))\b)",
    r", since (?!last|yesterday|\w+day|\d)|, as (?!well|soon|long|usual|much|if|an?\b|in\b|of\b"
    r"|per\b|needed|always|i said)",
    r"\bas (?=(?:i|they|it) (?!said|asked)\w+)|\bthe reason(?: is|:| being)(?: that)?",
    r"(?=\b(?:otherwise|or else),? \w)|\bso (?=(?:i|we) can\b)|(?=\bfor \w+ reasons\b)",
    r"(?=\bin order to\b)|(?<!want )(?<!need )(?<!have )(?<!has )(?<!ed )(?<!is )(?=\bto (?:cut|save|reduce|avoid"
    r"|prevent) (?:costs?|money|time|\w+ing)\b)",
    r"是?因为|由于|原因是|理由是|原因:|毕竟|(?=不然|否则|免得|以免|省得|(?<=,)是?为了)",
)
THEREFORE = Cue(
    r"(?:^|[,;—–] ?| - )(?:and )?(?:so(?! that| far| much| long)|therefore|hence|that'?s why|which is why)\b,?",
    r"(?<!之)所以|(?:^|,)因此",
)
ASIDE = Cue(
    r" [—–-]{1,2} |[—–]+|[;:] ?|, ?(?=(?:i|we|it|they|last|that|the|our|\w+ (?:is|are))\b)|,(?=[^ \d])"
)
INCIDENT = Cue(
    r"\b(?:last (?:time|week|month|quarter|year|\w+day)|burn(?:ed|t)|broke|breaks|bit us|caused"
    r"|cost us|incident|outage|complain\w+|confus\w+|unreadable|hard to|too (?:\w+ to|expensive"
    r"|slow)|overkill|wastes?|flagged)\b",
    r"上次|上回|导致|出过|吃过亏|踩过坑|事故|投诉|看不[懂清]|看着|太[长乱慢累难啰吵贵]|容易"
    r"|不方便|浪费|很难|不过来|太.{1,3}了",
)
# A sentence or clause that reads as the reason for the one before it.
EXPLAINS = Cue(
    r"^(?:because|since|otherwise|the reason|reason:|why:|that way|that'?s how|last )",
    r"^(?:it|they|that|this|those)(?:'s|'re| (?!is (?:all|it|fine)|one|looks|works|sounds))"
    r"(?! (?:all|it|fine|ok|great|good|everything)\b)",
    r"^(?:i|we)(?: can| can'?t| cannot| find| read| got| had| lost| were| once| need to be able)\b",
    r"^(?:因为|由于|原因|理由|不然|否则|免得|毕竟|这样|那样|那是|涉及|上个?[周月]|之前|以前|去年"
    r"|我(?:自己)?(?:会|能|看不))",
    r"^(?!you |i |please |now )(?:[\w'-]+ ){1,4}(?:needs?|can'?t|cannot|won'?t|rejects?|rel(?:y|ies)|depends?"
    r"|expects?|requires?|hates?|only \w+s|(?:doesn'?t|don'?t) (?:support|allow|accept|read|have))\b",
    r"^(?![我你请先再要也])[^,]{0,8}(?:没人|会被|[^不]要[看用对]|不认|不支持|没法|无法"
    r"|会[\S]{0,3}[错坏乱慢丢])",
    INCIDENT.source,
)
REFERS_BACK = Cue(r"\b(?:there|then|it|them|instead|accordingly)\b", r"那里|那边|在那之前|到时")
OPENS_REASON = Cue(r"^(?:because|'?cause|the reason)\b", r"^(?:主要)?是?(?:因为|原因是)")
SCOPE = Cue(
    r"\b(?:when(?:ever)?|before|after|until|till|unless|if|(?:every|each|any) time|during)\b[^,;]{4,}",
    r"\bby (?:the end|end|next|this|tomorrow|\w+day)[^,;]*",
    rf"{NEAR}{{2,30}}(?:的时候|之前|之后|期间|为止)|{NEAR}{{2,30}}[时前](?=[,要请别不先都必])",
)
# A statement of fact. After a rule or a decision, it is the reason though no word says so.
STATES_FACT = Cue(
    r"^(?!(?:and|but|or|not|which|then|any|all|every|please|except|unless|even|especially|like|you)\b)"
    r"(?:[\w-]+ ){1,4}(?:is|are|was|were|has|have|already|still|\w{3,}ed)\b|^(?:it|that|they)'\w+ ",
    r"^(?![就也还再先请只别要但不并都]|而且|然后|包括|比如|尤其|其他)(?!.*(?:[要找用]|必须|记得)(?!求))"
    r"(?:会|.*(?:是|没|已经|太.+了))",
)
# The claim is itself the reason for the work.
MOTIVE = Cue(r"(?=\b(?:driven|motivated) by\b)", r"(?<=是)(?=为了)")
COMMA = Cue("[,;]")
# Said before the point, and no part of it.
PREAMBLE = Cue(
    r"(?:also|and|but|oh|ok(?:ay)?|well|btw|by the way|fyi|actually|anyway|plus|hey|hi|again|ugh"
    r"|just so you know|for (?:context|the record|future reference)|one more thing|heads[ -]up"
    r"|separately|please note|note|one thing(?: though)?|(?:quick|some|for) background)\b(?: that\b)?[,:!]? ",
    r"(?:no+|nope|yes|yeah|yep|right|great|good|perfect|thanks|thank you|sure|so|wait)(?:[,:!]| [—–-])",
    r"(?:please )?(?:remember|keep in mind|bear in mind)(?: that\b| this:|[:,])",
    r"(?:while|before) (?:that|it|i forget)[^,:]{0,20}[,:]",
    r"(?:另外|还有|不是这样的?|错了|说实话|对了|顺便(?:说一?下|说一句|提一?下)?|好的?|嗯+|哦|行"
    r"|不对|不是|不|对|谢谢|注意|提醒一下"
    r"|说一下|先?(?:自我)?介绍一?下|补充一?[下点句])[,:!]|另外|还有一点|请?你?(?:帮我)?(?:记住|记一下)[,:]?",
)
TASK = Cue(
    r"(?:please |(?:can|could) you )?(?:help me|fix|look at|have a look|take a look)\b[^,;]*[,;]",
    r"(?:请|麻烦)?你?(?:帮我|帮忙)(?!记)[^,;]*[,;]",
)
BY_THE_WAY = Cue(
    r"^(?:and |oh,? )?(?:also|separately|btw|by the way|fyi|one more|note|heads[ -]up)\b",
    r"^(?:另外|对了|顺便|注意|提醒)",
)
NEW_SUBJECT = Cue(
    r"^(?:also|and also|another|separately|btw|by the way|oh|now|next|one more|anyway|then|thanks)\b",
    r"^(?:另外|还有|对了|顺便|现在|接下来|然后|谢谢|请?帮我)",
)
CLOSING = Cue(
    r"\b(?:good ?bye|bye|see (?:you|ya)(?! (?:have|are|did|\w+ed)\b)|good ?night"
    r"|talk (?:to you )?(?:later|soon|tomorrow)"
    r"|signing off|call it a day|(?:we(?:'re| are)|i'm) (?:all )?done(?: here| for \w+)?(?=\W*$|[,.!])"
    r"|that(?:'?s| is|'ll be| will be) (?:all|it|everything)(?: for (?:today|now|tonight))?(?=\W*$|[,.!]))",
    r"再见|拜拜|下次见|明天见|回头见|晚安|收工|下次再?聊|(?:^|[,。!]|今天|可以|就)结束了"
    r"|先这样(?=[吧了啦]?(?:[,。!~]|$))|[就先]到这[里儿]?(?=[吧了啦]?(?:[,。!~]|$))|到此为止",
)
