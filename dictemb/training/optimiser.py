"""One Adam for dense and sparse gradients, since Lightning steps a single optimiser."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

BETAS = (0.9, 0.999)
EPSILON = 1e-8


class MixedAdam(torch.optim.Optimizer):
    """A parameter with a sparse gradient is updated in the rows that the batch touched, as in SparseAdam."""

    def __init__(self, parameters: Iterable[Tensor], lr: float) -> None:
        super().__init__(parameters, {"lr": lr, "fused": True})

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for group in self.param_groups:
                for parameter in group["params"]:
                    if parameter.grad is not None:
                        self._update(parameter, parameter.grad, group["lr"])
        return loss

    def _update(self, parameter: Tensor, gradient: Tensor, lr: float) -> None:
        if not (state := self.state[parameter]):
            state["step"] = torch.zeros((), device=parameter.device)
            state["mean"], state["square"] = torch.zeros_like(parameter), torch.zeros_like(parameter)
        wholes = [parameter, state["mean"], state["square"]]
        if not gradient.is_sparse:
            _adam(wholes, gradient.contiguous(), state["step"], lr)
            return
        gradient = gradient.coalesce()
        rows = gradient.indices()[0]
        parts = [whole.index_select(0, rows) for whole in wholes]
        _adam(parts, gradient.values().contiguous(), state["step"], lr)
        for whole, part in zip(wholes, parts, strict=True):
            whole.index_copy_(0, rows, part)


def clip_norm(parameters: Iterable[Tensor], limit: float) -> None:
    """`clip_grad_norm_`, for sparse gradients too."""
    values = []
    for parameter in parameters:
        if parameter.grad is not None:
            if parameter.grad.is_sparse:
                parameter.grad = parameter.grad.coalesce()
            values.append(parameter.grad._values() if parameter.grad.is_sparse else parameter.grad)
    norm = float(sum(torch.dot(value.reshape(-1), value.reshape(-1)) for value in values)) ** 0.5
    if norm > limit:
        for value in values:
            value.mul_(limit / norm)


def _adam(tensors: list[Tensor], gradient: Tensor, step: Tensor, lr: float) -> None:
    parameter, mean, square = ([tensor] for tensor in tensors)
    settings: dict[str, Any] = {"beta1": BETAS[0], "beta2": BETAS[1], "eps": EPSILON, "weight_decay": 0.0}
    adam(
        parameter,
        [gradient],
        mean,
        square,
        [],
        [step],
        fused=True,
        amsgrad=False,
        maximize=False,
        lr=lr,
        **settings,
    )
