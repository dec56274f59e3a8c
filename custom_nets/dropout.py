"""Dropout that trains quickly on a CPU, where PyTorch draws random numbers on one core."""

import torch
from torch import Tensor, nn

LEVELS = 2**16


class QuickDropout(nn.Dropout):
    """Each 64-bit draw decides four elements."""

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and 0 < self.p < 1):
            return super().forward(values)
        draws = torch.empty((values.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
        kept = draws[: values.numel()].view(values.shape) >= int(self.p * LEVELS) - LEVELS // 2
        return values * kept.view(torch.uint8).to(values.dtype).div_(1 - self.p)


def speed_up_dropout(network: nn.Module) -> None:
    for layer in network.modules():
        if type(layer) is nn.Dropout:
            layer.__class__ = QuickDropout
