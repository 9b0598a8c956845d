"""Replay any repository's history through the gate, as if it had been installed all along.

Usage:
    python bench/replay.py GIT_DIR... [--commits N] [--peers] [--findings FILE] [--labels FILE]

Each commit is judged against its parent with `memcheck check --range`, in a scratch clone with no
work tree. Nothing from the repository is run, and none of its text is printed. Half of the commits
are those that touch memory, and half are others, each spread evenly over the history.

`--peers` also gives each commit to gitleaks, and the lines that it adds to detect-secrets, offline.

`--findings` writes a row for each finding. Read some of each commit's, put "right" or "wrong" in
the last column, and give the file back as `--labels`. The figures then say how often each rule was
right. A commit is rightly stopped if one of its errors is right, and wrongly if all the labelled
ones are wrong.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness import BenchError, command, empty_home, run_main

MEMORY = re.compile(r"(?i)(?:memory|memories|\.learnings/|hand-?off|last_session|soul).*\.md$")
PEERS = ("gitleaks", "detect-secrets")


class Row(NamedTuple):
    """One finding. All but its label tell it from the others. A peer's `rule` is its name."""

    repo: str
    commit: str
    path: str
    line: str
    rule: str
    severity: str
    label: str = ""


class Judged(NamedTuple):
    """One commit. `rows` is None if memcheck could not run."""

    kind: str
    rows: list[Row] | None


