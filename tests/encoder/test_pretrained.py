"""A folder's modules and prompts are honoured as sentence-transformers honours them, or refused by name."""

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from sentence_transformers import SentenceTransformer

from dictemb.encoder import SentenceModel
from dictemb.errors import DictembError
from tests.encoder.networks import TEXTS, WIDTH, edit, write_modules, write_network


def pooling(*modes, **options):
    flags = {f"pooling_mode_{mode}": True for mode in modes}
    return "Pooling", {"word_embedding_dimension": WIDTH, "pooling_mode_mean_tokens": False} | flags | options


def dense(activation, inputs=WIDTH, bias=True):
    sizes = {"in_features": inputs, "out_features": 8, "bias": bias}
    return "Dense", sizes | {"activation_function": f"torch.nn.modules.{activation}"}


MEAN = pooling("mean_tokens")


@pytest.mark.parametrize(
    "modules",
    [
        [pooling("weightedmean_tokens")],
        [pooling("lasttoken")],
        [pooling("cls_token", "max_tokens", "mean_sqrt_len_tokens")],
        [pooling("mean_tokens", "weightedmean_tokens", include_prompt=False)],
        [MEAN, dense("activation.Tanh"), ("Normalize", None)],
        [MEAN, ("Normalize", None), dense("activation.ReLU"), dense("linear.Identity", 8, bias=False)],
    ],
)
def test_it_gives_sentence_transformers_vectors(bert, modules):
    write_modules(bert, *modules)
    edit(bert / "config_sentence_transformers.json", prompts={"query": "ba de ", "document": "kilo "})
    edit(bert / "sentence_bert_config.json", max_seq_length=8, do_lower_case=True)
    model, peer = SentenceModel.open(bert, int8=False), SentenceTransformer(str(bert), device="cpu")
    assert model.max_tokens == peer.max_seq_length == 8
    # Those that fill the limit at most. The peer cuts a longer text, which we read to its end.
    texts = [*(text for text in TEXTS if len(text.split()) <= 4), "BA ma"]
    for query, encode in ((True, peer.encode_query), (False, peer.encode_document)):
        expected = encode(texts, normalize_embeddings=True)
        np.testing.assert_allclose(model.encode(texts, query=query), expected, atol=3e-3)


def test_a_default_prompt_goes_before_every_text(bert):
    plain = SentenceModel.open(bert).encode(["ba de ma"])
    edit(bert / "config_sentence_transformers.json", prompts={"own": "ba de "}, default_prompt_name="own")
    np.testing.assert_array_equal(SentenceModel.open(bert).encode(["ma"]), plain)


@pytest.mark.parametrize(
    ("modules", "named"),
    [
        ([MEAN, ("LayerNorm", None)], "module LayerNorm"),
        ([MEAN, dense("activation.Mish")], "activation, Mish"),
        ([("Pooling", {"pooling_mode": "median"})], "pooling, median"),
        ([("Pooling", None)], "1_Pooling/config.json is missing"),
    ],
)
def test_a_module_that_is_not_run_is_refused_by_name(bert, modules, named):
    write_modules(bert, *modules)
    with pytest.raises(DictembError, match=named):
        SentenceModel.open(bert)


@pytest.mark.parametrize("kind", ["bert", "mpnet"])
def test_missing_weights_are_never_made_up(kind, tmp_path):
    file = write_network(tmp_path, kind) / "model.safetensors"
    save_file({name.replace("intermediate", "mlp"): value for name, value in load_file(file).items()}, file)
    with pytest.raises(DictembError, match=r"its weights lack encoder.layer.0.intermediate"):
        SentenceModel.open(tmp_path)
    edit(tmp_path / "config.json", auto_map={"AutoModel": "own.Model"})
    with pytest.raises(DictembError, match="needs remote code"):
        SentenceModel.open(tmp_path)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_file_cut_short_gives_one_message(bert, name):
    (bert / name).write_bytes((bert / name).read_bytes()[:80])
    with pytest.raises(DictembError, match="cannot be loaded"):
        SentenceModel.open(bert)
