"""memcheck fix: the repairs that lose nothing and invent nothing."""
