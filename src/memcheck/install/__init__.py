"""Setting memcheck up in a repository or a host, and taking it away again."""
