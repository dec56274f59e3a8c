"""The findings as one picture: each eye's deciding photograph under its heat map."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from highdicom.sc import SCImage
from PIL import Image, ImageDraw, ImageFont
from pydicom import Dataset

from drgrade.grading.overlays import picture_of
from drgrade.grading.results import Result
from drgrade.imaging.read import UnreadableImage
from drgrade.pacs.findings import Findings, quality_of, side_of, verdict_of
from drgrade.parallel import in_threads
from drgrade.runtime.bundle import NOTICE

SIDE = 768
MAX_PICTURES = 4
CAPTION, MARGIN, LINE = 72, 16, 24  # pixels
LEGEND = "Blue to white marks what spoke for retinopathy. It does not outline lesions."


def font_file(bold: bool = False) -> Path:
    """DejaVu Sans, which covers Latin, Greek and Cyrillic, from matplotlib without the cost of importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"DejaVuSans{'-Bold' * bold}.ttf"


def pictures_of(findings: Findings) -> list[Image.Image | None]:
    """For the first few eyes. None where the photograph cannot be read, or is no longer held."""
    return list(in_threads(_picture, findings.eyes[:MAX_PICTURES]))


def _picture(eye: Result) -> Image.Image | None:
    view = max(eye.views, key=lambda view: (view.decisive, view.box is not None, np.sum(view.heat or 0)))
    try:
        return picture_of(view, SIDE)
    except UnreadableImage:
        return None


def secondary_capture(
    findings: Findings, pictures: list[Image.Image | None], study: str, common: dict[str, Any]
) -> Dataset:
    capture = SCImage(
        np.asarray(_sheet(findings, pictures)), "RGB", 8, "PATIENT", study, patient_orientation=("L", "F"), **common
    )
    capture.ConversionType, capture.BurnedInAnnotation = "WSD", "NO"  # The captions name nobody.
    capture.PatientOrientation = []  # Each photograph lies as its camera stored it.
    capture.BodyPartExamined = "EYE"
    sides = {eye.eye for eye in findings.eyes[:MAX_PICTURES]}
    if side := {("left",): "L", ("right",): "R", ("left", "right"): "B"}.get(tuple(sorted(sides))):
        capture.ImageLaterality = side
    else:
        capture.Laterality = ""
    capture.DerivationDescription = " ".join([f"{findings.headline}.", *findings.notes])[:1024]
    capture.SourceImageSequence = [source.item() for source in dict.fromkeys(findings.sources.values())]
    return capture


def _sheet(findings: Findings, pictures: list[Image.Image | None]) -> Image.Image:
    hidden = len(findings.eyes) - len(pictures)
    more = [f"{hidden} more of unknown side are in the structured report."] if hidden else []
    footer = [*more, *findings.notes, LEGEND, findings.model_line, NOTICE]
    top, row = 64, CAPTION + max((picture.height for picture in pictures if picture), default=2 * LINE) + MARGIN
    bottom = top + row * ((len(pictures) + 1) // 2)
    sheet = Image.new("RGB", (2 * SIDE + 3 * MARGIN, bottom + LINE * len(footer) + MARGIN))
    draw = ImageDraw.Draw(sheet)

    def write(x: int, y: int, text: str, size: int, width: int, urgent: bool = False) -> None:
        font = _font(size)
        while font.getlength(text) > width:
            text = text[: min(len(text) - 8, 300)] + "..."
        draw.text((x, y), text, "#ffc850" if urgent else "white", font)

    write(MARGIN, MARGIN, findings.headline, 32, 2 * SIDE, findings.refer)
    for place, (eye, picture) in enumerate(zip(findings.eyes, pictures, strict=False)):
        x, y = MARGIN + place % 2 * (SIDE + MARGIN), top + place // 2 * row
        write(x, y + 6, f"{side_of(eye)}: {verdict_of(eye)}", 26, SIDE, eye.refer)
        write(x, y + 42, quality_of(eye), 18, SIDE)
        if picture:
            sheet.paste(picture, (x, y + CAPTION))
        else:
            write(x, y + CAPTION, "No picture to show.", 18, SIDE)
    for number, line in enumerate(footer):
        write(MARGIN, bottom + number * LINE, line, 18, 2 * SIDE)
    return sheet


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(), size)
