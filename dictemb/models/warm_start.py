"""First weights under which a recurrent encoder gives a weighted mean of its pretrained inputs.

From random weights, it spends its first epochs learning just that. The numbers were chosen on the dev sets.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from dictemb.data.ragged import Ints

RANDOM = 0.1  # the share that is left of the random weights, so that units can come to differ
GAIN = 2.0  # of the inputs, which stay where tanh is nearly straight
# A gate's logit for keeping the state. Reading backwards ends at the first sense, which should count most.
KEEP_FORWARDS, KEEP_BACKWARDS, KEEP_ONE_WAY = 4.0, 3.0, 5.0
SKIP = 1.3  # how much more it keeps at a common word
COMMON = 1e-3  # the share of the text from which a word is common
OPEN = 2.0  # the logit of an LSTM's output gate


@dataclass(frozen=True)
class Inputs:
    """What the gates need to know of the input vectors."""

    axes: Tensor  # [width, width]: a row for each principal axis, the widest first
    commonness: Tensor  # [width + 1]: the linear map, with its constant, that tells how common a word is

    @classmethod
    def of(cls, table: Tensor, counts: Ints) -> "Inputs":
        """table: [tokens, width]; counts: [tokens], in the definitions."""
        uses = torch.from_numpy(counts.astype(np.float32))[:, None]
        axes = torch.linalg.eigh(table.T @ (table * uses.sqrt()))[1].flip(1).T
        padded = torch.cat([table, torch.ones(len(table), 1)], dim=1)
        weighted, ridge = padded * uses**0.75, 1e-3 * (uses**0.75).sum().clamp_min(1) / table.shape[1]
        wanted = torch.log1p(uses[:, 0] / uses.sum().clamp_min(1) / COMMON)
        gram = padded.T @ weighted + ridge * torch.eye(padded.shape[1])
        return cls(axes, torch.linalg.solve(gram, weighted.T @ wanted))


def start_gru(rnn: nn.GRU, inputs: Inputs) -> Tensor:
    """Returns [2 * hidden, width]: the axis that each unit holds. The backward units hold the widest."""
    backwards, forwards = _axes(inputs, 2 * rnn.hidden_size).chunk(2)
    for weights, axes, keep in zip(
        rnn.all_weights, (forwards, backwards), (KEEP_FORWARDS, KEEP_BACKWARDS), strict=True
    ):
        (_, update, new), (_, update_bias, _) = _quietened(weights, 3)
        new += GAIN * axes
        _keep(update, update_bias, inputs, keep)
    return torch.cat([forwards, backwards])


def start_lstm(rnn: nn.LSTM, inputs: Inputs) -> Tensor:
    """Returns [hidden, width]: the axis that each unit holds."""
    axes = _axes(inputs, rnn.hidden_size)
    (write, forget, new, _), biases = _quietened(rnn.all_weights[0], 4)
    new += GAIN * axes
    _keep(forget, biases[1], inputs, KEEP_ONE_WAY)
    _keep(write, biases[0], inputs, KEEP_ONE_WAY, sign=-1)
    biases[3].fill_(OPEN)
    return axes


def start_output(layer: nn.Linear, axes: Tensor, pooled: Tensor, targets: Tensor) -> None:
    """Turns the axes back, and scales and shifts `pooled` [entries, units] to lie nearest to `targets`."""
    means = pooled @ axes
    own, wanted = means - means.mean(0), targets - targets.mean(0)
    spread = own.square().sum().clamp_min(1e-12)
    # In a tiny dictionary the best scale may be nothing, or below it.
    least = 0.1 * (targets.square().sum() / means.square().sum().clamp_min(1e-12)).sqrt()
    scale = torch.maximum((own * wanted).sum() / spread, least)
    layer.weight.data.copy_(scale * axes.T)
    layer.bias.data.copy_(targets.mean(0) - scale * means.mean(0))


def _axes(inputs: Inputs, units: int) -> Tensor:
    """Units beyond the inputs' width hold none."""
    return nn.functional.pad(inputs.axes[:units], (0, 0, 0, max(0, units - len(inputs.axes))))


def _quietened(weights: list[nn.Parameter], gates: int) -> tuple[tuple[Tensor, ...], tuple[Tensor, ...]]:
    """Each gate's input weights and its bias."""
    from_input, from_state, input_bias, state_bias = (each.data for each in weights)
    from_input *= RANDOM
    from_state *= RANDOM
    input_bias.zero_()
    return from_input.chunk(gates), state_bias.zero_().chunk(gates)


def _keep(weight: Tensor, bias: Tensor, inputs: Inputs, logit: float, sign: int = 1) -> None:
    weight += sign * SKIP * inputs.commonness[:-1]
    bias += sign * (logit + SKIP * inputs.commonness[-1])
