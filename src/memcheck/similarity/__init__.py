"""Whether two texts say the same, and finding the entries that are worth comparing."""
