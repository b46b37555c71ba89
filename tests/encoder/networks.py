"""Real, tiny, untrained encoders, as folders that sentence-transformers would also open."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from dictemb.encoder.architectures import POSITIONS, TYPES, Architecture
from dictemb.encoder.architectures import WORDS as WORDS_TABLE

WORDS = [f"{first}{second}" for first in "bdkmpt" for second in ("a", "e", "ilo", "un")]
TEXTS = [" ".join(WORDS[(at * step + step) % 24] for at in range(1 + step % 7)) for step in range(1, 21)]
WIDTH = 32
SIZES = {"vocab_size": 40, "hidden_size": WIDTH, "num_hidden_layers": 2, "num_attention_heads": 2}


def write_bert(folder, seed=0):
    """Made without torch, so that the light install can run the tests that use it."""
    folder.mkdir(exist_ok=True)
    config = SIZES | {"model_type": "bert", "intermediate_size": WIDTH}
    (folder / "config.json").write_text(json.dumps(config))
    random, weights = np.random.default_rng(seed), {}
    for name in Architecture.of(config).names():
        rows = {WORDS_TABLE: SIZES["vocab_size"], POSITIONS: 512, TYPES: 2}.get(name, WIDTH)
        flat = name.endswith(("bias", "LayerNorm.weight"))
        values = 0.1 * random.standard_normal(WIDTH if flat else (rows, WIDTH), np.float32)
        weights[name] = values + name.endswith("LayerNorm.weight")
    save_file(weights, folder / "model.safetensors")
    return write_tokenizer(folder)


def write_network(folder, kind, head="AutoModel"):
    import torch
    import transformers

    torch.manual_seed(0)
    inner = {"hidden_dim" if kind == "distilbert" else "intermediate_size": 48}
    network = getattr(transformers, head).from_config(
        transformers.AutoConfig.for_model(kind, **SIZES, **inner)
    )
    for weight in network.parameters():  # Biases start at zero, which would hide a missing one.
        weight.data += 0.1 * torch.randn_like(weight)
    network.save_pretrained(folder)
    return write_tokenizer(folder)


def write_tokenizer(folder):
    pieces = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *WORDS]
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    tokenizer.save(str(folder / "tokenizer.json"))
    marks = {"pad_token": "[PAD]", "sep_token": "[SEP]"}
    edit(folder / "tokenizer_config.json", tokenizer_class="PreTrainedTokenizerFast", **marks)
    return folder


def unigram():
    marks = ["<s>", "<pad>", "</s>", "<unk>"]
    pieces = ["▁", *"abdeikmu", "▁ba", "▁b", "ilo", "un", "▁da", "ё", "▁дом", "д", "▁é", "fi", "<mask>"]
    scores = [(piece, 0.0) for piece in marks] + [(piece, -1.0 - at % 5) for at, piece in enumerate(pieces)]
    tokenizer = Tokenizer(models.Unigram(scores, unk_id=3))
    tokenizer.add_special_tokens([*marks, "<mask>"])
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


def write_modules(folder, *modules):
    """Each module is its class's name and its config."""
    listed = [{"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"}]
    for at, (kind, config) in enumerate(modules, 1):
        (place := folder / f"{at}_{kind}").mkdir()
        listed.append(
            {"idx": at, "name": str(at), "path": place.name, "type": f"sentence_transformers.models.{kind}"}
        )
        if config:
            (place / "config.json").write_text(json.dumps(config))
        if kind == "Dense":
            shape = config["out_features"], config["in_features"]
            matrix = 0.3 * np.random.default_rng(at).standard_normal(shape, np.float32)
            weights = {"linear.weight": matrix} | ({"linear.bias": -matrix[:, 0]} if config["bias"] else {})
            save_file(weights, place / "model.safetensors")
    (folder / "modules.json").write_text(json.dumps(listed))


def edit(path, **changes):
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | changes))
