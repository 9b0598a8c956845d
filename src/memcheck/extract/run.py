"""One run of `extract`: read what is new, find memories, and save them through the gate."""

import os
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.extract.finder import Remark, remarks_in
from memcheck.extract.inbox import Inbox
from memcheck.extract.known import KnownEntries, instructions_for
from memcheck.extract.memory import Memory, written_up
from memcheck.extract.progress import Progress, Unread, mark_of, unread_in
from memcheck.extract.proposals import with_proposals
from memcheck.extract.prose import Line, typed_lines
from memcheck.extract.saving import ALREADY_THERE, Placement, propose_allowed
from memcheck.extract.topic import Destination, destination_in
from memcheck.extract.where import folder_to_write
from memcheck.extract.withdrawn import is_overtaken, is_withdrawn
from memcheck.gate.draft import Draft
from memcheck.gate.forgotten import forgotten_in
from memcheck.gate.verdict import Verdict, combined
from memcheck.gate.writer import apply, editing, locked
from memcheck.leaks.hidden import strip_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.redact import Redactor
from memcheck.llm.client import Model
from memcheck.llm.command import INSIDE_MODEL_VARIABLE
from memcheck.phrase import Excerpt, Phrase
from memcheck.similarity.index import TextIndex
from memcheck.store.locate import locate
from memcheck.transcripts.reader import Message, Transcript, messages_in
from memcheck.transcripts.records import RECORD_LIMIT
from memcheck.transcripts.sessions import Session

MAX_MESSAGES = 500
# Well under the number of marks kept, so that no session comes to look unread again.
_SESSIONS_READ = 1_000

CUT = Phrase(
    "Read only the latest {limit} messages; {count} earlier {count:one was|ones were} left out. "
    "To read them too: --again --max-messages {all}",
    "只读取了最近 {limit} 条消息，更早的 {count} 条没有读取。如需全部读取：--again --max-messages {all}",
)
SKIPPED = Phrase(
    "Skipped {count} damaged or oversized (over {size} MiB) {count:record|records}.",
    "跳过了 {count} 条损坏或超过 {size} MiB 的记录。",
)
INSTRUCTED = Phrase(
    "Left out {count} that CLAUDE.md or AGENTS.md already says.",
    "有 {count} 条已写在 CLAUDE.md 或 AGENTS.md 中，没有提炼。",
)
INJECTED = Phrase(
    "Left out {count} that {count:reads|read} as a prompt injection.",
    "有 {count} 条像是提示词注入，没有提炼。",
)
FORGOTTEN = Phrase(
    "Left out {count} that the store was told to forget. `memcheck add` can save it again.",
    "有 {count} 条是已被要求忘记的内容，没有提炼。`memcheck add` 可以重新保存。",
)
WITHDRAWN = Phrase("the user later said otherwise", "用户后来改了说法")
SETTLED = Phrase("it has been through the inbox before", "之前已在收件箱中处理过")
OVERTAKEN = Phrase(
    "Took “{body}” out of the inbox: the user has since said otherwise.",
    "已把“{body}”移出收件箱：用户后来改了说法。",
)
INBOX_FULL = Phrase(
    "The inbox is full: its oldest {count} {count:lead|leads} made room.",
    "收件箱已满：最早的 {count} 条线索已被移除。",
)

ExtractStatus = Literal["saved", "preview", "not-due"]


class ExtractRequest(NamedTuple):
    """A run's inputs. `cwd` is the project's folder. `again` rereads what earlier runs read."""

    transcript: Transcript
    store: Path | None
    cwd: Path
    now: datetime
    max_messages: int = MAX_MESSAGES
    if_due: bool = False
    again: bool = False
    model: Model | None = None
    # The sure memories go to the inbox too.
    inbox: bool = False
    # Another session has been found due, and this one is read with it.
    is_due: bool = False


class Extraction(NamedTuple):
    """A run's result. The outcomes' paths are from `root`. `folder` is where new topics go."""

    status: ExtractStatus
    root: Path
    folder: Path
    outcomes: Sequence[Placement] = ()
    notices: Sequence[Phrase] = ()
    verdict: Verdict = Verdict()
    messages_read: int = 0
    owners_messages: int = 0

    @property
    def kept(self) -> list[Placement]:
        return [outcome for outcome in self.outcomes if outcome.action in ("create", "append")]

    @property
    def waiting(self) -> list[Memory]:
        return [outcome.memory for outcome in self.outcomes if outcome.action == "inbox"]


