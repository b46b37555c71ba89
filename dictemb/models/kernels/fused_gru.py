"""A bidirectional GRU's final states, computed quickly on a CPU.

It equals a packed `nn.GRU`, but projects each distinct token once, runs both directions in one
product, and takes each weight gradient as one product over all steps.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from dictemb.data.ragged import Ragged
from dictemb.models.kernels.precision import compute_dtype, pad_rows
from dictemb.models.kernels.sparse_rows import summed_by_row

aten = torch.ops.aten


def final_states(gru: nn.GRU, inputs: Tensor, sequences: Ragged) -> Tensor:
    """[sequences, 2 * hidden], from inputs: [tokens, width] and sequences of their rows, longest first."""
    lengths = sequences.lengths
    steps, owners = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    forwards = sequences.values[sequences.offsets[owners] + steps]
    backwards = sequences.values[sequences.offsets[owners + 1] - 1 - steps]

    dtype = compute_dtype(inputs)
    w_ih, b_ih, w_hh, b_hh = (
        torch.stack([getattr(gru, f"{name}_l0"), getattr(gru, f"{name}_l0_reverse")]).to(dtype)
        for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
    )
    with torch.autocast("cpu", enabled=False):
        # Row 2 * token + direction holds that token's input to the three gates.
        table = F.linear(pad_rows(inputs.to(dtype), 64), w_ih.flatten(0, 1), b_ih.flatten())
        index = torch.from_numpy(np.stack([2 * forwards, 2 * backwards + 1]).astype(np.int64))
        sizes = np.bincount(steps).tolist()
        states = _Recurrence.apply(
            table.view(-1, w_ih.shape[1]), w_hh, b_hh, index, sizes, torch.is_grad_enabled()
        )
    return torch.cat([states[0], states[1]], dim=1)


class _Recurrence(torch.autograd.Function):
    """index: [2, positions] rows of `table`, step after step. sizes: how many sequences each step has."""

    @staticmethod
    def forward(
        ctx: Any, table: Tensor, w_hh: Tensor, b_hh: Tensor, index: Tensor, sizes: list[int], keep: bool
    ) -> Tensor:
        hidden = w_hh.shape[2]
        weight, bias = w_hh.mT.contiguous(), b_hh[:, None]
        final = table.new_empty(2, sizes[0], hidden)
        h = table.new_zeros(2, sizes[0], hidden)
        steps = []
        for step, (size, rows) in enumerate(zip(sizes, index.split(sizes, dim=1), strict=True)):
            if size < h.shape[1]:
                final[:, size : h.shape[1]] = h[:, size:]
                h = h[:, :size].contiguous()
            from_input = table.index_select(0, rows.flatten()).view(2, size, 3 * hidden)
            from_state = torch.baddbmm(bias, h, weight) if step else bias.expand(2, size, -1)
            gates = torch.add(from_input[..., : 2 * hidden], from_state[..., : 2 * hidden]).sigmoid_()
            reset, update, recalled = gates[..., :hidden], gates[..., hidden:], from_state[..., 2 * hidden :]
            new = torch.addcmul(from_input[..., 2 * hidden :], reset, recalled).tanh_()
            if keep:
                steps.append((h, reset, update, recalled, new))
            h = torch.lerp(new, h, update)
        final[:, : h.shape[1]] = h
        ctx.steps, ctx.rows = steps, len(table)
        ctx.save_for_backward(w_hh, index)
        return final

    @staticmethod
    def backward(ctx: Any, d_final: Tensor) -> tuple[Tensor, Tensor, Tensor, None, None, None]:
        w_hh, index = ctx.saved_tensors
        steps, hidden, end = ctx.steps, w_hh.shape[2], index.shape[1]
        d_gates = d_final.new_empty(2, end, 3 * hidden)
        d_news = d_final.new_empty(2, end, hidden)
        d_h = d_final[:, :0]
        for h, reset, update, recalled, new in reversed(steps):
            size = h.shape[1]
            if size > d_h.shape[1]:
                d_h = torch.cat([d_h, d_final[:, d_h.shape[1] : size]], dim=1)
            d_step, d_new = d_gates[:, end - size : end], d_news[:, end - size : end]
            d_reset, d_update, d_recalled = d_step.split(hidden, dim=2)
            d_kept = d_h * update
            aten.tanh_backward(d_h - d_kept, new, grad_input=d_new)
            aten.sigmoid_backward((h - new).mul_(d_h), update, grad_input=d_update)
            aten.sigmoid_backward(d_new * recalled, reset, grad_input=d_reset)
            torch.mul(d_new, reset, out=d_recalled)
            end -= size
            if end:
                d_h = d_kept.baddbmm_(d_step.contiguous(), w_hh)
        ctx.steps = None

        d_weight = torch.bmm(torch.cat([step[0] for step in steps], dim=1).mT, d_gates).mT
        d_bias = d_gates.sum(1)
        # The inputs reach the third gate without the reset, and are otherwise alike.
        d_gates[..., 2 * hidden :] = d_news
        d_table = summed_by_row(d_gates.flatten(0, 1), index.flatten(), ctx.rows)
        return d_table, d_weight, d_bias, None, None, None
