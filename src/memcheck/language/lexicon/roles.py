"""Words by what they do to a statement, for telling a rewording from a change of meaning.

Chinese is listed in Simplified characters and mainland terms, as text is folded first.
"""

from memcheck.text.stop_words import listed

# Words that can come and go without changing what is said.
FILLERS = listed("""
    a an the some is are am be been being do does that which who this these those it its there of
    and also just very really please simply actually basically
    的 了 着 一些 这 那 这个 那个 这些 那些 们 吧 啊 呢 很 非常 十分 进行 其实 一下
    一个 一只 一名 一位 一条 一张 一件 一种 一台 一辆 一份 一块 一匹 一架 一片 一项 一本 一座 一头
    一把 一根 一支 一颗 一棵 一艘 一幅 一间 一家 一场 一首 一封 一篇 一部 一款
""")

# Fillers that are also half of many words (中文, 并行, 还款): they may come and go, but whatever
# takes their place is a change.
PARTICLES = listed("地 得 是 在 该 请 也 都 就 还 和 并 而且 把 来 中 正 子 个")

# All that a duplicate may add: words that stress or round off. Any other word may pick one thing
# out of several (the blue cluster), be a name (ruff, 小林) or make another thing of the next.
INCIDENTAL = listed("""
    careful thorough proper usual whole overall actual certain various own
    always already still now currently then too quite rather even together around away along here
    again well so indeed strongly generally definitely absolutely fully gently sure remember note
    kindly piece kind sort has get his her their our your my
    仔细 认真 整个 小心 好好 总是 始终 一直 一律 一定 统一 已 仍然 依然 目前 当前 现在 然后 再
    一起 确实 真的 记得 注意 自己 他 她 它 其 一片 块 片 条 张 件 种 些 有 要 去 做 用 所 之
    对 向 给 为 以 而 时 好 完 掉 住 倒 起 过 面 边 类 者
""")

# What a number counts. One in another's place makes another amount.
UNITS = listed("""
    ms s sec second min minute h hr hour day week month quarter year byte kb mb gb tb kib mib gib
    kbit mbit gbit mm cm m km inch foot mile mg g kg lb ml l cent dollar euro pound yuan usd eur
    毫 秒 分 钟 小 时 天 日 周 月 季 度 年 厘 米 公 里 克 斤 吨 升 元 角 美 欧 港 台 币 个月
""")

# Words that hold a listed character without its role.
COMPOUNDS = listed("""
    一起 一直 一般 一样 一定 一致 一律 一边 统一 不仅 不同 别人 特别 分别 区别 级别 类别
    未来 否则 无论 如何 任何 目前 当前 会议 会员 开会 预约 约定 设备 准备 装备 比赛 比较 比如
    对方 对象 对外 对内 过期 过敏 要求 主要 重要 面试 面条 为止
    位数
""")

NEGATIONS = listed("""
    no not never none nor neither nobody nothing nowhere without avoid stop forbid forbidden ban
    banned prohibit refuse reject deny skip except unless hardly rarely seldom non
    不 没 没有 别 无 未 非 勿 莫 否 不要 从不 绝不 禁止 严禁 避免 拒绝 停止 取消 跳过 除了 除非 很少
""")

# Each pair is two directions. One in the other's place reverses a statement.
OPPOSITES = [
    pair.split("/")
    for pair in listed("""
        before/after above/below over/under up/down left/right north/south east/west from/to
        on/off inside/outside first/last early/late earlier/later more/less most/least max/min
        maximum/minimum high/low higher/lower increase/decrease rise/fall raise/lower add/remove
        enable/disable allow/block open/close include/exclude import/export upload/download
        push/pull read/write input/output inbound/outbound ascending/descending forward/backward
        true/false public/private old/new like/dislike love/hate like/hate buy/sell win/lose
        required/optional pass/fail sync/async upgrade/downgrade light/dark long/short in/out
        hot/cold fast/slow 男/女 冷/热
        前/后 上/下 左/右 南/北 东/西 内/外 高/低 多/少 早/晚 增/减 升/降 涨/跌 开/关 入/出 进/出
        买/卖 新/旧 长/短 快/慢 深/浅 从/到 启用/禁用 喜欢/讨厌 成功/失败 最大/最小 允许/禁用
    """)
]

# Words that narrow when, where, to whom or how firmly a statement applies.
QUALIFIERS = listed("""
    only if or but when until since than was will would may might can could must should sometimes
    usually often almost nearly about formerly previously used former previous next all every each
    half twice daily weekly monthly yearly nightly morning afternoon evening night weekend weekday
    today tomorrow yesterday staging production prod dev development test local remote primary
    secondary backup internal external frontend backend mobile desktop legacy beta deprecated
    many several few pm seem
    只 仅 如果 或 或者 但 比 被 曾 曾经 将 会 可能 可以 必须 应该 有时 偶尔 通常 几乎 约 每 所有 半
    周末 工作日 今天 明天 昨天 夜 预发 生产 测试 开发 本地 远程 主库 备 副 移动端 灰度 正式 临时 吗
    几 妻 夫 儿 女 男 父 母 爸 妈 哥 姐 弟 妹 同事 老板 朋友
""")

# Names that no capital letter gives away.
NAMES = listed("""
    monday tuesday wednesday thursday friday saturday sunday january february april june july august
    september october november december linux macos windows android ios
    中国 美国 英国 法国 德国 日本 韩国 朝鲜 印度 俄罗斯 加拿大 澳大利亚 新加坡 泰国 越南 巴西 欧洲
    亚洲 非洲 台湾 香港 澳门 北京 上海 广州 深圳 杭州 南京 成都 重庆 武汉 西安 天津 苏州 长沙 厦门
    青岛 台北 台中 高雄 东京 首尔 伦敦 巴黎 纽约 广东 浙江 江苏 四川 福建 山东 云南 微信 飞书 钉钉
    腾讯 阿里 百度 华为 小米 字节 京东 淘宝 美团 抖音 支付宝 谷歌 微软 安卓 周日 周天 星期日 星期天
    省 县 镇
""") | {
    # Surnames that are also incidental words show themselves by the title that follows.
    surname + title
    for surname in "向时边"
    for title in listed("总 经理 老师 先生 女士 小姐 医生 主任 律师 教授 师傅")
}
SURNAMES = frozenset(
    "王李张刘陈杨赵吴徐孙胡朱郭何罗郑梁谢宋唐韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕沈姚卢姜崔谭廖"
)

# What follows one of these is a choice, whether or not it is spelt like a name.
CHOOSING = listed("use prefer choose pick adopt via with 用 偏好 喜欢 选 选择 首选")

# What stands on either side of one of these is ranked or ordered.
RANKING = listed("over than before after then to not instead 比 不 再 到 于 成")

# What opens with one of these says when or where, at the start of a sentence as well as at its end.
FRONTED = listed("before after when if unless until during while in on at for")

# Headings that sort prose without naming what it is about.
PLAIN_HEADINGS = listed("""
    memory note preference lesson learned learning decision rule fact context general misc other
    important key habit workflow convention user profile about reminder tip insight recent long term
    update updated correction remember 更 新 注 意
    promoted consolidated work working style communication tool project to from how in on
    记 忆 笔 偏好 好 经 验 教 训 决 定 规 则 事 实 背 景 其 他 重 要 习 惯 约定 用 户 提 醒 长 期 工 作
""")
