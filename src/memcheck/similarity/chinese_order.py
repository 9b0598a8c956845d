"""Ways of putting a Chinese sentence that leave its meaning alone: everyday synonyms, and order."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from memcheck.similarity.wording import Word, WordEdit, WordRole
from memcheck.text.chinese import pieces, simplified
from memcheck.text.stop_words import listed

# Each word stands for the first of its group. They are kept from `wording`, where a listed word
# would hide the characters that it shares with a looser rewording.
_SYNONYMS = """
    经常=时常 通常=平常=平时=往往 总是=老是 仍然=仍旧=依旧 立即=即刻=当即 大约=大概=约莫
    几乎=差不多 突然=忽然 逐渐=渐渐 互相=相互=彼此 一起=一同=一块儿 再次=再度=又一次 首次=第一次
    首个=第一个 首先=最先 最近=近来=近期 提前=事先=预先 可能=或许=也许 将=将要=将会
    如果=要是=倘若=假若 虽然=尽管 所以=因而 但是=然而 只=仅仅=仅 关于=有关 根据=依据=按照=依照
    为什么=为何 如何=怎么=怎样=怎么样 哪里=哪儿 这里=这儿 那里=那儿 不能=无法=没法 今天=今日
    昨天=昨日 明天=明日 每天=每日=天天 早上=早晨=清晨 晚上=晚间 夜里=夜间=夜晚 里面=里边=里头
    外面=外边=外头 上面=上边 下面=下边 前面=前边=前方 后面=后边=后方 左边=左侧 右边=右侧
    周围=四周 户外=室外 地上=地面上 放在=放到=放置在 放入=放进 倒入=倒进 跳入=跳进
    加入=加进 添加=加上 安装=加装=装上 打开=开启 关闭=关掉=关上 删除=删去=去除=去掉 替换=更换
    复制=拷贝 重启=重新启动 确保=保证 避免=防止 尝试=试图=试着 打算=计划 希望=期望
    认为=觉得 知道=晓得=知晓 理解=明白 记住=牢记 忘记=忘掉=遗忘 担心=担忧=忧虑 害怕=惧怕
    讨厌=厌恶 喜欢=爱好 选择=挑选 获得=得到=取得=获取 收到=接到 提高=提升 降低=调低 增加=增多
    上涨=上升=攀升=走高 下跌=下降=下滑=走低 包含=包括 需要=须要 允许=准许=容许 同意=赞同=赞成
    批准=核准 宣布=宣告 说=声称=说道 讨论=商讨=商议 解释=说明 等待=等候 结束=终结
    推迟=延后=延期 举行=举办 参加=参与 访问=造访 看望=探望=探访 会见=会晤 返回=回到
    到达=抵达 离开=离去 出售=售卖=销售 支付=付款 修理=维修 制作=制造 建造=修建=兴建
    保持=维持 遵守=遵循 打扫=清扫 清洗=冲洗 搅拌=搅动 削皮=去皮 切片=切成片 烹饪=烹调=烹制
    睡觉=睡眠 吃饭=用餐=就餐=进餐 唱歌=歌唱=演唱 表演=演出 散步=漫步 玩耍=嬉戏=嬉闹
    跳跃=蹦跳 奔跑=跑步 站=站立 骑=骑乘 拥抱=搂抱 亲吻=接吻 看=注视=凝视=盯着=望着
    拍照=照相 拿着=握着=手持=手拿 穿=身穿=身着 戴=佩戴 抚摸=抚摩 打架=打斗 旅行=旅游
    去世=逝世=过世=离世=辞世 死亡=遇难=丧命=罹难 杀死=杀害 受伤=负伤 袭击=攻击 逮捕=抓捕=拘捕
    辞职=请辞 解雇=辞退=开除 指责=谴责 敦促=催促 赢得=夺得 击败=打败=战胜 遭到=遭受
    方法=办法=方式 原因=缘故 目的=用意 错误=差错 资金=款项 价格=价钱 工资=薪水=薪资
    营收=营业收入 员工=雇员=职员=职工 顾客=客户 同事=同僚 医生=大夫 老师=教师 司机=驾驶员
    警察=警方=警员 士兵=军人 民众=群众 抗议者=示威者 火灾=大火 洪水=洪灾
    妈妈=母亲 爸爸=父亲 妻子=老婆=太太 丈夫=老公 孩子=小孩子=孩童=小朋友 老人=老年人=老者
    男人=男性 女人=女性 婴儿=婴孩 学校=校园 商店=店铺 餐厅=餐馆=饭馆 酒店=宾馆=旅馆 房子=房屋
    房间=屋子 建筑=建筑物 厕所=洗手间=卫生间 游泳池=泳池 田野=田间=田地 树林=林子
    海洋=大海 河=河流 湖=湖泊 公交车=公共汽车=巴士=公车 火车=列车 卡车=货车
    出租车=的士 车辆=车子 船=船只 手机=移动电话 电视=电视机 相机=照相机 麦克风=话筒 衣服=衣物=服装
    太阳镜=太阳眼镜=墨镜 食物=食品 披萨=比萨饼=披萨饼=比萨 奶酪=芝士=乳酪
    米饭=白饭 早饭=早餐 午饭=午餐 晚饭=晚餐 鸟=鸟儿 马=马匹 花=花朵 棕色=褐色 中文=汉语 英文=英语
