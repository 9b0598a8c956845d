"""One HTML page, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.report.console import Console

NOT_A_PAGE = Phrase(
    "{path} is not an HTML file, and the page would replace it. Name one such as page.html.",
    "{path} 不是 HTML 文件，写入页面会覆盖它。请改用 page.html 这样的文件名。",
)

_STYLE = """
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5b6575; --rule: #d9dee6;
  --card: #fff; --page: #f4f6f9; --line: #1f66c1; --bad: #c22f2f; --good: #17753c }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaf0; --soft: #9aa5b5; --rule: #364052;
  --card: #1b2230; --page: #11161f; --line: #6cb0ff; --bad: #ff7b72; --good: #56d47f } }
body { margin: 0 auto; padding: 24px 16px; max-width: 920px; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 24px } p { margin: 4px 0 } .soft { color: var(--soft) }
h2 { display: flex; justify-content: space-between; margin: 0 0 12px; font-size: 15px }
h2 span::first-letter, th::first-letter { text-transform: uppercase }
section { margin-top: 12px; padding: 14px 16px; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; overflow-x: auto }
.parts { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 0 12px }
@media (min-width: 700px) { .parts { grid-template-columns: 1fr 1fr } }
.plot { margin: 0 8px 24px 32px } svg { display: block; overflow: visible }
text { fill: var(--soft); font-size: 12px } line { stroke: var(--rule) }
polyline { fill: none; stroke: var(--line); stroke-width: 2; vector-effect: non-scaling-stroke }
circle { fill: var(--line) } .bad { color: var(--bad); fill: var(--bad) }
table { width: 100%; border-collapse: collapse; white-space: nowrap;
  font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; text-align: right; border-top: 1px solid var(--rule) }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
h1 + h2, section + h2, p + h2, div + h2 { margin: 24px 0 0; font-size: 19px }
h3 { margin: 12px 0 0; font-size: 14px; color: var(--soft) }
article { padding: 8px 0; border-top: 1px solid var(--rule) } article:first-child { border: 0 }
small { display: block; color: var(--soft) } .added { color: var(--good) }
.changed { color: var(--line) } .removed { color: var(--bad) } del { color: var(--soft) }
pre { margin: 2px 0 6px; padding: 6px 8px; background: var(--page); border-radius: 6px;
  font-size: 12.5px; white-space: pre-wrap; user-select: all }
meter { display: block; width: 100% }
"""


def html_text(phrase: Phrase, console: Console) -> str:
    return escape(console.render(phrase))


def document(title: str, body: str, console: Console) -> bytes:
    """Return the page. Its title and body are HTML already."""
    return f"""<!doctype html>
<html lang="{console.language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE}</style></head><body>
<h1>{title}</h1>
{body}
</body></html>
""".encode(errors="replace")


def require_page(file: Path) -> None:
    """Raise if the file is something else, which a page would replace."""
    is_free = file.resolve().suffix.lower() in (".html", ".htm") or not file.is_file()
    if not is_free and file.read_bytes()[:14].lower() not in (b"", b"<!doctype html"):
        raise MemcheckError(NOT_A_PAGE(path=file))
