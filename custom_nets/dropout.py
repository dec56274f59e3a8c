"""Dropout and stochastic depth, with forms that train quickly on a CPU."""

import torch
from timm.layers import DropPath
from torch import Tensor, nn

LEVELS = 2**16


class QuickDropout(nn.Dropout):
    """PyTorch draws random numbers on one core, so here each 64-bit draw decides four elements."""

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and 0 < self.p < 1):
            return super().forward(values)
        draws = torch.empty((values.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
        kept = draws[: values.numel()].view(values.shape) >= int(self.p * LEVELS) - LEVELS // 2
        return values * kept.view(torch.uint8).to(values.dtype).div_(1 - self.p)


class Residual(nn.Module):
    """Adds a branch to its input, with dropout and stochastic depth. The branch runs on what `choose` returns."""

    def __init__(self, dropout: float, drop_path: float) -> None:
        super().__init__()
        self.dropout, self.drop_path = nn.Dropout(dropout), DropPath(drop_path)

    def choose(self, inputs: Tensor) -> tuple[Tensor, Tensor | None]:
        """Samples and their rows, which are None for all."""
        return inputs, None

    def forward(self, inputs: Tensor, branch: Tensor, rows: Tensor | None) -> Tensor:
        return inputs + self.drop_path(self.dropout(branch))


class QuickResidual(Residual):
    """Spares the branch the samples that stochastic depth drops. Shapes then vary, which a compiler does not like."""

    def choose(self, inputs: Tensor) -> tuple[Tensor, Tensor | None]:
        if not (self.training and 0 < self.drop_path.drop_prob < 1):
            return inputs, None
        rows = (torch.rand(len(inputs)) >= self.drop_path.drop_prob).nonzero()[:, 0]
        # If none is kept the branch still runs on one, so that each weight has a gradient for other processes to sum.
        return (inputs.index_select(0, rows) if len(rows) else inputs[:1]), rows

    def forward(self, inputs: Tensor, branch: Tensor, rows: Tensor | None) -> Tensor:
        if rows is None:
            return super().forward(inputs, branch, rows)
        kept = self.dropout(branch)[: len(rows)].to(inputs.dtype)
        return inputs.index_add(0, rows, kept, alpha=1 / (1 - self.drop_path.drop_prob))


def speed_up_dropout(network: nn.Module) -> None:
    quick = {nn.Dropout: QuickDropout, Residual: QuickResidual}
    for layer in network.modules():
        if type(layer) in quick:
            layer.__class__ = quick[type(layer)]
