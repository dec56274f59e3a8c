"""Bytes to a network's input, and the precision and layout that the network runs in."""

import torch
from torch import Tensor, nn

from ..errors import InputError

# ImageNet's statistics, which pretrained backbones expect, then the lesion map's.
MEAN = (123.675, 116.28, 103.53, 0.0)
DEVIATION = (58.395, 57.12, 57.375, 255.0)


def normalise(pixels: Tensor) -> Tensor:
    """`(..., channels, H, W)` from 0 to 255."""
    channels = int(pixels.shape[-3])
    mean, deviation = (
        torch.tensor(values[:channels], device=pixels.device)[:, None, None] for values in (MEAN, DEVIATION)
    )
    return (pixels.float() - mean) / deviation


def channels_last(network: nn.Module, device: torch.device) -> nn.Module:
    return network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]


def has_fast_bfloat16(device: torch.device) -> bool:
    """Where bfloat16 is only emulated it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    # The second is false where ONEDNN_MAX_CPU_ISA holds the library back.
    return torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def load_whole(network: nn.Module, weights: dict[str, Tensor], source: object) -> None:
    """Load every weight or none."""
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        raise InputError(f"The weights of {source} do not fit this network: {str(error)[:400]}") from None
