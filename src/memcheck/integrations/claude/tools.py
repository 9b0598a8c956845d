"""The tools of Claude Code's that `hooks/hooks.json` has us called for."""

EDITING_TOOLS = ("Write", "Edit", "MultiEdit")
# These may change any file, or take the session to another working tree.
ROAMING_TOOLS = ("Bash", "PowerShell", "EnterWorktree")
