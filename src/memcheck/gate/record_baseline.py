"""Recording today's findings as the baseline."""

from pathlib import Path

from memcheck.errors import MemcheckError, NewerFormatError
from memcheck.gate.baseline import format_baseline, parse_baseline
from memcheck.gate.config import read_policy
from memcheck.gate.engine import judge_tree
from memcheck.gate.identity import as_accepted
from memcheck.gate.options import on_disk
from memcheck.rules.base import Options
from memcheck.rules.policy import Accepted
from memcheck.rules.table import RULES
from memcheck.snapshot.base import Snapshot, is_under, read_optional
from memcheck.snapshot.overlay import Overlay
from memcheck.state import save
from memcheck.store.layout import BASELINE_FILE
from memcheck.store.locate import locate


def record_baseline(path: Path, *, with_secrets: bool) -> tuple[Path, int, int]:
    """Write the baseline. Return the file, the findings accepted and the secrets left out."""
    snapshot = locate(path)
    earlier = _earlier(snapshot)
    policy = read_policy(Overlay(snapshot, {BASELINE_FILE: None}))
    options = on_disk(Options(), snapshot)
    findings = judge_tree(snapshot, options, policy).findings
    rows = [as_accepted(found) for found in findings if is_under(found.path, snapshot.asked)]
    known = {row.fingerprint for row in earlier}
    accepted = [
        row._replace(path=policy.redactor.without_secrets(row.path))
        for row in rows
        if with_secrets or not RULES[row.rule].finds_secrets or row.fingerprint in known
    ]
    elsewhere = [row for row in earlier if not is_under(row.path, snapshot.asked)]
    file = snapshot.root / BASELINE_FILE
    save(file, format_baseline([*elsewhere, *accepted]))
    return file, len(accepted), len(rows) - len(accepted)


def _earlier(snapshot: Snapshot) -> tuple[Accepted, ...]:
    """Return the baseline's rows, or none if it is damaged. One from a newer release raises."""
    data = read_optional(snapshot, BASELINE_FILE)
    try:
        return () if data is None else parse_baseline(data)
    except NewerFormatError:
        raise
    except MemcheckError:
        return ()
