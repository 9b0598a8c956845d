"""What users say of themselves: who they are, and their tastes, habits and limits."""

from memcheck.language.cues.vetoes import POINTING
from memcheck.language.utterance import CANNOT, CLAUSE, DO_NOT, NEAR, ZH_CLAUSE, Cue

DEGREE = (
    r"(?:(?:\w+ly|much|very|do|just|also|still|quite|kind of|kinda|so|too|always|never|often"
    r"|far|rather|somewhat|pretty|a bit|tend to|try to|have always|have to|need to|must) ){0,3}"
)
I_DO = rf"\bi {DEGREE}"
I_AM = rf"\bi(?:'m|m| am) {DEGREE}"
I_HAVE = rf"\bi(?: {DEGREE}have(?: got)?|'ve got|'ve) "
_FEELING = (
    r"(?:prefer|like|love|enjoy|adore|favou?r|dislike|hate|detest|loathe|despise|abhor|avoid|value"
    r"|prioriti[sz]e|distrust|oppose|object to|boycott|shun|dread|swear by|gravitate|thrive"
    r"|steer clear|stay away|insist on|care (?:\w+ ){0,2}about|struggle (?:with|in)|opt for|believe in)"
)
_ZH_DEGREE = (
    r"(?:个人|本人|这个?人|自己|其实|还是|真的|实在|一直|一向|向来|平时|平常|一般|通常|比较|特别|非常|超级?"
    r"|十分|相当|完全|根本|从小|就是?|是|很|挺|蛮|最|更|都|也|还|只|不太|不怎么|不大|不是很|不|并不|有点){0,5}"
)

