"""A short name for a memory: the first thing that its text speaks of."""

import re
from datetime import date
from itertools import dropwhile

from memcheck.language.cues.cue import Cue
from memcheck.language.dates import dates_in
from memcheck.language.utterance import EDGES, ENDS, URL, Utterance, folded_in_place
from memcheck.store.compose import clipped
from memcheck.text.chinese import has_han
from memcheck.text.stop_words import STOP_WORDS

MOST_WORDS, MOST_HAN = 5, 12
NAME_LENGTH = 50
_ANY_DAY = date(2000, 1, 1)

# The verb of an order goes too: "Ship cakes" would be a poor name for "Never ship cakes".
_OPENING = Cue(
    r"(?:<forbid>|always|can'?t) (?:ever )?(?!<taste>)[a-z]+ (?=\S)",
    r"最[终后]|倾向于|<standing>|<usually>|<forbid>|<must>|<want>|<taste>|<degree>|<chose>|<we>|'\w+",
    r"(?=[a-z])(?:<steer>|<light>|<recurring>)|以后|所有|每次|一?[个名位](?!人)|使用|千万|绝对|老是|之?前"
    r"|对(?![外方接账])|[我你的把请就都是要再]|用(?!户)",
    yes="never ship cakes | 必须 | 所有报价",
    no="cakes | 报价",
)
_PAST_SUBJECT = Cue(
    r"[,;:。!?(]|\.(?: |$)| [—–-] |<must>|<forbid>|<because>|<occasion>|<standing>|<kept>",
    r"\b(?:is|are|has|have|and|but|so|that|which|with|rather|instead|over|i|we|you)\b"
    r"|(?<![成首])都|指的|是|直接|一定|(?<![纪重主需摘])要",
    yes="totals, always | bugs are tracked",
    no="export bugs",
)


def name_for(text: str) -> str:
    line = " ".join(re.sub(r"[\[\]<>`*\"“”「」]", "", URL.sub(" ", text)).split()) or text
    rest = Utterance(line, folded_in_place(line))
    while (shorter := _after_opening(rest)).text.strip(ENDS) and shorter != rest:
        rest = shorter
    ends = _PAST_SUBJECT.pattern.finditer(rest.plain, 2)
    places = [it.start() for it in ends if not re.fullmatch("..了", rest.plain[: it.start()])]
    places += [
        dated.start for dated in dates_in(rest.plain, _ANY_DAY) if has_han(line) and dated.start
    ]
    name = rest.text[: min(places, default=None)].strip(EDGES + ENDS) or line
    if has_han(name):
        return clipped(name, MOST_HAN if not re.search("[A-Za-z]", name) else NAME_LENGTH // 2)
    return capitalised(clipped(without_loose_end(" ".join(name.split()[:MOST_WORDS])), NAME_LENGTH))


def _after_opening(rest: Utterance) -> Utterance:
    if dated := next((it for it in dates_in(rest.plain, _ANY_DAY) if it.start == 0), None):
        return rest.part(dated.end)
    opening = _OPENING.pattern.match(rest.plain)
    word = re.match(r"[a-z]+(?=[ ']|$)", rest.plain)
    if opening or (word and word[0] in STOP_WORDS):
        return rest.part(max(found.end() for found in (opening, word) if found))
    return rest


def without_loose_end(text: str) -> str:
    """Return the text without the last words that lead on to what was cut off."""
    kept = dropwhile(lambda word: word.lower() in STOP_WORDS, reversed(text.split()))
    return " ".join(reversed(list(kept))) or text


def capitalised(text: str) -> str:
    """Capitalise the first word, unless it is an address, an identifier or Latin amid Chinese."""
    is_word = re.match("[a-z'-]+(?:,? |[.]?$)", text) and not has_han(text)
    return text[0].upper() + text[1:] if is_word else text
