"""The patches that a lesion network learns from."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import torch
from monai.transforms import Transform
from PIL import Image, ImageFilter

from ..errors import InputError
from .lesions import LesionData, lesion_sample

ON_LESION = 0.65  # the share of patches that are placed on a lesion, of each class as often
COARSENED = 0.3  # the share that are made to look like a camera's of fewer pixels
PASTED = 0.5  # the share of healthy eyes' that get lesions, so that a camera does not tell health
PLACES = 2000  # kept for each class of a photograph


class LoadPatches(Transform):
    """A random patch of a photograph with masks, or for None of a healthy one."""

    def __init__(self, data: LesionData, patch_size: int) -> None:
        if patch_size % 16 or patch_size > data.cache.settings.size:
            raise InputError(f"patch_size is {patch_size}; it must be a multiple of 16, and at most image_size.")
        self.data, self.patch = data, patch_size
        self.donors = [path for path in data.masked if all(data.lesions.marked[path]) and data.cache.settings.lighting]
        self._places: dict[Path, list[np.ndarray]] = {}

    def __call__(self, path: Path | None) -> dict[str, Any]:
        random, data = np.random.default_rng(int(torch.randint(2**62, ()))), self.data
        if path is not None:
            pixels, coverage = self._cut(path, random, random.random() < ON_LESION)
            if data.healthy and random.random() < COARSENED:
                pixels = _coarsened(pixels, random.uniform(0.4, 0.8), random)
            return lesion_sample(pixels, coverage, data.lesions.marked[path])
        path = data.healthy[random.integers(len(data.healthy))]
        prepared, window = data.cache.load(path), self._window(None, random)
        pixels, coverage = prepared.pixels[window], np.zeros((self.patch, self.patch, len(data.classes)), np.uint8)
        if self.donors and random.random() < PASTED:
            sick, coverage = self._cut(self.donors[random.integers(len(self.donors))], random, True)
            coverage = coverage * (pixels != 128).any(2, keepdims=True)
            left, _, right, _ = prepared.box
            sharpness = min(1, (right - left) * prepared.size[0] / data.cache.settings.size)
            pixels = _pasted(pixels, _coarsened(sick, sharpness, random), coverage, random)
        return lesion_sample(pixels, coverage, data.lesions.marked[path])

    def _cut(self, path: Path, random: np.random.Generator, on_lesion: bool) -> tuple[np.ndarray, np.ndarray]:
        coverage = self.data.coverage(path)
        if path not in self._places:
            found = (np.argwhere(plane) for plane in coverage.transpose(2, 0, 1))
            self._places[path] = [places[:: 1 + len(places) // PLACES].copy() for places in found if len(places)]
        classes = self._places[path] if on_lesion else []
        window = self._window(random.choice(classes[random.integers(len(classes))]) if classes else None, random)
        return self.data.cache.load(path).pixels[window], coverage[window]

    def _window(self, holding: np.ndarray | None, random: np.random.Generator) -> tuple[slice, ...]:
        room = self.data.cache.settings.size - self.patch
        corner = random.integers(room + 1, size=2) if holding is None else holding - random.integers(self.patch, size=2)
        return tuple(slice(start, start + self.patch) for start in corner.clip(0, room))


def _coarsened(pixels: np.ndarray, scale: float, random: np.random.Generator) -> np.ndarray:
    file, side = io.BytesIO(), max(8, round(scale * len(pixels)))
    Image.fromarray(pixels).resize((side, side)).save(file, "JPEG", quality=int(random.integers(70, 98)))
    return np.asarray(Image.open(file).resize(pixels.shape[:2]))


def _pasted(healthy: np.ndarray, sick: np.ndarray, coverage: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """With the lighting corrected, a lesion is a departure from grey, and simply adds."""
    soft = np.asarray(Image.fromarray(coverage.max(2)).filter(ImageFilter.GaussianBlur(1.5)), np.float32)
    layer = (soft / 100).clip(0, 1)[..., None] * (sick - np.float32(128)) * np.float32(random.uniform(0.7, 1.1))
    return (healthy + layer).clip(1, 255).astype(np.uint8)
