"""Heat maps and lesions, as layers over a photograph."""

from collections.abc import Sequence
from html import escape

import numpy as np
from PIL import Image, ImageDraw

from ..core.heads import LESION_KINDS
from ..core.results import Lesion, ViewResult
from ..imaging.field import Field
from ..imaging.prepare import in_pixels

# None is red, yellow or orange, which the retina and its lesions are already. Only the heat map is blue.
HEAT_COLOURS = np.array([(30, 60, 255), (0, 130, 255), (120, 200, 255)])
HEAT_SIDE = 224
LESION_COLOURS = dict(zip(LESION_KINDS, ("#3cff3c", "#00ffe0", "#ff5aff", "#ffffff"), strict=True))
ANY_LESION_COLOUR = "#3cff3c"
CLEARANCE = 0.003  # of the photograph's width, between a lesion and the ring round it


def shrunk(image: Image.Image, side: int) -> Image.Image:
    scale = side / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.5) if scale < 1 else image


def marked(picture: Image.Image, view: ViewResult) -> Image.Image:
    """A copy of the view's picture under its heat map, with its lesions ringed."""
    copy = picture.copy()
    if layer := heat_layer(view, copy.size):
        copy.paste(layer, mask=layer)
    return ringed(copy, view.lesions or ())


def ringed(picture: Image.Image, lesions: Sequence[Lesion]) -> Image.Image:
    copy = picture.copy()
    for lesion in lesions:
        ImageDraw.Draw(copy).polygon(_ring(lesion, copy.size).ravel().tolist() * 2, outline=colour_of(lesion.kind))
    return copy


def colour_of(kind: str) -> str:
    return LESION_COLOURS.get(kind, ANY_LESION_COLOUR)


def _ring(lesion: Lesion, size: tuple[int, int]) -> np.ndarray:
    """The outline, moved outwards so that the lesion itself stays in view."""
    points = np.array(lesion.outline) * size
    outwards = points - points.mean(0)
    return points + CLEARANCE * size[0] * outwards / (np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-9)


def lesion_drawing(lesions: Sequence[Lesion], size: tuple[int, int]) -> str:
    """As SVG, whose lines stay thin at any zoom."""
    rings = (
        f'<polygon stroke="{escape(colour_of(lesion.kind))}" vector-effect="non-scaling-stroke" '
        f'points="{" ".join(f"{value:.1f}" for value in _ring(lesion, size).ravel())}"/>'
        for lesion in lesions
    )
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}"'
    return f'<svg {frame} fill="none" stroke-width="1.3" stroke-linejoin="round">{"".join(rings)}</svg>'


def is_warm(view: ViewResult) -> bool:
    return view.heat is not None and max(map(max, view.heat)) >= 0.3


def heat_layer(view: ViewResult, size: tuple[int, int]) -> Image.Image | None:
    """A see-through picture to lay over the photograph; None if nothing is warm."""
    if view.box is None or not is_warm(view):
        return None
    cells = Image.fromarray((np.array(view.heat) * 255).astype(np.uint8))
    inside = Field(view.box, view.ellipse).mask(HEAT_SIDE, 0)
    smooth = Image.fromarray(np.asarray(cells.resize(inside.shape, Image.Resampling.BICUBIC)) * inside)
    left, top, right, bottom = (round(edge) for edge in in_pixels(view.box, size))
    layer = Image.new("L", size)
    layer.paste(smooth.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.BILINEAR), (left, top))
    levels = np.linspace(0, 1, 256)
    colours = [np.interp(levels, (0.3, 0.6, 1), channel) for channel in HEAT_COLOURS.T]
    # The rim of a warm patch is the most opaque, so that what made it warm shows through its middle.
    opacity = np.interp(levels, (0.2, 0.35, 0.6, 1), (0, 110, 70, 40))
    layer.putpalette(np.stack([*colours, opacity], 1).astype(np.uint8).tobytes(), "RGBA")
    return layer.convert("RGBA")
