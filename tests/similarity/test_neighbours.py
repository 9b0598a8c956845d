import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.similarity.neighbours import Neighbours, term_hashes

TEXTS = st.lists(st.sets(st.sampled_from("abcdefghijkl"), min_size=1), min_size=8, max_size=30)


@pytest.mark.slow
@given(TEXTS)
def test_searching_for_one_text_finds_what_the_whole_index_does(texts):
    packed = list(map(term_hashes, texts))
    whole = Neighbours(packed, range(len(packed)))
    for place, text in enumerate(texts):
        alone = Neighbours(packed, [place])
        assert alone.of(place) == whole.of(place)
        assert alone.weight(min(text)) == whole.weight(min(text))