"""
# A measure word after "this" or "that", and 一 as a bare article.
_POINTED_AT = r"(?<=[这那该])[名位辆]|(?<![第十零])一(?=[男女][子人孩])"

# Either of a pair may take the other's place, though not every one of them may be left out.
_PAIRS = frozenset(map(frozenset, listed("把将 在于 在正 和并 给为 向往 向对 用以 是为 被遭 从自")))
# After a number these say no more than 个. Containers and units (杯, 箱, 页) are not among them.
_MEASURES = frozenset("名位只条张件辆台头匹架艘座棵颗家所项")
# The last word of a phrase of time or place.
_SETTING_ENDS = frozenset("前后时上下中旁天日周月年次")
# No longer sentence is searched for a phrase that moved, and no longer phrase.
_LONGEST_SENTENCE, _LONGEST_PHRASE = 60, 8


@lru_cache(maxsize=1024)
def levelled(text: str) -> str:
    """`text` with one word for each group of everyday synonyms."""
    firsts, pattern = _synonyms()
    plain = re.sub(_POINTED_AT, "", "".join(pieces(simplified(text))))
    return pattern.sub(lambda word: firsts[word[0]], plain)


def is_interchange(edit: WordEdit) -> bool:
    """Whether one small word stands for another of the same use, as 将 for 把 or 名 for 个."""
    if len(edit.ours) != 1 or len(edit.theirs) != 1:
        return False
    pair = frozenset((edit.ours[0].key, edit.theirs[0].key))
    if edit.before and edit.before[-1].role is WordRole.NUMBER:
        is_rank = any(word.key == "第" for word in edit.before)
        return not is_rank and (
            pair == set("名位") or ("个" in pair and pair - {"个"} <= _MEASURES)
        )
    return pair in _PAIRS


def is_reordered(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Whether `ours` is `theirs` with its object, or its time or place, brought forward."""
    if len(ours) > _LONGEST_SENTENCE or any(word.opens for word in (*ours[1:], *theirs[1:])):
        return False
    wanted = _content_keys(theirs)
    return any(_content_keys(row) == wanted for row in _plain_orders(ours))


def _plain_orders(row: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for at, word in enumerate(row):
        if word.key in ("把", "将"):  # 把分支合并 is 合并分支.
            for verb in range(at + 2, min(at + 2 + _LONGEST_PHRASE, len(row))):
                for end in (verb + 1, verb + 2):
                    if all(
                        part.role in (WordRole.PLAIN, WordRole.DIRECTION) for part in row[verb:end]
                    ):
                        yield (*row[:at], *row[verb:end], *row[at + 1 : verb], *row[end:])
    if row[0].key in ("在", "每"):  # 每天用户跑步 is 用户每天跑步.
        for start in range(2, min(_LONGEST_PHRASE + 1, len(row))):
            if row[start - 1].key in _SETTING_ENDS or row[start - 2].key == "周":
                for end in range(start + 1, min(start + 5, len(row))):
                    if row[end - 1].role not in (WordRole.PLAIN, WordRole.NAME, WordRole.DIRECTION):
                        break
                    if row[end - 1].key in _SETTING_ENDS:
                        break
                    yield (*row[start:end], *row[:start], *row[end:])


def _content_keys(row: Sequence[Word]) -> list[str]:
    return [word.key for word in row if word.key != "在"]


@cache
def _synonyms() -> tuple[dict[str, str], re.Pattern[str]]:
    groups = [group.split("=") for group in _SYNONYMS.split()]
    firsts = {word: group[0] for group in groups for word in group}
    return firsts, re.compile("|".join(sorted(firsts, key=len, reverse=True)))
