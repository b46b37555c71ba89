"""An LSTM's last states, computed quickly on a CPU.

It equals a packed `nn.LSTM`, but projects each distinct token once, and takes each weight gradient as
one product over all steps.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from dictemb.data.ragged import Ragged
from dictemb.models.kernels.sparse_rows import summed_by_row

aten = torch.ops.aten


def last_states(lstm: nn.LSTM, inputs: Tensor, sequences: Ragged) -> Tensor:
    """[sequences, hidden], from inputs: [tokens, width] and sequences of their rows, longest first."""
    lengths = sequences.lengths
    steps, owners = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    index = torch.from_numpy(sequences.values[sequences.offsets[owners] + steps].astype(np.int64))
    w_ih, w_hh, b_ih, b_hh = lstm.all_weights[0]
    table = F.linear(inputs, w_ih, b_ih + b_hh)
    return _Recurrence.apply(table, w_hh, index, np.bincount(steps).tolist(), torch.is_grad_enabled())


class _Recurrence(torch.autograd.Function):
    """index: [positions] rows of `table`, step after step. sizes: how many sequences each step has."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, w_hh: Tensor, index: Tensor, sizes: list[int], keep: bool) -> Tensor:
        hidden, weight = w_hh.shape[1], w_hh.T.contiguous()
        last = table.new_empty(sizes[0], hidden)
        h = cell = table.new_zeros(sizes[0], hidden)
        steps = []
        for step, (size, rows) in enumerate(zip(sizes, index.split(sizes), strict=True)):
            last[size : len(h)] = h[size:]
            h, before = h[:size], cell[:size]
            gates = table.index_select(0, rows)
            if step:
                gates.addmm_(h, weight)
            # A copy, so that one sigmoid can run over all the rest in place.
            new = gates[:, 2 * hidden : 3 * hidden].clone().tanh_()
            write, retain, _, show = gates.sigmoid_().split(hidden, dim=1)
            cell = (retain * before).addcmul_(write, new)
            squashed = cell.tanh()
            if keep:
                steps.append((h, before, write, retain, new, show, squashed))
            h = show * squashed
        last[: len(h)] = h
        ctx.steps, ctx.rows = steps, len(table)
        ctx.save_for_backward(w_hh, index)
        return last

    @staticmethod
    def backward(ctx: Any, d_last: Tensor) -> tuple[Tensor, Tensor, None, None, None]:
        w_hh, index = ctx.saved_tensors
        steps, hidden, end = ctx.steps, w_hh.shape[1], len(index)
        d_gates = d_last.new_empty(end, 4 * hidden)
        # A sequence's rows stay as they are until the loop reaches its last step.
        d_states, d_cells = d_last.clone(memory_format=torch.contiguous_format), torch.zeros_like(d_last)
        for h, before, write, retain, new, show, squashed in reversed(steps):
            size = len(h)
            d_h, d_cell, d_step = d_states[:size], d_cells[:size], d_gates[end - size : end]
            d_write, d_retain, d_new, d_show = d_step.split(hidden, dim=1)
            aten.sigmoid_backward(d_h * squashed, show, grad_input=d_show)
            d_cell += aten.tanh_backward(d_h.mul_(show), squashed)
            aten.sigmoid_backward(d_cell * new, write, grad_input=d_write)
            aten.sigmoid_backward(d_cell * before, retain, grad_input=d_retain)
            aten.tanh_backward(d_cell * write, new, grad_input=d_new)
            d_cell *= retain
            end -= size
            if end:
                torch.mm(d_step, w_hh, out=d_h)
        ctx.steps = None
        d_weight = d_gates.T @ torch.cat([step[0] for step in steps])
        return summed_by_row(d_gates, index, ctx.rows), d_weight, None, None, None
