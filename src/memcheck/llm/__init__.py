"""Asking a language model, behind a server or a program, for JSON."""
