"""Wording that shows what kind of memory a sentence is, or that it is none."""
