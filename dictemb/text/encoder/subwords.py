"""Texts as the token ids of a pretrained encoder."""

from collections.abc import Sequence

from dictemb.text.encoder.architectures import Weights


class Subwords:
    def __init__(self, description: str, weights: Weights, max_tokens: int) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(description)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)

    def __call__(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]
