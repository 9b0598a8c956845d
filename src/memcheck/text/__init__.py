"""Bytes as text, and text as words and terms."""
