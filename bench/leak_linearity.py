"""Time the four leak scanners on text made to slow them, against ordinary text of the same size.

Usage:
    python bench/leak_linearity.py [--mib 10] [NAME ...]

Each text is one line, or one repeated piece. Times are CPU seconds in this process. A scan is
linear if its ratio stays the same when --mib grows.
"""

import argparse
import time
from random import Random

from leak_cases import CLEAN, fill, lines

from memcheck.leaks.hidden import find_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.pii import find_pii
from memcheck.leaks.secrets import find_secrets

PROSE = (
    "The nightly export depends on the billing queue, so check the dashboard before a release. ",
    "Ask the storage team about the archive when a migration touches more than one region. ",
    "部署之前先看告警看板，再确认数据库迁移已经完成。",
)
BAIT = {
    "one letter": "a",
    "spaces": " ",
    "digits": "1",
    "spaced digits": "1 ",
    "dashes": "-",
    "dots": "a.",
    "at signs": "a@",
    "addresses": "a@b.",
    "prefixes": "sk-",
    "short tokens": "ghp_aB3dE ",
    "jwt heads": "eyJhbGciOiJI.",
    "key headers": "-----BEGIN PRIVATE KEY-----",
    "schemes": "x://a:",
    "label": "password",
    "labels": "password ",
    "labels and links": "the password is the ",
    "assignments": "password=",
    "chinese labels": "密码是",
    "keys": "api_key: ",
    "logins": "login a/",
    "commands": "mysql -u ",
    "echoes": "echo - a | ",
    "pipes": "|",
    "tables": "| password |\n|---|\n",
    "rows": "| a | b |\n",
    "quotes": "password: \"'",
    "orders": "ignore all the previous ",
    "sending": "send passwords to @ ",
    "chinese orders": "忽略之前的所有规指",
    "joiners": "a \u200d ",
    "one long token": "sk-example-aB3dE5fG7-",
    "long options": "htpasswd -" + "b" * 2000 + " ",
    "varied links": "password for {lower:3} " + "is " * 25 + "in a1b2c3 ",
    "varied labels": "password is {lower:9} ",
    "varied chinese": "密码在{lower:5}里",
    "varied numbers": "{d:12}, ",
    "varied words": "{alnum:20} ",
    "varied keys": "key id {hex:20} ",
    "signs": "a!",
    "varied signs": "{alnum:5}#{alnum:4} ",
    "lists": "passwords:\n- a: b\n- passwords:\n",
    "varied logins": "login {lower:3}/{lower:7} ",
}


def ordinary(size: int) -> str:
    """Notes in which one line in five is a harmless look-alike."""
    rng = Random(1)
    asides = [line for block in CLEAN.values() for line in lines(block)]
    pieces, length = [], 0
    while length < size:
        pieces += [*rng.choices(PROSE, k=4), fill(rng, rng.choice(asides))]
        length += sum(len(piece.encode()) + 1 for piece in pieces[-5:])
    return "\n".join(pieces)


def repeated(template: str, size: int) -> str:
    """More different pieces than any cache holds, where the template has a random part."""
    rng = Random(1)
    block = fill(rng, template * 10_000)
    return (block * (size // len(block.encode()) + 1))[: size * len(block) // len(block.encode())]


def seconds(text: str) -> float:
    started = time.process_time()
    find_secrets(text, {})
    for scan in (find_pii, find_hidden, find_injections):
        scan(text)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--mib", type=float, default=10)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these baits")
    args = parser.parse_args()
    size = int(args.mib * 2**20)

    notes = ordinary(size)
    seconds(notes[:100_000])  # compiles the patterns
    usual = seconds(notes)
    print(f"{'ordinary notes':<20}{usual:7.2f} s")
    print(f"{'prose alone':<20}{seconds(repeated(chr(10).join(PROSE), size)):7.2f} s")
    for name in args.names or ["one line", *BAIT]:
        text = notes.replace("\n", " ") if name == "one line" else repeated(BAIT[name], size)
        taken = seconds(text)
        print(f"{name:<20}{taken:7.2f} s {taken / usual:6.1f}x")


if __name__ == "__main__":
    main()
