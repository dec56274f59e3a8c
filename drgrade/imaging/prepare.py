"""From a file to the square that a network sees. Training and grading both come through here."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from drgrade.errors import InputError
from drgrade.imaging.field import Box, Field, find_field
from drgrade.imaging.read import read_photograph, reduction_for

OVERSAMPLING = 1.5  # decoded pixels for each pixel of the crop, at least
CONTRAST = 12.0  # grey levels given to the retina's median departure from its local colour


@dataclass(frozen=True)
class Preprocessing:
    size: int = 224
    lighting: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.size, int) or not 32 <= self.size <= 4096 or self.size % 16:
            raise InputError(f"image_size is {self.size!r}; it must be a multiple of 16 from 32 to 4096.")


@dataclass(frozen=True)
class Crop:
    """The field's bounding box scaled to a square, so that stretched and unstretched copies look alike."""

    image: Image.Image
    field: Field
    size: tuple[int, int]  # of the photograph
    source: Image.Image  # all of the photograph, at the scale that was decoded

    def resized(self, side: int) -> np.ndarray:
        return np.asarray(self.image if side == self.image.width else cut(self.source, self.field.box, side))

    def pixels(self, settings: Preprocessing) -> np.ndarray:
        """`(size, size, 3)` bytes."""
        pixels, mask = self.resized(settings.size), self.field.mask(settings.size)
        return correct_lighting(pixels, mask) if settings.lighting else pixels * mask[..., None]


def read_crop(path: Path, side: int) -> Crop:
    min_side = round(OVERSAMPLING * side)
    photograph = read_photograph(path, min_side)
    field = find_field(photograph.image)
    left, top, right, bottom = field.box
    width, height = photograph.size
    # The field sets the scale of decoding, not the frame, so a wide border costs no detail.
    reduction = reduction_for(min((right - left) * width, (bottom - top) * height), min_side)
    if reduction < photograph.reduction:
        photograph = read_photograph(path, min(width, height) // reduction)
        field = find_field(photograph.image)
    return Crop(cut(photograph.image, field.box, side), field, photograph.size, photograph.image)


def in_pixels(box: Box, size: tuple[int, int]) -> Box:
    return box[0] * size[0], box[1] * size[1], box[2] * size[0], box[3] * size[1]


def cut(image: Image.Image, box: Box, side: int) -> Image.Image:
    return image.resize((side, side), Image.Resampling.BICUBIC, in_pixels(box, image.size))


def cut_mask(mask: np.ndarray, box: Box, side: int) -> np.ndarray:
    """Crop and scale a mask like its photograph. A cell has each bit that any of its pixels has: no lesion is lost."""
    left, top, right, bottom = in_pixels(box, (mask.shape[1], mask.shape[0]))
    for axis, start, stop in ((0, top, bottom), (1, left, right)):
        edges = np.linspace(start, stop, side, endpoint=False) + min((stop - start) / side, 1) / 2
        starts = np.minimum(edges.astype(int), mask.shape[axis] - 1)
        within = mask[: int(np.ceil(stop))] if axis == 0 else mask[:, : int(np.ceil(stop))]
        mask = np.bitwise_or.reduceat(within, starts, axis)
    return mask


@cache
def _blur_factors(side: int, sigma: float) -> tuple[np.ndarray, np.ndarray]:
    """A wide Gaussian blur as two thin matrices: down to 32 samples and back."""
    offsets = (np.arange(32)[:, None] + 0.5) / 32 - (np.arange(side) + 0.5) / side
    weights = np.exp(-((offsets / sigma) ** 2)).astype(np.float32)
    return np.ascontiguousarray(weights.T / weights.sum(1)), weights / weights.sum(0)


def _along_rows(planes: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`planes @ matrix`, eight rows at a time. For more, BLAS starts threads that spin on the other decoders' cores."""
    return (planes.reshape(-1, 8, planes.shape[-1]) @ matrix).reshape(*planes.shape[:-1], -1)


def _along_both(planes: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Columns come out as rows, so a second call turns them back."""
    return _along_rows(_along_rows(planes, matrix).swapaxes(-1, -2), matrix)


def local_colour(planes: np.ndarray, mask: np.ndarray, sigma: float = 0.04) -> np.ndarray:
    """The average of `(channels, side, side)` around each pixel, counting the field alone so that no halo forms."""
    down, up = _blur_factors(mask.shape[0], sigma)
    weight = mask.astype(np.float32)
    return _along_both(_along_both(planes * weight, down) / (_along_both(weight, down) + 1e-6), up)


def correct_lighting(pixels: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """WGLIN's `Pre()` (eq. 3): subtract the local colour. Exposure and contrast, which tell cameras apart, go too."""
    planes = pixels.transpose(2, 0, 1).astype(np.float32, order="C")
    local = local_colour(planes, mask)
    planes -= local
    planes *= mask / (local[0] + local[1] + 24)
    sample = np.abs(planes[1, ::3, ::3][mask[::3, ::3]])
    typical = float(np.partition(sample, sample.size // 2)[sample.size // 2]) if sample.size else 0
    planes *= CONTRAST / 127 / max(typical, 0.003)
    np.tanh(planes, out=planes)  # Bright exudates keep their shape, where clipping would flatten them.
    planes *= 127
    planes += 128.5
    return np.stack(list(planes.astype(np.uint8)), axis=2)
