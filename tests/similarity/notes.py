"""Invented, model-labelled topics of one team's store, in each language.

Each is (name, description, body). The notes of a store are related but distinct, and each
rewording says what the note at the same place says, as a later session would put it.
"""


def note(name, description, rule, why, how, labels=("**Why:** ", "**How to apply:** ")):
    return name, description, f"{rule}\n\n{labels[0]}{why}\n\n{labels[1]}{how}\n"


def chinese(text):
    return note(*text.split(), labels=("**原因：** ", "**如何应用：** "))


def english(text):
    return note(*(" ".join(part.split()) for part in text.split("|")))


ENGLISH = [
    english(text)
    for text in (
        """real-database-in-tests | Integration tests must hit a real Postgres, not mocks |
        Integration tests run against a real Postgres instance. Do not mock the database layer. |
        Last quarter the mocked tests passed while the production migration failed, and nobody saw
        the divergence until release. | When writing or reviewing a test that touches storage, use
        the Postgres container fixture.""",
        """no-trailing-summaries | User wants terse responses with no recap at the end | Stop
        summarizing what you just did at the end of every response. | The user said they can read
        the diff themselves and the recap wastes their time. | End the turn once the work is done;
        mention only surprises or open questions.""",
        """merge-freeze | Merge freeze for the mobile release cut | Non-critical merges are frozen
        while the mobile team cuts its release branch. | A late backend change broke the last
        release candidate and delayed store review by a week. | Flag any non-critical pull request
        that would land during the freeze and ask Priya before merging.""",
        """auth-rewrite | Auth middleware rewrite is driven by compliance | The old auth middleware
        is being replaced because legal flagged how it stores session tokens. | The storage does
        not meet the new compliance requirements; this is not a tech-debt cleanup. | Scope
        decisions should favor compliance over ergonomics.""",
        """explicit-staging | Stage files by name, never git add -A | Always stage specific paths
        when committing. Avoid git add -A and git add with a dot. | A blanket add once swept a
        local env file and a large fixture dump into a commit, and history had to be rewritten. |
        Run git status first, then list each file you changed.""",
        """ferry-timezones | Sailing times are stored in the port's local time | The timetable
        table holds departure times in the local time of the departure port, with the zone in a
        separate column. | Operators publish schedules in wall-clock time, and converting to UTC
        shifted sailings by an hour at each daylight saving change. | Convert only for display,
        and keep the zone column when joining timetables.""",
        """bundled-refactors | One bundled pull request is preferred for refactors | For a refactor
        in one area, the user prefers a single bundled pull request over many small ones. |
        Splitting the fare refactor would have been churn for the reviewer, and the user confirmed
        that bundling was the right call. | Keep related mechanical changes together unless asked
        to split.""",
        """refund-approval | Refunds above the limit need a finance approval | A refund over the
        agent limit goes to the finance queue and is never issued straight from the booking
        console. | Chargebacks were paid twice when support refunded a booking that the bank had
        already disputed. | Any change to the refund flow has to keep the approval step and the
        dispute lookup.""",
        # These have no rewording. Each is on the subject of one above, with another point.
        """test-data-factories | Build test data with factories, not SQL dumps | Tests create their
        rows through the factory helpers. Do not load SQL dumps into the test database. | The dumps
        went stale after every migration and failed in ways that took hours to trace. | When a test
        needs a booking or a sailing, call the factory and override only what matters.""",
        """reversible-migrations | Every migration needs a working rollback | Write the down step
        for each Postgres migration and run it once locally. | A failed production migration last
        spring could not be undone and the site was read-only for an evening. | When reviewing a
        schema change, ask for the rollback and check that it keeps the data.""",
        """plain-language | User wants explanations without jargon | Explain frontend ideas in plain
        words and by analogy with backend ones. | The user has written Go for years but is new to
        React, and said the last response lost them. | Define a term the first time it appears in a
        response, and show a small example.""",
        """release-notes | Mobile release notes are written by the product team | Do not draft
        store release notes for the mobile app; send Priya the list of merged changes. | Store
        review rejected a release whose notes mentioned an unreleased feature. | When a release
        branch is cut, export the pull request titles and hand them over.""",
        """session-length | Kiosk sessions expire quickly on purpose | The auth service gives kiosk
        sessions a very short life, unlike web sessions. | Passengers walk away from the terminal
        while still signed in, and the next person could see their booking. | Keep the kiosk
        timeout when touching the auth middleware, even if testers find it annoying.""",
        """no-force-push | Never force-push a shared branch | Add a new commit and do not amend
        once a branch has been pushed. | A force push rewrote history under a colleague and their
        local commits were lost. | Run git log against the remote first; if the commit is there,
        follow up with another commit.""",
        """cancelled-sailings | Cancelled sailings stay in the timetable | A cancelled sailing keeps
        its row in the timetable table and gets a status. | Bookings and refunds refer to the
        departure, and operators want to report on cancellations by port. | Filter on the status
        column for display and never delete a row.""",
        """pull-request-descriptions | Pull request descriptions lead with the reason | The user
        wants each pull request to open with why the change is needed, then a short test plan. |
        The reviewer reads them on a phone and skips long lists of changed files. | Write two or
        three sentences, and link the ticket.""",
    )
]

