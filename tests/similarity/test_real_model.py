"""Our encoder against sentence-transformers, on the default model.

It needs PyTorch and a download, so it runs only where sentence-transformers has been installed.
"""

import os

import pytest

from memcheck.similarity.embedding import DEFAULT_MODEL, embed

reference = pytest.importorskip("sentence_transformers")
# Before the test is given an empty home, so that the model is downloaded only once.
HUB_CACHE = os.environ.get("HF_HUB_CACHE", os.path.expanduser("~/.cache/huggingface/hub"))
TEXTS = [
    "Fire the kiln on Thursdays.",
    "窑每周四烧一次。",
    "Deploys go through `make release`, 不要手动推送 🚀",
    "The glaze must dry overnight before the second coat. " * 40,
]


@pytest.mark.parametrize("saved_again", [False, True])
def test_the_vectors_are_those_of_sentence_transformers(tmp_path, saved_again):
    """Saving it again writes the settings in the installed release's own form."""
    theirs = reference.SentenceTransformer(DEFAULT_MODEL, device="cpu", cache_folder=HUB_CACHE)
    model = DEFAULT_MODEL
    if saved_again:
        theirs.save(model := str(tmp_path / "model"))
    wanted = theirs.encode([text.strip() for text in TEXTS], normalize_embeddings=True)
    assert (wanted * embed(TEXTS, model)).sum(axis=1).min() > 0.999
