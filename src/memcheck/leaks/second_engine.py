"""detect-secrets, asked about the random words that our own formats and labels leave undecided.

Importing it takes longer than a whole commit check, so each plugin has a cheap trigger. Plugins are
called directly: nothing is verified over the network, no file is read and no setting is loaded.
The entropy and keyword plugins are left out, since they fire on hashes, ids and prose.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.phrase import Phrase


class Plugin(NamedTuple):
    issuer: str
    module: str
    detector: str
    word: str  # what the whole word must match
    cue: str = ""  # what must stand before it, for a plugin that reads labels


PLUGINS = (
    Plugin("Artifactory", "artifactory", "ArtifactoryDetector", r"AKC\w{60,}|AP[0-9A-F]\w{22,26}"),
    Plugin("Mailchimp", "mailchimp", "MailchimpDetector", r"\w{32}-us\d\d?"),
    Plugin("Square", "square_oauth", "SquareOAuthDetector", r"sq0csp-.*"),
    Plugin("Twilio", "twilio", "TwilioKeyDetector", r"SK[0-9a-f]{32}"),
    Plugin("SoftLayer", "softlayer", "SoftlayerDetector", r".*/v3(?:\.1)?/\w{64}", "http"),
    Plugin("SoftLayer", "softlayer", "SoftlayerDetector", r"\w{64}", "softlayer"),
    Plugin("Cloudant", "cloudant", "CloudantDetector", r"\w{64}|[a-z]{24}", "cloudant"),
    Plugin("IBM Cloud", "ibm_cloud_iam", "IbmCloudIamDetector", r"[\w-]{44}", "ibm"),
    Plugin("AWS", "aws", "AWSKeyDetector", r"A3T[A-Z0-9]{17}"),
)
ANY_WORD = "|".join(plugin.word for plugin in PLUGINS)


def ask_detect_secrets(scan: ScanText, start: int, end: int) -> Iterator[Leak]:
    word = scan.text[start:end]
    if not 20 <= len(word) <= 200 or not regex(ANY_WORD).fullmatch(word):
        return
    before = scan.before(start)
    for plugin in PLUGINS:
        if plugin.cue in before and regex(plugin.word).fullmatch(word):
            line = before + word if plugin.cue else word
            for value in _detector(plugin.module, plugin.detector).analyze_string(line):
                if (offset := word.find(value)) >= 0:
                    kind = Phrase(f"{plugin.issuer} key", f"{plugin.issuer} 密钥")
                    yield Leak(kind, start + offset, start + offset + len(value))


@cache
def _detector(module: str, name: str) -> Any:
    return getattr(import_module(f"detect_secrets.plugins.{module}"), name)()
