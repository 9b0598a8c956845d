"""A real BERT model of a few kilobytes, in which texts that share words or synonyms are close."""

import json
import string

import numpy as np

SYNONYMS = [
    "car automobile 车",
    "cat kitten 猫",
    "dog puppy 狗",
    "deploy release ship",
    "coffee espresso",
    "doctor physician",
]


def build(folder, synonyms=SYNONYMS, *, size=128, mixing=0.0, first_token=False, bfloat16=False):
    """Write the model and return its weights. With no `mixing`, its layers change nothing.

    A word that is not among the `synonyms` is spelt out, in letters that count for little.
    """
    random = np.random.default_rng(0)
    groups = [group.split() for group in synonyms]
    letters = [
        prefix + letter
        for prefix in ("", "##")
        for letter in string.ascii_lowercase + string.digits
    ]
    rows = {token: np.zeros(size) for token in ("[UNK]", "[CLS]", "[SEP]")}
    rows["[CLS]"] = random.normal(size=size) / 100
    rows |= {letter: random.normal(size=size) / 100 for letter in letters}
    for group in groups:
        rows |= dict.fromkeys(group, random.normal(size=size))
    weights = {
        "embeddings.word_embeddings.weight": np.array(list(rows.values())),
        "embeddings.position_embeddings.weight": mixing * random.normal(size=(64, size)),
        "embeddings.token_type_embeddings.weight": mixing * random.normal(size=(2, size)),
    }
    norms = ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        attention = ["self.query", "self.key", "self.value", "output.dense"]
        for name in [*(f"attention.{n}" for n in attention), "intermediate.dense", "output.dense"]:
            weights[f"{layer}.{name}.weight"] = mixing * random.normal(size=(size, size))
            weights[f"{layer}.{name}.bias"] = mixing * random.normal(size=size)
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = 1 + mixing * random.normal(size=size)
        weights[f"{name}.LayerNorm.bias"] = mixing * random.normal(size=size)

    (folder / "1_Pooling").mkdir(parents=True)
    config = {"model_type": "bert", "num_hidden_layers": 2, "num_attention_heads": 2}
    _write(folder / "config.json", config | {"layer_norm_eps": 1.0})
    _write(folder / "1_Pooling/config.json", {"pooling_mode": "cls" if first_token else "mean"})
    _write_tokenizer(folder / "tokenizer.json", list(rows))
    _write_weights(folder / "model.safetensors", weights, bfloat16)
    return weights


def _write(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")


def _write_tokenizer(path, tokens):
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {token: number for number, token in enumerate(tokens)},
    }
    normalizer = {"clean_text": True, "handle_chinese_chars": True, "lowercase": True}
    _write(
        path,
        {
            "version": "1.0",
            "added_tokens": [],
            "normalizer": {"type": "BertNormalizer", "strip_accents": None, **normalizer},
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "model": model,
        },
    )


def _write_weights(path, weights, bfloat16):
    header, data = {}, b""
    for name, tensor in weights.items():
        numbers = tensor.astype("<f4")
        if bfloat16:
            numbers = (numbers.view("<u4") >> 16).astype("<u2")
        header[name] = {
            "dtype": "BF16" if bfloat16 else "F32",
            "shape": tensor.shape,
            "data_offsets": [len(data), len(data) + numbers.nbytes],
        }
        data += numbers.tobytes()
    encoded = json.dumps(header).encode()
    path.write_bytes(len(encoded).to_bytes(8, "little") + encoded + data)
