"""Time `memcheck review` over the last week of a short history and of a long one.

Usage:
    python bench/review.py [--memcheck CMD] [--runs N]

Three agents make 20 commits a day. In one store each commit rewrites one of 200 topics; in the
other it adds one, so that the store grows with the history. A time is the median of whole
processes, which take turns after one warm-up each.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

SHORT, LONG, A_DAY, TOPICS = 500, 5_000, 20, 200
END = 1_772_971_200  # 2026-03-08 12:00 UTC
WEEK = ("review", "--since", "2026-03-01", "--now", "2026-03-08T12:00Z", "--format", "json")


def words(random: Random, count: int) -> str:
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    return " ".join("".join(random.choices(syllables, k=3)) for _ in range(count))


def stream(commits: int, topics: int) -> bytes:
    """Return the history for `git fast-import`."""
    random, parts = Random(0), []

    def data(text: str) -> str:
        return f"data {len(text.encode())}\n{text}\n"

    for number in range(commits):
        when, name = END - (commits - number) * 86_400 // A_DAY, f"t{number % topics}"
        topic = f"---\nname: {name}\ndescription: {words(random, 4)}\ntype: user\n---\n\n"
        parts += [
            f"commit refs/heads/main\ncommitter agent-{number % 3} <a@example.com> {when} +0000\n",
            data("Update memory"),
            f"M 100644 inline memory/{name}.md\n{data(topic + words(random, 20))}",
        ]
        if not number:
            parts.append(f"M 100644 inline memory/MEMORY.md\n{data('# Memory')}")
    return "".join(parts).encode()


def history(folder: Path, commits: int, topics: int) -> Path:
    subprocess.run(["git", "init", "-qb", "main", folder], check=True)
    subprocess.run(
        ["git", "fast-import", "--quiet"], input=stream(commits, topics), cwd=folder, check=True
    )
    subprocess.run(["git", "checkout", "-q", "main"], cwd=folder, check=True)
    return folder


def seconds(memcheck: list[str], folder: Path) -> float:
    start = time.perf_counter()
    env = os.environ | {"HOME": str(folder.parent)}
    subprocess.run([*memcheck, *WEEK], cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--memcheck", default="memcheck", type=shlex.split)
    parser.add_argument("--runs", default=5, type=int)
    options = parser.parse_args()
    for label, topics in ((f"{TOPICS} topics", TOPICS), ("a topic a commit", LONG)):
        with tempfile.TemporaryDirectory() as temporary:
            folders = [history(Path(temporary, str(size)), size, topics) for size in (SHORT, LONG)]
            cold, *runs = (
                [seconds(options.memcheck, it) for it in folders] for _ in range(options.runs + 1)
            )
            short, long = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{label}: {SHORT} commits {short:.2f} s, {LONG} commits {long:.2f} s, "
                f"ratio {long / short:.2f} (first run {cold[1] / cold[0]:.2f})"
            )


if __name__ == "__main__":
    main()
