"""As much Markdown as memcheck needs: prose and code, blocks, links and marked blocks."""
