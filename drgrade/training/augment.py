"""Augmentation of whole batches on the device, imitating other cameras."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import require_number

RESAMPLED = 0.5  # the share of pictures that `geometry` moves; the rest keep every pixel sharp


def uniform(like: Tensor, low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(len(like), *shape, device=like.device).uniform_(low, high)


def chance(like: Tensor, probability: float, *shape: int) -> Tensor:
    return uniform(like, 0, 1, *shape) < probability


def smoothed(images: Tensor) -> Tensor:
    """A 3x3 binomial blur."""
    padded = F.pad(images, [1, 1, 1, 1])
    rows = padded[:, :, :-2].add(padded[:, :, 2:]).add_(padded[:, :, 1:-1], alpha=2)
    return rows[..., :-2].add(rows[..., 2:]).add_(rows[..., 1:-1], alpha=2).div_(16)


def flipped(planes: Tensor, way: int) -> Tensor:
    """One of the eight ways to lay a square down."""
    planes = planes.flip([axis for bit, axis in ((1, -1), (2, -2)) if way & bit])
    return planes.transpose(-1, -2) if way & 4 else planes


def looking_aside(images: Tensor) -> Tensor:
    """Other fields of the same eyes: each retina moves by a fifth to a third of its width, behind a round aperture."""
    side, moved = images.shape[-1], []
    for image, angle, reach in zip(images, uniform(images, 0, 2 * math.pi), uniform(images, 0.2, 0.33), strict=True):
        x, y = (int(side * reach * part) for part in (angle.cos(), angle.sin()))
        moved.append(F.pad(image, [x, -x, y, -y]))
    return torch.stack(moved) * _within(images.new_tensor([1, 1, 0.88]).view(1, 3, 1, 1), side)


@dataclass(frozen=True)
class Augmentation:
    """Each strength is 1 for the usual amount and 0 for none.

    Args:
        flips: mirror and transpose.
        geometry: rotate, zoom, stretch and shift.
        colour: change contrast, colour balance, sharpness and noise.
        outline: trim the field's outline, which otherwise tells the camera, and with it often the grade.
    """

    flips: bool = True
    geometry: float = 1.0
    colour: float = 1.0
    outline: float = 1.0

    def __post_init__(self) -> None:
        for name in ("geometry", "colour", "outline"):
            require_number(f"augmentation#{name}", getattr(self, name), 0, 2)

    def __call__(self, images: Tensor, masks: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        """`(batch, channels, H, H)`, zero outside the field. `masks`, of any size, and channels after the third move
        with the photograph and keep their values."""
        layers = [images] if masks is None else [images, masks]
        if self.flips:
            ways = torch.randint(8, (len(images),)).tolist()
            layers = [torch.stack(list(map(flipped, layer, ways, strict=False))) for layer in layers]
        else:
            layers = [layer.clone(memory_format=torch.contiguous_format) for layer in layers]
        if self.geometry:
            self._move(layers)
        if self.colour:
            self._recolour(layers[0][:, :3])
        if self.outline:
            reach = 1 - self.outline * uniform(images, -0.3, 0.2, 3, 1, 1)
            for layer in layers:
                layer *= _within(reach, layer.shape[-1])
        return layers[0], None if masks is None else layers[1]

    def _move(self, layers: list[Tensor]) -> None:
        rows = (torch.rand(len(layers[0])) < RESAMPLED).nonzero()[:, 0].to(layers[0].device)
        if not len(rows):
            return
        strength = self.geometry
        angle = uniform(rows, -1, 1) * strength * math.pi / 4
        scale = (strength * (uniform(rows, -0.14, 0.08, 1) + uniform(rows, -0.07, 0.07, 2))).exp()
        turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], 1).view(-1, 2, 2)
        theta = torch.cat([turn * scale[:, :, None], strength * uniform(rows, -0.06, 0.06, 2, 1)], 2)
        # Bilinear sampling would smear a one-pixel microaneurysm.
        for layer, mode in zip(layers, ("bicubic", "bilinear"), strict=False):
            grid = F.affine_grid(theta, [len(rows), *layer.shape[1:]], align_corners=False)
            layer[rows] = F.grid_sample(layer[rows], grid, mode=mode, align_corners=False)
        layers[0][:, 3:].clamp_(0, 255)

    def _recolour(self, images: Tensor) -> None:
        strength = self.colour
        grey = images.mean(1, keepdim=True)
        images.lerp_(grey, strength * uniform(images, -0.3, 0.35, 1, 1, 1))
        images *= (strength * (uniform(images, -0.25, 0.2, 1, 1, 1) + uniform(images, -0.15, 0.15, 3, 1, 1))).exp()
        images.lerp_(smoothed(images), strength * uniform(images, -0.7, 0.7, 1, 1, 1))
        noise = torch.randn_like(grey[:1]) * (grey != 0)
        images.addcmul_(noise, strength * uniform(images, -3, 4, 1, 1, 1).relu())


def _within(reach: Tensor, side: int) -> Tensor:
    steps = torch.linspace(-1, 1, side, device=reach.device)
    x, y = steps[None, None, None, :], steps[None, None, :, None]
    across, down, around = reach[:, :1], reach[:, 1:2], 0.12 + reach[:, 2:]
    return (x.abs() < across) & (y.abs() < down) & (x**2 + y**2 < around**2)
