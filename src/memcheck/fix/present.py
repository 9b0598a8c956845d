"""What `fix` prints."""

from collections.abc import Sequence

from memcheck.fix.run import FixResult
from memcheck.phrase import Phrase, joined, verbatim
from memcheck.report.diff import offer_lines
from memcheck.report.json import verdict_json
from memcheck.report.show import Line, Output

MENDED = Phrase("Made {count} {count:fix|fixes}.", "完成了 {count} 处修复。")
WOULD_MEND = Phrase(
    "Would make {count} {count:fix|fixes}. Nothing was changed.",
    "可以完成 {count} 处修复。没有改动任何内容。",
)
LEFT = Phrase("Left for a person or an agent:", "以下问题需要人或智能体处理：")


def fixes_shown(result: FixResult, notices: Sequence[Phrase], *, only_show: bool) -> Output:
    fixes, diff, left, policies, offers = result
    rows = [{"rule": fix.rule, "path": verbatim(fix.path), "message": fix.done} for fix in fixes]
    lines: list[Line] = list(diff)
    if not only_show:
        lines += [joined([verbatim(fix.path), verbatim(fix.rule), fix.done], "  ") for fix in fixes]
    lines.append((WOULD_MEND if only_show else MENDED)(count=len(fixes)))
    if left.findings:
        lines += ["", LEFT, "", left]
    offered = [line for draft in offers for line in offer_lines(draft)]
    lines += ["", *offered] if offered else []
    data = {"fixes": rows, "diff": "\n".join(diff), "for_agent": offered, **verdict_json(left)}
    return Output(policies, data, lines, [*notices, *left.notices], in_rows=True)
