"""Cross-entropy of a bag of targets under one softmax per row."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from dictemb.models.kernels.precision import compute_dtype, pad_rows


def plain_bag_loss(
    h: Tensor, weight: Tensor, bias: Tensor, rows: Tensor, classes: Tensor, weights: Tensor
) -> Tensor:
    """The sum of -weights * log p(classes | h[rows]). h: [inputs, width]; the last three: [targets]."""
    return -(F.linear(h, weight, bias).log_softmax(1)[rows, classes] * weights).sum()


def fused_bag_loss(
    h: Tensor, weight: Tensor, bias: Tensor, rows: Tensor, classes: Tensor, weights: Tensor
) -> Tensor:
    """The same on a CPU, with one pass over the [inputs, classes] matrix besides the three products."""
    dtype = compute_dtype(h)
    with torch.autocast("cpu", enabled=False):
        return _BagLoss.apply(pad_rows(h.to(dtype), 16), weight, bias, rows, classes, weights)


class _BagLoss(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, h: Tensor, weight: Tensor, bias: Tensor, rows: Tensor, classes: Tensor, weights: Tensor
    ) -> Tensor:
        weights = weights.to(weight.dtype)
        weight = weight.to(h.dtype)
        p = torch.addmm(bias.to(h.dtype), h, weight.T).softmax(1)
        cells, inverse = torch.unique(rows * p.shape[1] + classes, return_inverse=True)
        counts = weights.new_zeros(len(cells)).index_add_(0, inverse, weights)
        totals = weights.new_zeros(len(h)).index_add_(0, rows, weights)
        hit, tiny = p.view(-1)[cells].to(weights.dtype), torch.finfo(weights.dtype).tiny
        # A row's gradient is total * (p - counts / total). The bracket overwrites p, and the
        # factor goes on the much smaller h.
        p.view(-1)[cells] = (hit - counts / totals[cells // p.shape[1]].clamp_min(tiny)).to(p.dtype)
        ctx.save_for_backward(h, weight, p, totals)
        return -(hit.clamp_min(tiny).log() * counts).sum()

    @staticmethod
    def backward(ctx: Any, d_loss: Tensor) -> tuple[Tensor, Tensor, Tensor, None, None, None]:
        h, weight, error, totals = ctx.saved_tensors
        scale = (totals * d_loss).to(h.dtype)[:, None]
        return (error @ weight).mul_(scale), error.T @ (h * scale), (scale.T @ error)[0], None, None, None