_STANCE = Cue(
    rf"{I_DO}(?:{DO_NOT} {DEGREE})?{_FEELING}\b",
    rf"\bi(?:'ve| have) (?:always|never) (?:{_FEELING}(?:r?e)?d|been (?:a fan of|into|able to|good at))\b",
    rf"{I_DO}{CANNOT} (?:stand|bear|abide|tolerate|stomach|handle|deal with|live without)\b",
    rf"{I_DO}(?:refuse|choose not|{DO_NOT} {DEGREE}(?:care for|believe in|do well|trust))\b",
    rf"{I_AM}(?:not )?{DEGREE}(?:an? (?:\w+ )?(?:fan of|believer in|stickler for|sucker for)"
    r"|into|keen on|fond of|partial to|(?:un|dis)?interested in|passionate about|opposed to|against|averse to"
    r"|committed to|(?:un)?comfortable (?:with|in|\w+ing)|unwilling to|(?:afraid|scared|terrified) of"
    r"|adamant|strict about|serious about|dedicated to|fascinated by|obsessed with"
    r"|particular about|picky about|open to|drawn to|used to|wary of|sensitive to)",
    rf"{I_HAVE}(?:an? |no |zero |little )?(?:[\w-]+,? ){{0,3}}(?:preference|aversion|dislike|distaste"
    r"|fear|passion|interest|tolerance|objection|fondness|soft spot|patience|distrust|disdain"
    r"|bias|hatred|commitment|policy|rule) (?:for|to|of|in|at|towards?|against|with|about)\b",
    rf"{I_DO}find (?!it (?:odd|strange|weird|funny|interesting) that)"
    r"(?=.{0,80}\b(?:too|easier|harder|difficult|hard|\w+(?:ing|ful|ive|able|less|ant|ous))\b)",
    r"\bmy (?:\w+ )?(?:favou?rite|preferred|go-to|usual|preference|pet peeve)\b(?=.* (?:is|are)\b)",
    r"^(?!it|that|this|the )(?=.{3,50} (?:is|are) my (?:preference|favou?rite|default|go-to)\b)",
    r"^(?:(?:not|never been) (?:much of )?a (?:\w+ )?fan of|can'?t stand|(?:big|huge) fan of)",
    rf"{I_DO}get (?:very |\w+ly )?(?:uncomfortable|anxious|bored|overwhelmed|distracted|nervous)\b",
    rf"(?:(?:我|本人|^个人){_ZH_DEGREE}|^(?:平时|一直|一向|比较|不太|不|更|最)+)"
    r"(?:喜欢|喜爱|偏好|偏爱|钟爱|热爱|爱(?!你)|习惯(?!了)|讨厌|反感|烦(?!死)|受不了|接受不了|不能接受"
    r"|无法接受|倾向|宁可|宁愿|(?<=更)愿意|看重|在意|注重|排斥|抗拒|忌|怕(?!是|你|会|来不及|[^,]*了)|害怕"
    r"|[吃喝用看听住坐]不[惯了来])",
    rf"我对(?={NEAR}{{1,20}}(?:感兴趣|兴趣|无感|陌生|敏感|反感|很挑|要求))",
    r"我的(?:习惯|偏好|喜好|原则)是",
    r"我(?![们的觉猜想知问看到])(?:(?![他她你朋同])[^,;:]){1,5}(?:喜欢|习惯(?!了)|偏好)"
    r"|我看.{1,3}(?:喜欢|习惯)",
)
# A reaction to what is on the screen, or politeness, and no taste.
_REACTION = Cue(
    r"^\W*(?:$|(?:not )?(?:it|that|this|these|those|them|you|yours?|mine|both|either|neither|him|her"
    r"|so|what|where|when (?:it|that|this)|how (?:it|this|that|you)|the way (?:it|this|that|you)"
    r"|to (?:know|think|say|ask|admit|bother|be a|break it)|myself|option|version|number|[ab12](?=\W*$))\b)",
    r"^ how \w+ (?:it|this|that)\b|^ to\W*$|^ all (?:the|of|th)\b",
    r"^(?:[上死]?[了啊呀哦啦]|的(?![^,]{1,8}是(?![这那你]))|[这那](?![种类]\S{3})|你(?![用先把直])|它|[前后]者|第|[。!,]|$|方案)",
)
# "I like the header" is about this page, and "I avoid the subway" is not.
_MILD = Cue(r"(?:like|love|hate|enjoy|fan of|interested in|into|keen on)$")
_ONE_OF_SEVERAL = Cue(
    r"^ the (?:\w+(?<![aeiou]p)(?<!summ)(?<!wint)e(?:r|st)\b|new|old|original|current|left|right|red|blue|green"
    r"|\w+ (?:version|wording|layout|design|title|name|colou?r|look))"
)
_THE_THING = Cue(
    r"^ the (?!\w+ (?:of|and \w+ of) (?!it|this|that|the|your))(?!.*\b(?:over|than|when|prefer|avoid)\b)"
)
_GENERAL_IT = Cue(
    r"^ it when (?!that|this|it)|^ ?it (?:\w+ )?\w+ to (?!believe|be\b)",
    r"^ you(?: to)? (?!tried|did|\w+ed\b)\w+|^ (?:those|what) (?:that|who|with)\b",
)
# A class of things, named with no article: "Long lists annoy me", but not "The list annoys me".
_KIND = (
    r"^(?:honestly,? |personally,? )?(?!(?:it|th\w+|you\w*|my|our|he|she|we|i|an?|what\w*|both|n?either"
    r"|everything|nothing|all|any|sounds?|looks?|seems?|works?|fine|ok|okay|now|still|today)\b)"
    r"(?:[a-z-]+ ){1,5}"
)
_TOPIC_FIRST = Cue(
    rf"{_KIND}.{{0,40}}, i {DEGREE}(?:{CANNOT} stand|hate|love|avoid|dislike) (?:it|them)\W*$",
    rf"{_KIND}(?:annoy|irritate|bore|distract|bother|overwhelm|exhaust|scare|stress|creep|gross"
    r"|frustrate|tire)s? me\b",
    rf"{_KIND}(?:is|are) (?:useless|unusable|unreadable|torture|painful|off[ -]limits"
    r"|a (?:hard |big |definite )?no(?:-go)?) (?:to|for) me\b",
    r"^nothing beats (?!th|it\b)|^personally,? i think \w+s are (?:better|worse)\b",
    rf"{_KIND}(?:is|are|do|does)(?:n'?t| (?:\w+ )?not) (?:really )?(?:my (?:thing|style|cup of tea"
    r"|scene|strong suit|forte)|for me|appeal to me|interest me|sit well)\b",
    r"^give me (?!the|an?\b).{3,30} over .{3,30} any ?(?:day|time)\b",
    rf"^(?!你|刚)[^,这那]{{2,14}},?我{_ZH_DEGREE}(?:喜欢|爱|讨厌|反感|受不了|接受不了"
    r"|[吃喝]不[了下]|[吃喝用看听穿住]不(?:惯|来|下去|进去)|(?:一概|一律|从来?|基本|坚决)不"
    r"|不[吃喝碰穿买](?!了)|不(?:熟|在行|擅长)"
    r"|[看听闻][着了到]就?(?:头疼|头痛|头大|烦|累|难受|恶心))(?![这那你])",
)

