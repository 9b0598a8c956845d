"""`memcheck forget`: removing an entry, and every copy of it that memcheck keeps."""
