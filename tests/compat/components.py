"""A user's components, on each extension point of the first release."""

import torch

from dictemb.data.ragged import Ragged
from dictemb.models.base import Encoder, Finish, Head
from dictemb.models.encoders import DefinitionEncoder
from dictemb.models.heads import BagHead


class Polysemy(Head):
    def __init__(self, corpus, encoder, *, limit: int = 10):
        super().__init__(corpus, encoder)
        counts = [min(len(entry.senses), limit) for entry in corpus.entries()]
        assert len(counts) == len(corpus.words)
        self.register_buffer("targets", torch.tensor(counts).log1p())
        self.layer = torch.nn.Linear(encoder.width, 1)

    def forward(self, h, batch):
        losses = (self.layer(h)[:, 0] - self.targets[batch.rows]).square()
        return (losses if batch.weights is None else losses * batch.weights).mean()


class Lengths(BagHead):
    def targets(self, corpus):
        rows = range(len(corpus.words))
        return Ragged.of([[len(corpus.tokens[token]) for token in corpus.joined[row]] for row in rows])


class Largest(DefinitionEncoder):
    def build(self, hidden):
        self.layer = torch.nn.Linear(self.width, hidden)
        return hidden

    def pool(self, inputs, sequences):
        features = self.layer(inputs)
        return torch.stack([features[rows].amax(0) for rows in sequences])


class Table(Encoder):
    def __init__(self, corpus, start, *, width: int = 4):
        super().__init__(corpus, start)
        self.width, self.words = width, list(corpus.words)
        self.table = torch.nn.Parameter(torch.randn(len(self.words), width))

    def forward(self, batch):
        return self.table[batch.rows]

    def vectors(self, rows):
        return self.table[rows].detach().numpy()


class Length(Finish):
    def __init__(self, corpus, encoder, *, length: float):
        self.length = length

    def __call__(self, vectors):
        return self.length * vectors / (vectors**2).sum(axis=1, keepdims=True) ** 0.5
