"""memcheck uninstall."""

from pathlib import Path

import click

from memcheck.cli.install import (
    claude_scope,
    repo_at,
    require_options_to_fit,
    run_plan,
    target_options,
)
from memcheck.cli.options import reporting
from memcheck.install.git_hooks import uninstall_hooks
from memcheck.install.present import steps_shown
from memcheck.install.workflow import uninstall_workflow
from memcheck.report.console import Console
from memcheck.report.show import show


@click.command("uninstall")
@target_options
@reporting()
def command(
    console: Console,
    path: Path | None,
    server: bool,
    workflow: bool,
    host: str | None,
    scope: str | None,
    dry_run: bool,
    yes: bool,
) -> int:
    """Undo what `install` did with the same options.

    \b
    Examples:
      memcheck uninstall --workflow
      memcheck uninstall --host claude
    """
    require_options_to_fit(host)
    if host:
        from memcheck.integrations.claude import install as claude_install
        from memcheck.integrations.openclaw import install as openclaw_install

        if host == "claude":
            plan = claude_install.plan_uninstall(path or Path(), claude_scope(scope, path))
        else:
            plan = openclaw_install.plan_uninstall(path)
        return run_plan(console, plan, ask=False, dry_run=dry_run)
    repo = repo_at(path)
    steps = uninstall_workflow(repo) if workflow else []
    if server or not workflow:
        steps += uninstall_hooks(repo, server=server)
    show(steps_shown(steps), console)
    return 0
