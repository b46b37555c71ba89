"""Reading some rows of a table, and gathering their gradients."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from dictemb.data.ragged import Ints


def rows_of(parameter: Tensor, rows: Ints, sparse: bool = True) -> Tensor:
    """`parameter[rows]`, with a sparse gradient where that pays: on a CPU, in one process.

    DDP averages sparse gradients only for `nn.Embedding`, and NCCL not at all.
    """
    shared = torch.distributed.is_available() and torch.distributed.is_initialized()
    index = torch.as_tensor(rows, device=parameter.device)
    return F.embedding(index, parameter, sparse=sparse and parameter.is_cpu and not shared)


def summed_by_row(values: Tensor, rows: Tensor, size: int) -> Tensor:
    """[size, width], on a CPU. Unlike `index_add_`, it sums in float32 whatever the type."""
    counts = np.bincount(rows.numpy(), minlength=size)
    order, starts = torch.from_numpy(rows.numpy().argsort()), torch.from_numpy(counts.cumsum() - counts)
    return F.embedding_bag(order, values, starts, mode="sum")
