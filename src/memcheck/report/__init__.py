"""Printing: the console, a reporter for each format, and exit statuses."""
