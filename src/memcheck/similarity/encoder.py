"""A sentence encoder of the BERT family, run in numpy from a sentence-transformers folder.

The forward pass is a few matrix products, and the weights are mapped rather than read. That starts
in well under a second and spares users a deep-learning runtime of several hundred megabytes.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

# These number their positions from just after the padding token's id.
ROBERTA_TYPES = ("roberta", "xlm-roberta")
MAX_TOKENS = 256
BATCH_TOKENS = 512
NUMBER_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
WORDS = "embeddings.word_embeddings.weight"

# Dividing by the root of the length differs from the mean by a factor, which a unit vector drops.
POOLINGS = ("cls", "cls_token", "mean", "mean_tokens", "mean_sqrt_len_tokens")


class Encoder:
    """A loaded model. A folder that it cannot run raises ValueError, KeyError or OSError."""

    def __init__(self, folder: Path) -> None:
        config = _settings(folder / "config.json")
        _require_supported(config, _settings(folder / "modules.json"))
        self.layers: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        self.first_token_only = _pooling(_settings(folder / "1_Pooling" / "config.json")) == "cls"
        tensors = _tensors(folder / "model.safetensors")
        self.words = tensors.pop(WORDS)  # Most of the file, of which a text needs a few rows.
        self.weights = {name: _as_float(tensor) for name, tensor in tensors.items()}
        start = config.get("pad_token_id", 1) + 1 if config["model_type"] in ROBERTA_TYPES else 0
        self.positions = self.weights["embeddings.position_embeddings.weight"][start:]
        trained = _settings(folder / "tokenizer_config.json").get("model_max_length", MAX_TOKENS)
        trained = _settings(folder / "sentence_bert_config.json").get("max_seq_length", trained)
        self.max_tokens: int = min(MAX_TOKENS, trained, len(self.positions))
        self.tokenizer = _tokenizer(folder / "tokenizer.json", self.max_tokens)

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Vectors]]:
        """Yield batches of the texts' numbers with their unit vectors, until all are done."""
        tokens = [self._tokens(text) for text in texts]
        by_length = defaultdict(list)  # Texts of one length need no padding and no mask.
        for number, ids in enumerate(tokens):
            by_length[len(ids)].append(number)
        for length, numbers in by_length.items():
            size = max(1, BATCH_TOKENS // length)
            for start in range(0, len(numbers), size):
                batch = numbers[start : start + size]
                yield batch, self._encode(np.array([tokens[number] for number in batch]))

    def _tokens(self, text: str) -> list[int]:
        readable = text[: self.max_tokens * 16].encode("utf-8", "replace").decode("utf-8")
        return self.tokenizer.encode(readable).ids or [0]

    def _encode(self, ids: NDArray[np.int64]) -> Vectors:
        state = _as_float(self.words[ids]) + self.positions[: ids.shape[1]]
        state += self.weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normalise(state, "embeddings")
        for number in range(self.layers):
            last = number == self.layers - 1
            wanted = state[:, :1] if last and self.first_token_only else state
            state = self._layer(wanted, state, f"encoder.layer.{number}")
        pooled = state.mean(axis=1)
        unit: Vectors = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
        return unit

    def _layer(self, state: Vectors, context: Vectors, name: str) -> Vectors:
        attended = self._attend(state, context, f"{name}.attention.self")
        state = state + self._dense(attended, f"{name}.attention.output.dense")
        state = self._normalise(state, f"{name}.attention.output")
        widened = _gelu(self._dense(state, f"{name}.intermediate.dense"))
        state += self._dense(widened, f"{name}.output.dense")
        return self._normalise(state, f"{name}.output")

    def _attend(self, state: Vectors, context: Vectors, name: str) -> Vectors:
        def by_head(source: Vectors, part: str) -> Vectors:
            projected = self._dense(source, f"{name}.{part}")
            return projected.reshape(*source.shape[:2], self.heads, -1).transpose(0, 2, 1, 3)

        query = by_head(state, "query")
        scores = query @ by_head(context, "key").transpose(0, 1, 3, 2)
        scores -= scores.max(axis=-1, keepdims=True)
        scores *= 1 / math.sqrt(query.shape[-1])
        np.exp(scores, out=scores)
        scores /= scores.sum(axis=-1, keepdims=True)
        mixed: Vectors = scores @ by_head(context, "value")
        return mixed.transpose(0, 2, 1, 3).reshape(state.shape)

    def _dense(self, state: Vectors, name: str) -> Vectors:
        flat: Vectors = state.reshape(-1, state.shape[-1]) @ self.weights[f"{name}.weight"].T
        flat += self.weights[f"{name}.bias"]
        return flat.reshape(*state.shape[:2], -1)

    def _normalise(self, state: Vectors, name: str) -> Vectors:
        state -= state.mean(axis=-1, keepdims=True)
        state /= np.sqrt(np.square(state).mean(axis=-1, keepdims=True) + self.epsilon)
        state *= self.weights[f"{name}.LayerNorm.weight"]
        state += self.weights[f"{name}.LayerNorm.bias"]
        return state


def _gelu(values: Vectors) -> Vectors:
    """Apply GELU in place by its tanh form, within 0.0005 of the exact one: numpy has no erf."""
    gate = np.square(values)
    gate *= 0.044715 * math.sqrt(2 / math.pi)
    gate += math.sqrt(2 / math.pi)
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= 0.5
    values *= gate
    return values


def _require_supported(config: Any, modules: Any) -> None:
    if not config:
        raise ValueError("config.json")
    supported = {
        "model_type": ("bert", *ROBERTA_TYPES),
        "hidden_act": (None, "gelu", "gelu_new"),
        "position_embedding_type": (None, "absolute"),
    }
    for key, values in supported.items():
        if config.get(key) not in values:
            raise ValueError(f"{key} = {config.get(key)}")

    for module in modules:
        if not module["type"].endswith(("Transformer", "Pooling", "Normalize")):
            raise ValueError(module["type"])


def _pooling(settings: Any) -> str:
    """Return "mean" or "cls", however sentence-transformers writes it. Any other raises."""
    flags = [
        key.removeprefix("pooling_mode_")
        for key, value in settings.items()
        if key.startswith("pooling_mode_") and value
    ]
    # A model that says nothing is pooled by its mean, there as here.
    named = settings.get("pooling_mode") or flags or ([] if settings else "mean")
    modes = [named] if isinstance(named, str) else named
    if len(modes) != 1 or modes[0] not in POOLINGS:
        raise ValueError(f"pooling_mode = {', '.join(modes) or None}")
    return str(modes[0].partition("_")[0])


def _settings(file: Path) -> Any:
    return json.loads(file.read_bytes()) if file.exists() else {}


def _tokenizer(file: Path, max_tokens: int) -> Any:
    tokenizer: Any = tokenizers.Tokenizer.from_file(str(file))
    if not hasattr(tokenizer, "compile"):  # Before 1.0, which transformers does not allow yet.
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)
        return tokenizer
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(max_length=max_tokens)
    return tokenizer.compile()


def _tensors(file: Path) -> dict[str, NDArray[Any]]:
    """Map a safetensors file. Its own library cannot give numpy the bfloat16 in ours."""
    data = np.asarray(np.memmap(file, dtype=np.uint8, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    tensors = {}
    for name, header in json.loads(data[8:start].tobytes()).items():
        if name != "__metadata__" and header["dtype"] in NUMBER_TYPES:
            first, last = header["data_offsets"]
            numbers = data[start + first : start + last].view(NUMBER_TYPES[header["dtype"]])
            short = name.removeprefix("bert.").removeprefix("roberta.")
            tensors[short] = numbers.reshape(header["shape"])
    return tensors


def _as_float(tensor: NDArray[Any]) -> Vectors:
    if tensor.dtype == np.uint16:  # A bfloat16 is the upper half of a float32.
        return (tensor.astype(np.uint32) << 16).view(np.float32)
    return np.require(tensor, np.float32, "A")
