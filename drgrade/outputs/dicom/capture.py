"""A study's result as one picture: each eye's deciding photograph, clean and marked."""

from functools import cache
from typing import Any

import numpy as np
from highdicom.sc import SCImage
from PIL import Image, ImageDraw, ImageFont
from pydicom import Dataset

from ...core.reasons import Action
from ...core.results import NOTICE
from ..fonts import font_file
from ..overlays import marked, shrunk
from ..summary import findings_of, quality_of, verdict_of
from ..wording import LEGEND, sentence, side_of
from .study import Study

SIDE = 768
MAX_PICTURES = 4
CAPTION, MARGIN, LINE = 92, 16, 24  # pixels


def secondary_capture(study: Study, study_uid: str, common: dict[str, Any]) -> Dataset:
    capture = SCImage(
        np.asarray(_sheet(study)), "RGB", 8, "PATIENT", study_uid, patient_orientation=("L", "F"), **common
    )
    capture.ConversionType, capture.BurnedInAnnotation = "WSD", "NO"  # The captions name nobody.
    capture.PatientOrientation = []  # Each photograph lies as its camera stored it.
    capture.BodyPartExamined = "EYE"
    sides = {str(eye.eye) for eye in study.eyes[:MAX_PICTURES]}
    if side := {("left",): "L", ("right",): "R", ("left", "right"): "B"}.get(tuple(sorted(sides))):
        capture.ImageLaterality = side
    else:
        capture.Laterality = ""
    capture.DerivationDescription = " ".join([f"{study.headline}.", *study.notes, study.limits])[:1024]
    capture.SourceImageSequence = [source.item() for source in dict.fromkeys(study.sources.values())]
    return capture


def _sheet(study: Study) -> Image.Image:
    eyes = study.eyes[:MAX_PICTURES]
    hidden = len(study.eyes) - len(eyes)
    more = [f"{hidden} more of unknown side are in the structured report."] if hidden else []
    footer = [*more, *study.notes, study.limits, LEGEND, study.model_line, NOTICE]
    shown = [it and (it[0], shrunk(it[1], SIDE)) for it in map(study.shown, eyes)]
    tops = np.cumsum([64, *(CAPTION + (it[1].height if it else LINE) + MARGIN for it in shown)]).tolist()
    sheet = Image.new("RGB", (2 * SIDE + 3 * MARGIN, tops[-1] + LINE * len(footer) + MARGIN))
    draw = ImageDraw.Draw(sheet)

    def write(y: int, text: str, size: int, action: Action = Action.RESCREEN) -> None:
        font = _font(size)
        while font.getlength(text) > 2 * SIDE + MARGIN:
            text = text[: min(len(text) - 8, 300)] + "..."
        draw.text((MARGIN, y), text, "white" if action is Action.RESCREEN else "#ffc850", font)

    write(MARGIN, study.headline, 32, study.patient.final_action)
    for eye, picture, y in zip(eyes, shown, tops, strict=False):
        write(y + 6, f"{side_of(eye)}: {verdict_of(eye)}", 26, eye.action)
        write(y + 40, sentence(findings_of(eye)) or "Nothing to refer was found." * (not eye.reasons), 18)
        write(y + 64, quality_of(eye), 18)
        if picture:
            sheet.paste(picture[1], (MARGIN, y + CAPTION))
            sheet.paste(marked(picture[1], picture[0]), (SIDE + 2 * MARGIN, y + CAPTION))
        else:
            write(y + CAPTION, "No picture to show.", 18)
    for number, line in enumerate(footer):
        write(tops[-1] + number * LINE, line, 17)
    return sheet


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(), size)