# Verbs about this conversation, and past tenses: "I never got it", "I only see two".
_NOT_A_HABIT = (
    r"(?!(?:\w+ly |even |quite )?(?:see|saw|know|knew|think|thought|understand|understood|get|got"
    r"|remember|recall|mean|meant|say|said|told|mind|care|need|want|have|had|follow(?: you| the"
    r"| wh\w+|(?=\W*$))"
    r"|agree|recogni[sz]e|suppose|believe|feel|seem|expect|hope|wish|wonder|notice|find|found|hear"
    r"|heard|made|did|was|were|ran|went|sent|took|wrote|gave|came|left|put|forg[eo]t|mix|doubt|can"
    r"|could|would|will|should|am|just|appreciate|apologi[sz]e|bought|met|lost|do (?:it|that)|count"
    r"|wanna|gotta|thank|guess|bet|mean|swear|promise|take (?:it|that)|keep \w+ing|look|stand|beg|owe|miss"
    r"|broke|built|began|chose|drew|fell|felt|held|hit|kept|let|paid|read (?:the|an?|it|that"
    r"|your)|set|spent|spoke|threw|woke"
    r"|never|always|only|often|may|might|must|shall|don|didn|haven|hadn|wasn|won|cannot|couldn"
    r"|wouldn|shouldn|do|still|also|now|\w+[^e]ed|\w+ly)\b)\w+\b(?! (?:it|that|this|them|you)\b)"
)
_HABIT = Cue(
    r"\bi (?:\w+ly |almost |will |can |would )?(?:always|never|usually|normally|generally|typically"
    r"|mostly|mainly|primarily|rarely|seldom|only(?: ever)?|exclusively|strictly|regularly|solely"
    rf"|routinely|often|no longer|hardly ever|tend to|try (?:not )?to avoid) {_NOT_A_HABIT}",
    r"\bi (?:always|never|usually|generally|only ever) (?:want|need|get|have)\b",
    r"^(?:generally|usually|normally|in general|as a rule|personally),? i(?:'d| would)? "
    r"(?:want|need|expect|like|take|go|choose|pick|rather|prefer)\b(?! (?:it|that|this)\b)",
    r"\bi(?:'m| am)? only (?:want|willing|looking) (?:to \w+ |for )?(?!the\b|one|two|to|it|that)",
    r"\bi (?:\w+ly )?(?:need|want|must|require)\b.*\b(?:wherever|whenever|when \w+ing|at all times)\b",
    r"\bi (?:want|need|expect) (?:all |your )?(?:\w+ )?(?:answers|replies|responses|examples"
    r"|explanations|summaries) (?:to|in|with|without|kept|short)\b",
    r"(?<!that )(?<!it )\bworks? (?:\w+ )?(?:better|best) for me\b|n'?t agree with me\b",
    r"^(?!it|th)\w+ (?:\w+ ){0,3}suits? me\b",
    r"^(?!it|th)\w+ (?:\w+ ){0,3}(?:is|are) what i (?:prefer|like|go for)\b",
    rf"{I_DO}{DO_NOT} {_NOT_A_HABIT}(?! (?:the|your|which|what|why|how)\b)",
    rf"{I_DO}(?:{DO_NOT} (?:ever )?(?:want|wish)|won'?t|will not|would never) (?!be\b)"
    r"(?:.*\b(?:any|anything|anywhere|ever|\w+s (?:that|with|which|where|from|made|in))\b"
    r"(?! (?:else|more|longer))(?<!break anything)|consider|accept|tolerate)",
    rf"{I_DO}(?:learn|work|think|focus|study|read|sleep|concentrate) (?:best|better|most)\b",
    rf"{I_DO}(?:follow|keep|stick to|adhere to|maintain|observe|practi[sc]e|am on) (?:an? )?"
    r"(?:[\w-]+,? ){0,5}(?:diet|lifestyle|routine|regimen|schedule|budget|kosher|halal|principles)",
    # The simple present with a bare object tells a habit: "I teach chemistry", "I code in Go".
    rf"(?:{CLAUSE}|, )i (?:\w+ly |also )?(?!{_FEELING}\b|\w+ (?:\S+ ){{0,6}}and (?:then|it|there|get)\b)"
    rf"(?=\w+ \S){_NOT_A_HABIT}(?! (?:on |with |in |at |to )?(?:it|that|this|them|the|your|into|out"
    r"|up|around|what|how|why|if|so|we|i|there|here|again|not|completely|totally)\b)",
    r"\bi (?:run|manage|lead|own|handle|head) the (?:\w+ ){1,3}(?:at|for|of|side)\b(?! (?:it|th"
    r"|a (?:min|sec)))",
    rf"{I_AM}(?:happiest|most (?:productive|comfortable)|trying to (?:cut (?:down|back)|eat|lose|quit))\b",
    rf"{I_DO}(?:read|do) (?:most|everything|all my)\b",
    rf"{I_DO}{DO_NOT} (?:want|wish) to (?:live|work|eat|wear|buy|own|drive|travel|stay|watch|read|listen"
    r"|support|pay|commute|fly|relocate|attend|consume|deal with)\b(?! (?:on |with )?(?:it|th))",
    rf"{I_DO}need .{{3,50}} to (?:be productive|focus|concentrate|function|sleep|feel)\b",
    r"\bi(?:'m| am) (?:usually|always|never|normally|often|rarely) (?!\w+(?:ing|ed)\b|sure)\w+",
    r"\bi (?!\w+ed\b)\w+ .{0,50}\b(?:every (?:\w*day|week\w*|morning|night|evening)|on \w+days|daily)\b",
    rf"(?:{I_DO}{CANNOT}|{I_AM}(?:unable|not able) to) (?:eat|drink|consume|digest|wear|drive|swim|lift|afford"
    r"|sleep|travel|fly|work (?!out|on)|have (?!it|th|a\b)|climb|walk|ride|run (?!it|th)"
    r"|(?:use|do|take|be|participate|engage) (?!it|th|your|my|sure|[a-z]*[./_¤]))",
    r"\bi(?:'d| would) (?:always|generally|usually|much|strongly) (?:rather|prefer)\b",
    r"\bi(?:'d| would) (?:rather|prefer) (?:(?!you |.*\b(?:it|the|that)\b).*\b(?:than|over)\b)",
    rf"{I_DO}(?:need|want|expect) (?:all |every |my )(?:\w+ ){{1,3}}(?:to be|in|with|without)\b",
    r"\b(?:makes?|gives?|drives?|puts?) me (?:\w+ )?(?:sick|gag|queasy|itch\w*|nauseous|anxious"
    r"|dizzy|crazy|nuts|headaches|migraines|off|uncomfortable)\b|\bis (?:\w+ )?(?:a must|essential) for me\b",
    r"^(?!it|th).{3,60} (?:is a|are) deal-?breakers?\b|\bi(?:'d| would) (?:take|pick|choose) (?!th|it\b).{3,40} over\b",
    r"^我(?![们的把])[^,了这那]{1,6}(?:都|只|一般|通常)(?:是)?用(?![不了过完光的])|^[^,这那]{2,12}合我的?(?:口味|胃口)",
    r"我(?:个人|这个?人|自己)?(?:从来|从不|一向|向来|一贯|平时|平常|通常|一般(?!般)|日常"
    r"|基本上?[都不只]|几乎不|很少"
    r"|绝不|坚决不|每[天周晚年]|经常|常用|主要[用写做]|一直都?(?:是)?[用不只]|尽量|周末)"
    r"(?!没|都没|不知道|不明白)",
    r"(?:我|本人)(?:是|也|都|完全|已经)?(?:不太?能?|不怎么|只|戒了?)(?:吃|喝|碰|抽|穿|坐|开车|住|买|玩"
    r"|熬夜)(?![了的这那])",
    rf"我{NEAR}{{0,6}}(?:只(?:选|买|看|听|坐|住|吃|喝)(?![到了见])|效率最高|没空(?<=周末没空))",
    r"我(?:一[天周]|每个?(?:月|星期|礼拜))[^,了]{3}|我(?:最近|一直)?在(?:减[肥脂]|控糖|健身|备[孕考]|戒)",
    r"我(?:希望|想要|需要)(?:你的?)?(?:回答|回复|解释|答案|例子|示例)",
    r"^我用(?![的了你这那它]|[^,]*[了试跑])[^,]{2,12}(?:,|\W*$)",
    r"我(?:只用|用的是(?!你|刚)|都用|都是用|吃素|戒[烟酒糖]|不用(?![了你这那再去]|担心|管))",
)

