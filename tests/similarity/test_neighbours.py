from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.similarity.neighbours import Neighbours, term_hashes, unpacked

TEXTS = st.lists(st.sets(st.sampled_from("abcdefghijkl"), min_size=1), min_size=8, max_size=30)


@pytest.mark.slow
@given(TEXTS)
def test_searching_for_one_text_finds_what_the_whole_index_does(texts):
    packed = list(map(term_hashes, texts))
    counts = Counter(term for one in packed for term in unpacked(one))
    whole = Neighbours(packed, range(len(packed)), counts)
    for place, text in enumerate(texts):
        alone = Neighbours(packed, [place], counts)
        assert alone.of(place) == whole.of(place)
        assert alone.weight(min(text)) == whole.weight(min(text))