def extract_each(request: ExtractRequest, sessions: Sequence[Session], approve: bool) -> Extraction:
    """Read each of the sessions that has changed since it was read, if any of them is due."""
    folder = folder_to_write(request.store, request.cwd)
    snapshot = locate(folder, must_exist=False)
    progress = Progress(snapshot, destination_in(Draft(snapshot), folder).index_path)
    newest = sessions[:_SESSIONS_READ]
    new = [it for it in newest if request.again or mark_of(it) not in progress.marks] or newest[:1]
    requests, is_due, notices = [], False, []
    for session in reversed(new):
        one = request._replace(transcript=session.transcript)
        try:
            is_due |= progress.is_due(_unread(one, progress.marks)[0], request.now)
            requests.append(one)
        except MemcheckError as error:  # An empty or damaged session must not hold up the rest.
            notices.append(error.phrase)
    if not is_due:
        return Extraction("not-due", snapshot.root, folder, notices=notices)
    results = [extract(it._replace(is_due=True), approve) for it in requests]
    notices += {it.render(): it for result in results for it in result.notices}.values()
    if results[-1].status == "saved":
        with locked(snapshot):
            progress.record(list(map(mark_of, new)), request.now)
    return results[-1]._replace(
        outcomes=[outcome for result in results for outcome in result.outcomes],
        notices=notices,
        verdict=combined(result.verdict for result in results),
        messages_read=sum(result.messages_read for result in results),
    )


def extract(request: ExtractRequest, approve: bool | Callable[[Extraction], bool]) -> Extraction:
    """Find memories, and save them if `approve` is true or accepts the preview.

    No lock is held while it is asked.
    """
    folder = folder_to_write(request.store, request.cwd)
    snapshot = locate(folder, must_exist=False)
    draft = Draft(snapshot)
    destination = destination_in(draft, folder)
    topics = snapshot.root / destination.folder
    result = Extraction("not-due", snapshot.root, topics, verdict=Verdict(policy=draft.policy))
    progress = Progress(snapshot, destination.index_path)
    unread, notices = _unread(request, progress.marks if destination.store or request.inbox else ())
    is_inside_model = INSIDE_MODEL_VARIABLE in os.environ
    is_due = request.is_due or progress.is_due(unread, request.now)
    if request.if_due and (is_inside_model or not is_due):
        return result
    redactor = draft.policy.redactor
    messages = [
        message._replace(text=redactor.without_leaks(strip_hidden(message.text)))
        for message in unread.messages
        # Unattended, nobody is there to see that a script's prompt is not the owner's wish.
        if not (request.if_due and message.is_scripted)
    ]
    lines = list(typed_lines(messages))
    days = {message.number: _day_of(message, request.now) for message in messages}
    remarks = _remarks_in(lines, days, request, folder, redactor, notices)
    forgotten = forgotten_in(snapshot, destination.root)
    if gone := [it for it in remarks if forgotten.holds(f"{it.claim}\n{it.why}\n{it.how}")]:
        notices.append(FORGOTTEN(count=len(gone)))
    memories, withdrawn = _memories_of([it for it in remarks if it not in gone], lines, days)
    typed = len({line.number for line in lines})
    result = result._replace(
        status="preview", notices=notices, messages_read=len(messages), owners_messages=typed
    )

    def placed(draft: Draft, destination: Destination, inbox: Inbox) -> list[Placement]:
        new = [memory for memory in memories if memory.id not in inbox.settled]
        to_save = [memory for memory in new if memory.is_sure and not request.inbox]
        outcomes = [
            *propose_allowed(draft, destination, to_save, request.now.date()),
            *_for_inbox(draft, destination, [memory for memory in new if memory not in to_save]),
            *(Placement(it, "skip", None, SETTLED) for it in memories if it not in new),
            *(Placement(it, "skip", None, WITHDRAWN) for it in withdrawn),
        ]
        return sorted(outcomes, key=lambda outcome: outcome.memory.messages)

    if approve is not True:
        inbox = Inbox(snapshot, destination.index_path)
        result = result._replace(outcomes=placed(draft, destination, inbox))
        if not (approve and approve(result)):
            return result
    with editing(snapshot) as draft:
        inbox = Inbox(snapshot, destination.index_path)
        result = result._replace(outcomes=placed(draft, destination_in(draft, folder), inbox))
        verdict = apply(draft) if draft.edits else result.verdict
        _update(inbox, result, lines, str(request.transcript), notices)
        progress.record([unread.mark], request.now)
    notices += verdict.notices
    return result._replace(status="saved", verdict=verdict)


