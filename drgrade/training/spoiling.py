"""Spoil good photographs as real cameras and exports do, so that a network learns when it cannot see."""

import io
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ..core.heads import DEFECTS, Head

Generator = np.random.Generator
# Takes the field's bounding square as floats `(side, side, 3)`, and where the retina is in it `(side, side, 1)`.
Spoiler = Callable[[np.ndarray, np.ndarray, Generator], np.ndarray]


def _image(pixels: np.ndarray) -> Image.Image:
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _floats(image: Image.Image) -> np.ndarray:
    return np.asarray(image, np.float32)


def _between(random: Generator, low: float, high: float) -> float:
    """Uniform in the logarithm."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def _softened(pixels: np.ndarray, field: np.ndarray, share: float) -> np.ndarray:
    """Blurred by `share` of the width. The rim stays sharp, as a camera's aperture does."""
    blur = ImageFilter.GaussianBlur(share * len(pixels))
    weight = _floats(_image(255 * field[..., 0]).filter(blur))[..., None] / 255
    return _floats(_image(pixels * field).filter(blur)) / np.maximum(weight, 0.05)


def _compressed(pixels: np.ndarray, quality: int) -> np.ndarray:
    file = io.BytesIO()
    _image(pixels).save(file, "JPEG", quality=quality)
    return _floats(Image.open(file))


def _resized(pixels: np.ndarray, side: int) -> np.ndarray:
    return _floats(_image(pixels).resize((side, side), Image.Resampling.BICUBIC))


def _clouds(side: int, cells: int, random: Generator) -> np.ndarray:
    """Smooth noise from about 0 to 1."""
    coarse = Image.fromarray(random.random((cells, cells), np.float32))
    return _floats(coarse.resize((side, side), Image.Resampling.BICUBIC))[..., None]


def _grid(side: int) -> tuple[np.ndarray, np.ndarray]:
    steps = np.linspace(-1, 1, side, dtype=np.float32)
    return steps[None, :, None], steps[:, None, None]


