"""Whether a later statement takes the place of an earlier one."""

from memcheck.language.cues import links
from memcheck.language.cues.substance import shares_subject, subject_words
from memcheck.language.utterance import folded_in_place
from memcheck.similarity.difference import Mismatch, difference


def reverses(later: str, earlier: str) -> bool:
    """Return whether it says the opposite, or announces a change on the same subject.

    Another object alone is no reversal: "I dislike olives" leaves "I dislike capers" standing.
    """
    new, old = folded_in_place(later), folded_in_place(earlier)
    reason = links.BECAUSE(old)
    if not shares_subject(old[: reason.start() or None] if reason else old, new):
        return False
    if links.CHANGE(new):
        # The same change may be told twice.
        return not links.CHANGE(old) or not set(subject_words(new)) <= set(subject_words(old))
    found = difference(later, earlier)
    return found is not None and found.mismatch in (Mismatch.NEGATION, Mismatch.OPPOSITE)
