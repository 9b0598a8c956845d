"""What a handoff's sentences claim, in the words that agents use. The labels are model-made."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.handoff.commit_claims import cited_hashes
from memcheck.handoff.count_claims import claimed_counts
from memcheck.handoff.passages import passages
from memcheck.handoff.path_claims import cited_paths
from memcheck.language.dates import past_days_in
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.roles import Role


def read(text):
    files = {"HANDOFF.md": f"# Handoff\n\n{text}\n".encode()}
    return list(passages(Document(Overlay(None, files), "HANDOFF.md", Role.HANDOFF)))


def cases(text):
    return [line.strip().replace("⏎", "\n") for line in text.strip().split("\n")]


def claimed_paths(text):
    return [
        it.path
        for it in cited_paths(read(text))
        if it.status in ("stated", "listed") and not it.may_be_elsewhere
    ]


@pytest.mark.parametrize(
    "text",
    cases("""
    See `notes/tide.md`.
    Details are in notes/tide.md.
    - notes/tide.md
    - **notes/tide.md**: the tables
    - [x] Write `notes/tide.md`
    [the tables](notes/tide.md#spring)
    Created `notes/tide.md` with the tables.
    The bug is at `notes/tide.md:42`.
    (notes/tide.md)
    Edited `notes\\tide.md`.
    Renamed `notes/sea.md` to `notes/tide.md`.
    `notes/sea.md` → `notes/tide.md`
    Deleted `notes/sea.md`, added `notes/tide.md`.
    Deleted `notes/sea.md`. The tables live in `notes/tide.md`.
    - `notes/tide.md` — removed the dead links
    ## Next steps⏎⏎1. Read `notes/tide.md` first.
    ## Files changed⏎⏎| file | change |⏎|---|---|⏎| `notes/tide.md` | new tables |
    ## TODO⏎⏎- call the harbour⏎⏎## Done⏎⏎- `notes/tide.md`
    ## Notes for the next session⏎⏎The tables are in `notes/tide.md`.
    The build did not pass, so the log is in `notes/tide.md`.
    No blockers. Key file: `notes/tide.md`.
    No surprises today, everything is under `notes/tide.md`.
    Wrote the plan to `notes/tide.md`.
    Plan: `notes/tide.md`
    The todo list lives in `notes/tide.md`.
    Don't edit `notes/tide.md` by hand.
    `notes/tide.md` has the tables, which were moved out of the wiki.
    Files:⏎- `notes/tide.md` (new)
    ## Next⏎⏎- Continue in `notes/tide.md`
    详见 `notes/tide.md`。
    更新了notes/tide.md文件。
    潮汐表：notes/tide.md，已核对。
    把 `notes/sea.md` 改名为 `notes/tide.md`。
    已建立 `notes/tide.md`，內容已核對。
    ## 下一步⏎⏎- 先读 notes/tide.md
    ## 新建的文件⏎⏎- notes/tide.md
    测试没有问题，结果记录在 notes/tide.md。
    今天的 Python 项目笔记：notes/tide.md
    `notes/tide.md` explains the 404.
    ## In progress⏎⏎- `notes/tide.md`
    ## Pick up here⏎⏎1. Read `notes/tide.md`
    Tidied the tables, see `notes/tide.md`.
    附件上传的说明在 `notes/tide.md`。
    未来一周的潮汐写在 `notes/tide.md`。
    """),
)
def test_a_path_is_claimed(text):
    assert claimed_paths(text) == ["notes/tide.md"]


@pytest.mark.parametrize(
    "text",
    cases("""
    Globs: `src/**/*.ts`, memory/*.md and `logs/run-?.txt`.
    Dailies go to `memory/YYYY-MM-DD.md` or memory/{date}.md or `notes/<topic>.md`.
    Routes `/api/sailings`, /api/v1/openapi.json and `GET /health.json` work.
    On `feature/night-boat`, after `docs/readme-pass` and `origin/main`.
    https://example.com/a/b.md and <https://example.com/c.html> and example.com/d/e.md
    Config is in `~/.config/tide/config.toml`, `/etc/tide.conf` and `C:\\tide\\a.ini`.
    Upgraded Node.js, Next.js and `Vue.js`; `res.json()` and `response.json` are parsed.
    Uses `@harbour/ui/button.tsx` and `$HOME/a.json`.
    Version 1.2.3, e.g. 3.c, i.e. fine.
    Run `python scripts/x.py --out y.csv`.
    ```⏎cat notes/tide.md⏎```
    <!-- notes/tide.md -->
    Deleted `notes/tide.md`.
    Removed `a.py`, `b.py` and `c.py`.
    `a.py` and `b.py` were deleted.
    - `notes/tide.md` (deleted)
    - Wrote `notes/tide.md` in commit 4be91c7 (deleted)
    - Wrote `notes/tide.md` (since renamed)
    - Wrote `notes/tide.md` (now `docs/tides.md`)
    - `notes/tide.md` — removed, nobody read it
    - ~~notes/tide.md~~
    | file | status |⏎|---|---|⏎| `a.py` | deleted |
    ### Deleted⏎⏎- `a.py`
    Removed files:⏎- `a.py`⏎- `b.py`
    I got rid of the⏎helper `a.py` at last.
    `notes/tide.md` no longer exists.
    There is no `CONTRIBUTING.md` yet.
    `docs/api.md` does not exist yet.
    `docs/api.md` hasn't been written.
    We still need `docs/api.md`.
    TODO: `docs/api.md`
    - [ ] `tests/test_fares.py`
    Create `docs/api.md` tomorrow.
    The results will be written to `out.csv`.
    `docs/api.md` is still to be made.
    `docs/api.md` (to be created)
    ## Next steps⏎⏎- Split the router into `a.py` and `b.py`
    ## What's next⏎⏎- A smoke test in `tests/smoke.py`
    ## Not done⏎⏎- `docs/api.md`
    Next:⏎- tests for fares (`tests/test_fares.py`)
    The script writes `report.json` on each run.
    Read `memory/extra.md` if it exists.
    In the harbour-ui repo, `src/Button.tsx` has the fix.
    Upstream has it in `lib/core.c`.
    On the server, `nginx.conf` was edited.
    Reverted the commit that added `a.py`.
    Added `a.py`, then deleted it again.
    I was going to add `a.py` but ran out of time.
    ## Next⏎⏎- Check the rounding with a new `tests/x.py`
    Untracked files:⏎- `a.py`
    Under `~/.ferry/`:⏎- `token.json`
    Files ending in `_test.go` or `.d.ts` are skipped.
    `old/report.md` has been archived and deleted.
    Branch `alice/fix-login` is merged.
    The quote came as invoice.pdf.
    Downloaded data.csv to the desktop.
    之前的 scripts/sync.sh 已经不在了。
    后面再补 tests/test_a.py。
    `docs/api.md` 留给下一个会话写。
    `secrets.json` is gitignored.
    删除了 `a.py` 和 `b.py`。
    `a.py` 已删除。
    把 a.py 删掉了。
    刪除了 `a.py`。
    `docs/api.md` 还没写。
    `docs/api.md`（待创建）
    明天写 docs/api.md。
    ## 待办⏎⏎- 补充 `docs/api.md`
    ## 待辦事項⏎⏎- 建立 `docs/api.md`
    计划新增 `tests/test_fares.py`。
    上游仓库的 `lib/core.c` 有同样的问题。
    每天的笔记放在 memory/YYYY-MM-DD.md。
    前端用的是Vue.js，后端是Node.js。
    `a.py` 不再需要，已经去掉。
    We considered a separate `src/queue.py` but decided against it.
    The fares lived in `src/old.py` until March.
    ## Tried and abandoned⏎⏎- `src/money.py`, too slow
    ## What didn't work⏎⏎- A shared `src/money.py`
    `debug.py`, `probe.py` — throwaway scripts
    `fares_v2.py` never existed.
    本来想写 `src/cache.py`，后来放弃了。
    不要创建 `src/misc.py`。
    ## Not built yet⏎⏎- `src/scanner.py`
    ## Things I did not get to⏎⏎- `tests/test_tax.py`
    ## Recommendations⏎⏎- A `CODEOWNERS.md`
    ## 还没做的⏎⏎- `docs/api.md`
    ## 尚未實作⏎⏎- `docs/api.md`
    Introduce `src/rules.py`.
    Nobody has started `CHANGELOG.md`.
    Packages: `@types/node`, `ruamel.yaml`.
    ## 交給下一位⏎⏎1. 建立 `docs/api.md`
    2. Cover it with `tests/test_rules.py`.
    Port the importer to `src/importer.py`.
    ## 三、剩余工作⏎⏎1. `src/coupon.py`：优惠券
    先看文档，再写 `docs/api.md`。
    Exports (not in git): `exports/april.csv`, `backup/db.sql`.
    Ported the logic from `legacy/fares.php`.
    範本取自 harbour/starter 的 `backend/main.py`
    A `docs/api.md` would help.
    Once `scripts/release.sh` exists, CI can tag.
    Waiting on the harbour for `tides.xml`.
    ## In harbour-ui⏎⏎- `lib/scan.dart` reads the code
    另一個 repo 的 `ui/Button.tsx` 也改了。
    Purged `src/old.py` at last.
    We skipped a separate `refunds.html`, as the terms cover it.
    A search for `fare_loader.py` finds nothing.
    When `notes/tide.md` changes, the kiosk reloads.
    ## Changes to importer.py
    Wrote the intro in `C:\\work\\atlas`, as `drafts/intro.md`.
    The shim includes `sys/socket.h`, and is tested like `test_foo.py`.
    """),
)
def test_no_path_is_claimed(text):
    assert claimed_paths(text) == []


def test_paths_run_together_in_chinese():
    assert claimed_paths("改了src/a.py和src/b.py与notes/潮汐.md") == [
        *("src/a.py", "src/b.py", "notes/潮汐.md")
    ]


def test_a_citation_knows_its_place():
    [cited] = cited_paths(read("The tables are\nnow in `notes/tide.md`."))
    assert (cited.line, cited.column) == (4, 9)


@pytest.mark.parametrize(
    "text",
    cases("""
    Commit `4be91c7` fixes the timer.
    commit: 4be91c7
    **Last commit:** `4be91c7`
    Latest commit is 4be91c7 (timer).
    Fixed the timer (commit 4be91c7).
    Fixed in 4be91c7.
    - Fixed the timer (`4be91c7`)
    - 修复了计时器（4be91c7）
    The timer fix landed as `4be91c7`.
    Committed as 4BE91C7.
    HEAD is at `4be91c7`.
    main is now at 4be91c7
    Branch main @ `4be91c7`
    Pushed 4be91c7 to main.
    See commit 4be91c7 in `src/timer.py`.
    Today's commit 4be91c7 is the one.
    Reverted commit 4be91c7.
    Commit 4be91c7 dropped the old timer.
    Commit 4be91c7 bumped the timeout.
    The last commit on main is `4be91c7`.
    ## Commits⏎⏎- `4be91c7` Fix the timer
    ## Commits⏎⏎- Fix the timer (`4be91c7`)
    ## Commits⏎⏎- `4be91c7` Add the docker file for upstream
    Commits this session:⏎1. 4be91c7 Fix the timer
    | commit | what |⏎|---|---|⏎| 4be91c7 | timer |
    ## Recent commits⏎⏎```⏎4be91c7 Fix the timer⏎```
    ```⏎$ git log --oneline⏎4be91c7 Fix the timer⏎```
    提交 4be91c7 修好了计时器。
    最新提交：`4be91c7`
    已提交（4be91c7）。
    见提交4be91c7。
    計時器已修復，提交為 4be91c7。
    今天的 commit 4be91c7 已推送。
    ## 提交记录⏎⏎- 4be91c7 修好了计时器
    """),
)
def test_a_hash_is_claimed(text):
    assert [cited.text for cited in cited_hashes(read(text))] == ["4be91c7"]


def test_lists_ranges_and_hashes_of_digits():
    text = "Commits `4be91c7`, 1234567 and `a07d3f2`. The commit range is 1111aaa..2222bbb."
    assert [cited.text for cited in cited_hashes(read(text))] == [
        *("4be91c7", "1234567", "a07d3f2", "1111aaa", "2222bbb")
    ]


@pytest.mark.parametrize(
    "text",
    cases("""
    Job 7d1f20aa-31c4-4e0b-9a55-0c6f2b7e8d19 made the commit.
    Session `7d1f20aa` ended.
    Fixed the stuck job (7d1f20aa).
    Fixed the double charge (4455667).
    Fixed the button in the harbour-ui repo (4be91c7).
    The container is e03a9f41b2c6, and the colour #a07d3f2e.
    sha256: 4be91c7a07d3f2e0
    Upstream commit `4be91c7` has the fix.
    Commit 4be91c7 in the harbour-ui repo.
    Commit 4be91c7 in harbour/ui.
    Commit `4be91c7` of libtide is needed.
    libtide's commit 4be91c7 broke us.
    Waiting on tidelib commit 4be91c7.
    It came with React commit 4be91c7.
    harbour/ui@4be91c7 has it.
    https://example.com/harbour/ui/commit/4be91c7
    Commit [4be91c7](https://example.com/harbour/ui/commit/4be91c7)
    Pinned the action to commit 4be91c7.
    harbour-ui: commit 4be91c7
    Commit 4be91c7 (harbour-ui) is deployed.
    ## Other repos⏎⏎- commit 4be91c7
    ## harbour-ui repo⏎⏎Commits:⏎- 4be91c7 Fix the button
    | repo | commit |⏎|---|---|⏎| ui | 4be91c7 |
    Commit 4be91c7 was squashed away.
    Commit 4be91c7 no longer exists after the rebase.
    Merged 1200000 rows. The post id is 1834567890123456789.
    The commit defaced the page.
    Commit 20260416 notes.
    Committed the fix for order 4455667.
    ## Commits⏎⏎- Fix the crash in job 7d1f20aa
    上游提交 4be91c7 修复了它。
    另一个仓库的提交 4be91c7。
    harbour-ui 仓库的 commit 4be91c7 已上线。
    提交了 1234567 条记录。
    会话编号 7d1f20aa。
    """),
)
def test_no_hash_is_claimed(text):
    assert list(cited_hashes(read(text))) == []


@pytest.mark.parametrize(
    "text",
    cases("""
    Made 27 commits.
    27 commits this session.
    **27** commits, all pushed.
    I have 27 new commits on main.
    A total of 27 commits.
    This session has 27 commits.
    Commits: 27
    - **Commits:** 27
    | Commits | 27 |
    Worked 7.5 hours: 15 gists, 27 commits.
    Last night: 27 commits.
    Last session: 27 commits.
    Finished the review and made 27 commits.
    Pushed 27 commits before lunch.
    Made 27 commits since the last handoff.
    27 commits in this repo.
    27次提交
    昨晚发布了15个Gist，共27次提交。
    一共提交了 27 次。
    提交次数：27
    完成２７次提交
    共 27 個 commit。
    二十七次提交。
    目前27次提交。
    上次会话做了27次提交。
    git提交：27次
    """),
)
def test_a_count_is_claimed(text):
    [count] = claimed_counts(read(text))
    assert (count.number, count.is_tally, count.at_least, count.revisions) == (
        27,
        True,
        False,
        None,
    )


@pytest.mark.parametrize(
    "text",
    cases("""
    We are 27 commits ahead of origin.
    So far 27 commits on `main`.
    main is behind by 27 commits.
    Look at the last 27 commits.
    The kiosk's history is at 27 commits.
    It broke 27 commits ago.
    Squashed 27 commits into one.
    Cherry-picked 27 commits.
    PR #12 has 27 commits.
    The repo now has 1,204 commits.
    Upstream gained 27 commits.
    27 commits this week.
    27 commits on branch night-boat.
    27 commits are not pushed.
    Aim for 5 commits per day.
    It should take 27 commits.
    Rewrote 27 commit messages.
    The old handoff said 27 commits, which was wrong.
    Python 3.12 commits are signed.
    Commits: 4be91c7
    Commits: 1234567
    ```⏎27 commits⏎```
    They asked for 2 commits instead of one.
    A bot opened a PR with 14 commits.
    I read through 40 commits of history.
    Scanned 500 commits for secrets.
    扫描了500个提交。
    第3次提交修好了它。
    领先 origin 27 个提交。
    最近27次提交都通过了。
    表单收到27次提交。
    本周共27次提交。
    提交了27个文件。
    再做一次提交。
    上游有 27 个新提交。
    """),
)
def test_no_count_is_claimed(text):
    assert [count for count in claimed_counts(read(text)) if count.is_tally] == []


@pytest.mark.parametrize(
    "text",
    [
        "Over 20 commits.",
        "20+ commits",
        "Fixed the timer in 20 commits.",
        "20多次提交",
        "至少20次提交",
    ],
)
def test_a_floor(text):
    assert [(it.number, it.at_least) for it in claimed_counts(read(text))] == [(20, True)]


@pytest.mark.parametrize(
    ("text", "revisions"),
    [
        ("5 commits (`4be91c7..a07d3f2`).", ("4be91c7", "a07d3f2")),
        ("5 commits from 4be91c7 to a07d3f2", ("4be91c7", "a07d3f2")),
        ("5 commits since v1.2.0.", ("v1.2.0", "HEAD")),
        ("5 commits in v1.2..HEAD", ("v1.2", "HEAD")),
        ("自 4be91c7 以来共 5 次提交", ("4be91c7", "HEAD")),
        ("从 `4be91c7` 到 `a07d3f2` 共 5 次提交。", ("4be91c7", "a07d3f2")),
        ("Well...made 5 commits", None),
        ("5 commits: 4be91c7 and a07d3f2 matter most", None),
    ],
)
def test_a_named_range(text, revisions):
    assert [count.revisions for count in claimed_counts(read(text))] == [revisions]


@pytest.mark.parametrize(
    "text",
    ["on 2025-12-31", "2025年12月31日", "12月31日", "dec 31", "31st december", "yesterday", "昨天"],
)
def test_a_named_day(text):
    assert past_days_in(text, date(2026, 1, 1)) == [date(2025, 12, 31)]


def test_what_is_no_day():
    assert (
        past_days_in("memory/2025-12-31.md, 2025-13-40, 3 markets, 2 decks", date(2026, 1, 1)) == []
    )


PIECES = [
    "`",
    "|",
    "\n",
    "- ",
    "# ",
    "a.md",
    "/",
    "..",
    " commits",
    "27",
    "十",
    "次提交",
    "4be91c7",
]


@given(st.lists(st.sampled_from([*PIECES, "commit ", "[", "](", ")", "```"]) | st.text(max_size=3)))
def test_every_claim_lies_in_the_text(pieces):
    text = "".join(pieces).replace("\r", "")
    lines, parsed = f"# Handoff\n\n{text}".split("\n"), read(text)
    for claim in (*cited_paths(parsed), *cited_hashes(parsed), *claimed_counts(parsed)):
        assert 1 <= claim.column <= len(lines[claim.line - 1])
