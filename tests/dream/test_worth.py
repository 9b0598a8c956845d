"""Invented lines of free-form notes, model-labelled."""

from datetime import date

import pytest

from memcheck.dream.sorting import sort
from memcheck.dream.statements import Statement
from memcheck.rules.policy import Policy

SLIGHT = """\
Finished the weekly digest and sent it over
Created today's note
Built a quick list of restaurants for tonight
Sam decided to stay in and watch a movie
Saw a post saying Apple released a new chip
According to the news, the council decided to close the bridge
Completed all tasks for today
Implemented the fix
Implemented the changes he asked for
Deployed again
Turns out it was nothing
Turns out he was just asleep
Noticed that the chat was quiet
Realized it's already Wednesday
Found that one funny
Need to think about this more
Need to check
Realized I had the wrong window open
注意：明天降温
她说这家的蛋糕不错，很喜欢
Still need to look into it
Sam loves this song
Sam likes the draft
Decided to wait and see
Decided not to bother him
Agreed to talk later
Delivered the morning weather report
Set up a reminder for 3pm
Wrote the daily summary
Fixed the typo
Finished catching up on messages
Session compacted, context was rebuilt and the flush is done
Always nice to hear from Priya
Otherwise a slow afternoon
Remember to be helpful
Installed updates
Went with the first option for now
完成了今天的新闻推送
早报发送完成
创建了今日日志
他决定晚上去看电影
看到新闻说某公司发布了新模型
听说隔壁组决定用 Go 重写
所有任务已完成
按要求完成了修改
实现了这个功能
发现其实没什么问题
发现他今天不在线
原来是我看错了
还需要再观察一下
需要继续跟进
他很喜欢这首歌
老板说喜欢这个方案
决定先等等看
决定明天再说
注意多喝水
创建了下午三点的提醒
记忆整理完毕
处理完了未读消息，回复完毕
最后选了方案一
问题搞定了，挺顺利
""".splitlines()
WORTH_KEEPING = {
    "Decided to host the wiki on the NAS instead of a VPS": "decisions",
    "Sam chose Lexware for bookkeeping because the accountant uses it": "decisions",
    "Agreed with Sam: invoices go out on the 1st": "decisions",
    "Decided to move the morning briefing to 7:30 from now on": "decisions",
    "We decided to serve lunch at the cafe on weekdays only": "decisions",
    "Implemented a daily digest cron that posts to Slack": "progress",
    "Booking form is live in production": "progress",
    "Deployed v2.3": "progress",
    "Signed the office lease": "progress",
    "Rotated the TLS certificates and deployed them to both proxies": "progress",
    "Turns out Safari blocks third-party cookies in the embed": "lessons",
    "Sam prefers tea over coffee": "preferences",
    "Sam hates spicy food": "preferences",
    "Sam prefers the weather in Celsius": "preferences",
    "Need to renew the passport": "todos",
    "Need to call the dentist": "todos",
    "决定把知识库放在 NAS 上，不买云主机": "decisions",
    "前端框架定了用 Vue 3": "decisions",
    "以后早报统一改到七点半发": "decisions",
    "实现了每日新闻自动推送的脚本": "progress",
    "会员系统上线了": "progress",
    "租房合同签了": "progress",
    "发现 Safari 会拦截第三方 cookie": "lessons",
    "老王喜欢喝美式，不加糖": "preferences",
    "老王不喜欢吃辣": "preferences",
    "记得续签护照": "todos",
    "需要给牙医打电话改时间": "todos",
}


def sorted_line(text, kind=None):
    return sort(Statement(text, "memory/2026-03-02.md", 1, date(2026, 3, 2), kind), Policy())


@pytest.mark.parametrize("text", SLIGHT)
def test_a_cue_alone_is_not_enough(text):
    assert sorted_line(text).reason


@pytest.mark.parametrize("text", WORTH_KEEPING)
def test_look_alikes_that_last_are_kept(text):
    found = sorted_line(text)
    assert (found.kind, found.reason) == (WORTH_KEEPING[text], "")


def test_a_label_outweighs_the_wording_except_for_errands():
    assert not sorted_line("The window seat", "decisions").reason
    assert sorted_line("Sent the morning briefing", "progress").reason == "heartbeat"
