"""Our encoder against sentence-transformers, on the default model.

That needs PyTorch and a download. So it runs in an environment of
its own, and only if REFERENCE_PYTHON names that environment's Python.
"""

import json
import os
import subprocess

import pytest

from memcheck.similarity.embedding import DEFAULT_MODEL, embed

PYTHON = os.environ.get("REFERENCE_PYTHON")
# Before the test is given an empty home, so that the model is downloaded only once.
ENVIRONMENT = dict(os.environ)
TEXTS = [
    "Fire the kiln on Thursdays.",
    "窑每周四烧一次。",
    "Deploys go through `make release`, 不要手动推送 🚀",
    " ".join(["The glaze must dry overnight before the second coat."] * 40),
]
REFERENCE = """
import json, sys
from sentence_transformers import SentenceTransformer

model = SentenceTransformer(sys.argv[1], device="cpu")
model.save(sys.argv[2])
print(json.dumps(model.encode(sys.argv[3:], normalize_embeddings=True).tolist()))
"""


@pytest.mark.slow
@pytest.mark.skipif(not PYTHON, reason="REFERENCE_PYTHON names no sentence-transformers")
def test_the_vectors_are_those_of_sentence_transformers(tmp_path):
    """Saving the model again writes its settings in the installed release's own form."""
    command = [PYTHON, "-c", REFERENCE, DEFAULT_MODEL, str(tmp_path), *TEXTS]
    wanted = json.loads(subprocess.check_output(command, env=ENVIRONMENT, timeout=900))
    for model in (DEFAULT_MODEL, str(tmp_path)):
        assert (embed(TEXTS, model) * wanted).sum(axis=1).min() > 0.999
