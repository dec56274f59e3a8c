"""Drawn, fundus-like pictures with lesions, for the demo and the tests. They say nothing about real eyes."""

import csv
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ..core.heads import GRADES

# For each grade: how many red dots, yellow flecks and large bleeds.
LESIONS = ((0, 0, 0), (7, 0, 0), (7, 12, 0), (14, 12, 7), (24, 30, 18))
STYLES = (((105, 18, 10), 0.012), ((250, 222, 95), 0.014), ((92, 14, 8), 0.034))  # colour and radius of each


def draw_fundus(grade: int, seed: int, side: int = 256) -> tuple[Image.Image, Image.Image]:
    """A picture and its lesion mask."""
    random = np.random.default_rng(seed)
    size = 2 * side
    picture = Image.new("RGB", (size, size), tuple(random.integers((170, 75, 25), (215, 105, 50)).tolist()))
    mask = Image.new("L", picture.size)
    pen = ImageDraw.Draw(picture)
    disc = size * np.array([random.choice([0.25, 0.75]), random.uniform(0.42, 0.58)])
    pen.circle(disc.tolist(), 0.06 * size, (245, 190, 115))
    for start in np.linspace(0, 2 * np.pi, 9, endpoint=False):
        angles = start + np.cumsum(random.normal(0, 0.2, 36))
        points = disc + np.cumsum(0.02 * size * np.stack([np.cos(angles), np.sin(angles)], 1), 0)
        pen.line(points.ravel().tolist(), (150, 52, 24), max(2, int(size * random.uniform(0.005, 0.011))), "curve")
    for count, (colour, radius) in zip(LESIONS[grade], STYLES, strict=True):
        for _ in range(count):
            angle, reach = random.uniform(0, 2 * np.pi), 0.38 * np.sqrt(random.uniform())
            centre = (size * (0.5 + reach * np.array([np.cos(angle), np.sin(angle)]))).tolist()
            extent = size * radius * random.uniform(0.8, 1.2)
            pen.circle(centre, extent, colour)
            ImageDraw.Draw(mask).circle(centre, extent, 255)
    steps = np.linspace(-1, 1, side)
    distance = np.hypot(steps[:, None], steps)[..., None]
    mottle = Image.fromarray(random.normal(1, 0.04, (24, 24)).astype(np.float32)).resize((side, side))
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(1)).reduce(2)) * np.asarray(mottle)[..., None]
    pixels = (pixels * (1 - 0.3 * distance**2) + random.normal(0, 1.5, pixels.shape)) * (distance < 0.96)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), mask.reduce(2).point([0] * 128 + [255] * 128)


def write_dataset(folder: Path, eyes: int, views: int = 1, side: int = 256, masks: bool = False, seed: int = 0) -> None:
    """Two eyes a patient, the grades in turn, listed in `labels.csv`."""
    (folder / "images").mkdir(parents=True, exist_ok=True)
    with (folder / "labels.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["image", "grade"])
        for eye in range(eyes):
            for view in range(views):
                stem = f"{eye // 2 + 1}_{('left', 'right')[eye % 2]}" + (f"_{view + 1}" if views > 1 else "")
                picture, mask = draw_fundus(eye % GRADES, (seed * 100_000 + eye) * 10 + view, side)
                picture.save(folder / "images" / f"{stem}.jpg", quality=95)
                if masks:
                    mask.save(folder / "images" / f"{stem}_mask.png")
                writer.writerow([f"{stem}.jpg", eye % GRADES])
