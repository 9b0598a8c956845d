"""The rules. Each turns what a lower package has found into findings, and `table.py` lists them."""
