"""Memory that the code has outgrown."""
