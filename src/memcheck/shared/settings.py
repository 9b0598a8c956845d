"""config.json, which lies in the clone, and which the remote may hold another agent's copy of."""

import json
import os
import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.git.blobs import Blobs
from memcheck.git.files import exclude
from memcheck.git.log import ALL_REFS, commits, reflog
from memcheck.git.remote import REMOTE, without_credentials
from memcheck.git.writing import hide_edits
from memcheck.phrase import Excerpt, Phrase
from memcheck.shared.clone import CONFIG_NAME, STATE_FORMAT, Clone
from memcheck.snapshot.base import MAX_FILE_BYTES
from memcheck.state import write_beside
from memcheck.text.decode import decode

_AGENT_ID = r"\w(?:[\w.@+ -]{0,62}\w)?"
_NEVER_COMMITTED = (f"/{CONFIG_NAME}", ".memcheck-*.tmp")

NO_CONFIG = Phrase(
    "{path} is missing, is not JSON or has no agent_id. Run `memcheck shared install URL "
    "--agent-id ID`.",
    "{path} 不存在、不是 JSON 或缺少 agent_id。请运行 `memcheck shared install URL --agent-id ID`。",
)
HAS_LEFT = Phrase(
    "The agent in {path} no longer shares memory. Run `memcheck shared install URL --agent-id ID` "
    "there, or name another agent's folder with --workspace.",
    "{path} 中的智能体已退出共享记忆。请在那里运行 `memcheck shared install URL --agent-id ID`，"
    "或用 --workspace 指定其他智能体的文件夹。",
)
BAD_AGENT = Phrase(
    '"{agent}" cannot be an agent id. Use up to 64 letters, digits and hyphens, as in agent-home.',
    "“{agent}”不能用作智能体 ID。请使用不超过 64 个字母、数字和连字符，例如 agent-home。",
)
MAY_BE_ANOTHERS = Phrase(
    '{path} came from the remote, so "{agent}" may be another agent\'s id. If so, run `memcheck '
    "shared install URL --agent-id ID`.",
    "{path} 来自远程仓库，“{agent}”可能是其他智能体的 ID。如果是，请运行 "
    "`memcheck shared install URL --agent-id ID`。",
)


def checked_agent(agent: str) -> str:
    if not re.fullmatch(_AGENT_ID, agent.strip()):
        raise MemcheckError(BAD_AGENT(agent=Excerpt(agent)))
    return agent.strip()


def settle_config(clone: Clone, agent: str | None = None) -> None:
    """Decide who this agent is. An edit of the file counts; a copy that git brought does not."""
    own, here = clone.state.get("config"), str(clone.workspace)
    if here in clone.left:
        if not agent:
            raise MemcheckError(HAS_LEFT(path=here))
        clone.remember(left=[name for name in clone.left if name != here])
    if agent and own and clone.other_workspaces and clone.workspace != clone.first_workspace:
        clone.remember(agents=clone.others | {here: checked_agent(agent)})
        agent = None
    elif agent:
        others = {name: it for name, it in clone.others.items() if name != here}
        clone.remember(workspace=here, agents=others)
    found = None
    with suppress(OSError):
        found = _parsed(clone.config_file.read_bytes())
    is_known = own and found and own["agent_id"] == found["agent_id"]
    if found and not is_known and found["agent_id"] in _ids_in_history(clone):
        found = own or (None if agent else _own_among_copies(clone, found))
    config = found or own or {}
    if not (agent or config):
        raise MemcheckError(NO_CONFIG(path=clone.config_file))
    url = clone.settings.get(f"remote.{REMOTE}.url") or ""
    fixed = {
        "repo_url": without_credentials(url),
        "agent_id": checked_agent(agent or config["agent_id"]),
    }
    if os.path.realpath(os.path.expanduser(str(config.get("local_path")))) != str(clone.root):
        fixed["local_path"] = str(clone.root)
    blank = dict.fromkeys(("repo_url", "local_path", "agent_id", "last_sync"), "")
    keep_out_of_commits(clone)
    _store(clone, blank | {"version": STATE_FORMAT} | config | fixed)


def _parsed(data: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        config = json.loads(decode(data).text)
        if isinstance(config, dict) and isinstance(config.get("agent_id"), str):
            return config if config["agent_id"].strip() else None
    return None


def _ids_in_history(clone: Clone) -> set[str]:
    history = commits(clone.repo, ALL_REFS, paths=(CONFIG_NAME,))
    blobs = {blob.id for commit in history for blob in commit.changes.values() if blob}
    copies = (_parsed(data or b"") for data in Blobs(clone.repo).read(list(blobs), MAX_FILE_BYTES))
    return {config["agent_id"] for config in copies if config}


def _own_among_copies(clone: Clone, found: dict[str, Any]) -> dict[str, Any]:
    """Return the config with this agent's own id, in a clone that the original scripts made.

    Their pulls overwrite the file. The reflog alone tells the commits made here from those that
    came.
    """
    log = "\n".join(reason for _, reason in reflog(clone.repo))
    if signed := re.findall(rf"(?m)^commit[^:]*: 🧠 \[({_AGENT_ID})\]", log):
        return found | {"agent_id": signed[-1]}
    if not re.search("(?m)^commit", log):
        clone.notice(MAY_BE_ANOTHERS(path=clone.config_file, agent=Excerpt(found["agent_id"])))
    return found


def _store(clone: Clone, config: dict[str, Any]) -> None:
    clone.remember(config=config)
    with suppress(OSError):
        if _parsed(clone.config_file.read_bytes()) == config:
            return
    text = json.dumps(config, indent=2, ensure_ascii=False) + "\n"
    # Replaced and never followed: the remote could have made it a link to any file.
    content = text.encode(errors="backslashreplace")
    write_beside(clone.config_file, content).replace(clone.config_file)


def keep_out_of_commits(clone: Clone) -> None:
    """Hide the file from `git add -A`, whether or not the remote tracks one."""
    exclude(clone.repo.git_path("info/exclude"), _NEVER_COMMITTED)
    if CONFIG_NAME in clone.snapshot(clone.head).files:
        hide_edits(clone.repo, CONFIG_NAME, hidden=True)


def record_sync(clone: Clone) -> None:
    """Save the time of the sync: local and without an offset, as the original scripts do."""
    moment = clone.now.astimezone().replace(tzinfo=None).isoformat(timespec="seconds")
    _store(clone, clone.state["config"] | {"last_sync": moment})


def last_sync(clone: Clone) -> datetime | None:
    try:
        return datetime.fromisoformat(clone.state["config"]["last_sync"]).astimezone()
    except (ValueError, TypeError, OverflowError):
        return None