def sample(clone: Path, most: int) -> list[tuple[str, str]]:
    """Return the kind and the id of up to `most` commits that have one parent."""
    options = ["--format=%x01%H", "--name-only", "--no-renames", "--min-parents=1", "--no-merges"]
    log = ["git", "-C", str(clone), "-c", "core.quotePath=false", "log", "-5000", *options]
    by_kind: dict[str, list[str]] = {"memory": [], "code": []}
    for record in subprocess.check_output(log).decode(errors="replace").split("\x01")[1:]:
        commit, *paths = record.split("\n")
        by_kind["memory" if any(map(MEMORY.search, paths)) else "code"].append(commit)
    chosen = []
    for kind, commits in by_kind.items():
        count = min(most // 2, len(commits))
        chosen += [(kind, commits[at * len(commits) // count]) for at in range(count)]
    return chosen


def by_gitleaks(clone: Path, commit: str, env: dict[str, str]) -> list[tuple[str, int]]:
    options = ["--no-banner", "--redact", "--exit-code=0", "--report-format=json", "-r", "-"]
    scan = [*command("gitleaks"), "git", *options, f"--log-opts={commit}^..{commit}"]
    report = subprocess.run(scan, cwd=clone, env=env, capture_output=True, check=True).stdout
    return [(item["File"], item["StartLine"]) for item in json.loads(report)]


def by_detect_secrets(clone: Path, commit: str, env: dict[str, str]) -> list[tuple[str, int]]:
    """Scan the changed files with all but the added lines blank, as a baseline would have it."""
    show = ["git", "-c", "core.quotePath=false", "diff", "--unified=0", f"{commit}^", commit]
    diff = subprocess.check_output(show, cwd=clone, env=env, stderr=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as scratch:
        for name, hunks in re.findall(rb"(?m)^\+\+\+ b/([^\t\n]+).*\n((?:[-+@\\].*\n)+)", diff):
            lines: list[bytes] = []
            for start, added in re.findall(rb"(?m)^(?:@@ \S+ \+(\d+).*|\+(.*))", hunks):
                lines += [b""] * (int(start) - 1 - len(lines)) if start else [added]
            file = Path(scratch, os.fsdecode(name)).resolve()
            if file.is_relative_to(Path(scratch).resolve()):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(b"\n".join(lines))
        # Without --no-verify, it sends what it finds to the issuing services.
        scan = [*command("detect-secrets"), "scan", "--no-verify", "--all-files", "."]
        results = json.loads(subprocess.check_output(scan, cwd=scratch, env=env))["results"]
    return [(path, item["line_number"]) for path, items in results.items() for item in items]


def replay(source: Path, most: int, memcheck: list[str], with_peers: bool) -> list[Judged]:
    name = source.parent.name if source.name in (".git", "repo") else source.name
    with tempfile.TemporaryDirectory() as scratch:
        clone, env = Path(scratch, "clone"), empty_home(Path(scratch, "home"))
        options = ["--quiet", "--shared", "--no-checkout", "--template="]
        if subprocess.run(["git", "clone", *options, source, clone], env=env).returncode:
            raise BenchError(f"{source} is not a git repository")
        judged = []
        for kind, commit in sample(clone, most):
            check = [*memcheck, "check", "--range", f"{commit}^..{commit}", "--format", "json"]
            done = subprocess.run(check, cwd=clone, env=env, capture_output=True)
            if done.returncode not in (0, 1):
                judged.append(Judged(kind, None))
                continue
            rows = [
                Row(name, commit[:12], row["path"], str(row["line"]), row["rule"], row["severity"])
                for row in json.loads(done.stdout)["findings"]
            ]
            scans = zip(PEERS, (by_gitleaks, by_detect_secrets), strict=True)
            for peer, scan in scans if with_peers else ():
                places = dict.fromkeys(scan(clone, commit, env))
                rows += [
                    Row(name, commit[:12], it, str(line), peer, "error") for it, line in places
                ]
            judged.append(Judged(kind, rows))
        return judged


def read_labels(file: Path) -> dict[Row, str]:
    with file.open(encoding="utf-8", newline="") as text:
        rows = [Row(**row) for row in csv.DictReader(text, delimiter="\t")]
    return {row._replace(label=""): row.label for row in rows}


def print_figures(judged: list[Judged], labels: dict[Row, str]) -> None:
    kinds = Counter(it.kind for it in judged)
    failed = sum(it.rows is None for it in judged)
    print(f"{kinds['memory']} commits touch memory, {kinds['code']} do not; {failed} could not run")
    print("\n| tool | commits | stopped | rightly | wrongly |\n|---|---|---|---|---|")
    stops: defaultdict[tuple[str, str], list[set[str]]] = defaultdict(list)
    for it in judged:
        by_tool = defaultdict(set)
        for row in (row for row in it.rows or () if row.severity == "error"):
            own = ["memcheck", *(["memcheck, secrets alone"] if row.rule == "secret" else [])]
            for tool in [row.rule] if row.rule in PEERS else own:
                by_tool[tool].add(labels.get(row, ""))
        for tool, said in by_tool.items():
            stops[tool, it.kind].append(said)
    for (tool, kind), stopped in sorted(stops.items()):
        rightly = sum("right" in said for said in stopped)
        wrongly = sum(said - {""} == {"wrong"} for said in stopped)
        print(f"| {tool} | {kind} | {len(stopped)} | {rightly} | {wrongly} |")
    found = [row for it in judged for row in it.rows or ()]
    counts = Counter((row.rule, row.severity, labels.get(row, "")) for row in found)
    print("\n| rule | severity | right | wrong | not labelled |\n|---|---|---|---|---|")
    for rule, severity in sorted({key[:2] for key in counts}):
        cells = " | ".join(str(counts[rule, severity, label]) for label in ("right", "wrong", ""))
        print(f"| `{rule}` | {severity} | {cells} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="GIT_DIR")
    parser.add_argument("--memcheck", default="memcheck", metavar="CMD")
    parser.add_argument("--commits", type=int, default=60, help="of each repository; default: 60")
    parser.add_argument("--peers", action="store_true", help="run gitleaks and detect-secrets too")
    parser.add_argument("--findings", type=Path, metavar="FILE")
    parser.add_argument("--labels", type=Path, metavar="FILE")
    args = parser.parse_args()
    memcheck, labels = command(args.memcheck), read_labels(args.labels) if args.labels else {}
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(
            lambda repo: replay(repo.absolute(), args.commits, memcheck, args.peers), args.repos
        )
        judged = [it for run in runs for it in run]
    if args.findings:
        rows = [row._replace(label=labels.get(row, "")) for it in judged for row in it.rows or ()]
        with args.findings.open("w", encoding="utf-8", newline="") as text:
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows([Row._fields, *rows])
    print_figures(judged, labels)


if __name__ == "__main__":
    run_main(main)
