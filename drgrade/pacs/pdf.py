"""The findings as one page for a clinician, wrapped as a DICOM Encapsulated PDF."""

import io
import re
import unicodedata
from datetime import datetime
from functools import cache
from typing import Any

from highdicom.base import SOPClass
from highdicom.sr import CodedConcept
from PIL import Image
from pydicom import Dataset, uid
from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from drgrade.datasets.cases import GRADE_NAMES
from drgrade.pacs.capture import LEGEND, font_file
from drgrade.pacs.findings import Findings, quality_of, side_of, verdict_of
from drgrade.pacs.identity import Reference
from drgrade.pacs.structured_report import TITLE
from drgrade.runtime.bundle import NOTICE

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
# Fonts that PDF viewers supply, each with a codec that holds the letters it has.
EAST_ASIAN = {"HeiseiKakuGo-W5": "shift_jis", "HYGothic-Medium": "euc_kr", "STSong-Light": "gbk"}
UNPRINTABLE = "(see the DICOM header)"
MARGIN = 42.0
WIDTH = A4[0] - 2 * MARGIN
MAX_EYES = 6
INK, ALERT = "#1a1a1a", "#a31515"

rl_config.useA85 = 0  # Encoding pictures as ASCII, in pure Python, would take longer than all the rest.


def encapsulated_pdf(
    findings: Findings, pictures: list[Image.Image | None], header: Dataset, common: dict[str, Any]
) -> Dataset:
    study = header.StudyInstanceUID
    document = SOPClass(study, sop_class_uid=uid.EncapsulatedPDFStorage, modality="DOC", **common)
    content = _page(findings, pictures, header)
    document.ConversionType, document.BurnedInAnnotation, document.AcquisitionDateTime = "WSD", "YES", None
    document.DocumentTitle, document.ConceptNameCodeSequence = TITLE.meaning, [CodedConcept.from_code(TITLE)]
    document.VerificationFlag, document.MIMETypeOfEncapsulatedDocument = "UNVERIFIED", "application/pdf"
    document.SourceInstanceSequence = [source.item() for source in dict.fromkeys(findings.sources.values())]
    if replaced := findings.replaced("PDF"):
        document.PredecessorDocumentsSequence = [_predecessor(study, earlier) for earlier in replaced]
    document.EncapsulatedDocument, document.EncapsulatedDocumentLength = (
        content + b"\0" * (len(content) % 2),
        len(content),
    )
    return document


def _predecessor(study: str, earlier: Reference) -> Dataset:
    series, item = Dataset(), Dataset()
    series.SeriesInstanceUID, series.ReferencedSOPSequence = earlier.series, [earlier.item()]
    item.StudyInstanceUID, item.ReferencedSeriesSequence = study, [series]
    return item


class _Page:
    """Writes from the top down. Text is drawn as it is, never read as markup."""

    def __init__(self, file: io.BytesIO) -> None:
        _letters()
        self.canvas = Canvas(file, A4, initialFontName=REGULAR)
        self.canvas.setTitle(TITLE.meaning)
        self.y = A4[1] - MARGIN

    def put(self, x: float, text: str, size: float, width: float, font: str = REGULAR, colour: str = INK) -> None:
        natural = pdfmetrics.stringWidth(text, font, size)
        self.canvas.setFont(font, size * min(1, width / max(natural, 1)))
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x, self.y, text)

    def line(self, text: str, size: float = 9, font: str = REGULAR, colour: str = INK) -> None:
        lines = simpleSplit(text, font, size, WIDTH)
        for part in lines if len(lines) < 3 else [lines[0], f"{lines[1]} ..."]:
            self.y -= 1.4 * size
            self.put(MARGIN, part, size, WIDTH, font, colour)

    def rule(self) -> None:
        self.y -= 9
        self.canvas.setStrokeGray(0.75)
        self.canvas.line(MARGIN, self.y, MARGIN + WIDTH, self.y)
        self.y -= 3


