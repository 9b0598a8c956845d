"""memcheck baseline."""

from pathlib import Path

import click

from memcheck.cli.options import PATH, reporting
from memcheck.gate.record_baseline import record_baseline
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase, joined, verbatim
from memcheck.report.console import Console
from memcheck.report.show import Output, show
from memcheck.store.default_store import folder_to_read
from memcheck.text.printable import shown_path

RECORDED = Phrase(
    "Accepted {count} {count:finding|findings} in {path}.", "已在 {path} 中接受 {count} 个问题。"
)
COMMIT_IT = Phrase("Commit that file on its own.", "请单独提交这个文件。")
SECRETS_LEFT = Phrase(
    "{count} {count:secret was|secrets were} left out. Remove and rotate {count:it|them}; "
    "--secrets accepts what is not real.",
    "有 {count} 个密钥没有写入基线。请删除并更换；如果不是真的密钥，可用 --secrets 接受。",
)


@click.command("baseline")
@click.argument("path", default=".", type=PATH)
@click.option("--secrets", is_flag=True, help="Accept today's secrets too, each one alone.")
@reporting()
def command(console: Console, path: Path, secrets: bool) -> None:
    """Record today's findings as accepted, so that only new ones fail a whole-tree check.

    \b
    Example:
      memcheck baseline && git add .memcheck-baseline.json
    """
    folder = folder_to_read() if path == Path() else path
    file, count, left_out = record_baseline(folder, with_secrets=secrets)
    data = {"path": verbatim(shown_path(file)), "accepted": count, "secrets_left_out": left_out}
    notices = [SECRETS_LEFT(count=left_out)] if left_out else []
    said = [RECORDED(count=count, path=shown_path(file))]
    said += [COMMIT_IT] if Repo.containing(file.parent) else []
    show(Output([], data, [joined(said)], notices), console)
