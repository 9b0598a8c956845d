"""Setting an agent up: its clone, the workflow, and the step in AGENTS.md."""

import re
import tempfile
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.writer import rewrite
from memcheck.git import remote
from memcheck.git.porcelain import set_remote
from memcheck.git.remote import REMOTE, ReplyKind, without_credentials
from memcheck.git.repo import Repo, clean_environment
from memcheck.git.writing import delete_branch
from memcheck.install.plan import InstallStep
from memcheck.install.workflow import WORKFLOW_FILE, install_workflow
from memcheck.markdown.blocks import LIST_MARKER
from memcheck.markdown.outline import heading, outline, with_blank_line
from memcheck.phrase import Language, Phrase
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.merge import Edit
from memcheck.shared.replay import make_pending
from memcheck.store.layout import CACHE_NAME
from memcheck.text.decode import text_of

AGENTS_NAME = "AGENTS.md"
SECTION = "Every Session"
_SECTION_NAMES = rf"(?i){SECTION}|每[次个個][会會对對][话話]"

CANNOT_CLONE = Phrase(
    "{url} could not be cloned: {cause}\nCheck the address, the network and git's credentials, "
    "then run this again.",
    "无法克隆 {url}：{cause}\n请检查地址、网络和 git 凭据，再重新运行。",
)
OCCUPIED = Phrase(
    "{path} has files of its own and is not a clone. Move them, or name another folder with --home.",
    "{path} 中已有其他文件，而且不是克隆。请移走它们，或用 --home 指定其他文件夹。",
)
OTHER_REMOTE = Phrase(
    "{path} is a clone of {current}, not of {url}. Name another folder with --home or, if the "
    "repository has moved, run `git remote set-url origin URL` there.",
    "{path} 克隆自 {current}，而不是 {url}。请用 --home 指定其他文件夹；"
    "如果仓库已迁移，请在那里运行 `git remote set-url origin URL`。",
)
ONE_STEP = Phrase(
    'One step was added under "## Every Session", and the rest is as it was.',
    "只在“## Every Session”中添加了一个步骤，其余内容不变。",
)
READ_STEP = Phrase(
    "Read `{name}`: what all agents know. `memcheck shared sync` refreshes it.",
    "阅读 `{name}`：所有智能体的共享记忆。用 `memcheck shared sync` 更新。",
)


def ensure_clone(url: str, root: Path) -> InstallStep:
    url = _absolute(url)
    if (root / ".git").exists() and (repo := Repo.containing(root)):
        _require_remote(repo, url)
        return InstallStep("unchanged", root)
    if root.exists() and any(file.name != CONFIG_NAME for file in root.iterdir()):
        raise MemcheckError(OCCUPIED(path=root))
    root.mkdir(parents=True, exist_ok=True)
    # Only the git folder is moved in, in one step. The first pull then fills the work tree.
    with tempfile.TemporaryDirectory(prefix=".memcheck-", dir=root.resolve().parent) as scratch:
        reply = remote.clone(url, Path(scratch, "clone"))
        if reply.outcome is not ReplyKind.DONE:
            raise MemcheckError(CANNOT_CLONE(url=without_credentials(url), cause=reply.cause))
        repo = Repo(Path(scratch, "clone"), clean_environment())
        if repo.head:
            delete_branch(repo)
        repo.git_dir.replace(root / ".git")
    return InstallStep("installed", root)


def _absolute(url: str) -> str:
    """Return the URL with a local path made absolute, since git will be run from the clone."""
    path = Path(url).expanduser()
    return str(path.absolute()) if "://" not in url and path.exists() else url


def _require_remote(repo: Repo, url: str) -> None:
    current = repo.setting(f"remote.{REMOTE}.url")
    if current is None:
        set_remote(repo, REMOTE, url)
    elif _identity(current) != _identity(url):
        shown = {"current": without_credentials(current), "url": without_credentials(url)}
        raise MemcheckError(OTHER_REMOTE(path=repo.root, **shown))
    elif url not in (current, without_credentials(url)):  # a new token
        set_remote(repo, REMOTE, url)


def _identity(url: str) -> str:
    url = without_credentials(url).removeprefix("file://")
    url = str(Path(url).resolve()) if Path(url).is_absolute() else url
    return url.rstrip("/").removesuffix(".git")


def add_workflow(clone: Clone) -> list[InstallStep]:
    """Write the workflow, and commit it as a pending write."""
    steps = install_workflow(clone.repo)
    text = (clone.root / WORKFLOW_FILE).read_bytes().decode(errors="surrogateescape")
    edit = Edit("file", WORKFLOW_FILE, clone.snapshot(clone.head).files.get(WORKFLOW_FILE), text)
    if steps[0].action != "kept":
        make_pending(clone, clone.signed(clone.subject(WORKFLOW_FILE, "检查每次推送"), [edit]))
    return steps


def has_read_step(workspace: Path) -> bool:
    return CACHE_NAME in text_of(workspace / AGENTS_NAME)


def add_read_step(workspace: Path, language: Language) -> InstallStep:
    file, step = (workspace / AGENTS_NAME).resolve(), READ_STEP(name=CACHE_NAME).render(language)
    rewrite(file, lambda text: with_step(text, step))
    return InstallStep("installed", file, ONE_STEP)


def with_step(text: str, step: str) -> str:
    """Return AGENTS.md with one more item under `## Every Session`, which is made if need be."""
    lines, prose = text.split("\n"), outline(text).prose
    titles = {at: found[1] for at, line in enumerate(prose) if (found := heading(line))}
    start = next((at for at, title in titles.items() if re.search(_SECTION_NAMES, title)), None)
    if start is None:
        return f"{text and with_blank_line(text)}## {SECTION}\n\n- {step}\n"
    end = next((at for at in titles if at > start), len(lines))
    marked = ((at, LIST_MARKER.match(prose[at])) for at in range(start, end))
    items = [(at, item) for at, item in marked if item and not item["indent"]]
    if items:
        last, item = items[-1]
        while last + 1 < end and lines[last + 1][:1].isspace() and lines[last + 1].strip():
            last += 1
        marker = f"{int(item['number']) + 1}{item['delimiter']}" if item["number"] else item[0]
        added = [f"{marker.rstrip()} {step}"]
    else:
        last = max(at for at in range(start, end) if lines[at].strip())
        added = ["", f"- {step}"]
    return "\n".join([*lines[: last + 1], *added, *lines[last + 1 :]])
