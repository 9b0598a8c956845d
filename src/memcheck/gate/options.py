"""The options of a run: which rules it uses, and what they may ask of the place that it is in."""

from collections.abc import Iterable

from memcheck.gate.config import require_known
from memcheck.git.history import RepoFacts
from memcheck.git.repo import Repo
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import Cache

# These read the commit message, so they are judged commit by commit, and locally in commit-msg.
MESSAGE_RULES = frozenset(rule.id for rule in RULES.values() if rule.change and rule.each_commit)
EACH_COMMIT_RULES = frozenset(rule.id for rule in RULES.values() if rule.each_commit)
LEAK_RULES = frozenset(rule for rule in EACH_COMMIT_RULES if RULES[rule].guarded)


def selected(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> frozenset[str]:
    """Return the rules that `--select` and `--ignore` leave. An item may be a list with commas."""
    chosen, ignored = _named(select), _named(ignore)
    # A file that was skipped has passed nothing, whichever rules were asked for.
    return frozenset(chosen | {"unreadable"} if chosen else RULES) - ignored


def _named(lists: Iterable[str]) -> set[str]:
    names = {
        name.lower() for item in lists for name in item.replace("，", ",").replace(",", " ").split()
    }
    for name in sorted(names):
        require_known(name, RULES)
    return names


def only(options: Options, rules: Iterable[str]) -> Options:
    return options._replace(
        rules=frozenset(RULES if options.rules is None else options.rules) & set(rules)
    )


def without(options: Options, rules: Iterable[str]) -> Options:
    return only(options, RULES.keys() - set(rules))


def in_repo(options: Options, repo: Repo) -> Options:
    return options._replace(repo=RepoFacts(repo), cache=Cache(repo.root, repo.git_dir))


def on_disk(options: Options, snapshot: DiskSnapshot) -> Options:
    if snapshot.repo:
        return in_repo(options, snapshot.repo)
    return options._replace(repo=None, cache=snapshot.cache)
