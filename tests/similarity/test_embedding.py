import json
import math
import os
import sqlite3
from contextlib import closing

import pytest

from memcheck.errors import MemcheckError
from memcheck.similarity import embedding, vector_cache
from memcheck.similarity.embedding import embed

np = pytest.importorskip("numpy")
pytest.importorskip("tokenizers")
pytest.importorskip("huggingface_hub")

from memcheck.similarity.encoder import Encoder  # noqa: E402
from tests.similarity import tiny_model  # noqa: E402


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def model(tmp_path):
    tiny_model.build(tmp_path / "model")
    return str(tmp_path / "model")


def textbook_bert(weights, ids, first_token):
    """One text, one head and one token at a time, in double precision and with the exact GELU."""

    def dense(row, name):
        return weights[f"{name}.weight"] @ row + weights[f"{name}.bias"]

    def norm(row, name):
        scaled = (row - row.mean()) / math.sqrt(row.var() + 1)
        return scaled * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, position, kind = (
        weights[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    rows = [norm(word[i] + position[place] + kind[0], "embeddings") for place, i in enumerate(ids)]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        queries, keys, values = (
            np.array([dense(row, f"{layer}.attention.self.{part}") for row in rows])
            for part in ("query", "key", "value")
        )
        for place, query in enumerate(queries):
            mixed = []
            for head in (slice(0, 4), slice(4, 8)):
                shares = np.exp(keys[:, head] @ query[head] / math.sqrt(4))
                mixed += list(shares / shares.sum() @ values[:, head])
            row = rows[place] + dense(mixed, f"{layer}.attention.output.dense")
            row = norm(row, f"{layer}.attention.output")
            wide = dense(row, f"{layer}.intermediate.dense")
            wide = [x * (1 + math.erf(x / math.sqrt(2))) / 2 for x in wide]
            rows[place] = norm(row + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    pooled = rows[0] if first_token else np.mean(rows, axis=0)
    return pooled / np.linalg.norm(pooled)


@pytest.mark.parametrize("first_token", [False, True])
@pytest.mark.parametrize(("bfloat16", "tolerance"), [(False, 0.001), (True, 0.03)])
def test_the_encoder_computes_bert(tmp_path, first_token, bfloat16, tolerance):
    options = {"size": 8, "mixing": 0.5, "first_token": first_token, "bfloat16": bfloat16}
    weights = tiny_model.build(tmp_path / "model", **options)
    encoder = Encoder(tmp_path / "model")
    texts = ["cat dog", "dog cat", "car", "ship the espresso", "doctor coffee"]
    found = {n: row for ns, rows in encoder.batches(texts) for n, row in zip(ns, rows, strict=True)}
    for number, text in enumerate(texts):
        expected = textbook_bert(weights, encoder.tokenizer.encode(text).ids, first_token)
        assert found[number] == pytest.approx(expected, abs=tolerance)


def test_close_meanings_are_close_unit_vectors(model):
    cat, kitten, traditional, car = embed(["a cat", "my kitten", "貓", "a car"], model)
    assert cat @ cat == pytest.approx(1, abs=0.002)
    assert cat @ kitten > 0.9
    assert cat @ traditional > 0.9
    assert cat @ car < 0.3


def test_odd_texts_are_embedded(model):
    assert np.isfinite(embed(["", " ", "cat " * 50_000, "\udcff"], model)).all()
    assert len(embed([], model)) == 0


def test_the_environment_names_the_model(model, monkeypatch):
    monkeypatch.setenv("MEMCHECK_EMBEDDING_MODEL", model)
    assert (embed(["cat"]) == embed(["cat"], model)).all()


def embed_counting(texts, model):
    """The vectors, and how many of them the model had to compute."""
    totals = [0]
    return embed(texts, model, progress=lambda done, total: totals.append(total)), totals[-1]


def test_only_new_texts_are_computed(model):
    first, computed = embed_counting(["cat", "dog", "cat"], model)
    assert computed == 2
    second, computed = embed_counting(["dog", "car"], model)
    assert computed == 1
    assert (first[1] == second[0]).all()


def test_the_cache_drops_its_oldest_vectors_and_unused_models(model, cache, monkeypatch):
    monkeypatch.setattr(vector_cache, "MOST_VECTORS", 2)
    embed(["cat"], model)
    unused, recent = cache / "vectors-1-unused.sqlite", cache / "vectors-1-recent.sqlite"
    unused.touch()
    recent.touch()
    os.utime(unused, (0, 0))
    embed(["dog", "car"], model)
    assert (unused.exists(), recent.exists()) == (False, True)
    assert embed_counting(["dog", "car"], model)[1] == 0
    assert embed_counting(["cat"], model)[1] == 1


def test_another_model_does_not_use_the_first_ones_vectors(model, tmp_path):
    tiny_model.build(tmp_path / "other", ["cat car"])
    embed(["cat", "car"], model)
    cat, car = embed(["cat", "car"], str(tmp_path / "other"))
    assert cat @ car > 0.99


@pytest.mark.parametrize("damage", ["garbage", "cut", "rows", "folder"])
def test_a_damaged_cache_changes_no_vector(model, cache, damage):
    expected = embed(["cat", "dog"], model)
    [file] = cache.glob("vectors-*")
    if damage == "rows":
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE vectors SET vector = zeroblob(256)")
    elif damage == "folder":
        file.unlink()
        file.mkdir()
    else:
        file.write_bytes(b"garbage" * 999 if damage == "garbage" else file.read_bytes()[:5000])
    for _ in range(2):
        assert (embed(["cat", "dog"], model) == expected).all()
    assert embed_counting(["cat"], model)[1] == (damage == "folder")


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
@pytest.mark.parametrize("content", [None, b"", b"[1]", b"version https://git-lfs.github.com/"])
def test_a_broken_model_is_named(model, tmp_path, file, content):
    path = tmp_path / "model" / file
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(MemcheckError, match="cannot be run") as error:
        embed(["cat"], model)
    assert model in str(error.value)


def test_a_model_of_another_kind_is_refused(model, tmp_path):
    (tmp_path / "model/config.json").write_text(json.dumps({"model_type": "mpnet"}))
    with pytest.raises(MemcheckError, match="model_type = mpnet"):
        embed(["cat"], model)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(MemcheckError, match="is not a folder here"):
        embed(["cat"], str(tmp_path / "no" / "such"))


def test_without_the_extra_it_says_how_to_install(monkeypatch):
    monkeypatch.setattr(embedding, "find_spec", lambda module: None)
    with pytest.raises(MemcheckError, match=r"pip install '\.\[semantic\]'"):
        embed([])


@pytest.mark.parametrize(
    ("settings", "first_token_only"),
    [
        ({"pooling_mode": "cls"}, True),
        ({"pooling_mode": ["mean"]}, False),
        ({"pooling_mode_cls_token": False, "pooling_mode_mean_tokens": True}, False),
    ],
)
def test_the_pooling_is_read_in_either_form(model, tmp_path, settings, first_token_only):
    (tmp_path / "model/1_Pooling/config.json").write_text(json.dumps(settings))
    assert Encoder(tmp_path / "model").first_token_only == first_token_only


@pytest.mark.parametrize(
    "settings",
    [
        {"pooling_mode": "lasttoken"},
        {"pooling_mode": ["cls", "mean"]},
        {"pooling_mode_max_tokens": True},
        {"embedding_dimension": 8},
    ],
)
def test_an_unknown_pooling_is_refused(model, tmp_path, settings):
    (tmp_path / "model/1_Pooling/config.json").write_text(json.dumps(settings))
    with pytest.raises(MemcheckError, match="pooling_mode"):
        embed(["tea"], model)
