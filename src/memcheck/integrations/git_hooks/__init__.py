"""The git hooks, and the same checks under pre-commit."""
