import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.similarity.compare import (
    EntryWords,
    Relation,
    compare,
    contradicts,
    is_duplicate,
    is_paraphrase,
    similarity,
)

SAME = [
    ("每个月把发票寄给会计", "每月把发票寄给会计"),
    ("发布前把功能分支合并到主干", "发布前将功能分支合并到主干"),
    ("记得把过期的分支删除", "记得删除过期的分支"),
    ("每周五用户整理发票", "用户每周五整理发票"),
    ("在測試環境中腳本會跳過備份", "脚本在测试环境中会跳过备份"),
    ("每次上线需要两名同事审批", "每次上线需要两个同事审批"),
    ("Run the linter before every commit", "Before every commit, run the linter"),
    ("Sign the release tag by hand", "Always sign the release tag by hand"),
    ("Keep the logs for thirty days", "Keep the logs for 30 days"),
    ("The standup is at 9 am", "The standup is at 9AM"),
    ("前端项目用 pnpm 安装依赖", "前端项目一律用 pnpm 安装依赖"),
    ("The user prefers dark mode.", "User prefers dark mode"),
    ("- **Run** the `lint` task before committing", "Run the lint task before committing!"),
    ("Don't mock the database.", "Do not mock the database"),
    ("Delete merged branches every Friday", "Remove merged branches each Friday"),
    ("Retry a failed upload three times", "Retry failed uploads 3 times"),
    ("The cap is 10,000 rows", "The cap is 10000 rows"),
    ("用户喜欢深色主题。", "用户非常喜欢深色的主题"),
    ("發佈前要先備份資料庫", "发布前要先备份数据库。"),
    ("部署前运行 ｌｉｎｔ，失败就停止", "部署之前执行lint,失败就停止。"),
    ("会员取消预约后，场地费全额退回会员卡", "会员取消预约后，场地费全额退回会员卡里"),
]

OPPOSED = [
    ("Keep the backups for 30 days", "Keep the backups for 30 weeks"),
    ("The uplink carries 20 MB a second", "The uplink carries 20 Mb a second"),
    ("The standup is at 9 am on weekdays", "The standup is at 9 pm on weekdays"),
    ("缓存的过期时间是30秒", "缓存的过期时间是30分钟"),
    ("Always squash commits before merging", "Never squash commits before merging"),
    ("The user eats meat", "The user doesn't eat meat"),
    ("The team deploys on Fridays", "The team no longer deploys on Fridays"),
    ("The request timeout is 30 seconds", "The request timeout is 60 seconds"),
    ("The project needs Python 3.11", "The project needs Python 3.1"),
    ("Keep the freezer at -18 degrees", "Keep the freezer at 18 degrees"),
    ("The spare is in bay 3 on deck 5", "The spare is in bay 5 on deck 3"),
    ("Reviews need two approvals", "Reviews need three approvals"),
    ("Run migrations before the deploy", "Run migrations after the deploy"),
    ("Enable the cache on preview builds", "Disable the cache on preview builds"),
    ("Orders are stored in Postgres", "Orders are stored in MySQL"),
    ("The engine is written in C++", "The engine is written in C#"),
    ("Use npm to install packages", "Use pnpm to install packages"),
    ("The user prefers tabs over spaces", "The user prefers spaces over tabs"),
    ("Copy the data from staging to production", "Copy the data from production to staging"),
    ("The standup is on Monday", "The standup is on Tuesday"),
    ("用户喜欢吃香菜", "用户不喜欢吃香菜"),
    ("提交前要运行测试", "提交前不要运行测试"),
    ("请求超时是三十秒", "请求超时是六十秒"),
    ("例会安排在每周一上午", "例会安排在每周三上午"),
    ("先备份再升级", "先升级再备份"),
    ("请用中文回复用户", "请用英文回复用户"),
    ("团队的办公室在北京", "團隊的辦公室在上海"),
    ("订单存在 MySQL 里", "订单存在 Redis 里"),
]

