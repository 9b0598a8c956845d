"""Stepping through the inbox on a terminal."""

from collections.abc import Callable, Sequence
from datetime import date

from memcheck.errors import MemcheckError
from memcheck.extract.given import TEXT_FIELDS
from memcheck.extract.present import addition_shown
from memcheck.extract.saving import Given, add
from memcheck.gate.admit import RefusedError
from memcheck.phrase import Phrase, indented, verbatim
from memcheck.report.console import Console
from memcheck.report.show import Output, show
from memcheck.review.run import Pending, reject
from memcheck.store.compose import field_lines
from memcheck.store.frontmatter import parse_frontmatter

PLACE = Phrase("{number} of {count}, {type}:", "第 {number} / {count} 条，{type}：")
QUESTION = Phrase(
    "[a]ccept, [e]dit, [r]eject, [s]kip or [q]uit?",
    "[a] 接受  [e] 编辑  [r] 拒绝  [s] 跳过  [q] 退出？",
)
_ANSWERS = {"接受": "a", "编辑": "e", "拒绝": "r", "跳过": "s", "退出": "q", "y": "a", "yes": "a"}
# The name and the description are made anew from the body.
_EDITED = ("type", "why", "how")


def step_through(
    items: Sequence[Pending], today: date, console: Console, edit: Callable[[str], str | None]
) -> None:
    """Ask about each item until it is settled or skipped. `edit` gives None if nothing is saved."""
    for number, item in enumerate(items, 1):
        memory, answer = item.lead.memory, ""
        said = [indented(verbatim(it), 2) for it in (memory.body, memory.why, memory.how) if it]
        show(
            Output(
                [],
                {},
                ["", PLACE(number=number, count=len(items), type=memory.type), *said],
                in_rows=True,
            ),
            console,
        )
        while answer not in ("s", "r", "q"):
            typed = console.ask(QUESTION)
            answer = "q" if typed is None else _ANSWERS.get(typed, typed[:1] or "s")
            given = (
                memory._replace(lead=memory.id)
                if answer == "a"
                else _edited(item, edit)
                if answer == "e"
                else None
            )
            if given and _saved(given, item, today, console):
                break
        if answer == "r":
            reject(item)
        elif answer == "q":
            return


def _edited(item: Pending, edit: Callable[[str], str | None]) -> Given | None:
    memory = item.lead.memory
    fields = {key: getattr(memory, key) for key in _EDITED}
    if (text := edit(f"---\n{field_lines(fields)}\n---\n\n{memory.body}\n")) is None:
        return None
    if front := parse_frontmatter(text):
        fields |= {key: front.text(key) for key in TEXT_FIELDS if key in front.fields}
    return fields | {"body": text[front.end :] if front else text, "id": memory.id}


def _saved(given: Given, item: Pending, today: date, console: Console) -> bool:
    try:
        addition = add(given, item.inbox.folder, today)
    except RefusedError as refusal:
        show(Output([], {}, [*refusal.verdict.errors, refusal.phrase]), console)
        return False
    except MemcheckError as error:
        console.error(error.phrase)
        return False
    show(addition_shown(addition, dry_run=False, as_list=False), console)
    return True