# Who they are: their work, skills, health, household and tools.
_BACKGROUND = Cue(
    r"\bi(?:'m|m| am) (?:\w+ly |also |just |not ){0,3}(?:an? |the (?=.{0,30}\b(?:of|for|at|on|lead|owner)\b))"
    r"(?!(?:\w+ )?(?:bit|little|tad|lot|touch|few|couple|idiot|fool|mess|moron|dummy|genius|step"
    r"|minutes?|hours?|days?|weeks?|fan|one|bot|robot|sure|way)\b)\w+",
    r"\bi(?:'m| am) (?:more|not much) of an? |\bi (?:was|got|have been) diagnosed\b",
    r"^(?:allergic to|new to|based in) (?!th|it\b)|^(?:[\w-]+ ){0,2}(?:dev|engineer|\w+(?:er|ist)) here,",
    r"\bmy (?:english|german|french|spanish|chinese|japanese|maths?) is (?:only|not|n't|poor|weak|rusty"
    r"|basic|bad|limited|terrible)\b",
    r"\bi(?:'ve| have) been an? (?!bit|little|lot)\w+.{0,30} (?:for|since|all my)\b|\bi(?:'m| am) [1-9]\d(?:,| and)",
    rf"{I_AM}(?:senior|junior|not (?:good|great) (?:at|with))\b",
    r"\bmy (?:laptop|computer|machine|phone) (?:only has|has only|runs (?:windows|linux|mac|android))",
    r"我的?(?:电脑|笔电|笔记本|手机)只有|我只?会[说讲][^,]{1,4}[语文话]|我[二三四五六七八\d][十\d][^,]?(?:岁|多了)",
    r"^对[^,]{1,8}过敏|^本人(?![认觉已刚])|我家住?在|我(?:本科|大学|研究生)[学读]的(?!时候)|我学的是",
    r"^(?:as|being) an? (?!result|test|start|first|quick|side|rule|reminder|follow|example|next|work)"
    r"[\w -]{3,40}, (?:i|my)\b",
    rf"{I_AM}(?:vegan|\w+arian|allergic|[\w-]*[ -]?intolerant|[\w-]+-(?:free|handed|sighted)"
    r"|(?:not |non-)(?:very )?technical|(?:[\w/-]+ )?colou?r[ -]?blind|blind|deaf|hard of hearing|dyslexic"
    r"|diabetic|autistic|asthmatic|pregnant"
    r"|co?eliac|claustrophobic|retired|self-taught|self-employed|prone to|based (?:in|out of)"
    r"|from (?!the)|(?:brand[ -])?new to|more at home (?:in|with)|fluent in|(?:un"
    r"|not )familiar with|experienced (?:in|with)"
    r"|in my \w+ year|studying (?!it|th)|responsible for|in charge of|\d\d(?: years old|\W*$)"
    r"|in (?:the )?\S+ time ?zone"
    r"|on (?:an? )?(?:[\w-]+ ){0,3}(?:diet|budget|team|windows|linux|mac\w*|ubuntu|android)"
    r"|(?:good|bad|terrible|rusty) (?:at|with))\b",
    rf"(?:{I_HAVE}|\bmy (?!friend|colleague|cowork|neighbo|boss|\w+mate)(?:\w+ ){{1,2}}(?:has|have|is"
    r"|are) )(?:an? )?(?:[\w-]+,? ){0,6}"
    r"(?:allerg\w+|intoleran\w+|\w*phobia|sensitivit\w+|sensitive|disease|disorder|disability|injury"
    r"|syndrome|deficiency|impairment|adhd|dyslexia|diabetes|asthma|arthritis|migraines|chronic"
    r"|(?:medical|heart|skin|health) condition|dietary|mobility|(?:severe|bad"
    r"|weak|injured) (?:\w+ )?(?:issues|back|neck|heart|eyesight|(?:knee|shoulder|hip|ankle|wrist)s?))\b",
    r"\bi(?:'ve)? (?:gave up|given up|quit|cut out|stopped (?:eating|drinking|using)) "
    r"(?!on\b|it\b|th|my|and|after|trying)\w+(?: .*\b(?:ago|years?|for good)\b|\W*$)",
    r"\bwe (?!\w+ed\b|are|were|will|can|should)\w+ .{2,40}\b(?:at home|in (?:our|my|this) house\w*)\b",
    r"\bmy (?:family|household) (?:is|are|keeps?|eats?|doesn'?t|don'?t|only|never|always) (?!\w+ing\b)",
    r"我们?(?:全?家|家里人?)(?:都|从来?|平时|一般)*(?:不|只)?(?:吃|喝|住|信)(?![了过完饭])",
    rf"我{NEAR}{{0,4}}有(?:旧伤|伤|{NEAR}{{1,4}}[病症炎])(?<!毛病)",
    r"我(?:以前|之前|从来|还)?没有?(?:用|碰|接触)过 ?[a-z]",
    r"(?:^|,)我(?:的|用的)(?:电脑|笔电|笔记本|手机|系统|编辑器|终端|键盘| ?(?:shell|ide) ?)是 ?[a-z]",
    rf"{I_HAVE}(?:[\w-]+ ){{0,3}}(?:background in|degree in|phd|experience (?:in|with)"
    r"|years (?:of|in|with)|kids|children|toddler|family|sons?|daughters?|dogs?|cats?)\b",
    r"\bi(?:'ve| have) (?:been|\w+ed|written|done|taught|run)\b.{0,60}\b(?:years|decades?)\b",
    r"\bi(?:'ve| have) never (?:used|written|touched|worked|done|programmed|coded)\b(?! (?:it|that))",
    rf"{I_DO}(?:suffer from|live (?:in|with|alone|on)|come from|speciali[sz]e in|go by|major in"
    r"|get (?:\w+ )?(?:motion|car|sea|air) ?sick\w*|know (?:\w+ ){1,3}(?:well|inside out))\b",
    r"\bmy (?:name|time ?zone|role|job(?: title)?|background|pronouns|(?:native|first|main) language"
    r"|eyesight|hearing|birthday|work(?:ing)? hours|editor|shell|daily driver|budget|stack) (?:is|are) "
    r"(?!\w+ing\b|not\b|broken|down|still|slow|frozen|stuck|wrong)",
    rf"(?:{CLAUSE}|you can )(?:call me|address me as) (?!back|when|if|at|on|later|after|tomorrow|crazy)",
    r"\bis(?:n'?t| not)? my (?:first|second|third|native) language\b"
    r"|\bmy first time (?:touching|using|working)\b",
    r"(?:我|本人)(?:本身|其实|目前|现在)?(?:是|作为)(?:一?[名位个]|做|搞|学|干)(?!人|笨|傻|错|完|了|不)",
    rf"(?:我|本人)是(?![说想要在不问指从用看觉怕让把]){NEAR}{{0,18}}"
    r"(?:师|员|生|者|家|长|理|监|手|白|人|主|士|计|出身|开发|前端|后端|运营|运维|测试|色盲|色弱"
    r"|左撇子)(?:[,。!;]|$)",
    rf"我(?:目前|现在)?(?:在{NEAR}{{0,20}}(?:工作|上班|任职|读书|读研|读博|定居|时区|(?:公司|厂|行"
    r"|院|校|所|店)[做当])|开了?一?[家间]|经营|[带管]着?一?个.{0,8}(?:团队|小组|班)|家?里?(?:有"
    r"|养了?)[一两二三四]?[个只条](?:孩子|小孩|娃|儿子|女儿|猫|狗)"
    r"|(?:之前|以前)?一直(?:在|是)?[做搞写]|住在|人在|常驻|来自|今年 ?\d+ ?岁|姓"
    r"|叫(?![你他她了的])|(?:主要)?负责(?![这那])|是.{0,12}负责)|(?:^|[,请就以后])叫我(?!起"
    r"|一[下声]|去|来)|称呼我",
    rf"(?:我|本人)(?!们?的?(?:朋友|同事|同学|室友|邻居|老板)){NEAR}{{0,14}}"
    r"(?:过敏|不耐受?|色盲|色弱|恐高|晕[车船机]|糖尿病|高血压|痛风|哮喘|近视)",
    rf"我{NEAR}{{0,4}}[写做用干搞教学当]{NEAR}{{0,14}}[\d一两二三四五六七八九十几多] ?年",
    rf"我{NEAR}{{0,14}}(?:不太?熟悉?|很熟悉?|没有?(?:基础|概念|经验)|不太?擅长|很擅长|零基础"
    r"|一窍不通|刚(?:开始)?(?:接触|入门|学)|没[学写]过)",
    r"^我是(?![说想要在不问指从用看觉怕让把真很太有没来去对这那随第先刚])[^,了的吗错]{2,5}(?:,|\W*$)",
    r"^我只?(?:上[^,了]{1,3}班|对[^,]{1,12}(?:比较|很|挺|更)熟)",
    r"我(?:完全)?不(?:懂|会)(?:写?代码|编程|开车|游泳|做饭|技术|[英日法德][文语]| ?[a-z])"
    r"|我的?(?:[英日法德韩][语文]|眼睛|视力|听力|记性|睡眠|心脏|肠胃|[腰胃腿]脚?|膝盖)"
    r"(?:不太?好|不方便|[很比较]*[差弱浅]|一般|只有)",
    rf"{ZH_CLAUSE}我的(?:名字|时区|母语|主力.{{0,4}}|常用.{{0,4}}|研究方向|职业|专业|背景|生日"
    r"|工作时间|岗位|职位)(?:是|叫|在)",
)

_OPENS_ON_THING_IN_HAND = Cue(r"^[这那][个些块][^,]{0,4}我")
SELF = Cue(r"\b(?:i|my|me)\b", r"我(?!们)")


def is_about_user(claim: str) -> bool:
    for stance in _STANCE.pattern.finditer(claim):
        target = claim[stance.end() :]
        in_hand = (
            _REACTION(target)
            or POINTING(_clause_from(target, 0)[:40])
            or _ONE_OF_SEVERAL(target)
            or (_MILD(stance[0]) and _THE_THING(target))
        )
        if _GENERAL_IT(target) or not in_hand:
            return True
    if _OPENS_ON_THING_IN_HAND(claim):
        return False
    for cue in (_HABIT, _BACKGROUND, _TOPIC_FIRST):
        if (match := cue(claim)) and not POINTING(_clause_from(claim, match.start())):
            return True
    return False


def _clause_from(claim: str, start: int) -> str:
    return claim[start:].partition(",")[0].partition(" but ")[0]
