"""The quality gate. It looks at the field scaled to one size, so a photograph's own size does not matter.

Each limit lies near the extreme of real gradable photographs from four sources; docs/results.md has the rates.
"""

from dataclasses import dataclass

import numpy as np

from drgrade.imaging.prepare import Crop, in_pixels, local_colour

SIDE = 224
TILES = 8
SMALLEST_FIELD = 96  # pixels

DARK = "too dark: raise the flash or widen the pupil, and take it again"
WASHED_OUT = "washed out: lower the flash, check the working distance, and take it again"
NOT_COLOUR = "not a colour photograph of the retina: take it in colour, with no red-free filter"
NOT_FUNDUS = "not a photograph of the retina: check that this is the right file"
HIDDEN = "most of the retina is hidden: hold the lids open, centre the pupil, and take it again"
BLURRED = "blurred: focus again and clean the lens; if it stays blurred, suspect a cataract"
TOO_SMALL = "too small: export the photograph itself, not its thumbnail"


@dataclass(frozen=True)
class Look:
    """Levels run from 0 to 255. Contrasts are shares of the local brightness, in the green channel."""

    brightness: float  # the level of the brighter parts
    pallor: float  # the level of the weaker of green and blue
    glare: float  # the share that is burnt out
    saturation: float  # levels between the strongest and the weakest channel
    redness: float  # red's lead over green and blue, as a share of all three
    visible: float  # the share of the whole ellipse that is in the frame and lit
    textured: float  # the share of the field that shows any detail
    clutter: float  # the typical contrast: a retina is smooth between its vessels
    contrast: float  # that of the strongest features
    sharpness: float  # that of the strongest thin lines
    grain: float  # thin lines against those twice as wide: low when blurred, high for mere noise
    has_rim: bool


def find_fault(crop: Crop) -> str:
    """Why the photograph cannot be graded, in words for the photographer; empty if it can."""
    left, top, right, bottom = in_pixels(crop.field.box, crop.size)
    if max(right - left, bottom - top) < SMALLEST_FIELD:
        return TOO_SMALL
    look = measure(crop)
    faults = (
        (DARK, look.brightness < 48),
        (NOT_COLOUR, (look.saturation < 2 and look.glare < 0.15) or (look.has_rim and look.redness < -0.01)),
        (WASHED_OUT, look.has_rim and (look.pallor > 150 or look.glare > 0.15)),
        (HIDDEN, look.has_rim and look.visible < 0.45),
        (NOT_FUNDUS, look.clutter > 0.065 or look.contrast > 0.6 or look.grain > 1.35 or look.contrast < 0.004),
        (NOT_FUNDUS, not look.has_rim and (look.clutter > 0.04 or look.redness < 0.1 or look.textured < 0.75)),
        (HIDDEN, look.textured < 0.57 or look.visible < 0.45),
        (WASHED_OUT, look.contrast < 0.028 and look.pallor > 90),
        (BLURRED, look.grain < 0.5 or look.sharpness < 0.012 or look.contrast < 0.02),
    )
    return next((fault for fault, found in faults if found), "")


def measure(crop: Crop) -> Look:
    planes = _halved(crop.resized(SIDE).transpose(2, 0, 1).astype(np.float32, order="C"))
    field = crop.field.mask(SIDE // 2, 0.05)
    strongest = planes.max(0)
    brightness = _quantile(strongest[field], 0.9)
    lit = field & (strongest >= 0.2 * brightness)
    red, green, blue = (plane[lit] for plane in planes)
    framed = 1.0
    if crop.field.ellipse:
        left, top, right, bottom = crop.field.box
        framed = field.mean() * (right - left) * (bottom - top) / (np.pi * np.prod(crop.field.ellipse[2:]))

    local = local_colour(planes[:2], lit)
    light = local.mean(0) + 1
    inner = lit & (_lines(lit.astype(np.float32)) == 0)
    detail = (np.abs(planes[1] - local[1]) / light)[inner]
    thin = _lines(planes[1]) / light * inner
    wide = (_lines(_halved(planes[1])) / light[::2, ::2])[inner[::2, ::2] & inner[1::2, 1::2]]
    sharpness = _quantile(thin[inner], 0.95)
    sums, counts = (plane.reshape(TILES, -1, TILES, len(plane) // TILES).sum((1, 3)) for plane in (thin, inner))
    texture = sums / np.maximum(counts, 1)
    return Look(
        brightness=brightness,
        pallor=_quantile(np.minimum(green, blue), 0.5),
        glare=float((green > 235).sum() / max(1, green.size)),
        saturation=_quantile((strongest - planes.min(0))[lit], 0.5),
        redness=_quantile((red - np.maximum(green, blue)) / (red + green + blue + 1), 0.5),
        visible=float(framed * lit.sum() / max(1, field.sum())),
        textured=float(
            counts[texture > min(0.25 * _quantile(texture[counts > 20], 0.85), 0.003)].sum() / max(1, field.sum())
        ),
        clutter=_quantile(detail, 0.5),
        contrast=_quantile(detail, 0.95),
        sharpness=sharpness,
        grain=sharpness / (_quantile(wide, 0.95) + 1e-6),
        has_rim=crop.field.ellipse is not None,
    )


def _halved(planes: np.ndarray) -> np.ndarray:
    rows = planes[..., ::2, :] + planes[..., 1::2, :]
    return (rows[..., ::2] + rows[..., 1::2]) / 4


def _lines(plane: np.ndarray) -> np.ndarray:
    """How far each pixel is from the mean of its four neighbours."""
    lines = np.zeros_like(plane)
    lines[1:-1, 1:-1] = (plane[:-2, 1:-1] + plane[2:, 1:-1] + plane[1:-1, :-2] + plane[1:-1, 2:]) / 4 - plane[
        1:-1, 1:-1
    ]
    return np.abs(lines)


def _quantile(values: np.ndarray, share: float) -> float:
    at = int(share * (values.size - 1))
    return float(np.partition(values, at)[at]) if values.size else 0.0