ENGLISH_REWORDINGS = [
    english(text)
    for text in (
        """dont-mock-db | Don't mock the database in integration testing | Never swap the DB for a
        mock in the integration suite; spin up actual Postgres. | We got burned when a broken
        migration reached production even though everything mocked was green. | Any new test
        involving persistence should start from the container fixture.""",
        """skip-the-recap | Keep replies terse and leave out closing summaries | Do not finish a
        response with a summary of the changes made. | They find a recap redundant, since the diff
        already shows everything. | After finishing work, just stop, unless there is a surprise or
        a question to raise.""",
        """release-cut-freeze | Hold merges while mobile cuts a release | There is a freeze on
        merging anything that isn't critical until the mobile release branch exists. | Previously a
        last-minute backend commit broke the candidate build and cost a week of store review. |
        Check with Priya before landing a pull request in that window.""",
        """why-we-replace-auth | Legal and compliance are behind the new auth middleware | We are
        ripping out the existing middleware since its handling of session tokens was flagged by the
        legal team. | It is about meeting compliance rules and has nothing to do with tech debt. |
        When trading off, put being compliant ahead of developer ergonomics.""",
        """no-blanket-add | Do not use git add -A; name the files | When preparing a commit, add
        each path explicitly and skip the catch-all forms. | An env file and a huge dump got
        committed by accident that way, forcing a history rewrite. | Look at git status and stage
        only what you touched.""",
        """local-departure-times | Timetables use port-local time rather than UTC | Departures are
        saved as wall-clock values for the port, next to a zone column. | With UTC, daylight saving
        moved every sailing an hour away from what the operator had published. | Leave stored
        values alone and do any conversion at display time.""",
        """single-pr-for-refactor | Don't split refactors into lots of little pull requests | Ship
        a refactor as one bundle. | After the fare work the user agreed that breaking it up only
        creates review churn. | Group mechanical edits that belong together, and split only on
        request.""",
        """finance-signs-off-refunds | Large refunds are approved by finance | Support agents
        cannot issue a refund beyond their limit in the console; it is queued for finance. | We
        double-paid on disputed bookings where the bank also ran a chargeback. | Preserve both the
        dispute check and the approval when editing refund code.""",
    )
]

