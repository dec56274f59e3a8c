"""Heat maps and lesions, drawn on the original photograph."""

import numpy as np
from PIL import Image, ImageFilter

from drgrade.grading.results import ViewResult
from drgrade.imaging.field import Box, Field
from drgrade.imaging.prepare import in_pixels
from drgrade.imaging.read import read_photograph

# Neither scale uses red, yellow or orange, which the retina and its lesions have already.
HEAT_COLOURS = np.array([(30, 60, 255), (0, 200, 255), (150, 255, 235)])
HEAT_SIDE = 224
LESION_COLOURS = ((0, 255, 255), (60, 255, 60), (70, 110, 255), (255, 90, 255))


def shrunk(image: Image.Image, side: int) -> Image.Image:
    copy = image.copy()
    copy.thumbnail((side, side), Image.Resampling.BICUBIC)
    return copy


def picture_of(view: ViewResult, side: int = 768) -> Image.Image:
    """The view's photograph, at most `side` pixels long, under its heat map if it has one."""
    picture = shrunk(read_photograph(view.path, side * 2 // 3).image, side)
    if layer := heat_layer(view, picture.size):
        picture.paste(layer, mask=layer)
    return picture


def placed(plane: Image.Image, box: Box, size: tuple[int, int], resampling: Image.Resampling) -> Image.Image:
    """A plane that covers `box`, on a clear canvas of `size`."""
    left, top, right, bottom = (round(edge) for edge in in_pixels(box, size))
    canvas = Image.new(plane.mode, size)
    canvas.paste(plane.resize((max(1, right - left), max(1, bottom - top)), resampling), (left, top))
    return canvas


def heat_layer(view: ViewResult, size: tuple[int, int]) -> Image.Image | None:
    """A see-through picture to lay over the photograph."""
    if view.heat is None or view.box is None:
        return None
    cells = Image.fromarray((np.array(view.heat) * 255).astype(np.uint8))
    inside = Field(view.box, view.ellipse).mask(HEAT_SIDE, 0)
    smooth = np.asarray(cells.resize(inside.shape, Image.Resampling.BICUBIC)) * inside
    layer = placed(Image.fromarray(smooth), view.box, size, Image.Resampling.BILINEAR)
    levels = np.linspace(0, 1, 256)
    colours = [np.interp(levels, (0.35, 0.7, 1), channel) for channel in HEAT_COLOURS.T]
    opacity = np.interp(levels, (0.3, 0.6, 1), (0, 90, 140))
    layer.putpalette(np.stack([*colours, opacity], 1).astype(np.uint8).tobytes(), "RGBA")
    return layer.convert("RGBA")


def lesion_layer(found: np.ndarray, box: Box, size: tuple[int, int]) -> Image.Image:
    """A ring round each lesion of `found`, `(classes, side, side)` over `box`, so the lesion itself stays in view."""
    layer = Image.new("RGBA", size)
    for mask, colour in zip(found, LESION_COLOURS, strict=False):
        if mask.any():
            inside = placed(Image.fromarray(mask).convert("L"), box, size, Image.Resampling.BOX).point(
                [0] + [255] * 255
            )
            near, far = (np.asarray(inside.filter(ImageFilter.BoxBlur(reach))) > 0 for reach in (1, 2))
            layer.paste((*colour, 255), mask=Image.fromarray(far & ~near))
    return layer
