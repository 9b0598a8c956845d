"""Which of Claude Code's events the user wants answered."""

import os

EDITING_TOOLS = ("Write", "Edit", "MultiEdit")


def opted_in(feature: str, arguments: list[str]) -> bool:
    """Return whether a feature is on: by a flag, or for the plugin's fixed commands a variable."""
    variable = os.environ.get(f"MEMCHECK_AUTO_{feature.upper()}", "")
    return f"--{feature}" in arguments or variable.strip().lower() in ("1", "true", "yes", "on")