CHINESE = [
    chinese(text)
    for text in (
        """集成测试用真实数据库 集成测试必须连真实数据库，不要用模拟
        集成测试一律跑在真实的数据库实例上，不要模拟存储层。
        上个季度模拟的测试全部通过，线上迁移却失败了，直到发布才有人发现。
        编写或评审涉及存储的测试时，使用容器里的数据库夹具。""",
        """结尾不要总结 用户希望回复简洁，结尾不要复述
        每次回复的最后不要再总结刚才做了什么。
        用户说自己会看代码差异，复述只是浪费时间。
        做完就结束，只提意外情况和待确认的问题。""",
        """合并冻结 移动端发版期间冻结合并
        移动端团队拉发布分支期间，非紧急的改动暂停合并。
        上次后端临时改动弄坏了候选版本，应用商店审核因此推迟。
        冻结期内遇到非紧急的合并请求要先提醒，问过负责人再合并。""",
        """鉴权重写 鉴权中间件重写是出于合规要求
        法务指出旧的鉴权中间件保存会话令牌的方式有问题，所以要替换。
        这种保存方式不符合新的合规要求，并不是为了清理技术债。
        确定范围时合规优先，其次才是易用性。""",
        """场地退订 开场前取消预约可以全额退款
        会员在开场前取消预约，场地费全额退回会员卡。
        以前临时取消也退款，黄金时段的场地经常空着没人用。
        处理退订时先核对开场时间，再告诉会员退款到账的方式。""",
        """航班时间 时刻表按港口当地时间保存
        时刻表里的开航时间使用出发港口的当地时间，时区单独存一列。
        船公司按当地时间公布班次，换算成世界时以后，每逢夏令时切换班次就会错开。
        只在展示时换算，关联查询时保留时区这一列。""",
        """花生过敏 用户对花生严重过敏
        推荐餐厅和菜谱时要排除含花生以及花生油的菜。
        用户去年误食沙嗲酱后进了急诊，现在随身带着肾上腺素笔。
        点外卖或者订餐前先看配料表，拿不准就向商家确认。""",
        """周报格式 周报先写结论再写数据
        给老板的周报开头直接写结论和风险，详细数据放到附录。
        老板通常在路上用手机看，长篇的过程描述他不会读完。
        起草周报时把正文控制在一屏以内，图表另附。""",
        # These have no rewording. Each is on the subject of one above, with another point.
        """测试数据用工厂 测试数据用工厂函数生成，不要导入备份
        测试需要的记录一律通过工厂函数创建，不要往测试数据库里导入备份文件。
        每次迁移之后备份就过时了，失败的原因很难排查。
        测试需要订单或者班次时调用工厂，只覆盖关心的字段。""",
        """迁移要能回滚 每个数据库迁移都要能回滚
        写迁移时同时写好回滚步骤，并在本地跑一遍。
        春天有一次线上迁移失败后无法撤销，网站整晚只能读不能写。
        评审表结构改动时要求提供回滚，并确认数据不会丢。""",
        """少用术语 用户希望解释时少用术语
        讲前端概念时用大白话，多拿后端的东西打比方。
        用户写了多年后端，刚接触前端，说上次的回复没看懂。
        术语第一次出现时先解释，再给个小例子。""",
        """发版说明 移动端发版说明由产品团队撰写
        不要替移动端写商店的发版说明，把已合并的改动列表发给负责人。
        有一次说明里提到未上线的功能，被应用商店审核拒绝。
        拉出发布分支后，导出合并请求的标题交给产品。""",
        """自助机会话 自助机的会话故意很快过期
        鉴权服务给自助机的会话有效期很短，和网页端不同。
        乘客没退出就离开，后面的人会看到他的订单。
        改鉴权中间件时保留自助机的超时，哪怕测试同事嫌麻烦。""",
        """会员卡充值 会员卡充值只能在前台办理
        会员给会员卡充值要到前台，线上预约页面不收款。
        以前线上充值经常延迟到账，会员到了场地却扣不了费。
        会员问起充值时告诉他前台的营业时间。""",
        """停航班次 停航的班次仍然留在时刻表里
        班次停航后保留时刻表里的那一行，只修改状态。
        订单和退款都引用班次，船公司也要按港口统计停航。
        展示时按状态这一列过滤，不要删除记录。""",
        """口味偏好 用户喜欢清淡的粤菜
        推荐餐厅时优先考虑粤菜和蒸菜，少推荐重油重辣的菜。
        用户胃不好，吃辣以后晚上睡不着。
        订餐或者点外卖时备注少油，并挑离公司近的商家。""",
    )
]

CHINESE_REWORDINGS = [
    chinese(text)
    for text in (
        """别模拟数据库 做集成测试时禁止模拟数据库
        集成用例不能拿假的存储顶替，得起一个真实库。
        之前吃过亏：模拟环境全绿，迁移到了线上才失败。
        新增和持久化有关的测试，都从容器夹具开始写。""",
        """省掉收尾复述 回答要简洁，别在末尾做总结
        答完之后不必把改动再复述一遍。
        他觉得看差异就够了，总结纯属浪费时间。
        工作完成后直接停下，除非有意外或者需要确认的事。""",
        """发版封板 移动端拉分支时先别合并
        在移动端的发布分支建好之前，不紧急的内容都处于冻结状态。
        曾经有个后端改动赶在最后进来，候选包坏了，耽误了商店审核。
        这段时间想合并，先找负责人确认。""",
        """为何替换鉴权 换掉鉴权中间件是法务和合规的要求
        现有中间件对会话令牌的处理被法务点名，因此整体重写。
        目的是满足合规，跟技术债没有关系。
        需要取舍的时候，把合规放在易用性前面。""",
        """取消预约退费 提前取消的预约退全款
        只要还没开场，会员退订后费用会原路返还到会员卡。
        过去随时都能退，导致黄金时段的场地白白空着。
        接到退订先看离开场还有多久，然后说明钱怎么到账。""",
        """开航用本地时间 班次时间存港口当地时间而非世界时
        开航时刻直接记港口的钟点，旁边另有时区列。
        如果存世界时，夏令时一变，就和船公司公布的对不上。
        库里的值不要动，展示的时候再做换算。""",
        """忌口花生 用户不能吃花生，会严重过敏
        凡是带花生或用花生油做的菜都不能推荐。
        他曾因为沙嗲酱被送去急诊，身上常备肾上腺素。
        订餐之前检查配料，不确定的话问一下商家。""",
        """怎么写周报 周报要结论先行
        写周报时最前面放结论与风险，数据明细挪到附录里。
        老板多半是拿手机在路上看的，太长就读不完。
        正文不超过一屏，图表单独附上。""",
    )
]
