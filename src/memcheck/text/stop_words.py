"""The word lists behind tokens. Chinese is listed in Simplified characters, as text is folded."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = listed("""
    a about after again all also am an and any are aren as at be because been before being both but
    by can cannot could couldn d did didn do does doesn doing don each for from had hadn has hasn
    have haven having he her here hers herself him himself his how i if in into is isn it its itself
    just ll m me might more most must my myself no nor not of on once only onto or other our ours
    own re s same shall she should shouldn so some such t than that the their theirs them themselves
    then there these they this those through to too until us ve very was wasn we were weren what
    when where which while who whom whose why will with would wouldn you your yours yourself
""")

STOP_CHARACTERS = frozenset("的了着是在和与及或也都就而且之其这那个些们吗呢吧啊把被我你他她它一")

# Taiwan's words for things that the mainland names otherwise. Words that mean something else on
# the mainland, such as 程序 and 文件, are left alone.
TAIWAN_TERMS = dict(
    pair.split("=")
    for pair in listed("""
        资料库=数据库 资料夹=文件夹 软体=软件 硬体=硬件 韧体=固件 伺服器=服务器 程式码=代码
        原始码=源码 程式=程序 记忆体=内存 网路=网络 网际网路=互联网 专案=项目 使用者=用户 预设=默认
        快取=缓存 资讯=信息 讯息=消息 简讯=短信 萤幕=屏幕 滑鼠=鼠标 硬碟=硬盘 磁碟=磁盘 随身碟=优盘
        印表机=打印机 列印=打印 作业系统=操作系统 演算法=算法 函式=函数 变数=变量 字串=字符串
        阵列=数组 伫列=队列 执行绪=线程 模组=模块 介面=接口 栏位=字段 连结=链接 搜寻=搜索 登入=登录
        除错=调试 最佳化=优化 相容=兼容 丛集=集群 闸道=网关 金钥=密钥 指令码=脚本 频宽=带宽
        解析度=分辨率 部落格=博客 影片=视频 视讯=视频 音讯=音频 人工智慧=人工智能 晶片=芯片
        汇入=导入 汇出=导出 远端=远程 选单=菜单 范本=模板 储存库=仓库 布署=部署 帐号=账号 帐单=账单
        帐户=账户 行事历=日历 计程车=出租车 脚踏车=自行车 捷运=地铁 笔电=笔记本 档案=文件 设定=设置
    """)
)
