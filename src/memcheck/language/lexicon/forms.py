"""Words that mean the same: forms that a stemmer cannot bring together, and synonyms."""

from collections.abc import Collection
from functools import cache

from memcheck.text.stop_words import listed
from memcheck.text.tokens import stem

IRREGULAR_VERBS = """
    become,became begin,began,begun break,broke,broken bring,brought build,built buy,bought
    catch,caught choose,chose,chosen come,came deal,dealt draw,drew,drawn drink,drank,drunk
    drive,drove,driven eat,ate,eaten fall,fell,fallen feed,fed feel,felt fight,fought find,found
    fly,flew,flown forbid,forbade,forbidden forget,forgot,forgotten freeze,froze,frozen
    get,got,gotten give,gave,given go,goes,went,gone grow,grew,grown hang,hung hear,heard
    hide,hid,hidden hold,held keep,kept know,knew,known lead,led learn,learnt lend,lent lose,lost
    make,made mean,meant meet,met override,overrode,overridden overwrite,overwrote,overwritten
    pay,paid rebuild,rebuilt rewrite,rewrote,rewritten ride,rode,ridden run,ran say,said
    see,saw,seen seek,sought sell,sold send,sent shoot,shot show,shown sing,sang,sung sit,sat
    sleep,slept speak,spoke,spoken spend,spent stand,stood steal,stole,stolen stick,stuck swim,swam
    take,took,taken teach,taught tell,told think,thought throw,threw,thrown understand,understood
    wake,woke wear,wore,worn win,won write,wrote,written
"""
# Plurals, short forms and spellings.
_OTHER_FORMS = """
    child,children,kid person,people man,men woman,women foot,feet tooth,teeth mouse,mice wife,wives
    index,indices mother,mom,mum father,dad photo,photograph,picture,pic
    app,application auth,authentication db,database dep,dependency dir,directory,folder
    doc,documentation env,environment js,javascript k8s,kubernetes lib,library prod,production
    repo,repository ts,typescript
    behaviour,behavior centre,center colour,color favourite,favorite licence,license
    config,configuration info,information gray,grey organize,organise catalog,catalogue
"""
# Each word stands for the first of its group.
SYNONYMS = {
    word: group.partition("=")[0]
    for group in listed("""
        remove=delete=erase start=begin=launch finish=complete choose=select big=large=huge
        small=little=tiny quick=fast=rapid short=brief=concise=terse whole=entire
        answer=reply=response=respond say=tell show=display check=verify=confirm fix=repair=mend
        change=modify=alter make=create keep=retain need=require use=utilize=utilise put=place
        buy=purchase help=assist try=attempt get=obtain run=execute talk=speak=chat error=mistake
        problem=trouble phone=telephone every=each not=never=avoid was=were has=have to=into=onto
        before=prior on=upon when=whenever near=beside someone=somebody everyone=everybody
        anyone=anybody toward=towards while=whilst
        用=使用=采用=利用 删除=移除=删掉=删去=去除=去掉 修改=更改=改动 检查=核对=查看 回答=回复=答复
        简洁=简短=简练 运行=执行 开始=启动 完成=做完 需要=需 应该=应当 必须=务必 如果=假如=若
        因为=由于 所以=因此 但=但是=不过=可是 或=或者 前=之前=以前 后=之后=以后 时=时候 已=已经
        可以=能够 没=没有 不=不要=别=勿=禁止 所有=全部 说=表示 喜欢=喜爱 帮=帮助=帮忙 买=购买
        找=寻找=查找 文件夹=目录 照片=相片=图片 周=星期=礼拜 导致=造成=引起 立即=马上=立刻 经常=常常
        上=上面 下=下面 外=外面 旁=旁边 在=正在 和=与=及=以及=跟 并=并且 中=里=里面 电脑=计算机
        邮件=电子邮件=电邮 保存=存储=储存 发送=寄送 创建=新建=建立 询问=问 通知=告知 尽量=尽可能
        至少=最少
    """)
    for word in group.split("=")
}


@cache
def usual_forms() -> dict[str, str]:
    """Return the stem of each group's usual form, by the stems of its others."""
    groups = (map(stem, group.split(",")) for group in (IRREGULAR_VERBS + _OTHER_FORMS).split())
    return {form: usual for usual, *forms in groups for form in forms if form != usual}


def past_forms(verbs: Collection[str]) -> dict[str, str]:
    """Return each of these irregular verbs by its other forms."""
    groups = (group.split(",") for group in IRREGULAR_VERBS.split())
    return {form: verb for verb, *forms in groups if verb in verbs for form in forms}
