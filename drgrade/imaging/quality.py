"""What fixed rules can tell of a photograph. They look at the field scaled to one size, whatever its own.

Each limit lies near the extreme of real gradable photographs; docs/results.md has the rates.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ..core.reasons import Reason
from .prepare import Crop, local_colour

SIDE = 112
TILES = 8
SMALLEST_FIELD = 160  # pixels, unless the network's own input is smaller still
SMALLEST_SHARE = 0.07  # of the largest picture on a page, from which another counts


@dataclass(frozen=True)
class Look:
    """Levels run from 0 to 255. Contrasts are shares of the local brightness, in the green channel."""

    brightness: float  # the level of the brighter parts
    pallor: float  # the level of the weaker of green and blue
    glare: float  # the share that is burnt out
    saturation: float  # levels between the strongest and the weakest channel
    colour: tuple[float, ...]  # the typical level of each channel
    redness: float  # red's lead over green and blue, as a share of all three
    visible: float  # the share of the whole ellipse that is in the frame and lit
    textured: float  # the share of the field that shows any detail
    clutter: float  # the typical contrast: a retina is smooth between its vessels
    contrast: float  # that of the strongest features
    sharpness: float  # that of the strongest thin lines
    grain: float  # thin lines against those twice as wide: low when blurred, high for mere noise
    smear: float  # from 0 where fine lines run every way to 1 where all are parallel, circles or rays
    has_rim: bool


def plain_fault(crop: Crop, look: Look, input_side: int) -> Reason | None:
    """What is wrong with the file in ways that lighting correction hides from a network."""
    red, green, blue = look.colour
    faults = (
        (Reason.SIDE_BY_SIDE, _holds_several(crop)),
        (Reason.LOW_DETAIL, crop.field_side < np.clip(input_side, 96, SMALLEST_FIELD)),
        (Reason.DARK, look.brightness < 30),
        (Reason.NOT_COLOUR, (look.saturation < 2 and look.glare < 0.15) or max(red, blue) < 0.2 * green),
        # Wide-field cameras scan with a red and a green laser, and have no blue.
        (Reason.WIDE_LOOKING, blue < 0.08 * green and green > 0.8 * red),
        (Reason.SWAPPED_COLOURS, look.has_rim and blue > 1.25 * green and blue > 1.6 * red),
    )
    return next((fault for fault, found in faults if found), None)


def exposure_fault(look: Look) -> Reason | None:
    if look.brightness < 48:
        return Reason.DARK
    return Reason.HAZY if look.has_rim and (look.pallor > 150 or look.glare > 0.15) else None


def texture_fault(look: Look) -> Reason | None:
    faults = (
        (Reason.HIDDEN, look.has_rim and look.visible < 0.45),
        (Reason.NOT_RETINA, look.clutter > 0.065 or look.contrast > 0.6 or look.grain > 1.35 or look.contrast < 0.004),
        (Reason.NOT_RETINA, not look.has_rim and (look.clutter > 0.04 or look.redness < 0.1 or look.textured < 0.75)),
        (Reason.HIDDEN, look.textured < 0.57 or look.visible < 0.45),
        (Reason.HAZY, look.contrast < 0.028 and look.pallor > 90),
        (Reason.BLURRED, look.grain < 0.5 or look.sharpness < 0.012 or look.contrast < 0.02 or look.smear > 0.38),
    )
    return next((fault for fault, found in faults if found), None)


def _holds_several(crop: Crop) -> bool:
    """Whether there are two round patches of colour, side by side or one above the other, as on a print-out."""
    small = np.asarray(crop.source.reduce(max(1, max(crop.source.size) // 128)))
    red, green, blue = planes = small.transpose(2, 0, 1).astype(np.int16, order="C")
    coloured = (np.maximum(red, green) > blue + 6) | ((np.ptp(planes, axis=0) > 6) & (blue < 100))
    if crop.field.ellipse:  # Pale or grey parts of one retina are no gap.
        x, y, across, down = crop.field.ellipse
        rows, columns = (np.linspace(0, 1, length) for length in coloured.shape)
        coloured |= (((rows[:, None] - y) / down) ** 2 + ((columns - x) / across) ** 2 < 1) & (planes.max(0) > 20)
    for counts in (coloured.sum(0), coloured.sum(1)):
        # A gap between pictures is far lower than the peaks on both sides of it.
        lower_peak = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
        runs = np.flatnonzero(np.diff(counts > 0.45 * lower_peak, prepend=False, append=False)).reshape(-1, 2)
        patches = [counts[start:stop] for start, stop in runs]
        areas = sorted(patch.sum() for patch in patches if _is_round(patch))
        if len(areas) > 1 and areas[-2] > max(SMALLEST_SHARE * areas[-1], 0.004 * coloured.size):
            return True
    return False


def _is_round(counts: np.ndarray) -> bool:
    """Whether these are the columns of a disc, a clipped one, or a stack of them, and not of a sliver or a bar."""
    width, height = (counts > 0.3 * counts.max()).sum(), counts.max()
    return bool(height > 0.55 * width and counts.sum() > 0.72 * width * height and width > 0.3 * height)


def measure(crop: Crop, side: int) -> Look:
    """`side` is that of a square that has been cut already, to save cutting another."""
    square = crop.resized(max(side, 2 * SIDE))
    if len(square) != 2 * SIDE:
        square = np.asarray(Image.fromarray(square).resize((2 * SIDE, 2 * SIDE), Image.Resampling.BICUBIC))
    planes = _halved(square.transpose(2, 0, 1).astype(np.float32, order="C"))
    field = crop.field.mask(SIDE, 0.05)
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
        colour=tuple(_quantile(plane, 0.5) for plane in (red, green, blue)),
        redness=_quantile((red - np.maximum(green, blue)) / (red + green + blue + 1), 0.5),
        visible=float(framed * lit.sum() / max(1, field.sum())),
        textured=float(
            counts[texture > min(0.25 * _quantile(texture[counts > 20], 0.85), 0.003)].sum() / max(1, field.sum())
        ),
        clutter=_quantile(detail, 0.5),
        contrast=_quantile(detail, 0.95),
        sharpness=sharpness,
        grain=sharpness / (_quantile(wide, 0.95) + 1e-6),
        smear=_smear(_curvature(planes[1]) / light, inner & crop.field.mask(SIDE, 0.12)),
        has_rim=crop.field.ellipse is not None,
    )


def _halved(planes: np.ndarray) -> np.ndarray:
    rows = planes[..., ::2, :] + planes[..., 1::2, :]
    return (rows[..., ::2] + rows[..., 1::2]) / 4


def _curvature(plane: np.ndarray) -> np.ndarray:
    """How far the mean of its four neighbours is above each pixel."""
    curvature = np.zeros_like(plane)
    around = plane[:-2, 1:-1] + plane[2:, 1:-1] + plane[1:-1, :-2] + plane[1:-1, 2:]
    curvature[1:-1, 1:-1] = around / 4 - plane[1:-1, 1:-1]
    return curvature


def _lines(plane: np.ndarray) -> np.ndarray:
    return np.abs(_curvature(plane))


def _smear(detail: np.ndarray, within: np.ndarray) -> float:
    """Movement wipes out the lines that lie across it. A slope squared, as a complex number, stands for its axis."""
    down, across = np.gradient(detail)
    rows, columns = np.nonzero(within)
    axes, places = (across + 1j * down)[within] ** 2, (columns - SIDE / 2 + 0.5 + 1j * (rows - SIDE / 2 + 0.5)) ** 2
    axes /= np.sqrt(np.abs(axes)) + 1e-9  # so that one bright edge does not decide
    return float(max(abs(axes.sum()), abs((axes * np.abs(places) / places).sum())) / (np.abs(axes).sum() + 1e-9))


def _quantile(values: np.ndarray, share: float) -> float:
    at = int(share * (values.size - 1))
    return float(np.partition(values, at)[at]) if values.size else 0.0
