"""Every call to git. No other package builds a git command."""
