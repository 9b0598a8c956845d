"""OpenClaw's hook, skills and schedule, and installing them."""
