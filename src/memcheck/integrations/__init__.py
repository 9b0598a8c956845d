"""What calls memcheck on a user's behalf: git, GitHub Actions and the agent hosts."""
