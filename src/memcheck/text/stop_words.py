"""The words that ranking and similarity leave out. Chinese is listed in Simplified characters."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = listed("""
    a about after again all also am an and any are aren as at be because been before being both but
    by can cannot could couldn d did didn do does doesn doing don each for from had hadn has hasn
    have haven having he her here hers herself him himself his how i if in into is isn it its itself
    just ll m me might more most must my myself no nor not of on once only onto or other our ours
    own re s same shall she should shouldn so some such t than that the their theirs them themselves
    then there these they this those through to too until us ve very was wasn we were weren what
    when where which while who whom whose why will with would wouldn you your yours yourself
""")

STOP_CHARACTERS = frozenset("的了着是在和与及或也都就而且之其这那个些们吗呢吧啊把被我你他她它一")
