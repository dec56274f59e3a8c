"""From a file to the square that a network sees. Training and grading both come through here."""

from dataclasses import dataclass
from functools import cache
from math import gcd
from pathlib import Path

import numpy as np
from PIL import Image

from ..core.eyes import Box
from ..errors import InputError
from .field import Field, find_field
from .read import Photograph, read_photograph, reduction_for

OVERSAMPLING = 1.5  # decoded pixels for each pixel of the crop, at least
SHARED_SIDE = 768  # decoded pixels across the field that serve every model and the report
VERSION = 2
SIGNATURE_SIDE = 32
CONTRAST = 12.0  # grey levels given to the retina's median departure from its local colour


@dataclass(frozen=True)
class Preprocessing:
    """A change to the pixels that a network gets is a new `version`, since a calibration holds only for its own.

    Version 1 decodes a photograph as coarsely as `size` allows. Version 2 keeps SHARED_SIDE pixels or more.
    """

    size: int = 224
    lighting: bool = True
    version: int = VERSION

    def __post_init__(self) -> None:
        if not isinstance(self.size, int) or not 32 <= self.size <= 4096 or (self.size % 16 and self.size % 14):
            raise InputError(f"image_size is {self.size!r}; it must be a multiple of 16 or 14, from 32 to 4096.")
        if self.version not in range(1, VERSION + 1):
            raise InputError(f"This drgrade has no preprocessing of version {self.version}. Upgrade drgrade.")

    @property
    def decoded_side(self) -> int:
        return max(round(OVERSAMPLING * self.size), SHARED_SIDE if self.version > 1 else 0)


class Crop:
    """A decoded photograph and its field, whose bounding box is scaled to a square so that stretched and unstretched
    copies look alike. Every model, and the report, takes its pixels from one of these."""

    def __init__(self, source: Image.Image, whole: Photograph | None = None) -> None:
        self.source = source  # all of the photograph, at the scale that was decoded
        self.size, self.original = (whole.size, whole.original) if whole else (source.size, source)
        self.field: Field = find_field(source)
        self.outputs: dict[object, np.ndarray] = {}  # of models that more than one step needs
        self._resized: dict[int, np.ndarray] = {}

    @property
    def field_side(self) -> float:
        """The photograph's own pixels across the longer side of the field."""
        left, top, right, bottom = in_pixels(self.field.box, self.size)
        return max(right - left, bottom - top)

    def resized(self, side: int) -> np.ndarray:
        if side not in self._resized:
            box = in_pixels(self.field.box, self.source.size)
            self._resized[side] = np.asarray(self.source.resize((side, side), Image.Resampling.BICUBIC, box))
        return self._resized[side]

    def pixels(self, settings: Preprocessing) -> np.ndarray:
        """`(size, size, 3)` bytes."""
        pixels, mask = self.resized(settings.size), self.field.mask(settings.size)
        return correct_lighting(pixels, mask) if settings.lighting else pixels * mask[..., None]

    def signature(self, settings: Preprocessing) -> np.ndarray:
        """The vessel pattern: alike for copies of a photograph, at any size or compression."""
        side = 2 * SIGNATURE_SIDE
        small = np.asarray(Image.fromarray(self.resized(settings.size)).resize((side, side)))
        green = correct_lighting(small, self.field.mask(side, 0.06))[..., 1]
        return (green.reshape(SIGNATURE_SIDE, 2, SIGNATURE_SIDE, 2).mean((1, 3)) - 128).astype(np.int8).ravel()


def read_crop(path: Path, settings: Preprocessing) -> Crop:
    min_side = settings.decoded_side
    photograph = read_photograph(path, min_side)
    crop = Crop(photograph.image, photograph)
    left, top, right, bottom = in_pixels(crop.field.box, crop.size)
    # The field sets the scale of decoding, not the frame, so a wide border costs no detail.
    reduction = reduction_for(min(right - left, bottom - top), min_side)
    if reduction < photograph.reduction:
        crop = Crop(read_photograph(path, min(crop.size) // reduction).image, photograph)
    return crop


def in_pixels(box: Box, size: tuple[int, int]) -> Box:
    return box[0] * size[0], box[1] * size[1], box[2] * size[0], box[3] * size[1]


def cut_mask(mask: np.ndarray, box: Box, side: int, merge: np.ufunc = np.bitwise_or) -> np.ndarray:
    """Crop and scale a mask like its photograph. A cell has each bit that any of its pixels has: no lesion is lost."""
    left, top, right, bottom = in_pixels(box, (mask.shape[1], mask.shape[0]))
    for axis, start, stop in ((0, top, bottom), (1, left, right)):
        edges = np.linspace(start, stop, side, endpoint=False) + min((stop - start) / side, 1) / 2
        starts = np.minimum(edges.astype(int), mask.shape[axis] - 1)
        within = mask[: int(np.ceil(stop))] if axis == 0 else mask[:, : int(np.ceil(stop))]
        mask = merge.reduceat(within, starts, axis)
    return mask


@cache
def _blur_factors(side: int, sigma: float) -> tuple[np.ndarray, np.ndarray]:
    """A wide Gaussian blur as two thin matrices: down to 32 samples and back."""
    offsets = (np.arange(32)[:, None] + 0.5) / 32 - (np.arange(side) + 0.5) / side
    weights = np.exp(-((offsets / sigma) ** 2)).astype(np.float32)
    return np.ascontiguousarray(weights.T / weights.sum(1)), weights / weights.sum(0)


def _along_both(planes: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Columns come out as rows, so a second call turns them back.

    The order of these sums sets the last bit of some pixels, and an unfinished run knows its data by those.
    """
    for turned in (False, True):
        planes = planes.swapaxes(-1, -2) if turned else planes
        planes = (planes.reshape(-1, gcd(8, planes.shape[-2]), planes.shape[-1]) @ matrix).reshape(
            *planes.shape[:-1], -1
        )
    return planes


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
