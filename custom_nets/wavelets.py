"""One level of a 2-D wavelet transform, cut down to what WGLIN asks of it.

A band is named by its filter across, then down: `lh` is smooth along rows and holds horizontal edges.
"""

import sys
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

BANDS = ("ll", "lh", "hl", "hh")


class Haar(nn.Module):
    """A Haar band is a signed sum over each 2x2 block, so one band can be read or changed without forming the rest."""

    signs: Tensor

    def __init__(self) -> None:
        super().__init__()
        pair = torch.tensor([[1.0, 1.0], [1.0, -1.0]])
        signs = torch.stack([torch.outer(pair[down], pair[across]) for across in (0, 1) for down in (0, 1)])
        self.register_buffer("signs", signs, persistent=False)

    def _pattern(self, like: Tensor, band: int) -> Tensor:
        pattern = self.signs[band].repeat(like.shape[2] // 2, like.shape[3] // 2).to(like.dtype)
        if self.training:  # Broadcasting along the channels, which lie innermost, would not be vectorised.
            return pattern.expand(1, like.shape[1], -1, -1).contiguous(memory_format=torch.channels_last)
        return pattern

    def read(self, x: Tensor, band: int) -> Tensor:
        """`(batch, channels, H, W)` to `(batch, channels, H / 2, W / 2)`."""
        return F.avg_pool2d(x * (2 * self._pattern(x, band)), 2)

    def add(self, x: Tensor, band: int, change: Tensor) -> Tensor:
        """`x` with `change` added to one band."""
        return torch.addcmul(x, F.interpolate(change, scale_factor=2.0).to(x.dtype), 0.5 * self._pattern(x, band))

    def forward(self, x: Tensor) -> Tensor:
        """All four bands, stacked as channels."""
        return torch.cat([self.read(x, band) for band in range(4)], 1)


class LibraryWavelet(nn.Module):
    """Any discrete wavelet of PyWavelets, through pytorch-wavelets, which works in float32 only."""

    def __init__(self, name: str) -> None:
        super().__init__()
        library = import_pytorch_wavelets()
        self.split = library.DWTForward(J=1, wave=name, mode="periodization")
        self.join = library.DWTInverse(wave=name, mode="periodization")

    def _bands(self, x: Tensor) -> list[Tensor]:
        with torch.autocast(x.device.type, enabled=False):
            low, (high,) = self.split(x.float())
        return [low, *high.unbind(2)]

    def read(self, x: Tensor, band: int) -> Tensor:
        return self._bands(x)[band]

    def add(self, x: Tensor, band: int, change: Tensor) -> Tensor:
        bands = [change.float() * float(index == band) for index in range(4)]
        with torch.autocast(x.device.type, enabled=False):
            return x + self.join((bands[0], [torch.stack(bands[1:], 2)]))

    def forward(self, x: Tensor) -> Tensor:
        return torch.cat(self._bands(x), 1)


def import_pytorch_wavelets() -> Any:
    if find_spec("pytorch_wavelets") is None:
        raise ImportError("Wavelets other than haar need an extra: pip install '.[wavelets]'")
    # It imports pkg_resources, which setuptools has dropped, for a transform that WGLIN does not use.
    stand_in: Any = ModuleType("pkg_resources")
    stand_in.resource_stream = None
    lent = sys.modules.setdefault("pkg_resources", stand_in) is stand_in
    try:
        import pytorch_wavelets
    finally:
        if lent:
            del sys.modules["pkg_resources"]
    return pytorch_wavelets


def create_wavelet(name: str) -> Haar | LibraryWavelet:
    return Haar() if name == "haar" else LibraryWavelet(name)
