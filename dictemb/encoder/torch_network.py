"""Runs any text encoder that ships with `transformers`, on any device. It is the ONNX graph's twin.

No class, kernel or code that a model's files name is ever loaded, which is why sentence-transformers'
own loader is not used.
"""

from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.encoder.architectures import Weights
from dictemb.errors import DictembError

# Settings through which a config can make `transformers` fetch or import code.
_UNSAFE = ("auto_map", "implementation", "quantization")


class TorchNetwork:
    batch_tokens = 1024
    threads = 1  # torch has its own

    def __init__(self, config: dict[str, Any], weights: Weights, device: str = "cpu") -> None:
        transformers = _transformers(config)
        import torch

        settings = transformers.AutoConfig.for_model(**safe(config))
        self._network = transformers.AutoModel.from_config(settings, trust_remote_code=False).eval()
        state = {name: torch.tensor(value) for name, value in weights.items()}
        _check_whole(self._network.load_state_dict(state, strict=False).missing_keys)
        self._network.to(device, torch.float32)

    def states(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        import torch

        tokens = torch.tensor(ids, device=self._network.device)
        with torch.inference_mode():
            return self._network(input_ids=tokens, attention_mask=torch.ones_like(tokens))[0].cpu().numpy()


def read_weights(folder: Path, config: dict[str, Any]) -> Weights:
    transformers = _transformers(config)
    import torch

    if config["model_type"] not in transformers.CONFIG_MAPPING:
        raise ValueError(f"its architecture, {config['model_type']}, is not one that transformers has")
    settings = transformers.AutoConfig.for_model(**safe(config))
    if settings.is_encoder_decoder:
        raise ValueError("it has a decoder")
    network, found = transformers.AutoModel.from_pretrained(
        folder, config=settings, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
    )
    _check_whole(found["missing_keys"])
    return {name: value.numpy() for name, value in network.state_dict().items()}


def read_tokenizer(folder: Path, config: dict[str, Any]) -> str:
    transformers = _transformers(config)
    options = {"config": transformers.AutoConfig.for_model(**safe(config)), "trust_remote_code": False}
    return transformers.AutoTokenizer.from_pretrained(folder, **options).backend_tokenizer.to_str()


def safe(config: dict[str, Any]) -> dict[str, Any]:
    return {
        key: safe(value) if isinstance(value, dict) else value
        for key, value in config.items()
        if not any(part in key for part in _UNSAFE) and key not in ("dtype", "torch_dtype")
    }


def _check_whole(missing: list[str]) -> None:
    # `transformers` fills a missing weight with random numbers. The pooler's output is never used.
    if needed := sorted(name for name in missing if not name.startswith("pooler.")):
        raise ValueError(f"its weights lack {needed[0]}")


def _transformers(config: dict[str, Any]) -> ModuleType:
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError:
        from dictemb.installing import install_command

        raise DictembError(
            f"This sentence encoder ({config['model_type']}) needs torch and transformers, as do GPUs. "
            "Without them, dictemb runs BERT, RoBERTa and DistilBERT from model.safetensors and "
            f"tokenizer.json. To add them: {install_command('transformer')}"
        ) from None
    return transformers
