"""Han text: finding it, and bringing Traditional characters and Taiwan's terms to one spelling."""

import os
import re
import unicodedata
from functools import cache
from importlib.util import find_spec

from memcheck.phrase import Language
from memcheck.text.stop_words import listed

# Han characters, and the kana written among them: scripts that put no space between words.
HAN = "\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"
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


def simplified(text: str) -> str:
    """`text` in NFKC and Simplified characters, with its letter case kept."""
    if text.isascii():
        return text
    # With the commonest full-width signs gone, most text is seen at a glance to be normal already.
    for wide, narrow in zip("，：；（）！？", ",:;()!?", strict=True):
        text = text.replace(wide, narrow)
    return simplified_in_place(unicodedata.normalize("NFKC", text).replace("’", "'"))


def simplified_in_place(text: str) -> str:
    """Return the text in Simplified characters, with each at the place where it was."""
    return text.translate(_simplified_characters()) if has_han(text) else text


def has_han(text: str) -> bool:
    return not text.isascii() and _han_run().search(text) is not None


def pieces(text: str) -> list[str]:
    """Simplified text cut so that runs of Han, in mainland terms, are at the odd places."""
    if not has_han(text):
        return [text]
    return _han_run().split(_taiwan_term().sub(lambda term: TAIWAN_TERMS[term[0]], text))


@cache
def _han_run() -> re.Pattern[str]:
    return re.compile(f"([{HAN}]+)")


@cache
def _taiwan_term() -> re.Pattern[str]:
    return re.compile("|".join(sorted(TAIWAN_TERMS, key=len, reverse=True)))


class _Table(dict[int, str]):
    """A table that learns the characters it lacks, since a miss costs `translate` an exception."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, chr(code))


@cache
def _simplified_characters() -> dict[int, str]:
    """OpenCC's character table, read directly: its converter is far too slow for whole stores."""
    package = find_spec("opencc")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'opencc'", name="opencc")
    path = os.path.join(os.path.dirname(package.origin), "dictionary", "TSCharacters.txt")
    with open(path, encoding="utf-8") as file:
        table = {ord(row[0]): row[2] for row in file.read().splitlines()}
    # Taiwan writes these two where the mainland has two characters each, so both pairs are merged.
    return _Table(table | {ord("著"): "着", ord("妳"): "你"})


def language_of(*texts: str) -> Language:
    """Return the language of most of the texts. Any Han character makes a text Chinese."""
    chinese = ["".join(filter(has_han, text)) for text in texts if has_han(text)]
    if 2 * len(chinese) <= len(texts):
        return "en"
    traditional = sum(simplified(han) != han for han in chinese)
    return "zh-TW" if 2 * traditional > len(chinese) else "zh"
