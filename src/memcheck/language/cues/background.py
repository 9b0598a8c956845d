"""Who users say they are: their work, skills, health, household and tools."""

from memcheck.language.utterance import CLAUSE, I_AM, I_DO, I_HAVE, NEAR, ZH_CLAUSE, Cue

BACKGROUND = Cue(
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
