"""detect-secrets, asked about every random word that our own formats and labels leave undecided.

All its plugins for token formats judge, called directly: nothing is verified over the network, no
file is read and no setting is loaded. Those for entropy and keywords are left out, since they fire
on hashes, ids and prose. Importing it takes longer than a whole commit check, so hashes and UUIDs,
the random words of every day, are put to it only after the name of a service whose keys look so.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import ScanText, regex

_LENGTHS = range(20, 201)
_HASH = r"[0-9a-fA-F-]+|sha\d+-.*"
_HEX_ISSUERS = ("softlayer", "cloudant", "ibm")
# They find what is no token, or what we judge by more than its shape.
_OTHER_PLUGINS = ("Basic Auth Credentials", "Private Key", "Public IP (ipv4)", "JSON Web Token")
# What follows the issuer in a plugin's name.
_KIND_WORDS = r"(?: (?:IAM|OAuth|API|Access|Bot|Key|Token|tokens|Secret|Credentials))+$"


def ask_detect_secrets(scan: ScanText, start: int, end: int) -> Iterator[Leak]:
    word = scan.text[start:end]
    if len(word) not in _LENGTHS:
        return
    before = scan.before(start)
    if regex(_HASH).fullmatch(word) and not any(issuer in before for issuer in _HEX_ISSUERS):
        return
    from memcheck.leaks.formats import key_of

    for plugin in _plugins():
        # Some plugins want the word alone, and others its label too.
        for value in dict.fromkeys(
            chain(plugin.analyze_string(word), plugin.analyze_string(before + word))
        ):
            if (offset := word.find(value)) >= 0:
                issuer = regex(_KIND_WORDS).sub("", plugin.secret_type)
                yield Leak(key_of(issuer), start + offset, start + offset + len(value))


@cache
def _plugins() -> list[Any]:
    from detect_secrets import plugins
    from detect_secrets.plugins.base import RegexBasedDetector
    from detect_secrets.util.importlib import import_types_from_package

    found = import_types_from_package(
        plugins,
        lambda it: (
            not (isinstance(it, type) and issubclass(it, RegexBasedDetector))
            or it is RegexBasedDetector
        ),
    )
    detectors = sorted((kind() for kind in found), key=lambda plugin: plugin.secret_type)
    return [plugin for plugin in detectors if plugin.secret_type not in _OTHER_PLUGINS]
