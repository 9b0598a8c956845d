"""Where OpenClaw keeps its settings and workspaces on this machine, and the limits that it sets."""

import os
from pathlib import Path

from memcheck.host_paths.settings import absolute_path, env_path, folders_in, read_json, value_in


def openclaw_state() -> Path:
    profile = os.environ.get("OPENCLAW_PROFILE", "").strip()
    suffix = "" if profile.lower() in ("", "default") else f"-{profile}"
    return env_path("OPENCLAW_STATE_DIR") or Path.home() / f".openclaw{suffix}"


def openclaw_setting(*keys: str) -> object:
    """Return the value of `openclaw.json` at these nested keys."""
    return value_in(read_json(openclaw_state() / "openclaw.json"), *keys)


def openclaw_workspace() -> Path:
    """Return the default agent's workspace."""
    return next(iter(openclaw_workspaces().values()))


def openclaw_workspaces() -> dict[str, Path]:
    """Return each agent's workspace by its id, the default agent's first."""
    state = openclaw_state()
    agents = openclaw_setting("agents")
    entries = value_in(agents, "entries")
    entries = entries if isinstance(entries, dict) else {}
    usual = absolute_path(value_in(agents, "defaults", "workspace")) or state / "workspace"
    found = {"main": usual}
    for folder in folders_in(state, "workspace-*"):
        found.setdefault(folder.name.removeprefix("workspace-"), folder)
    for agent, entry in entries.items():
        fallback = usual if agent == "main" else state / f"workspace-{agent}"
        found[agent] = absolute_path(value_in(entry, "workspace")) or fallback
    found["main"] = env_path("OPENCLAW_WORKSPACE_DIR") or found["main"]
    return found


def workspace_around(folder: Path) -> Path | None:
    """Return the innermost of the agents' workspaces that holds a folder."""
    real = Path(os.path.realpath(folder))
    workspaces = (Path(os.path.realpath(it)) for it in openclaw_workspaces().values())
    return max(filter(real.is_relative_to, workspaces), default=None)


def plugin_folder() -> Path:
    return openclaw_state() / "extensions" / "memcheck"


def hook_folder() -> Path:
    """Return the place of the folder hook, which the first release installed."""
    return openclaw_state() / "hooks" / "memcheck"


def plugin_is_barred() -> bool:
    """Return whether the owner's settings keep every plugin from loading, or ours by name."""
    return openclaw_setting("plugins", "enabled") is False or "memcheck" in plugins_listed("deny")


def plugins_listed(kind: str) -> list[object]:
    """Return the plugins in the list "allow" or "deny". An empty "allow" allows all."""
    listed = openclaw_setting("plugins", kind)
    return listed if isinstance(listed, list) else []


def plugin_is_on() -> bool:
    """Return whether our plugin is in place, and may add to prompts."""
    entry = openclaw_setting("plugins", "entries", "memcheck")
    return (
        (plugin_folder() / "index.js").is_file()
        and not plugin_is_barred()
        and "memcheck" in (plugins_listed("allow") or ["memcheck"])
        and value_in(entry, "enabled") is not False
        and value_in(entry, "hooks", "allowConversationAccess") is True
        and value_in(entry, "hooks", "allowPromptInjection") is not False
    )


def hook_is_on() -> bool:
    hooks = openclaw_setting("hooks", "internal")
    is_named = value_in(hooks, "entries", "memcheck", "enabled") is True
    is_enabled = value_in(hooks, "enabled") is True and (is_named or not value_in(hooks, "entries"))
    return is_enabled and (hook_folder() / "handler.js").is_file()


def is_plugged_in() -> bool:
    return plugin_is_on() or hook_is_on()


def shared_home() -> Path:
    """Return the default place of the shared-memory clone, and of its `config.json`."""
    return openclaw_state() / "shared-memory"


def shared_clone() -> Path:
    """Return the shared-memory clone: its default place, unless `config.json` there names another.

    In a clone that file may have been pulled, with another machine's path, so it is not followed.
    """
    home = shared_home()
    if os.path.exists(home / ".git"):
        return home
    return absolute_path(value_in(read_json(home / "config.json"), "local_path")) or home


def host_caps(workspace: Path, otherwise: tuple[int, int]) -> tuple[int, int]:
    """Return the caps on one file and on all that `openclaw.json` sets for a workspace's agent."""
    for agent, folder in openclaw_workspaces().items():
        if os.path.realpath(folder) == os.path.realpath(workspace):
            return (
                _setting(agent, "bootstrapMaxChars") or otherwise[0],
                _setting(agent, "bootstrapTotalMaxChars") or otherwise[1],
            )
    return otherwise


def _setting(agent: str, key: str) -> int | None:
    places = ("entries", agent), ("defaults",)
    values = (openclaw_setting("agents", *place, key) for place in places)
    return next((value for value in values if type(value) is int and value > 0), None)
