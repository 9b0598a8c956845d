import pytest

from memcheck.language.cues.do_not_save import (
    CODE_STRUCTURE,
    DEBUGGING,
    GIT_HISTORY,
    PULL_REQUESTS,
    TEMPORARY,
    not_worth_saving,
)

EPHEMERAL = {
    CODE_STRUCTURE.en: [
        "The fare calculator lives in src/fares/calc.py.",
        "Project structure:\n- `src/api/` — handlers\n- `src/db/models.py` — tables",
        "`auth.ts` exports the login helper. `session.ts` calls it on each request.",
        "The parse_config function is defined in config/loader.py and is called from main.py.",
        "The src/ directory contains the API handlers, and tests/ holds the unit tests.",
        "Layout:\n```\nsrc/\n├── api.py\n└── models.py\n```",
        "登录逻辑在 src/auth/login.py 里。",
        "專案結構：\n- src/api/ 存放介面\n- src/db/ 存放模型",
    ],
    GIT_HISTORY.en: [
        "Commit 3f2a9c1 renamed the settings page. Commit 77be01d reverted it.",
        "Recent commits:\n- 3f2a9c1 add login\n- 77be01d fix typo",
        "Merged feature/night-boat into main yesterday.",
        "Alice changed the retry logic in commit a1b2c3d last Tuesday.",
        "Yesterday Tom merged the search branch into main.",
        "上一個 commit 把設定檔改名了。",
        "昨天提交了 3f2a9c1，修改了登录页。",
        "已把 feature/login 合并到 main。",
    ],
    DEBUGGING.en: [
        "Fixed the TypeError in the cart by adding a null check.",
        "The crash was caused by an empty list. The fix was to return early.",
        "To fix the KeyError, add a default to the lookup on line 42.",
        "空指针报错已修复，办法是加了判空。",
        "修复了登录页的空指针异常。解决方法是加一个判空。",
    ],
    TEMPORARY.en: [
        "Currently debugging the login test. Next step: rerun CI.",
        "WIP: halfway through the rename.\n\n**Why:** To resume.\n\n**How to apply:** Carry on.",
        "I'm working on the import script right now, 3 of 7 files done.",
        "TODO:\n- [x] rename the module\n- [ ] update the imports\n- [ ] rerun the tests",
        "正在调试登录接口，下一步跑测试。",
        "當前進度：改到一半，還剩兩個檔案。",
    ],
    PULL_REQUESTS.en: [
        "Open PRs:\n- PR #12 add login\n- PR #15 fix the footer",
        "Today we closed 4 issues and opened 3 pull requests.",
        "This week we merged PR #41, #42 and #44.",
        "- #101 Add search (merged)\n- #102 Bump deps (open)",
        "本周合并了 3 个 PR：#12、#15、#18。",
    ],
}

LASTING = [
    "",
    "The user prefers tabs.",
    "The user is currently working on a master's thesis in geology.",
    "Currently working as a nurse in Leeds.",
    "Never edit src/generated/api.ts by hand.",
    "New handlers must go in src/api/.",
    "The runbook is at https://wiki.example.com/app/oncall.",
    "The dashboard is at grafana.example.com/internal/latency.",
    "The user's favourite runtime is Node.js.",
    "Node.js is the runtime that the user knows best.",
    "Pipeline bugs are tracked in the Linear project INGEST.",
    "PR #88 settled it: we decided to keep the old API for partners.",
    "Pull requests need two approvals.",
    "Next week the user is on holiday.",
    "#1 priority for the quarter is the ferry launch.",
    "20250304 is the day that the lease ends.",
    "Commit 3f2a9c1 added the cache. Finance reads these figures at month end, and stale ones "
    "led to a wrong forecast, so the team treats any staleness there as an incident.",
    "- [ ] Passport\n- [ ] Charger\n- [ ] Travel insurance",
    "PR #212 was rejected because legal objects to storing addresses.",
    "Waiting for CI is the slowest part of a release.",
    "TODO items are kept in Notion.",
    "Branches are merged into main by squash.",
    "PR #88 被退回，因為法務反對保存地址。",
    "待辦事項記在 Notion 裡。",
    "用户正在学习日语。",
    "提交前必须运行 tests/ 下的全部测试。",
    "合并请求需要两个人评审。",
    "用户上周修好了自行车。",
]


@pytest.mark.parametrize(
    ("reason", "text"), [(reason, text) for reason, texts in EPHEMERAL.items() for text in texts]
)
def test_text_of_one_passing_kind_is_named(reason, text):
    found = not_worth_saving(text)
    assert found is not None
    assert found.en == reason


@pytest.mark.parametrize("text", LASTING)
def test_lasting_text_that_looks_similar_is_kept(text):
    assert not_worth_saving(text) is None
