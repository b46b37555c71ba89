"""An epoch on WordNet: the default path, plain PyTorch, and what the processor could do at best.

python -m benchmarks.epoch [SHARE], where SHARE of the plain epoch is timed and scaled up (default 1).
"""

import sys
import time
from itertools import islice

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_sequence

from benchmarks.support import fitted
from dictemb.models.batches import shuffled
from dictemb.models.kernels.precision import cpu_has_bfloat16
from dictemb.progress import track

TARGET = 10


def default_epoch(*overrides):
    """Seconds for a real run's second epoch and its dev scoring, with kernels compiled, and the model."""
    model, (first, second) = fitted("+structure=true", "trainer.max_epochs=2", *overrides)
    return second["seconds"] - first["seconds"], model


def plain_epoch(model, share):
    """The same model as one would first write it: batch 32, float32, packed nn.GRU, dense Adam."""
    corpus, inputs = model.encoder.corpus, model.encoder.inputs
    embedding = nn.Embedding.from_pretrained(
        inputs.weight.detach().clone(), freeze=not inputs.weight.requires_grad
    )
    gru, output = nn.GRU(300, 150, bidirectional=True), nn.Linear(300, 300)
    bags = [model.heads["definition"], model.heads["examples"]]
    layers = nn.ModuleList(nn.Linear(300, head.layer.out_features) for head in bags)
    parameters = [p for p in nn.ModuleList([embedding, gru, output, layers]).parameters() if p.requires_grad]
    optimiser = torch.optim.Adam(parameters, 3e-4)
    texts = [torch.from_numpy(inputs.row_of[row]) for row in corpus.joined]
    own = torch.from_numpy(inputs.row_of[corpus.headword_tokens])
    batches = shuffled(np.arange(len(corpus)), 32, np.random.default_rng(0))
    count = round(share * len(batches))
    began = time.perf_counter()
    for rows in track(islice(batches, count), "Plain epoch", count):
        sequences = [texts[row] for row in rows]
        packed = pack_padded_sequence(
            embedding(pad_sequence(sequences)), list(map(len, sequences)), enforce_sorted=False
        )
        h = output(torch.cat(list(gru(packed)[1]), dim=1))
        tied = own[rows] > 0
        loss = 64 * F.mse_loss(h[tied], embedding(own[rows][tied])) if tied.any() else 0
        for head, layer in zip(bags, layers, strict=True):
            items = head.items.take(rows)
            classes = head.class_of[items.values]
            if (kept := classes >= 0).any():
                loss = loss - layer(h).log_softmax(1)[items.owners[kept], classes[kept]].mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 5)
        optimiser.step()
    return (time.perf_counter() - began) * len(batches) / count


def peak_rate(dtype):
    matrix, times = torch.randn(2048, 2048).to(dtype), []
    for _ in range(8):
        began = time.perf_counter()
        matrix @ matrix
        times.append(time.perf_counter() - began)
    return 2 * 2048**3 / min(times)


def arithmetic(model):
    """Floating-point operations in the matrix products of one epoch, with no work shared or skipped."""
    corpus, learned = model.encoder.corpus, model.encoder.inputs.weight.requires_grad
    per_token = 300 * 900 * (3 if learned else 2) + 2 * 150 * 450 * 3
    heads = [model.heads["definition"], model.heads["examples"]]
    softmaxes = sum(np.count_nonzero(head.items.lengths) * head.layer.weight.numel() for head in heads)
    return 2 * (len(corpus.joined.values) * per_token + 3 * (softmaxes + len(corpus) * 300 * 300))


if __name__ == "__main__":
    share = float(sys.argv[1]) if sys.argv[1:] else 1.0
    dtype = torch.bfloat16 if cpu_has_bfloat16() else torch.float32
    peak = peak_rate(dtype)
    print(
        f"{torch.get_num_threads()} threads; peak {peak / 1e9:.0f} GFLOP/s in {dtype}; "
        f"{share:.0%} of the plain epoch"
    )
    for name in ("cpae_p", "cpae"):
        fast, model = default_epoch(f"model={name}")
        plain, least = plain_epoch(model, share), arithmetic(model) / peak
        exact, _ = default_epoch(f"model={name}", "recipe.softmax_sample=0")
        print(
            f"{name} with structure: default {fast:.1f} s, plain {plain:.0f} s: {plain / fast:.1f}x "
            f"(target {TARGET}x). With whole softmaxes {exact:.1f} s: {plain / exact:.1f}x. "
            f"Their products would take {least:.1f} s at the peak rate: {plain / least:.0f}x."
        )
