"""`history` and `restore`: each entry's past, and bringing lost entries back."""
