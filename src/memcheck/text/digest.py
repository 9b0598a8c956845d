"""Short hashes of text, by which our files name things without holding their words."""


def digest(text: str, digits: int = 64, errors: str = "replace") -> str:
    """Return the first digits of a text's SHA-256. Stored ids depend on this staying as it is."""
    from hashlib import sha256

    return sha256(text.encode(errors=errors)).hexdigest()[:digits]
