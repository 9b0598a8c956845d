"""What a clean commit imports. Every commit waits for it, so each addition must be meant."""

import sys
from importlib.util import find_spec

from tests.support import UNMEASURED, topic, topics_store

OURS = {
    "__main__", "cli", "errors", "gate", "git", "integrations", "language", "leaks", "loss",
    "markdown", "parallel", "phrase", "report", "rules", "similarity", "snapshot", "state", "store",
    "text",
}  # fmt: skip
THIRD_PARTY = {"Stemmer" if find_spec("Stemmer") else "snowballstemmer"}
# Python's own start-up imports whatever the environment's .pth files name, so that is left out.
LISTING = """import sys
before = set(sys.modules)
from memcheck.__main__ import main
status = main()
print(*(name for name in sys.modules.keys() - before if getattr(sys.modules[name], "__spec__", None)))
sys.exit(status)"""
TOPICS = {
    "tides": topic("tides", "Berth tests load recorded tide tables."),
    "winter": topic("winter", "夜班渡轮在冬季停航。"),
}
SIGNS = (
    "Keep the pier signs short.\n\n**Why:** Drivers read at speed.\n**How to apply:** On new signs."
)


def test_a_clean_commit_imports_only_these(repo):
    repo.commit(topics_store(TOPICS))
    repo.stage(topics_store(TOPICS | {"signs": topic("signs", SIGNS, "feedback")}))
    done = repo.run(
        sys.executable, "-P", "-c", LISTING, "hook", "git", "pre-commit", env=UNMEASURED
    )
    assert (done.returncode, done.stderr) == (0, "")
    names = [name.split(".") for name in done.stdout.split()]
    assert {name[1] for name in names if name[0] == "memcheck" and name[1:]} == OURS
    assert {name[0] for name in names} - {"memcheck", *sys.stdlib_module_names} == THIRD_PARTY


def test_a_commit_that_touches_no_memory_loads_no_search_and_no_history(repo):
    repo.commit(topics_store(TOPICS))
    repo.stage({"app.py": "print(1)\n"})
    done = repo.run(
        sys.executable, "-P", "-c", LISTING, "hook", "git", "pre-commit", env=UNMEASURED
    )
    assert "memcheck.gate" in done.stdout.split()
    assert not {"memcheck.similarity", "memcheck.stale"} & set(done.stdout.split())
