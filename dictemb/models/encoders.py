"""The papers' encoders, which read a headword's joined definitions."""

from collections.abc import Sequence

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence

from dictemb.data.corpus import SEP, UNK, Corpus
from dictemb.data.ragged import Ints, Ragged
from dictemb.data.vectors import WordVectors
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.recurrent import RecurrentEmbedder
from dictemb.models.base import Encoder
from dictemb.models.batches import Batch, bucketed, find_twins
from dictemb.models.inputs import InputEmbeddings
from dictemb.models.kernels.fused_gru import final_states
from dictemb.models.kernels.fused_lstm import last_states
from dictemb.models.kernels.precision import compute_dtype
from dictemb.models.warm_start import Inputs, start_gru, start_lstm, start_output
from dictemb.progress import track
from dictemb.vectors import Vectors

EXPORT_BATCH = 512
# With `quick_start`, units begin by remembering for up to this many tokens, and by listening harder to
# their inputs. Left alone they forget within a few tokens, and take many epochs to unlearn it.
MEMORY = 30
INPUT_GAIN = 3
WARM_SAMPLE = 1000  # entries that set the scale of a warm start


class DefinitionEncoder(Encoder):
    """Input embeddings, a way to pool them, and a linear layer to `h`."""

    cell: str
    output: nn.Linear

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        *,
        width: PositiveInt = 300,  # unless the start vectors have one
        hidden: PositiveInt = 300,
        vocabulary: PositiveInt = 50_000,
        freeze: bool = True,
        standardise: bool = False,
        quick_start: bool = False,
        sparse: bool = False,
        bucket: bool = False,
        warm_start: bool = False,
    ) -> None:
        super().__init__(corpus, start)
        self.inputs = InputEmbeddings(
            corpus, start, vocabulary, width=width, freeze=freeze, standardise=standardise, sparse=sparse
        )
        self.width = self.inputs.weight.shape[1]
        self.quick_start = quick_start
        self.output = nn.Linear(self.build(hidden), self.width)
        uses = corpus.definitions.counts(len(corpus.tokens))[self.inputs.tokens]
        self._others = corpus.other_words(self.inputs.tokens[uses > 0])
        self.words = corpus.words + [corpus.tokens[token] for token in self._others]
        self.twins = find_twins(corpus.joined) if bucket else None
        if warm_start and start is not None:
            self._start_warm(uses)

    def build(self, hidden: int) -> int:
        """Make the pooling layers, and return the width of their result."""
        raise NotImplementedError

    def pool(self, inputs: Tensor, sequences: Ragged) -> Tensor:
        """[sequences, pooled], from inputs: [tokens, width] and sequences of their rows, longest first."""
        raise NotImplementedError

    def average(self, inputs: Inputs) -> Tensor | None:
        """Make `pool` a mean of its inputs, and return [pooled, width]: the axis that each unit then holds.

        An encoder that cannot be set so returns None, and starts as it is.
        """
        return None

    def forward(self, batch: Batch) -> Tensor:
        return self.encode(self.corpus.joined, batch.rows[batch.distinct])[batch.inverse]

    def encode(self, texts: Ragged, rows: Ints) -> Tensor:
        pooled, order = self._pooled(texts, rows)
        return self.output(pooled).to(self.output.weight.dtype)[np.argsort(order)]

    def plan(self, rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
        if self.twins is None:
            return super().plan(rows, size, rng)
        return bucketed(rows, size, rng, self.corpus.joined.lengths, self.twins)

    def vectors(self, rows: Ints) -> Vectors:
        vectors = np.empty((len(rows), self.width), np.float32)
        defined = rows < len(self.corpus)
        vectors[defined] = self._encode_all(self.corpus.joined, rows[defined])
        others = self._others[rows[~defined] - len(self.corpus)]
        vectors[~defined] = self.inputs(self.inputs.row_of[others]).cpu().numpy()
        return vectors

    def embed(self, texts: Sequence[str]) -> Vectors:
        ids, limit = self.corpus.token_ids, self.corpus.max_tokens
        tokens = ([ids.get(token, UNK) for token in self.corpus.tokenizer(text)[:limit]] for text in texts)
        return self._encode_all(Ragged.of(row or [SEP] for row in tokens), np.arange(len(texts)))

    def embedder(self) -> Embedder:
        # A saved model can run only these encoders, and not a user's subclass of one.
        if type(self) not in (GRUEncoder, LSTMEncoder, MeanEncoder):
            return super().embedder()
        tensors = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        tokens = [self.corpus.tokens[token] for token in self.inputs.tokens]
        return RecurrentEmbedder(self.cell, tokens, self.corpus.max_tokens, tensors)

    def _pooled(self, texts: Ragged, rows: Ints) -> tuple[Tensor, Ints]:
        """For `rows[order]`, with that order."""
        order = np.argsort(texts.offsets[rows] - texts.offsets[rows + 1], kind="stable")
        sequences = texts.take(rows[order])
        distinct, places = np.unique(self.inputs.row_of[sequences.values], return_inverse=True)
        return self.pool(self.inputs(distinct), Ragged(places, sequences.offsets)), order

    @torch.no_grad()
    def _start_warm(self, uses: Ints) -> None:
        corpus, table = self.corpus, self.inputs.weight.data
        own = self.inputs.row_of[corpus.headword_tokens] * (np.diff(corpus.sense_offsets) > 0)
        if own.any() and (axes := self.average(Inputs.of(table, uses))) is not None:
            rows = np.random.default_rng(0).permutation(np.flatnonzero(own))[:WARM_SAMPLE]
            pooled, order = self._pooled(corpus.joined, rows)
            start_output(self.output, axes, pooled, table[own[rows[order]]])

    def _encode_all(self, texts: Ragged, rows: Ints) -> Vectors:
        vectors = np.empty((len(rows), self.width), np.float32)
        order = np.argsort(texts.lengths[rows], kind="stable")
        starts = range(0, len(rows), EXPORT_BATCH)
        for start in track(starts, "Encoding", len(starts)):
            part = order[start : start + EXPORT_BATCH]
            vectors[part] = self.encode(texts, rows[part]).cpu().numpy()
        return vectors


class GRUEncoder(DefinitionEncoder):
    """Wilson 2020: the two final states of a bidirectional GRU."""

    cell = "gru"
    fused = True

    def build(self, hidden: int) -> int:
        self.rnn = nn.GRU(self.width, max(1, hidden // 2), bidirectional=True)
        if self.quick_start:
            for weight, _, _, bias in self.rnn.all_weights:
                _start_quickly(weight, bias.chunk(3)[1])
        return 2 * self.rnn.hidden_size

    def average(self, inputs: Inputs) -> Tensor:
        return start_gru(self.rnn, inputs)

    def pool(self, inputs: Tensor, sequences: Ragged) -> Tensor:
        if self.fused and inputs.is_cpu:
            return final_states(self.rnn, inputs, sequences)
        _, states = self.rnn(pack_padded_sequence(_padded(inputs, sequences), sequences.lengths.tolist()))
        return torch.cat([states[0], states[1]], dim=1)


class LSTMEncoder(DefinitionEncoder):
    """Bosc 2018: the last state of a one-way LSTM."""

    cell = "lstm"
    fused = True

    def build(self, hidden: int) -> int:
        self.rnn = nn.LSTM(self.width, hidden)
        if self.quick_start:
            weight, _, _, bias = self.rnn.all_weights[0]
            _start_quickly(weight, bias[hidden : 2 * hidden])
            bias.data[:hidden] = -bias.data[hidden : 2 * hidden]  # what it keeps, it does not overwrite
        return hidden

    def average(self, inputs: Inputs) -> Tensor:
        return start_lstm(self.rnn, inputs)

    def pool(self, inputs: Tensor, sequences: Ragged) -> Tensor:
        # The fused path would round the cell's long sums to bfloat16 at every step.
        if self.fused and inputs.is_cpu and compute_dtype(inputs) != torch.bfloat16:
            return last_states(self.rnn, inputs, sequences)
        # Padding comes after the state that is read. Left unpacked, the batch gets oneDNN's fused kernel.
        states, _ = self.rnn(_padded(inputs, sequences))
        return states[sequences.lengths - 1, np.arange(len(sequences))]


class MeanEncoder(DefinitionEncoder):
    """Hill 2016: the mean of the input vectors."""

    cell = "mean"

    def build(self, hidden: int) -> int:
        return self.width

    def average(self, inputs: Inputs) -> Tensor:
        return torch.eye(self.width)

    def pool(self, inputs: Tensor, sequences: Ragged) -> Tensor:
        values, starts = (
            torch.as_tensor(a, device=inputs.device) for a in (sequences.values, sequences.offsets)
        )
        return F.embedding_bag(values, inputs, starts[:-1], mode="mean")


def _start_quickly(input_weight: Tensor, keep_bias: Tensor) -> None:
    input_weight.data.mul_(INPUT_GAIN)
    keep_bias.data.uniform_(1, MEMORY).log_()


def _padded(inputs: Tensor, sequences: Ragged) -> Tensor:
    """[longest, sequences, width]. A short sequence repeats its last token."""
    lengths = sequences.lengths
    places = sequences.offsets[:-1] + np.minimum(np.arange(lengths[0])[:, None], lengths - 1)
    return F.embedding(torch.as_tensor(sequences.values[places], device=inputs.device), inputs)
