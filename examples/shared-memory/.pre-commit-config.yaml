default_install_hook_types: [pre-commit, pre-merge-commit, commit-msg, pre-push]
repos:
  - repo: https://github.com/OWNER/memcheck
    rev: COMMIT
    hooks:
      - id: memcheck
        verbose: true  # or pre-commit hides the warnings
      - id: memcheck-commit-msg
        verbose: true
