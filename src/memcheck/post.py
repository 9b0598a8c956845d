"""The one way that memcheck sends anything: a POST to an address that the user gave."""

from collections.abc import Mapping
from itertools import chain, islice
from urllib.parse import urlsplit

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_CHUNK = 1024


def host_of(address: str) -> str | None:
    """Return the host of an http or https address, or None if it is no such address."""
    try:
        parts = urlsplit(address)
        return parts.hostname if parts.scheme in ("http", "https") and parts.port != 0 else None
    except ValueError:
        return None


def post_json(
    address: str, body: bytes, seconds: float, most_bytes: int, headers: Mapping[str, str] = {}
) -> tuple[int, bytes]:
    """Return the reply's status and its start, or raise OSError. `seconds` is for each read.

    The body goes where the user said: not through a redirect, nor from loopback to a proxy.
    """
    import requests

    with requests.Session() as session:
        session.trust_env = host_of(address) not in LOOPBACK
        reply = session.post(
            address,
            body,
            headers={"Content-Type": "application/json; charset=utf-8", **headers},
            auth=lambda request: request,  # Or a password of ~/.netrc would be sent.
            timeout=seconds,
            allow_redirects=False,
            stream=True,
        )
        with reply:
            answer = chain.from_iterable(reply.iter_content(_CHUNK))
            return reply.status_code, bytes(islice(answer, most_bytes))
