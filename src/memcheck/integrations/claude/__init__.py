"""Claude Code's hooks, and installing them."""
