"""A sentence encoder whole: its settings and weights, which a saved model holds, and texts to vectors."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from dictemb.encoder.architectures import MAX_TOKENS, WORDS, Architecture, Weights
from dictemb.encoder.hub import NoHubError
from dictemb.encoder.onnx_network import OnnxNetwork
from dictemb.encoder.pooling import Pooling
from dictemb.encoder.quantise import is_quantised, word_rows
from dictemb.encoder.subwords import Subwords
from dictemb.encoder.torch_network import TorchNetwork
from dictemb.errors import DictembError
from dictemb.progress import Progress
from dictemb.vectors import Vectors, unit

BLOCK = 1 << 13  # texts that are tokenised and sorted by length at once


class Network(Protocol):
    batch_tokens: int
    threads: int

    def states(self, ids: NDArray[np.int64]) -> NDArray[np.float32]: ...


class SentenceModel:
    """`pretrained.read` makes the `settings`. The weights' type decides between int8 and float32 sums."""

    def __init__(self, settings: dict[str, Any], weights: Weights, device: str | None = None) -> None:
        """Runs on ONNX Runtime where it can, and on torch if `device` is given."""
        config = settings["config"]
        self.settings, self.weights, self._device = settings, weights, device
        self.architecture = Architecture.of(config)
        first = self.architecture.first_position if self.architecture else 0
        positions = config.get("max_position_embeddings", MAX_TOKENS + first) - first
        self.max_tokens: int = min(MAX_TOKENS, positions, settings.get("max_tokens", MAX_TOKENS))
        self.subwords = Subwords(settings["tokenizer"], weights, self.max_tokens)
        width = next(config[key] for key in ("hidden_size", "dim", "n_embd", "d_model") if key in config)
        self.state_width: int = width
        self.pooling = Pooling(settings, weights, width)
        self.width = self.pooling.width

    @classmethod
    def open(cls, name: str, device: str = "cpu", *, int8: bool = True) -> Self:
        """From a folder, or by its name on Hugging Face. Any device but the processor needs torch."""
        from dictemb.encoder.prepare import PROBES, prepared

        def probe(settings: dict[str, Any], weights: Weights) -> Vectors:
            model = cls(settings, weights)
            return np.concatenate([model.encode([text]) for text in PROBES])

        on_processor = device == "cpu"
        try:
            model = cls(*prepared(str(name), int8 and on_processor, probe), None if on_processor else device)
            if not on_processor:
                model.check()
        except DictembError:
            raise
        except NoHubError as error:
            raise DictembError(
                f"The sentence encoder {name} cannot be downloaded: {error}. Or copy its folder "
                "from another machine, and give that with --encoder."
            ) from None
        except Exception as error:  # The hub's client, the tokenisers and the networks share no base class.
            cause = str(error).strip().partition("\n")[0][:200]
            raise DictembError(
                f"The sentence encoder {name} cannot be loaded: {cause}. Give the name of a text encoder "
                "on Hugging Face or, with no network, a folder that holds one."
            ) from None
        return model

    def check(self) -> None:
        """Raises whatever a first text would."""
        self.encode(["a"])

    def encode(self, texts: Sequence[str], *, query: bool = False) -> Vectors:
        """[texts, width], of unit rows. A row depends on its text alone, and is cached by it.

        A text that is too long for the network is read in windows, which count by their tokens.
        `query` picks the prompt of an encoder that has one for queries and another for documents.
        """
        return unit(self.halves(texts, query=query).astype(np.float32))

    def halves(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float16]:
        """`encode` in half precision, as the cache holds it."""
        prompt, rows = self.prompt(query), dict[str, int]()
        order = [rows.setdefault(self._prepared(prompt, text), len(rows)) for text in texts]
        distinct, vectors = list(rows), np.zeros((len(rows), self.width), np.float16)
        if len(distinct) <= 1:
            # One text is encoded sooner than it is looked up, and a user's query should leave no trace.
            for found, batch in self._batches(distinct, prompt):
                vectors[found] = batch
        else:
            self._fill(distinct, prompt, vectors)
        return vectors if len(distinct) == len(order) else vectors[order]

    def states(self, text: str) -> tuple[list[int], Vectors]:
        """A text's token ids, and the last layer's row for each."""
        (ids,) = self.subwords([self._prepared("", text)])
        return ids, self._network.states(np.array([ids], np.int64))[0]

    def token_vectors(self, texts: Sequence[str]) -> list[tuple[NDArray[np.intp], Vectors]]:
        """For each text, its tokens' characters [tokens, 2] and their rows of the last layer."""
        windows = self.subwords.windows([self._prepared("", text) for text in texts], offsets=True)
        ids = [window.ids for own in windows for window in own]
        found = {
            row: one
            for rows, states in self._run(ids, np.asarray)
            for row, one in zip(rows, states, strict=True)
        }
        nothing = np.zeros((0, self.state_width), np.float32)
        states = (found.get(row, nothing) for row in range(len(ids)))
        return [
            (
                np.array([span for window in own for span in window.offsets], np.intp).reshape(-1, 2),
                np.vstack([next(states) for _ in own]),
            )
            for own in windows
        ]

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids of each text's word pieces, without the marks that the tokeniser adds."""
        marks = set(self.subwords([""])[0])
        windows = self.subwords.windows([self._prepared("", text) for text in texts])
        return [[at for window in own for at in window.ids if at not in marks] for own in windows]

    @property
    def has_piece_vectors(self) -> bool:
        return WORDS in self.weights

    def piece_vectors(self, ids: NDArray[np.integer]) -> Vectors:
        """[ids, their width]: the network's input embeddings."""
        return word_rows(self.weights, ids)

    def prompt(self, query: bool) -> str:
        return self.settings.get("prompts", {}).get("query" if query else "document", "")

    def _fill(self, texts: list[str], prompt: str, vectors: NDArray[np.float16]) -> None:
        from dictemb.encoder.vector_cache import VectorCache

        with VectorCache([self.settings | {"name": None}, self._sums, prompt]) as cache:
            new = np.flatnonzero(~cache.fill(texts, vectors))
            # Short texts go first, so the time left follows from the characters and not from the texts.
            with Progress("Encoding", sum(len(texts[row]) for row in new)) as progress:
                for found, batch in self._batches([texts[row] for row in new], prompt):
                    rows = new[found]
                    vectors[rows], done = batch, [texts[row] for row in rows]
                    cache.add(done, vectors[rows])
                    progress.advance(sum(map(len, done)))

    def _prepared(self, prompt: str, text: str) -> str:
        text = (prompt + text).encode(errors="replace").decode()
        return text.lower() if self.settings.get("lower_case") else text

    def _batches(self, texts: list[str], prompt: str) -> Iterator[tuple[NDArray[np.intp], Vectors]]:
        """Rows of `texts` with their vectors."""
        if not texts:
            return
        skip = 0
        if prompt and self.settings.get("skip_prompt"):
            skip = len(self.subwords([self._prepared(prompt, "")])[0]) - 1
        for at in range(0, len(texts), BLOCK):
            windows = self.subwords.windows(texts[at : at + BLOCK])
            ids = [window.ids for own in windows for window in own]
            counts = np.array([len(own) for own in windows])
            owners, sums = np.repeat(np.arange(len(windows)), counts), dict[int, Vectors]()
            for rows, vectors in self._run(ids, lambda states: self.pooling(states, skip)):
                whole = counts[owners[rows]] == 1
                yield owners[rows[whole]] + at, vectors[whole]
                for row, vector in zip(rows[~whole].tolist(), vectors[~whole], strict=True):
                    sums[owners[row]] = sums.get(owners[row], 0) + len(ids[row]) * vector
            if sums:
                yield np.array([*sums]) + at, unit(np.array([*sums.values()]))

    def _run(
        self, ids: list[list[int]], finish: Callable[[Vectors], Vectors]
    ) -> Iterator[tuple[NDArray[np.intp], Vectors]]:
        """Rows of `ids`, with what `finish` makes of their states. A batch has one length, and no padding."""
        network = self._network
        groups = _of_equal_length(ids, network.batch_tokens)
        inputs = [np.array([ids[row] for row in rows], np.int64) for rows in groups]
        pool = ThreadPoolExecutor(network.threads)
        try:
            yield from zip(groups, pool.map(lambda batch: finish(network.states(batch)), inputs), strict=True)
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _network(self) -> Network:
        if self.architecture and (self._device is None or is_quantised(self.weights)):
            return OnnxNetwork(self.architecture, self.weights, self.max_tokens)
        return TorchNetwork(self.settings["config"], self.weights, self._device or "cpu")

    @cached_property
    def _sums(self) -> dict[str, int]:
        return {name: zlib_ng.crc32(np.ascontiguousarray(value).data) for name, value in self.weights.items()}

    def __getstate__(self) -> dict[str, Any]:
        # A session cannot be copied to another process.
        return {name: value for name, value in vars(self).items() if name != "_network"}


def _of_equal_length(ids: list[list[int]], batch_tokens: int) -> list[NDArray[np.intp]]:
    lengths, groups = np.array([len(row) for row in ids]), []
    for length in sorted(set(lengths.tolist()) - {0}):
        alike, size = np.flatnonzero(lengths == length), max(1, round(batch_tokens / length))
        groups += np.split(alike, range(size, len(alike), size))
    return groups