DISTINCT = [
    ("Alice prefers dark mode in the editor", "Bob prefers dark mode in the editor"),
    ("Roberts signs off the monthly invoices", "Robert signs off the monthly invoices"),
    ("The billing service listens on port 8080", "The search service listens on port 8081"),
    ("The Leeds office has 12 desks for visitors", "The York office has 30 desks for visitors"),
    ("The user drinks tea", "The user drinks coffee"),
    ("The dog chased the postman", "The postman chased the dog"),
    ("张伟负责审核每月的发票", "王芳负责审核每月的发票"),
    ("订单服务的端口是 8080", "支付服务的端口是 8081"),
]

NARROWED = [
    ("Ask the release manager to sign the tag", "Ask the release manager to sign the final tag"),
    ("Deploy to the cluster after the tests", "Deploy to the blue cluster after the tests"),
    ("Run the import on the machine at night", "Run the import on the large machine at night"),
    ("用户的试用期三个月结束", "用户的试用期三月结束"),
    ("门禁的编号是四位数", "门禁的编号是四个数"),
    ("用户将搬到杭州的新办公室", "用户搬到杭州的新办公室"),
    ("上线之前先找经理确认备份情况", "上线之前先找于经理确认备份情况"),
    ("用户每天早上要喝两杯牛奶", "用户每天早上要喝两瓶牛奶"),
    ("用户在比赛里排在第三名", "用户在比赛里排在第三个"),
    ("把主干合并到功能分支", "合并功能分支到主干"),
    ("在服务器上备份前清理日志", "备份前在服务器上清理日志"),
    ("Run the linter before every commit", "Run the ruff linter before every commit"),
    ("Use react for all new customer screens", "Use react native for all new customer screens"),
    ("The user's wife collects the children", "The user's ex-wife collects the children"),
    ("After the backup restart the server", "After the server restart the backup"),
    ("用户做菜不放葱，点外卖也要备注", "用户做菜不放洋葱，点外卖也要备注"),
    ("用户喜欢喝茶，下午开会时可以准备", "用户喜欢喝红茶，下午开会时可以准备"),
    ("上线审批由产品经理负责处理", "上线审批由产品经理欧阳靖负责处理"),
    ("上线之前先找经理确认备份情况", "上线之前先找黄经理确认备份情况"),
    ("上线之前先找同事确认备份情况", "上线之前先找同事小白确认备份情况"),
    ("這個專案的程式碼交給同事審查", "這個專案的程式碼交給同事阿凱審查"),
    (
        "Back up the database before a schema change",
        "Back up the staging database before a schema change",
    ),
    (
        "The user is allergic to raw peanuts and sesame",
        "The user's son is allergic to raw peanuts and sesame",
    ),
    (
        "The nightly build uploads reports to the wiki",
        "The nightly build uploads Acme reports to the wiki",
    ),
    (
        "Publish the package with git push origin main",
        "Publish the package with git push --force origin main",
    ),
    ("The user is a vegetarian who cooks at home", "The user was a vegetarian who cooks at home"),
    (
        "Alert the team when free disk space is > 10%",
        "Alert the team when free disk space is < 10%",
    ),
    (
        "Read the guide at https://example.com/a/Setup",
        "Read the guide at https://example.com/b/Setup",
    ),
    (
        "- [x] Renew the wildcard certificate for the shop",
        "- [ ] Renew the wildcard certificate for the shop",
    ),
    (
        "Signed builds are uploaded by the release job",
        "Unsigned builds are uploaded by the release job",
    ),
    ("这些任务需要按照清单并行处理完毕", "这些任务需要按照清单串行处理完毕"),
    ("办公室每逢节假日提前关门打扫卫生", "宁波办公室每逢节假日提前关门打扫卫生"),
    ("报销单据统一寄给财务部门的同事处理", "报销单据统一寄给深圳财务部门的同事处理"),
    ("用户对花生和芝麻严重过敏，需要忌口", "用户的妻子对花生和芝麻严重过敏，需要忌口"),
    ("客户的货物统一发往上海的仓库存放保管", "客户的货物统一发往海南的仓库存放保管"),
]

