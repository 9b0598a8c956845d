"""What `status` prints."""

from collections.abc import Iterator

from memcheck.gate.local import HOW_TO_START
from memcheck.phrase import Phrase, indented, joined, verbatim
from memcheck.report.json import store_json
from memcheck.report.show import Line, Output
from memcheck.status.gates import Gate
from memcheck.status.survey import GuardedStore, Status
from memcheck.text.printable import shown_path

_STORES_SHOWN = 8

NAMES = {
    "git-hooks": Phrase("git hooks", "git 钩子"),
    "runner": Phrase("hook runner", "钩子管理工具（如 pre-commit）"),
    "workflow": Phrase("GitHub workflow", "GitHub 工作流"),
    "policy": Phrase("policy", "策略"),
    "claude": verbatim("Claude Code"),
    "openclaw": verbatim("OpenClaw"),
    "shared": Phrase("shared clone", "共享记忆克隆"),
}
STATES = {
    "live": Phrase("live    ", "生效  "),
    "defeated": Phrase("defeated", "失效  "),
    "off": Phrase("off     ", "未安装"),
}
GATES, STORES, PROBLEMS = (
    Phrase("Gates", "关卡"),
    Phrase("Stores", "记忆库"),
    Phrase("Problems", "问题"),
)
LABELLED = Phrase("{name}: {text}", "{name}：{text}")
TO_START = Phrase("`{command}` sets it up", "可用 `{command}` 安装")
GUARDED = Phrase("guarded by {gates}", "把关的有：{gates}")
UNGUARDED = Phrase("not guarded", "没有任何关卡把关")
MORE = Phrase(
    "and {count} more; --format json lists all", "另有 {count} 个；--format json 可以全部列出"
)
RUN = Phrase("Run: {command}", "请运行：{command}")
ALL_WELL = Phrase("Nothing defeats the gates that are live.", "已安装的关卡都在正常工作。")


def status_shown(status: Status) -> Output:
    data = {
        "gates": [_gate_json(gate, status) for gate in status.gates],
        "stores": [
            store_json(it.store._replace(root=shown_path(it.folder))) | {"gates": it.gates}
            for it in status.stores
        ],
        "problems": [
            {
                "gate": gate.id,
                "message": it.message,
                "command": verbatim(it.command) if it.command else None,
            }
            for gate, it in status.problems
        ],
    }
    remarks = [] if status.stores else [HOW_TO_START]
    return Output([], data, _lines(status), remarks=remarks, in_rows=True)


def _lines(status: Status) -> Iterator[Line]:
    yield GATES
    for gate in status.gates:
        said = gate.detail or (TO_START(command=gate.start) if gate.start else None)
        name = LABELLED(name=NAMES[gate.id], text=said) if said else NAMES[gate.id]
        yield indented(joined([STATES[gate.state], name], "  "), 2)
    if status.stores:
        yield from ("", STORES)
        stores = sorted(status.stores, key=lambda it: bool(it.gates))
        yield from (indented(_store_line(it), 2) for it in stores[:_STORES_SHOWN])
        if len(stores) > _STORES_SHOWN:
            yield indented(MORE(count=len(stores) - _STORES_SHOWN), 2)
    if status.problems:
        yield from ("", PROBLEMS)
    elif any(gate.is_live for gate in status.gates):
        yield from ("", ALL_WELL)
    for gate, problem in status.problems:
        yield indented(LABELLED(name=NAMES[gate.id], text=problem.message), 2)
        if problem.command:
            yield indented(RUN(command=problem.command), 4)


def _store_line(store: GuardedStore) -> Phrase:
    said = GUARDED(gates=[NAMES[gate] for gate in store.gates]) if store.gates else UNGUARDED
    return LABELLED(name=shown_path(store.folder), text=said)


def _gate_json(gate: Gate, status: Status) -> dict[str, object]:
    stores = [verbatim(shown_path(it.folder)) for it in status.stores if gate.id in it.gates]
    return {"id": gate.id, "state": gate.state, "detail": gate.detail, "stores": stores}
