"""What became of the entries that a change took away."""