RATIONALE = """

The last outage came from a change that nobody had reviewed, and it took the whole team a day
to find. Check this whenever a release is prepared, and write the result in the release ticket."""


def both_ways(pairs):
    return pytest.mark.parametrize(("first", "second"), pairs + [pair[::-1] for pair in pairs])


@both_ways(SAME)
def test_the_same_in_nearly_the_same_words_is_a_duplicate(first, second):
    assert is_duplicate(first, second)
    assert not contradicts(first, second)


@both_ways(OPPOSED + DISTINCT + NARROWED)
def test_a_changed_particular_is_never_a_duplicate_however_long_the_rest(first, second):
    assert not is_duplicate(first, second)
    assert not is_duplicate(first + RATIONALE, second + RATIONALE)


@both_ways(OPPOSED)
def test_one_changed_particular_is_a_contradiction(first, second):
    assert contradicts(first, second)
    assert contradicts(first + RATIONALE, second + RATIONALE)
    assert not is_paraphrase(first, second)


@both_ways(DISTINCT)
def test_the_same_said_of_another_subject_is_no_contradiction(first, second):
    assert not contradicts(first, second)


@both_ways(
    [
        ("把导出的报表放到共享盘", "把导出的报表放在共享盘"),
        ("All orders are stored in Postgres", "All orders are stored in PostgreSQL"),
        ("Tests use a real database, not mocks", "Tests use a real database"),
        ("Never deploy the shop on a Friday", "Avoid deploying the shop on Fridays"),
        ("发布之前先在预发环境跑一遍回归测试", "回归测试要在发布前到预发环境跑一遍"),
    ]
)
def test_a_reworded_sentence_is_a_paraphrase(first, second):
    assert is_paraphrase(first, second)


def test_a_reversed_rule_with_a_new_reason_is_a_contradiction():
    old = EntryWords(
        "a", "Squash commits when merging", "The history stays short and easy to bisect."
    )
    new = EntryWords(
        "b", "Do not squash commits when merging", "Auditors need each original author."
    )
    assert compare(old, new).relation is Relation.CONTRADICTION


def test_names_never_decide_a_duplicate_but_descriptions_do():
    body = "Rotate the signing key and tell the team." + RATIONALE
    note = EntryWords("keys", "Rotate the signing key", body)
    assert (
        compare(note, EntryWords("other-2", "Signing key rotation", body)).relation
        is Relation.DUPLICATE
    )
    kiosk, shop = (EntryWords("keys", f"Rotate the {what} key", body) for what in ("kiosk", "shop"))
    assert compare(kiosk, shop).relation is Relation.PARAPHRASE


def test_embeddings_add_a_warning_but_never_a_block():
    first, second = (
        EntryWords("", "", "The user cannot stand cilantro"),
        EntryWords("", "", "用户受不了香菜"),
    )
    assert compare(first, second) is None
    assert compare(first, second, closeness=1.0).relation is Relation.PARAPHRASE


def test_similarity_runs_from_nothing_shared_to_all():
    assert similarity("deploy the shop", "water the plants") == 0
    assert similarity("deploy the shop", "deploy the kiosk") == 0.5
    assert similarity("備份資料庫", "备份数据库") == 1


def test_empty_texts_are_not_duplicates():
    assert not is_duplicate("", "")
    assert not is_duplicate("---", "...")


def test_long_unlike_texts_are_compared_without_aligning_them():
    words = [f"w{number % 50}x" for number in range(20_000)]
    assert not is_duplicate(" ".join(words), " ".join(reversed(words)))


PARTS = ["use", "not", "the", "Bob", "3", "tea", "n't", "'s", "to", *"不用的中茶.\n-`é' "]
TEXTS = st.lists(st.sampled_from(PARTS)).map(" ".join)


@pytest.mark.slow
@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS, TEXTS | st.text())
def test_no_pair_is_both_the_same_and_opposed(first, second):
    assert not (is_duplicate(first, second) and contradicts(first, second))
    assert not contradicts(second, second)
    assert 0 <= similarity(first, second) <= 1
    compare(EntryWords("", first, second), EntryWords("", second, first))