def _for_inbox(draft: Draft, destination: Destination, leads: list[Memory]) -> Iterator[Placement]:
    store = destination.store
    known = KnownEntries(draft.tree.entries(store) if store and leads else [])
    for lead in leads:
        same = known.saying(lead)
        yield (
            Placement(lead, "skip", same.path, ALREADY_THERE) if same else Placement(lead, "inbox")
        )


def _update(
    inbox: Inbox, result: Extraction, lines: list[Line], source: str, notices: list[Phrase]
) -> None:
    """Put a run's leads in the inbox, less the earlier ones that it saved or overtook."""
    older = (
        lead.memory
        for lead in inbox.leads
        if lead.memory.id not in {it.id for it in result.waiting}
    )
    overtaken = [memory for memory in older if is_overtaken(memory.body, lines)]
    inbox.withdraw({it.id for it in (*overtaken, *(outcome.memory for outcome in result.kept))})
    notices += [OVERTAKEN(body=Excerpt(memory.body)) for memory in overtaken]
    if count := inbox.add(result.waiting, source):
        notices.append(INBOX_FULL(count=count))


def _unread(request: ExtractRequest, marks: Sequence[str]) -> tuple[Unread, list[Phrase]]:
    skipped: list[None] = []
    messages = messages_in(request.transcript, lambda: skipped.append(None))
    limit = request.max_messages
    unread = unread_in(messages, () if request.again else marks, limit)
    notices = [CUT(limit=limit, count=unread.cut, all=limit + unread.cut)] if unread.cut else []
    if skipped and unread.messages:
        notices.append(SKIPPED(count=len(skipped), size=RECORD_LIMIT // 2**20))
    return unread, notices


def _remarks_in(
    lines: list[Line],
    days: dict[int, date],
    request: ExtractRequest,
    store: Path,
    redactor: Redactor,
    notices: list[Phrase],
) -> list[Remark]:
    """Return the remarks that may be saved, and add to `notices` what became of the others."""
    remarks = remarks_in(lines, days)
    if request.model:
        remarks, said = with_proposals(remarks, lines, request.model, redactor)
        notices += said
    instructions = instructions_for(store, request.cwd) if remarks else TextIndex[str]()
    for notice, is_left_out in (
        (INSTRUCTED, lambda remark: instructions.repeated_by(remark.claim)),
        (INJECTED, lambda remark: find_injections(f"{remark.claim} {remark.why} {remark.how}")),
    ):
        kept = [remark for remark in remarks if not is_left_out(remark)]
        notices += [notice(count=len(remarks) - len(kept))] if len(kept) < len(remarks) else []
        remarks = kept
    return remarks


def _memories_of(
    remarks: list[Remark], lines: list[Line], days: dict[int, date]
) -> tuple[list[Memory], list[Memory]]:
    """Return the memories that stand, each once, and those that the user took back."""
    memories: dict[str, Memory] = {}
    withdrawn = []
    for remark in remarks:
        memory = written_up(remark, days[remark.messages[0]])
        if is_withdrawn(remark, lines):
            withdrawn.append(memory)
        elif first := memories.get(memory.id):
            memories[memory.id] = first._replace(messages=first.messages + memory.messages)
        else:
            memories[memory.id] = memory
    return list(memories.values()), withdrawn


def _day_of(message: Message, now: datetime) -> date:
    """Return the user's local day of a message. Hosts record UTC, which may be another day."""
    time = message.time or now
    return (time if time.utcoffset() else time.astimezone(now.tzinfo)).date()
