"""memcheck extract."""

import sys
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.model_options import model_options
from memcheck.cli.options import now_option, reporting, store_to_write_option
from memcheck.errors import MemcheckError
from memcheck.extract.brief import brief_for
from memcheck.extract.present import (
    brief_shown,
    confirmed_shown,
    extraction_shown,
    no_session_shown,
)
from memcheck.extract.run import MAX_MESSAGES, Extraction, ExtractRequest, extract, extract_each
from memcheck.extract.where import folder_to_write
from memcheck.llm.client import Model
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.transcripts.reader import Transcript, transcript_at
from memcheck.transcripts.sessions import (
    Session,
    all_sessions,
    calling_session,
    openclaw_sessions,
    sessions_for,
    working_directory,
)

ONE_SOURCE = Phrase(
    "Name one transcript: a path, - for standard input, or --latest.",
    "请指定一份对话记录：文件路径、-（标准输入）或 --latest。",
)
NO_SESSION = Phrase(
    "Found no session of Claude Code, OpenClaw or Codex. Name a transcript file.",
    "没有找到 Claude Code、OpenClaw 或 Codex 的会话。请指定对话记录文件。",
)
OTHER_PROJECT = Phrase(
    "This folder has no session. Reading the latest of any project: {path}",
    "当前文件夹没有会话，改为读取所有项目中最近的一次：{path}",
)
NOT_THIS_PROJECT = Phrase(
    "This folder has no session, and the latest is another project's. To read it, name it: {path}",
    "当前文件夹没有会话，最近的一次属于别的项目。如需读取，请直接指定：{path}",
)
ASK = Phrase("Save {count:this memory|these memories}?", "保存这 {count} 条记忆吗？")
NOT_WRITTEN = Phrase("Nothing was written.", "没有写入任何内容。")
NEEDS_YES = Phrase(
    "Nothing was written: there is no terminal to confirm on. Add --yes to save.",
    "没有写入任何内容：没有可供确认的终端。加上 --yes 即可保存。",
)


@click.command("extract")
@click.argument("path", metavar="[TRANSCRIPT]", required=False, type=click.Path(allow_dash=True))
@click.option("--latest", is_flag=True, help="Read this session, or the project's latest.")
@click.option("--session", metavar="ID", help="The session to read in OpenClaw's database.")
@store_to_write_option
@click.option(
    "--max-messages",
    type=click.IntRange(1, 10**9),
    default=MAX_MESSAGES,
    metavar="N",
    help=f"Read only the latest N new messages. Default: {MAX_MESSAGES}.",
)
@click.option("--again", is_flag=True, help="Also read what earlier runs have read.")
@click.option(
    "--if-due", is_flag=True, help="Act only on a closing phrase, or 30 minutes after the last run."
)
@click.option("--dry-run", is_flag=True, help="Show what was found, and write nothing.")
@click.option("--yes", "-y", is_flag=True, help="Save the sure ones without asking.")
@click.option("--inbox", is_flag=True, help="Put all that is found in the inbox; write no memory.")
@click.option(
    "--leads", is_flag=True, help="Brief an agent that is to word the memories; write nothing."
)
@now_option
@reporting()
@model_options
def command(
    console: Console,
    path: str | None,
    latest: bool,
    session: str | None,
    store: Path | None,
    max_messages: int,
    again: bool,
    if_due: bool,
    dry_run: bool,
    yes: bool,
    inbox: bool,
    leads: bool,
    model: Model | None,
    now: datetime,
) -> None:
    """Find what is worth remembering in a conversation, and save it after a preview.

    Reads transcripts of Claude Code, OpenClaw and Codex, and plain role and content JSON.

    \b
    Examples:
      memcheck extract --latest
      memcheck extract chat.jsonl --store memory --yes
      memcheck extract --latest --model qwen3 --base-url http://localhost:11434/v1
    """
    if latest == bool(path) and (latest or not sys.stdin or sys.stdin.isatty()):
        raise MemcheckError(ONE_SOURCE)
    cwd, dry_run, yes = Path.cwd(), dry_run or leads, yes or inbox
    # One agent of OpenClaw's has a session for each way that its owner reaches it.
    chats = [it for it in openclaw_sessions(store or cwd) if it.direct] if latest and if_due else []
    if latest and not chats and (calling := calling_session()):
        transcript = calling
    elif latest:
        own = [s for folder in filter(None, (cwd, store)) for s in sessions_for(folder) if s.direct]
        if if_due and not own:
            # No error: a scheduler turns off a job that keeps failing.
            show(no_session_shown(), console)
            return
        unseen = bool(model) or (yes and not dry_run)
        transcript, cwd = (_newest(own), cwd) if own else _elsewhere(cwd, store, console, unseen)
    elif path and path != "-":
        transcript = transcript_at(Path(path), session)
    else:
        transcript = Transcript(None)
    asks = not (yes or dry_run) and transcript.path is not None and console.can_ask

    def confirmed(preview: Extraction) -> bool:
        show(extraction_shown(preview), console)
        return not preview.kept or console.confirm(ASK(count=len(preview.kept)))

    request = ExtractRequest(transcript, store, cwd, now, max_messages, if_due, again, model, inbox)
    if chats and not asks:
        result = extract_each(request, chats, yes and not dry_run)
    else:
        result = extract(request, confirmed if asks else yes and not dry_run)
    if leads:
        found = [*(outcome.memory for outcome in result.kept), *result.waiting]
        show(brief_shown(brief_for(folder_to_write(store, cwd), found)), console)
        return
    if not asks or result.status == "not-due":
        show(extraction_shown(result), console)
    elif result.status == "saved":
        show(confirmed_shown(result), console)
    if result.status == "preview":
        console.say(NOT_WRITTEN if asks or dry_run else NEEDS_YES)


def _newest(sessions: list[Session]) -> Transcript:
    if direct := [session for session in sessions if session.direct]:
        return max(direct, key=lambda session: session.updated).transcript
    raise MemcheckError(NO_SESSION)


def _elsewhere(
    cwd: Path, store: Path | None, console: Console, unseen: bool
) -> tuple[Transcript, Path]:
    """Return the latest session of any project, and the folder whose store it belongs in.

    `unseen`: it would be saved or sent to a model before the user sees which one it is.
    """
    transcript = _newest(all_sessions())
    if unseen:
        raise MemcheckError(NOT_THIS_PROJECT(path=transcript))
    console.warn(OTHER_PROJECT(path=transcript))
    project = working_directory(transcript)
    return transcript, project if project and project.is_dir() and not store else cwd
