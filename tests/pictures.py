"""Healthy and sick eyes made from scikit-image's CC0 photograph, and results chosen by a test whatever the weights."""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from skimage.data import retina

from drgrade.core.eyes import Eye, Side
from drgrade.core.reasons import Reason
from drgrade.core.results import Findings, Result, Thresholds, ViewResult
from drgrade.grading.decide import decide

THRESHOLDS = Thresholds(referable=0.3, urgent=0.3, oedema=0.4, other=0.6)


@cache
def well(variant: int = 0, side: int = 600) -> Image.Image:
    """Each variant has another vessel pattern, so that two can be one patient's eyes."""
    picture = Image.fromarray(retina()).resize((side, side), Image.Resampling.LANCZOS)
    picture = ImageOps.mirror(picture) if variant % 2 else picture
    picture = ImageOps.flip(picture) if variant // 2 % 2 else picture
    return picture.rotate(12 * (variant // 4), Image.Resampling.BICUBIC)


@cache
def sick(variant: int = 0, side: int = 600) -> Image.Image:
    """With many blot haemorrhages and clusters of exudates drawn on."""
    random, pixels = np.random.default_rng(variant), np.asarray(well(variant, side), np.float32)
    for tint, clusters, count, spread, radius in (
        ((0.72, 0.5, 0.55), 70, 3, 0.004, 0.008),
        ((1.2, 1.75, 1.3), 9, 22, 0.018, 0.0035),
    ):
        mask = Image.new("L", (2 * side, 2 * side))
        for angle, reach in random.uniform((0, 0.01), (2 * np.pi, 0.16), (clusters, 2)):
            centre = 0.5 + np.sqrt(reach) * np.array([np.cos(angle), np.sin(angle)])
            for spot in random.normal(centre, spread, (count, 2)):
                ImageDraw.Draw(mask).circle(
                    (2 * side * spot).tolist(), 2 * side * radius * random.uniform(0.3, 1.2), 255
                )
        share = np.asarray(mask.filter(ImageFilter.GaussianBlur(side / 400)).reduce(2))[..., None] / 255
        pixels = pixels * (1 - share + share * tint)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def blurred(picture: Image.Image) -> Image.Image:
    return picture.filter(ImageFilter.GaussianBlur(picture.width / 70))


def write_all(folder: Path, pictures: dict[str, Image.Image]) -> Path:
    for name, picture in pictures.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        picture.save(folder / name, "JPEG", quality=92)
    return folder


def found(grade: int, oedema: float | None = 0.01, other: float | None = 0.01) -> Findings:
    return Findings(grade, tuple(0.96 if it == grade else 0.01 for it in range(5)), oedema, other)


def view_of(grade: int | None, path: Path = Path("view.jpg"), **fields: object) -> ViewResult:
    if grade is None:
        return ViewResult(path, **{"problem": Reason.BLURRED, "box": (0, 0, 1, 1)} | fields)  # type: ignore[arg-type]
    return ViewResult(path, **{"findings": found(grade), "box": (0, 0, 1, 1), "heat": ((0, 0), (0, 1))} | fields)  # type: ignore[arg-type]


def eye_of(side: str, *views: ViewResult, patient: str = "P1", visit: str = "") -> Result:
    return decide(Eye(f"{patient} {side}", (), Side(side), patient, visit=visit), views, THRESHOLDS)
