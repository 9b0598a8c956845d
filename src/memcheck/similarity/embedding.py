"""Texts as unit vectors that are close when the meanings are, from the `semantic` extra."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from memcheck.errors import NO_EXTRA, MemcheckError
from memcheck.phrase import Phrase
from memcheck.similarity.vector_cache import open_vector_cache
from memcheck.text.chinese import simplified

if TYPE_CHECKING:
    from memcheck.similarity.encoder import Encoder, Vectors

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODEL_VARIABLE = "MEMCHECK_EMBEDDING_MODEL"
NEEDED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
MODEL_FILES = (*NEEDED_FILES, "modules.json", "sentence_bert_config.json", "1_Pooling/config.json")

NO_MODEL = Phrase(
    "The embedding model {model} is not a folder here, and could not be downloaded ({cause}). "
    "Check the name and the connection, or set {variable} to a folder that holds the model.",
    "嵌入模型 {model} 不是本机的文件夹，也无法下载（{cause}）。"
    "请检查名称和网络，或将 {variable} 设为模型所在的文件夹。",
)
BAD_MODEL = Phrase(
    "The embedding model in {folder} cannot be run ({cause}). Choose a sentence-transformers model "
    "of the BERT or XLM-RoBERTa kind, with config.json, tokenizer.json and model.safetensors.",
    "无法运行 {folder} 中的嵌入模型（{cause}）。请选择 BERT 或 XLM-RoBERTa 类的 "
    "sentence-transformers 模型，且须包含 config.json、tokenizer.json 和 model.safetensors。",
)


def embed(
    texts: Sequence[str],
    model: str | None = None,
    *,
    progress: Callable[[int, int], None] | None = None,
) -> "Vectors":
    """Return a row for each text, so that the product of two rows is their texts' cosine.

    `model` is a folder or a name on the hub; else the environment's, else the default. It must not
    come from a repository's configuration. `progress` is told how many new texts of how many are
    done. A text that was embedded before comes from the cache, without starting the model.
    """
    for module in ("numpy", "tokenizers", "huggingface_hub"):
        if find_spec(module) is None:
            raise MemcheckError(NO_EXTRA(option="--semantic", extra="semantic", module=module))
    import numpy as np

    if not texts:
        return np.zeros((0, 0), np.float32)
    folder = _model_folder(model or os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL)
    with _blaming(folder):
        identity = _identity(folder)
    # One script for both kinds of Chinese, so that an entry and its conversion are the same point.
    plain = [" ".join(simplified(text).split()) for text in texts]
    with open_vector_cache(identity) as cache:
        known = {text: row for text in set(plain) if (row := cache.get(text))}
        new = sorted(set(plain) - known.keys())
        done = 0
        for batch in _encoded(new, folder, identity):
            cache.put(batch)
            known |= batch
            done += len(batch)
            if progress:
                progress(done, len(new))
    rows = np.frombuffer(b"".join(known[text] for text in plain), "<f2")
    return rows.reshape(len(plain), -1).astype(np.float32)


def _encoded(texts: list[str], folder: Path, identity: str) -> Iterator[dict[str, bytes]]:
    """Yield batches of vectors in half precision, like the cache's, so that results agree."""
    if texts:
        with _blaming(folder):
            for numbers, vectors in _encoder(folder, identity).batches(texts):
                rows = zip(numbers, vectors.astype("<f2"), strict=True)
                yield {texts[number]: row.tobytes() for number, row in rows}


@lru_cache(maxsize=1)
def _encoder(folder: Path, identity: str) -> "Encoder":
    from memcheck.similarity.encoder import Encoder

    return Encoder(folder)


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise MemcheckError(BAD_MODEL(folder=folder, cause=_cause(error))) from None


def _identity(folder: Path) -> str:
    """Return a hash that changes with the model's files, without reading half a gigabyte."""
    present = [name for name in MODEL_FILES if name in NEEDED_FILES or (folder / name).exists()]
    stats = [(name, (folder / name).stat()) for name in present]
    marks = [os.path.realpath(folder), *((name, s.st_size, s.st_mtime_ns) for name, s in stats)]
    return blake2b(ascii(marks).encode(), digest_size=8).hexdigest()


def _model_folder(model: str) -> Path:
    """Return the model's folder, downloading it only if it was never downloaded before."""
    folder = Path(os.path.expanduser(model))
    # A repository could hold a folder with the default model's name.
    if model != DEFAULT_MODEL and os.path.isdir(folder):
        return folder
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        kept = [try_to_load_from_cache(model, name) for name in NEEDED_FILES]
        if all(isinstance(file, str) for file in kept):
            return Path(str(kept[0])).parent
        return Path(snapshot_download(model, allow_patterns=[*MODEL_FILES, "*_config.json"]))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        phrase = NO_MODEL(model=model, cause=_cause(error), variable=MODEL_VARIABLE)
        raise MemcheckError(phrase) from None


def _cause(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0].partition(". ")[0]
    return f"{type(error).__name__}: {first_line[:200]}"
