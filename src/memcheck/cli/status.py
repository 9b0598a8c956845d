"""memcheck status."""

from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import PATH, now_option, reporting
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.report.status import FAILED, PASSED
from memcheck.status.present import status_shown
from memcheck.status.survey import status_of
from memcheck.store.locate import require_path


@click.command("status")
@click.argument("path", required=False, type=PATH, default=".")
@now_option
@reporting()
def command(console: Console, path: Path, now: datetime) -> int:
    """Say which gates are live here, which stores they guard, and what defeats them.

    It changes nothing and opens no connection. It exits 1 if it lists a problem.

    \b
    Examples:
      memcheck status
      memcheck status ~/.openclaw/workspace --format json
    """
    require_path(path)
    status = status_of(path if path.is_dir() else path.parent, now)
    show(status_shown(status), console)
    return FAILED if status.problems else PASSED