def _turned(side: int, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Coordinates along and across a random direction."""
    (x, y), angle = _grid(side), random.uniform(0, 2 * np.pi)
    cos, sin = np.float32(np.cos(angle)), np.float32(np.sin(angle))
    return x * cos + y * sin, y * cos - x * sin


def _smeared(pixels: np.ndarray, field: np.ndarray, share: float, angle: float) -> np.ndarray:
    """Drawn out along a line of `share` of the width, as when the eye moves. Each pass doubles the line."""
    planes = np.dstack([pixels * field, field])
    for reach in share * len(pixels) / 2 ** np.arange(2, 7):
        step = np.rint(reach * np.array([np.sin(angle), np.cos(angle)])).astype(int)
        planes = np.roll(planes, step, (0, 1)) + np.roll(planes, -step, (0, 1))
    return planes[..., :3] / np.maximum(planes[..., 3:], 1)


def blurred(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    if random.random() < 0.3:
        pixels = _smeared(pixels, field, _between(random, 0.03, 0.12), random.uniform(0, np.pi))
    else:
        pixels = _softened(pixels, field, _between(random, 0.0055, 0.03))
    return pixels * random.uniform(0.6, 1.1)


def hazy(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    veil = random.uniform(110, 250) * np.array([1, random.uniform(0.65, 1), random.uniform(0.35, 1)], np.float32)
    kept = _between(random, 0.04, 0.22) * (0.6 + 0.8 * _clouds(len(pixels), 3, random))
    return kept * _softened(pixels, field, random.uniform(0.002, 0.008)) + (1 - kept) * veil


def dark(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    level = pixels[..., 1].sum() / field.sum() + 1
    return pixels * (random.uniform(1.5, 6) / level) * (0.5 + _clouds(len(pixels), 3, random))


def hidden(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    """A lid, a flare or lost data over a third of the field or more, or a small pupil's shadow on its middle."""
    along, across = _turned(len(pixels), random)
    if random.random() < 0.12:
        spread = np.hypot(along - random.uniform(0, 0.25), across) / random.uniform(0.45, 0.8)
        return pixels + random.uniform(220, 450) * np.exp(-(spread**2))
    if random.random() < 0.3:
        depth = random.uniform(0.4, 0.8) - np.hypot(along - random.uniform(0, 0.2), across)
    else:
        depth = along + random.uniform(-0.1, 0.4) * across**2 - random.uniform(-0.3, 0.35)
    cover = (depth / _between(random, 0.004, 0.25) + 1).clip(0, 1)
    skin = random.uniform(60, 255) * np.array([1, random.uniform(0.5, 0.9), random.uniform(0.3, 0.8)], np.float32)
    colour = (0, 0, random.uniform(5, 30), random.uniform(100, 255), skin, skin)[random.integers(6)]
    return pixels * (1 - cover) + cover * colour


def low_detail(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    side = len(pixels)
    if random.random() < 0.4:
        stored, quality = random.integers(48, 125), random.integers(50, 95)
    else:
        stored, quality = random.integers(300, 1100), random.integers(3, 13)
    return _resized(_compressed(_resized(pixels, int(stored)), int(quality)), side)


def not_retina(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    """Overlapping shapes and strokes, with the sizes and edges that ordinary scenes have, or a woven pattern."""
    side = len(pixels)
    base = random.uniform(90, 230) * np.array([1, random.uniform(0.4, 1), random.uniform(0.2, 1)], np.float32)
    picture = _image(base * (0.6 + 0.6 * _clouds(side, int(random.integers(2, 9)), random)))
    pen, variety = ImageDraw.Draw(picture), _between(random, 0.08, 0.8)
    for radius in sorted((side * _between(random, 0.01, 0.45) for _ in range(random.integers(60))), reverse=True):
        (x, y), tall = side * random.random(2), radius * _between(random, 0.4, 2)
        colour = tuple(
            (base * np.exp(variety * (random.normal() + 0.2 * random.normal(size=3)))).clip(0, 255).astype(int)
        )
        box, kind = (x - radius, y - tall, x + radius, y + tall), random.random()
        if kind < 0.55:
            pen.ellipse(box, colour)
        elif kind < 0.65:
            pen.rectangle(box, colour)
        else:
            pen.arc(box, start := random.uniform(0, 360), start + 70, colour, int(random.integers(1, 5)))
    if random.random() < 0.4:
        _draw_outer_eye(pen, side, random)
    drawn = _floats(picture.filter(ImageFilter.GaussianBlur(random.uniform(0, 2.5))))
    if random.random() < 0.3:
        along, across = _turned(side, random)
        pitch = _between(random, 20, 400)
        drawn = drawn * (
            1 + random.uniform(0.02, 0.2) * (np.sin(pitch * along) + random.random() * np.sin(pitch * across))
        )
    return drawn * (1 + _between(random, 0.01, 0.4) * (_clouds(side, int(_between(random, 8, 250)), random) - 0.5))


def _draw_outer_eye(pen: ImageDraw.ImageDraw, side: int, random: Generator) -> None:
    centre, radius = side * random.uniform(0.35, 0.65, 2), side * random.uniform(0.08, 0.35)
    iris = random.uniform(40, 170) * random.uniform(0.6, 1.2, 3)
    parts = [(2.2, 1.1, random.uniform(150, 250, 1)), (1, 1, iris), (0.4, 0.4, _between(random, 5, 180) * np.ones(1))]
    for wide, tall, colour in parts:
        reach = radius * np.array([wide, tall])
        pen.ellipse((*(centre - reach), *(centre + reach)), tuple(np.broadcast_to(colour, 3).astype(int)))
    for angle in random.uniform(0, 2 * np.pi, 160):
        way = radius * np.array([np.cos(angle), np.sin(angle)])
        pen.line((*(centre + 0.42 * way), *(centre + 0.95 * way)), tuple((iris * random.uniform(0.5, 1.4)).astype(int)))
        if random.random() < 0.4:  # a lash
            root = centre + way * (2.2, 1.1)
            pen.line((*root, *(root + 0.4 * way + random.normal(0, 0.1 * radius, 2))), (30, 20, 15), 2)
    pen.circle(tuple(centre + random.normal(0, 0.3 * radius, 2)), radius * random.uniform(0.04, 0.15), "white")


def without_macula(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    """A part that leaves out the middle, where a screening photograph has its macula. Often it is the disc's."""
    side = len(pixels)
    half, angle = random.uniform(0.12, 0.23), random.uniform(0, 2 * np.pi)
    if random.random() < 0.5:
        angle = np.pi * (pixels[:, : side // 4, 1].max() > pixels[:, -side // 4 :, 1].max()) + random.normal(0, 0.2)
    reach = random.uniform(half + 0.08, 0.5 - half / 2) / max(abs(np.cos(angle)), abs(np.sin(angle))) ** 0.5
    x, y = 0.5 + reach * np.cos(angle), 0.5 + reach * np.sin(angle)
    longer = half * (1 if random.random() < 0.7 else random.uniform(1, 3))  # a strip along the edge
    wide, tall = (half, longer) if abs(x - 0.5) > abs(y - 0.5) else (longer, half)
    box = side * np.array([x - wide, y - tall, x + wide, y + tall]).clip(0, 1)
    return _floats(_image(pixels * field).resize((side, side), Image.Resampling.BICUBIC, tuple(box)))


def harmless(pixels: np.ndarray, field: np.ndarray, random: Generator) -> np.ndarray:
    """A little of each fault, so that the network learns how much is too much and still finds lesions."""
    along, _ = _turned(len(pixels), random)
    kept = random.uniform(0.6, 1)
    pixels = _softened(pixels, field, random.uniform(0, 0.0015)) * kept + (1 - kept) * random.uniform(40, 160)
    return pixels * random.uniform(0.6, 1.1) * (1 - random.uniform(0, 0.7) * (2 * along - 1).clip(0, 1))


SPOILERS: dict[Spoiler, float] = {
    blurred: 3,
    hazy: 1.5,
    dark: 1,
    hidden: 3,
    low_detail: 2,
    not_retina: 2,
    without_macula: 3,
    harmless: 4.5,
}


def spoil(
    crop: np.ndarray, field: np.ndarray, labels: dict[Head, int], macula_centred: bool, random: Generator
) -> tuple[Image.Image, dict[Head, int]]:
    """A new photograph from the crop of one with `labels`, and the labels that are true of it."""
    shares = np.array([share * (macula_centred or it is not without_macula) for it, share in SPOILERS.items()])
    spoiler = list(SPOILERS)[random.choice(len(shares), p=shares / shares.sum())]
    inside = field[..., None].astype(np.float32)
    pixels = spoiler(crop.astype(np.float32), inside, random)
    if random.random() < 0.6:  # Noise must not pass for detail.
        strength = _between(random, 0.4, 2 if spoiler in (harmless, dark, without_macula) else 6)
        pixels = pixels + strength * random.standard_normal((*field.shape, random.choice([1, 3])), np.float32)
    if spoiler not in (not_retina, without_macula) or random.random() < 0.5:
        pixels = pixels * inside
    if random.random() < 0.6:
        pixels = _compressed(pixels, int(random.integers(70, 96)))
    # Where the grade can no longer be seen it stays true, which teaches the network to be unsure of it.
    if spoiler is without_macula:
        labels = {Head.NO_MACULA: 1} | ({Head.GRADE: 0} if labels.get(Head.GRADE) == 0 else {})
    elif spoiler is not harmless:
        kept = {head: labels[head] for head in labels.keys() & {Head.GRADE, Head.OEDEMA} if spoiler is not not_retina}
        labels = kept | {Head.UNGRADABLE: 1, Head.DEFECT: DEFECTS.index(spoiler.__name__)}
    return _image(pixels), labels
