"""Real, tiny, untrained encoders, as folders that sentence-transformers would also open."""

import json

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

WORDS = [f"{first}{second}" for first in "bdkmpt" for second in ("a", "e", "ilo", "un")]
TEXTS = [" ".join(WORDS[(at * step + step) % 24] for at in range(1 + step % 7)) for step in range(1, 21)]
WIDTH = 32
SIZES = {"vocab_size": 40, "hidden_size": WIDTH, "num_hidden_layers": 2, "num_attention_heads": 2}


def write_network(folder, kind="bert", head=transformers.AutoModel, **options):
    torch.manual_seed(0)
    inner = {"hidden_dim" if kind == "distilbert" else "intermediate_size": 48}
    network = head.from_config(transformers.AutoConfig.for_model(kind, **SIZES, **inner, **options))
    for weight in network.parameters():  # Biases start at zero, which would hide a missing one.
        weight.data += 0.1 * torch.randn_like(weight)
    network.save_pretrained(folder)
    pieces = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *WORDS]
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    fast = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="[PAD]", sep_token="[SEP]"
    )
    fast.save_pretrained(folder)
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
            layer = torch.nn.Linear(config["in_features"], config["out_features"], config["bias"])
            weights = {f"linear.{name}": value for name, value in layer.state_dict().items()}
            save_file(weights, place / "model.safetensors")
    (folder / "modules.json").write_text(json.dumps(listed))


def edit(path, **changes):
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | changes))
