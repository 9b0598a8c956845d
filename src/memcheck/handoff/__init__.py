"""What a handoff claims, and what the files and git say of those claims."""
