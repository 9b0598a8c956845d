"""memcheck hook openclaw: what `hooks/openclaw/handler.js` asks before each run of an agent.

In: the `agent:bootstrap` event, with `started` if the handler has this session's start-up text.
Out: `startup` and `changes` for the agent, `fault` for the log. The exit status is always 0.
"""

import json
import os
import sys
from pathlib import Path

from memcheck.gate.private_history import record
from memcheck.gate.verdict import Verdict
from memcheck.git.working_tree import working_tree
from memcheck.integrations.event import CHANGES, HostEvent, Speaker, field, paragraphs, parse_event
from memcheck.integrations.watch import HostSession
from memcheck.store.locate import locate
from memcheck.transcripts.database import SHARED_KEYS

REPLY_FORMAT = 1
# The text is paid for from the same budget as MEMORY.md.
_CHANGES_UNITS = 2_000
# OpenClaw keeps MEMORY.md from these sessions, and findings quote it.
_WITHOUT_MEMORY = (*SHARED_KEYS, ":subagent:", ":cron:")


def main(arguments: list[str]) -> int:
    speaker, reply = Speaker(arguments), {}
    with speaker.noting_faults():
        event = parse_event(sys.stdin.buffer.read() if sys.stdin else b"")
        if (field(event, "type", str), field(event, "action", str)) == ("agent", "bootstrap"):
            reply = _bootstrap(event, speaker)
    reply["fault"] = paragraphs(map(speaker.console.render, speaker.remarks))
    if said := {name: text for name, text in reply.items() if text}:
        print(json.dumps({"version": REPLY_FORMAT, **said}))
    return 0


def _bootstrap(event: HostEvent, speaker: Speaker) -> dict[str, str]:
    context = field(event, "context", dict)
    workspace = Path(field(context, "workspaceDir", str)).expanduser().resolve()
    os.chdir(workspace)
    key = field(event, "sessionKey", str, "")
    session = HostSession("openclaw", key)
    if any(sign in f":{key}" for sign in _WITHOUT_MEMORY):
        record(locate(workspace), session.host)
        return {}
    verdicts = session.review_all(speaker)
    startup = ""
    if not event.get("started"):
        from memcheck.integrations.startup import start

        startup = paragraphs(start(session, workspace, [workspace], speaker))
        if working_tree(workspace) is None:  # There, the start-up text names every loss.
            verdicts = list(map(_without_losses, verdicts))
    elif not verdicts:
        session.watch(locate(workspace))
    return {"startup": startup, "changes": speaker.findings(CHANGES, verdicts, _CHANGES_UNITS)}


def _without_losses(verdict: Verdict) -> Verdict:
    return verdict._replace(findings=[f for f in verdict.findings if f.rule != "entry-loss"])
