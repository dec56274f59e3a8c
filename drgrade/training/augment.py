"""Augmentation of whole batches on the device, imitating other cameras."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from drgrade.training.settings import require_number


def uniform(like: Tensor, low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(len(like), *shape, device=like.device).uniform_(low, high)


def chance(like: Tensor, probability: float, *shape: int) -> Tensor:
    return uniform(like, 0, 1, *shape) < probability


def smoothed(images: Tensor) -> Tensor:
    """A 3x3 binomial blur."""
    padded = F.pad(images, [1, 1, 1, 1])
    rows = padded[:, :, :-2] + padded[:, :, 2:] + 2 * padded[:, :, 1:-1]
    return (rows[..., :-2] + rows[..., 2:] + 2 * rows[..., 1:-1]) / 16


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

    def __call__(self, images: Tensor) -> Tensor:
        """`(batch, channels, H, H)`, zero outside the field. Channels after the third are masks and only move."""
        if self.flips:
            images = torch.where(chance(images, 0.5, 1, 1, 1), images.flip(3), images)
            images = torch.where(chance(images, 0.5, 1, 1, 1), images.flip(2), images)
            images = torch.where(chance(images, 0.5, 1, 1, 1), images.transpose(2, 3), images)
        if self.geometry:
            images = self._move(images)
        if self.colour:
            images = torch.cat([self._recolour(images[:, :3]), images[:, 3:]], 1)
        return images * self._outline(images) if self.outline else images

    def _move(self, images: Tensor) -> Tensor:
        strength = self.geometry
        angle = uniform(images, -1, 1) * strength * math.pi / 4
        scale = (strength * (uniform(images, -0.14, 0.08, 1) + uniform(images, -0.07, 0.07, 2))).exp()
        turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], 1).view(-1, 2, 2)
        theta = torch.cat([turn * scale[:, :, None], strength * uniform(images, -0.06, 0.06, 2, 1)], 2)
        grid = F.affine_grid(theta, list(images.shape), align_corners=False)
        # Bilinear sampling would smear a one-pixel microaneurysm.
        moved = F.grid_sample(images, grid, mode="bicubic", align_corners=False)
        moved[:, 3:].clamp_(0, 255)
        return torch.where(chance(images, 0.8, 1, 1, 1), moved, images)

    def _recolour(self, images: Tensor) -> Tensor:
        strength = self.colour
        inside = images.abs().sum(1, keepdim=True) > 0.5
        grey = images.mean(1, keepdim=True)
        images = grey + (images - grey) * (1 + strength * uniform(images, -0.35, 0.3, 1, 1, 1))
        gain = uniform(images, -0.25, 0.2, 1, 1, 1) + uniform(images, -0.15, 0.15, 3, 1, 1)
        images = images * (strength * gain).exp()
        images = images + strength * uniform(images, -0.7, 0.7, 1, 1, 1) * (images - smoothed(images))
        return images + torch.randn_like(grey) * inside * strength * uniform(images, -3, 4, 1, 1, 1).relu()

    def _outline(self, images: Tensor) -> Tensor:
        steps = torch.linspace(-1, 1, images.shape[-1], device=images.device)
        x, y = steps[None, None, None, :], steps[None, None, :, None]
        reach = 1 - self.outline * uniform(images, -0.3, 0.2, 3, 1, 1)
        across, down, around = reach[:, :1], reach[:, 1:2], 0.12 + reach[:, 2:]
        return (x.abs() < across) & (y.abs() < down) & (x**2 + y**2 < around**2)