def _page(findings: Findings, pictures: list[Image.Image | None], header: Dataset) -> bytes:
    file = io.BytesIO()
    page = _Page(file)
    page.line(TITLE.meaning, 17, BOLD)
    page.rule()
    for label, values in _identity(header):
        page.y -= 13
        page.put(MARGIN, label, 9, 80, BOLD)
        share = (WIDTH - 85) / max(1, len(values))
        for place, value in enumerate(values):
            font = _font_for(value)
            page.put(MARGIN + 85 + place * share, value if font else UNPRINTABLE, 9, share - 6, font or REGULAR)
    page.rule()
    page.line(findings.headline, 14, BOLD, ALERT if findings.refer else INK)
    for eye in findings.eyes[:MAX_EYES]:
        page.y -= 5
        page.line(f"{side_of(eye)}: {verdict_of(eye)}", 11, BOLD, ALERT if eye.refer else INK)
        if eye.probabilities:
            each = ", ".join(f"{name} {p:.1%}" for name, p in zip(GRADE_NAMES, eye.probabilities, strict=True))
            page.line(f"Referable {eye.p_referable:.1%}. By grade: {each}.", 8.5)
        page.line(f"{quality_of(eye)}.", 8.5)
    if rest := findings.eyes[MAX_EYES:]:
        referred = sum(eye.refer for eye in rest)
        page.line(f"{len(rest)} more of unknown side, {referred} of them referred, are in the structured report.")
    page.y -= 5
    for note in findings.notes[:5]:
        page.line(note, 8.5)
    page.rule()
    _pictures(page, findings, pictures, floor=MARGIN + 62)
    page.y = MARGIN + 58
    page.rule()
    page.line(f"{LEGEND} An eye is referred from a probability of {findings.threshold:.1%}.", 7.5)
    page.line(findings.model_line, 7.5)
    page.line(f"Result {findings.number}, made {datetime.now():%Y-%m-%d %H:%M}. No clinician has verified it.", 7.5)
    page.line(NOTICE, 7.5, BOLD)
    page.canvas.save()
    return file.getvalue()


def _pictures(page: _Page, findings: Findings, pictures: list[Image.Image | None], floor: float) -> None:
    top, across = page.y, max(2, len(pictures))
    width = WIDTH / across - 8
    height = min(width, top - 18 - floor)
    for place, (eye, picture) in enumerate(zip(findings.eyes, pictures, strict=False)):
        x, page.y = MARGIN + place * WIDTH / across, top - 12
        page.put(x, f"{side_of(eye)}: {verdict_of(eye) if picture else 'no picture to show'}", 8.5, width)
        if picture:
            jpeg = io.BytesIO()
            picture.save(jpeg, "JPEG", quality=90)
            jpeg.seek(0)
            page.canvas.drawImage(
                ImageReader(jpeg), x, top - 18 - height, width, height, preserveAspectRatio=True, anchor="nw"
            )


def _identity(header: Dataset) -> list[tuple[str, list[str]]]:
    def text(keyword: str) -> str:
        return " ".join(str(header.get(keyword) or "").split())

    def date(keyword: str) -> str:
        return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text(keyword))

    names = [", ".join(filter(None, group.split("^"))) for group in text("PatientName").split("=") if group]
    issuer = f" ({text('IssuerOfPatientID')})" if text("IssuerOfPatientID") else ""
    return [
        ("Patient", names),
        ("Patient ID", [text("PatientID") + issuer]),
        ("Born", [date("PatientBirthDate")]),
        ("Study date", [date("StudyDate")]),
        ("Accession", [text("AccessionNumber")]),
    ]


def _font_for(text: str) -> str | None:
    """None if it cannot be drawn rightly: a name with holes, or backwards, is worse than none."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return None
    if all(ord(letter) in _letters() for letter in text):
        return REGULAR
    return next(
        (font for font, codec in EAST_ASIAN.items() if text.encode(codec, "ignore").decode(codec) == text), None
    )


@cache
def _letters() -> frozenset[int]:
    """Register the fonts, once, and say which letters the usual one has."""
    regular = TTFont(REGULAR, font_file())
    for font in (regular, TTFont(BOLD, font_file(bold=True)), *map(UnicodeCIDFont, EAST_ASIAN)):
        pdfmetrics.registerFont(font)
    return frozenset(regular.face.charToGlyph)
