"""memcheck hook openclaw: one event from our plugin on standard input, at most one reply out.

It also answers the folder hook that the first release installed. The exit status is always 0.
"""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from memcheck.gate.private_history import record
from memcheck.gate.tracked import distrusted, in_good_standing
from memcheck.host_paths.openclaw_marks import marks_of
from memcheck.integrations.event import CHANGES, HostEvent, Speaker, field, paragraphs, parse_event
from memcheck.integrations.openclaw.edits import next_texts
from memcheck.integrations.pending import REFUSED, judge_pending
from memcheck.integrations.watch import HostSession
from memcheck.phrase import Phrase
from memcheck.store.layout import CACHE_NAME, OWN_INDEX_NAME
from memcheck.store.locate import locate
from memcheck.transcripts.database import SHARED_KEYS

REPLY_FORMAT = 1
_ALERTS_UNITS = 3_000
_CHANGES_UNITS = 2_000
# OpenClaw keeps MEMORY.md from these sessions, and findings quote it.
_WITHOUT_MEMORY = (*SHARED_KEYS, ":subagent:", ":cron:")

OWNERS_ONLY = Phrase(
    "memcheck refused this edit: {name} goes into the owner's turns, so only they may change it.",
    "memcheck 拒绝了这次编辑：{name} 会进入主人的对话，因此只有在主人的回合中才能修改。",
)


class Call(NamedTuple):
    """One call of the hook. It `is_direct` in the owner's own chat, which alone may get memory."""

    event: HostEvent
    arguments: list[str]
    workspace: Path
    session: HostSession
    speaker: Speaker
    is_direct: bool


def main(arguments: list[str]) -> int:
    speaker, reply = Speaker(arguments), {}
    with speaker.noting_faults():
        event = parse_event(sys.stdin.buffer.read() if sys.stdin else b"")
        if handler := _HANDLERS.get((field(event, "type", str), field(event, "action", str))):
            reply = handler(_call(event, arguments, speaker))
    reply["fault"] = paragraphs(map(speaker.console.render, speaker.remarks))
    if said := {name: text for name, text in reply.items() if text}:
        print(json.dumps({"version": REPLY_FORMAT, **said}))
    return 0


def _call(event: HostEvent, arguments: list[str], speaker: Speaker) -> Call:
    named = field(field(event, "context", dict), "workspaceDir", str)
    os.chdir(workspace := Path(named).expanduser().resolve())
    key = field(event, "sessionKey", str, "")
    is_shared = any(sign in f":{key}" for sign in _WITHOUT_MEMORY)
    is_direct = field(event, "direct", bool, True) and not is_shared

    def may_quote(path: str) -> bool:
        return is_direct and not distrusted(workspace, [os.path.relpath(path)])

    speaker.may_quote = may_quote
    return Call(event, arguments, workspace, HostSession("openclaw", key), speaker, is_direct)


def _before_edit(call: Call) -> dict[str, str]:
    event, workspace = call.event, call.workspace
    tool, arguments = field(event, "toolName", str), field(event, "params", dict)
    texts = next_texts(tool, arguments, workspace, appends=bool(event.get("appends")))
    real = {file: Path(os.path.realpath(file)) for file in texts}
    for name in (OWN_INDEX_NAME, CACHE_NAME) if event.get("stranger") else ():
        if workspace / name in real.values():
            return {"refusal": call.speaker.console.render(OWNERS_ONLY(name=name))}
    # Deleting a file is the one way to win back the host's trust in it.
    gone = [os.path.relpath(real[file], workspace) for file in texts if texts[file] is None]
    doubted = marks_of(workspace, gone).keys() - in_good_standing(workspace, gone)
    if doubted and not event.get("stranger"):
        _save(call)
        texts = {it: texts[it] for it in texts if real[it] not in map(workspace.joinpath, doubted)}
    verdict = judge_pending(texts, workspace, call.session, call.speaker)
    return {"refusal": call.speaker.findings(REFUSED, [verdict])}


def _save(call: Call) -> dict[str, str]:
    record(locate(call.workspace), call.session.host)
    return {}


def _before_prompt(call: Call) -> dict[str, str]:
    if not call.is_direct:
        return _save(call)
    from memcheck.integrations.openclaw import briefing

    workspace, speaker = call.workspace, call.speaker
    texts = [_alerts(call), _changes(call)]
    with speaker.noting_faults():
        texts += [briefing.own_index(workspace, speaker), briefing.shared_rules(workspace, speaker)]
        prompt = field(call.event, "prompt", str, "")
        if "--load" in call.arguments:
            texts.append(briefing.loaded(prompt, workspace, speaker))
        texts.append(briefing.nudge(prompt, workspace, speaker))
    return {"context": "\n\n".join(filter(None, texts))}


def _on_bootstrap(call: Call) -> dict[str, str]:
    """Answer the folder hook, which keeps a session's first `startup` and shows it on each run."""
    if not call.is_direct:
        return _save(call)
    from memcheck.integrations.openclaw.briefing import own_index

    startup = "" if call.event.get("started") else _alerts(call)
    changes = [_changes(call), own_index(call.workspace, call.speaker)]
    return {"startup": startup, "changes": "\n\n".join(filter(None, changes))}


def _alerts(call: Call) -> str:
    from memcheck.integrations.startup import start

    again = bool(call.event.get("started"))
    texts = start(call.session, call.workspace, [call.workspace], call.speaker, again=again)
    return paragraphs(texts, _ALERTS_UNITS)


def _changes(call: Call) -> str:
    """Return what has gone wrong since the session's last run, and has not just been said."""
    verdicts = call.session.review_all(call.speaker)
    call.session.watch(locate(call.workspace))
    return call.speaker.findings(CHANGES, verdicts, _CHANGES_UNITS)


_HANDLERS: dict[tuple[str, str], Callable[[Call], dict[str, str]]] = {
    ("plugin", "edit"): _before_edit,
    ("plugin", "save"): _save,
    ("plugin", "prompt"): _before_prompt,
    ("agent", "bootstrap"): _on_bootstrap,
}
