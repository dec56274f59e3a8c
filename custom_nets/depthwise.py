"""Depthwise convolutions that train quickly on a CPU.

oneDNN has fast gradients only for kernels up to three wide, and for the input only at stride 1. Anything else takes a
general routine that is 5 to 15 times as slow, and most of a ConvNeXt's or MobileNet's step. So both gradients are put
here in terms of the fast kernels. The forward pass, the weights and their names stay as they were.
"""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

FAST_WIDTH = 3


def _weight_gradient(inputs: Tensor, gradient: Tensor, size: int, stride: int) -> Tensor:
    """Three columns of the kernel at a time, each from the input shifted to meet them."""
    channels, padding = inputs.shape[1], size // 2
    span = (gradient.shape[3] - 1) * stride + FAST_WIDTH
    strip = inputs.new_empty(channels, 1, size, FAST_WIDTH)
    strips = [
        torch.ops.aten.convolution_backward(
            gradient,
            F.pad(inputs, [padding - start, span - inputs.shape[3] - padding + start]),
            strip,
            None,
            [stride, stride],
            [padding, 0],
            [1, 1],
            False,
            [0, 0],
            channels,
            [False, True, False],
        )[1]
        for start in range(0, size, FAST_WIDTH)
    ]
    return torch.cat(strips, 3)[..., :size]


class _Depthwise(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor, stride: int) -> Tensor:
        ctx.save_for_backward(inputs, weight)
        ctx.stride = stride
        return F.conv2d(inputs, weight, bias, stride, weight.shape[3] // 2, groups=len(weight))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor | None, None]:
        inputs, weight = ctx.saved_tensors
        size, stride = weight.shape[3], ctx.stride
        spread = gradient = gradient.contiguous(memory_format=torch.channels_last)
        if stride > 1:
            spread = torch.zeros_like(inputs)
            spread[:, :, ::stride, ::stride] = gradient
        return (
            F.conv2d(spread, weight.flip(2, 3), None, 1, size // 2, groups=len(weight)),
            _weight_gradient(inputs, gradient, size, stride),
            gradient.sum((0, 2, 3)) if ctx.needs_input_grad[2] else None,
            None,
        )


class DepthwiseConv2d(nn.Conv2d):
    def forward(self, inputs: Tensor) -> Tensor:
        kind = torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else inputs.dtype
        bias = None if self.bias is None else self.bias.to(kind)
        return _Depthwise.apply(inputs.to(kind), self.weight.to(kind), bias, self.stride[0])


def speed_up_depthwise(network: nn.Module) -> None:
    """Give the fast gradients to each square depthwise convolution that keeps its input's size, or halves it."""
    for layer in network.modules():
        if type(layer) is nn.Conv2d and layer.groups == layer.in_channels == layer.out_channels > 1:
            size, stride = layer.kernel_size[0], layer.stride[0]
            usual = (size, size), (size // 2, size // 2), (stride, stride), (1, 1), "zeros"
            found = layer.kernel_size, layer.padding, layer.stride, layer.dilation, layer.padding_mode
            if found == usual and size % 2 and stride <= 2 and (size > FAST_WIDTH or stride > 1):
                layer.__class__ = DepthwiseConv2d
