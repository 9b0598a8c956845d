"""Helpers are only forked in a process with one thread, which a test's own may not be."""

import json
import os
import sys

import pytest

from memcheck.parallel import LEAST_SHARE
from tests.shared.agents import sentence
from tests.support import fake_token, topic, topics_store

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores"
    ),
]

SCRIPT = """
import json, os
from memcheck.parallel import LEAST_SHARE, spread
parent, items = os.getpid(), range(2 * LEAST_SHARE + 1)
def work(share):
    for item in share:
        if item == items[-1]:
            {trouble}
        yield item, os.getpid()
results = list(spread(work, items))
assert [item for item, _ in results] == list(items)
print(len({{process for _, process in results}}))
"""


@pytest.mark.parametrize(
    ("trouble", "processes"), [("pass", 2), ("os.getpid() == parent or os.kill(os.getpid(), 9)", 1)]
)
def test_results_are_whole_and_in_order_even_if_a_helper_dies(repo, trouble, processes):
    done = repo.run(sys.executable, "-c", SCRIPT.format(trouble=trouble))
    assert (done.stdout, done.stderr) == (f"{processes}\n", "")


def test_helpers_work_where_their_exit_is_ignored(repo):
    ignoring = "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)"
    done = repo.run(sys.executable, "-c", ignoring + SCRIPT.format(trouble="pass"))
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_an_error_in_a_helpers_share_is_raised_once(repo):
    script = "import sys; sys.tracebacklimit = 0" + SCRIPT.format(trouble="raise KeyError(item)")
    done = repo.run(sys.executable, "-c", script)
    assert (done.returncode, done.stderr) == (1, f"KeyError: {2 * LEAST_SHARE}\n")


@pytest.mark.parametrize("how", [[], ["--staged"]])
def test_a_large_store_gets_the_same_findings_on_one_core(repo, how):
    names = [f"note-{number:04}" for number in range(2 * LEAST_SHARE + 10)]
    bodies = {name: sentence(name) for name in names}
    bodies |= {names[1]: f"Use {fake_token(1)}.", names[-1]: f"Use {fake_token(2)} there."}
    topics = {name: topic(name, body) for name, body in bodies.items()}
    repo.stage(topics_store(topics | {"zz-copy": topics[names[0]]}))
    check = [sys.executable, "-m", "memcheck", "check", *how, "--format", "json"]
    shared_out = json.loads(repo.run(*check).stdout)["findings"]
    repo.run("rm", "-r", ".git/memcheck")
    core = str(min(os.sched_getaffinity(0)))
    assert json.loads(repo.run("taskset", "-c", core, *check).stdout)["findings"] == shared_out
    errors = sorted((it["rule"], it["path"]) for it in shared_out if it["severity"] == "error")
    assert [rule for rule, _ in errors] == ["duplicate", "secret", "secret"]
