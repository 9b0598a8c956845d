"""Whether a later statement takes the place of an earlier one."""

from memcheck.language.cues import links
from memcheck.language.cues.substance import shared_words, shares_subject, subject_words, substance
from memcheck.language.utterance import folded_in_place
from memcheck.similarity.difference import Mismatch, difference


def reverses(later: str, earlier: str) -> bool:
    """Return whether it says the opposite, or announces a change on the same subject.

    Another object alone reverses only a decision: "I dislike olives" leaves "I dislike capers"
    standing.
    """
    later, earlier = map(_as_an_order, (later, earlier))
    new, old = folded_in_place(later), folded_in_place(earlier)
    reason = links.BECAUSE(old)
    claim = old[: reason.start() or None] if reason else old
    if (given_up := links.IN_PLACE_OF(new)) and not links.IN_PLACE_OF(old):
        return _gives_up(new[: given_up.start()], new[given_up.end() :], claim)
    if not shares_subject(claim, new):
        return False
    if links.CHANGE(new):
        is_told_again = links.CHANGE(old) and set(subject_words(new)) <= set(subject_words(old))
        # "Cancel the deploy" is an errand, and names too little of "never deploy on Fridays".
        is_errand = links.DROP(new) and 2 * shared_words(claim, new) <= substance(claim)
        return shares_subject(new, old) and not (is_told_again or is_errand)
    found = difference(later, earlier)
    if found and found.mismatch in (Mismatch.CHOICE, Mismatch.NUMBER):
        return bool(links.CHOSEN(new) and links.CHOSEN(old))
    return found is not None and found.mismatch in (Mismatch.NEGATION, Mismatch.OPPOSITE)


def _as_an_order(text: str) -> str:
    """Return the text without "don't forget to", which neither forbids nor forgets anything."""
    found = links.REMINDER(folded_in_place(text))
    return text[: found.start()] + text[found.end() :] if found else text


def _gives_up(rest: str, given_up: str, claim: str) -> bool:
    """Return whether what is given up is named in the claim, and the rest is on its subject."""
    is_on_subject = not substance(rest) or shares_subject(claim, f"{rest} {given_up}")
    return is_on_subject and shares_subject(given_up.partition(",")[0], claim)
