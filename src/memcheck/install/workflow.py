"""Writing the GitHub workflow that runs the Action."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo
from memcheck.install.plan import InstallStep
from memcheck.phrase import Phrase
from memcheck.resources import resource
from memcheck.state import save

WORKFLOW_FILE = ".github/workflows/memcheck.yml"
# No account can have this name, so nobody else's code can answer to it.
UNKNOWN_ACTION = "YOUR_GITHUB_NAME/memcheck@main"
_ACTION = r"[\w.-]+/[\w./-]+@[\w./-]+"

NAME_THE_ACTION = Phrase(
    "memcheck was not installed from GitHub, so its address there is unknown. Run this again with "
    "--action OWNER/REPO@REF, or edit the file's last line.",
    "memcheck 不是从 GitHub 安装的，无法得知它在 GitHub 上的地址。请加上 --action OWNER/REPO@REF "
    "重新运行，或修改文件的最后一行。",
)
BAD_ACTION = Phrase(
    '"{action}" does not name an Action. Write it as OWNER/REPO@REF.',
    "“{action}”不是 Action 的名称。请写成 OWNER/REPO@REF。",
)
EDITED = Phrase(
    "It has edits of yours, so it was left as it is.", "其中有你的修改，因此没有改动它。"
)


def install_workflow(repo: Repo, action: str | None = None) -> list[InstallStep]:
    if action is not None and not re.fullmatch(_ACTION, action):
        raise MemcheckError(BAD_ACTION(action=action))
    file = repo.root / WORKFLOW_FILE
    current = action_in(file)
    if file.exists() and current is None:
        return [InstallStep("kept", file, EDITED)]
    if action is None:
        action = current if current and current != UNKNOWN_ACTION else _own_address()
    remark = NAME_THE_ACTION if action == UNKNOWN_ACTION else None
    if action == current:
        return [InstallStep("unchanged", file, remark)]
    save(file, _template().replace("@ACTION@", action).encode())
    return [InstallStep("installed", file, remark)]


def uninstall_workflow(repo: Repo) -> list[InstallStep]:
    file = repo.root / WORKFLOW_FILE
    if not file.exists():
        return []
    if action_in(file) is None:
        return [InstallStep("kept", file, EDITED)]
    file.unlink()
    for folder in (file.parent, file.parent.parent):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    return [InstallStep("removed", file)]


def _template() -> str:
    return resource("hooks/workflow.yml").read_text(encoding="utf-8")


def action_in(file: Path) -> str | None:
    """Return the Action that the file names, if the rest of it is as we wrote it."""
    text = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
    match = re.fullmatch(re.escape(_template()).replace("@ACTION@", f"({_ACTION})"), text)
    return match[1] if match else None


def _own_address() -> str:
    """Return this copy's GitHub address and commit, from a git URL or a clone's origin."""
    try:
        source = json.loads(metadata.distribution("memcheck").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return UNKNOWN_ACTION
    url, commit = source.get("url", ""), source.get("vcs_info", {}).get("commit_id")
    folder = Path(url2pathname(urlparse(url).path))
    is_checkout = url.startswith("file:") and (folder / ".git").exists()
    if is_checkout and (clone := Repo.containing(folder)):
        url, commit = clone.remote_url("origin") or "", commit or clone.head
    match = re.search(r"[@/]github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", url)
    return f"{match[1]}@{commit}" if match and commit else UNKNOWN_ACTION
