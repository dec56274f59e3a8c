"""Ways to spoil a photograph that fills its frame. None shares code with training, and the last five it never used."""

import io
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter
from scipy.ndimage import uniform_filter1d


def within(picture: Image.Image, pixels: np.ndarray | Image.Image) -> Image.Image:
    """Cut to the picture's own field."""
    field = np.asarray(picture).max(2, keepdims=True) > 20
    return Image.fromarray((np.asarray(pixels, np.float32) * field).clip(0, 255).astype(np.uint8))


def blur(picture: Image.Image, share: float = 0.012) -> Image.Image:
    return picture.filter(ImageFilter.GaussianBlur(share * picture.width))


def noise(picture: Image.Image, levels: float) -> np.ndarray:
    return np.random.default_rng(0).normal(0, levels, (picture.height, picture.width, 1))


def compressed(picture: Image.Image, quality: int) -> Image.Image:
    picture.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(file)


def covered(picture: Image.Image, colour: tuple[int, int, int], share: float) -> Image.Image:
    ImageDraw.Draw(copy := picture.copy()).rectangle((0, 0, copy.width, share * copy.height), colour)
    return within(picture, copy)


def part(picture: Image.Image, left: float, top: float, side: float) -> Image.Image:
    box = (left * picture.width, top * picture.height, (left + side) * picture.width, (top + side) * picture.height)
    return within(picture, picture.resize(picture.size, box=box))


def flare(picture: Image.Image) -> Image.Image:
    steps = np.linspace(-1, 1, picture.width)
    return within(picture, np.asarray(picture) + 300 * np.exp(-(steps[:, None] ** 2 + steps**2) / 0.3)[..., None])


SPOILERS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "blurred": lambda it: compressed(blur(it), 75),
    "blur under noise": lambda it: within(it, 0.6 * np.asarray(blur(it)) + noise(it, 3)),
    "veiled": lambda it: within(it, Image.blend(blur(it, 0.005), Image.new("RGB", it.size, (220, 200, 180)), 0.8)),
    "dark": lambda it: ImageEnhance.Brightness(it).enhance(0.12),
    "lid": lambda it: covered(it, (200, 150, 120), 0.4),
    "shadow": lambda it: covered(it, (0, 0, 0), 0.6),
    "JPEG quality 10": lambda it: compressed(it.resize((500, 500)), 10),
    "128 px": lambda it: it.resize((128, 128)),
    "periphery": lambda it: part(it, 0.33, 0.03, 0.34),
    "central flare": flare,
    "shaken": lambda it: within(it, uniform_filter1d(np.asarray(it, np.float32), it.width // 16, 1)),
    "blocks": lambda it: it.reduce(it.width // 50).resize(it.size, Image.Resampling.NEAREST),
    "median filter": lambda it: it.resize((200, 200)).filter(ImageFilter.MedianFilter(7)).resize(it.size),
    "heavy noise": lambda it: within(it, np.asarray(it) + noise(it, 45)),
    "spun": lambda it: within(it, np.mean([np.asarray(it.rotate(angle)) for angle in range(-12, 13, 2)], 0)),
    "dead rows": lambda it: within(it, np.asarray(it) * (np.arange(it.height) * 12 // it.height % 2)[:, None, None]),
}
