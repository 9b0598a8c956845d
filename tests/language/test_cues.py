"""Each cue against its own examples."""

import pytest

from memcheck.extract import subject
from memcheck.language.cues import kinds, links, memories, substance, vetoes
from memcheck.language.cues.cue import Cue
from memcheck.language.cues.words import CLASSES
from memcheck.language.utterance import utterance_of
from memcheck.text.tokens import fold

CUES = {
    name: cue
    for module in (kinds, links, memories, substance, vetoes, subject)
    for name, cue in vars(module).items()
    if isinstance(cue, Cue)
}


def plain(examples):
    return [utterance_of(example).plain for example in examples.split(" | ")]


@pytest.mark.parametrize("name", CUES)
def test_a_cue_fits_its_examples_and_not_their_look_alikes(name):
    cue = CUES[name]
    assert [example for example in plain(cue.yes) if not cue(example)] == []
    assert [example for example in plain(cue.no) if cue(example)] == []


@pytest.mark.parametrize("name", CUES)
def test_each_pattern_has_an_example(name):
    patterns = [Cue(pattern, yes="", no="") for pattern in CUES[name].patterns]
    assert [it.patterns for it in patterns if not any(map(it, plain(CUES[name].yes)))] == []


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_is_used_and_folded(name):
    assert any(f"<{name}>" in pattern for cue in CUES.values() for pattern in cue.patterns)
    assert fold(CLASSES[name]) == CLASSES[name]
