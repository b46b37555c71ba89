"""The input embeddings that a definition encoder reads."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from dictemb.data.corpus import SEP, SPECIAL_TOKENS, UNK, Corpus, most_frequent
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.models.kernels.sparse_rows import rows_of

# The typical size of an input's elements, as in skip-gram vectors. The consistency weight assumes it.
SCALE = 0.17


class InputEmbeddings(nn.Module):
    """Rows UNK and SEP, then the most frequent tokens. Pretrained ones include only tokens with a vector."""

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        size: int,
        *,
        width: int,
        freeze: bool,
        standardise: bool,
        sparse: bool,
    ) -> None:
        super().__init__()
        if start is None:
            counts = corpus.joined.counts(len(corpus.tokens))
            counts[: len(SPECIAL_TOKENS)] = 0
            tokens = most_frequent(counts, size)
            table = torch.randn(2 + len(tokens), width) * SCALE
        else:
            rows = start.rows_of(corpus)
            as_headword = np.bincount(corpus.headword_tokens[corpus.sense_owners], minlength=len(rows))
            tokens = most_frequent((corpus.counts + as_headword) * (rows >= 0), size)
            if not len(tokens):
                raise DictembError(
                    "The pretrained vectors share no word with the dictionary. Use vectors of its language."
                )
            known = torch.tensor(start.vectors[rows[tokens]])
            if standardise:
                known = F.normalize(known - known.mean(0)) * SCALE * known.shape[1] ** 0.5
            table = torch.cat(
                [known.new_zeros(1, known.shape[1]), torch.randn_like(known[:1]) * known.std(), known]
            )
            table = table.nan_to_num()
        self.tokens: Ints = np.concatenate([[UNK, SEP], tokens])
        self.row_of: Ints = np.zeros(len(corpus.tokens), np.int64)  # for each token; UNK if it has none
        self.row_of[self.tokens] = np.arange(len(self.tokens))
        self.weight = nn.Parameter(table, requires_grad=start is None or not freeze)
        self.sparse = sparse

    def forward(self, rows: Ints) -> Tensor:
        return rows_of(self.weight, rows, self.sparse)
