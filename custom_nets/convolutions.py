"""WGLIN's convolutional blocks. Views lie along the batch, and `present` marks those that are real."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class MaskedBatchNorm(nn.Module):
    """Batch norm whose statistics count present views only.

    Absent views get weight zero rather than being picked out, so shapes never depend on the data and the network
    compiles to one graph. `present` is None when all are, and PyTorch's own kernel then does the work.
    """

    running_mean: Tensor
    running_var: Tensor

    def __init__(self, channels: int, initial_scale: float = 1.0) -> None:
        super().__init__()
        self.momentum, self.eps = 0.1, 1e-5
        self.weight = nn.Parameter(torch.full([channels], initial_scale))
        self.bias = nn.Parameter(torch.zeros(channels))
        self.register_buffer("running_mean", torch.zeros(channels))
        self.register_buffer("running_var", torch.ones(channels))

    def forward(self, x: Tensor, present: Tensor | None) -> Tensor:
        if present is None or not self.training:
            return F.batch_norm(
                x, self.running_mean, self.running_var, self.weight, self.bias, self.training, self.momentum, self.eps
            )
        share = (present / present.sum().clamp(min=1))[:, None]
        mean = (x.mean((2, 3), dtype=torch.float32) * share).sum(0)
        centred = x - mean.to(x.dtype)[:, None, None]
        variance = ((centred * centred).mean((2, 3), dtype=torch.float32) * share).sum(0)
        count = present.sum() * x.shape[2] * x.shape[3]
        momentum = self.momentum * count.clamp(max=1)  # With no view present there is nothing to learn.
        self.running_mean.lerp_(mean.detach(), momentum)
        self.running_var.lerp_(variance.detach() * count / (count - 1).clamp(min=1), momentum)
        # Absent views come out as the bias: unnormalised, they could grow from layer to layer until they overflow.
        scale = present[:, None] * self.weight * torch.rsqrt(variance + self.eps)
        return torch.addcmul(self.bias.to(x.dtype)[:, None, None], centred, scale.to(x.dtype)[:, :, None, None])


class ConvNorm(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int, stride: int = 1, initial_scale: float = 1.0) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
        self.norm = MaskedBatchNorm(outputs, initial_scale)

    def forward(self, x: Tensor, present: Tensor | None) -> Tensor:
        return self.norm(self.conv(x), present)


class Bottleneck(nn.Module):
    """Eq. 4: 1x1, 3x3 and 1x1 convolutions beside a 1x1 shortcut."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        narrow = max(outputs // 4, 4)
        self.squeeze = ConvNorm(inputs, narrow, 1)
        self.look = ConvNorm(narrow, narrow, 3, stride)
        self.expand = ConvNorm(narrow, outputs, 1, initial_scale=0.5)
        self.shortcut = ConvNorm(inputs, outputs, 1, stride)

    def forward(self, x: Tensor, present: Tensor | None) -> Tensor:
        y = self.look(self.squeeze(x, present).relu_(), present).relu_()
        return (self.expand(y, present) + self.shortcut(x, present)).relu_()
