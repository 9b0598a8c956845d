"""Word lists: the forms of a word, its synonyms, and what it does to a statement."""
