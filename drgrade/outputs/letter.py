"""A patient's result as one page of PDF, for the PACS and for printing."""

import io
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..core.heads import GRADE_NAMES
from ..core.reasons import Action
from ..core.results import NOTICE, Result
from .fonts import font_file
from .overlays import marked
from .summary import Summary, findings_of, quality_of, verdict_of
from .wording import LEGEND, TITLE, review_of, sentence, side_of

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
# Fonts that PDF viewers supply, each with a codec that holds the letters it has.
EAST_ASIAN = {"HeiseiKakuGo-W5": "shift_jis", "HYGothic-Medium": "euc_kr", "STSong-Light": "gbk"}
UNPRINTABLE = "(cannot be printed here; see the record)"
MARGIN = 42.0
WIDTH = A4[0] - 2 * MARGIN
MAX_EYES, MAX_PICTURES = 6, 4
INK = "#1a1a1a"
COLOURS = {Action.URGENT: "#a31515", Action.REFER: "#9a4a00", Action.RETAKE: "#1f4e8c", Action.RESCREEN: INK}

rl_config.useA85 = 0  # Encoding pictures as ASCII, in pure Python, would take longer than all the rest.


@dataclass(frozen=True)
class Letter:
    summary: Summary
    identity: Sequence[tuple[str, Sequence[str]]]  # lines that say whose it is: a label, and values side by side
    number: int = 1  # counts the results of one study


def letters(all_letters: Iterable[Letter]) -> bytes:
    """A page for each."""
    _letters()
    file = io.BytesIO()
    canvas = Canvas(file, A4, initialFontName=REGULAR)
    canvas.setTitle(TITLE)
    for letter in all_letters:
        _write(_Page(canvas), letter)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _Page:
    """Writes from the top down. Text is drawn as it is, never read as markup."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.y = canvas, A4[1] - MARGIN

    def put(self, x: float, text: str, size: float, width: float, font: str = REGULAR, colour: str = INK) -> None:
        natural = pdfmetrics.stringWidth(text, font, size)
        self.canvas.setFont(font, size * min(1, width / max(natural, 1)))
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x, self.y, text)

    def line(self, text: str, size: float = 9, font: str = REGULAR, colour: str = INK, most: int = 2) -> None:
        lines = simpleSplit(text, font, size, WIDTH)
        for part in lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1]} ..."]:
            self.y -= 1.4 * size
            self.put(MARGIN, part, size, WIDTH, font, colour)

    def labelled(self, label: str, values: Sequence[str]) -> None:
        """For what users have written, in any script."""
        self.y -= 13
        self.put(MARGIN, label, 9, 80, BOLD)
        share = (WIDTH - 85) / max(1, len(values))
        for place, value in enumerate(values):
            font = _font_for(value)
            self.put(MARGIN + 85 + place * share, value if font else UNPRINTABLE, 9, share - 6, font or REGULAR)

    def rule(self) -> None:
        self.y -= 9
        self.canvas.setStrokeGray(0.75)
        self.canvas.line(MARGIN, self.y, MARGIN + WIDTH, self.y)
        self.y -= 3


def _write(page: _Page, letter: Letter) -> None:
    summary = letter.summary
    page.line(TITLE, 17, BOLD)
    page.rule()
    for label, values in letter.identity:
        page.labelled(label, values)
    page.rule()
    page.line(summary.headline, 13, BOLD, COLOURS[summary.patient.final_action])
    if review := summary.patient.review:
        page.labelled("Reviewed by", [review.reviewer])
        page.line(sentence(review_of(review).removesuffix(".")))
        for number, part in enumerate(textwrap.wrap(review.note, 85, max_lines=4, placeholder=" ...")):
            page.labelled("Note" * (number == 0), [part])
        page.rule()
        page.line("What the model found", 9, BOLD)
    for eye in summary.eyes[:MAX_EYES]:
        _write_eye(page, eye)
    if rest := summary.eyes[MAX_EYES:]:
        alike = Counter(f"{side_of(eye).lower()}, {verdict_of(eye)}" for eye in rest)
        page.line(f"And {'; '.join(f'{count} more: {verdict}' for verdict, count in alike.items())}.", most=8)
    page.y -= 5
    for note in summary.notes[:5]:
        page.line(note, 8.5)
    page.line(summary.limits, 8.5)
    page.rule()
    _pictures(page, summary, floor=MARGIN + 62)
    page.y = MARGIN + 58
    page.rule()
    page.line(f"{LEGEND} An eye is referred from a probability of {summary.thresholds.referable:.1%}.", 7.5)
    page.line(summary.model_line, 7.5)
    unchecked = "" if review and not review.stale else " No clinician has verified it."
    page.line(f"Result {letter.number}, made {datetime.now():%Y-%m-%d %H:%M}.{unchecked}", 7.5)
    page.line(NOTICE, 7.5, BOLD)


def _write_eye(page: _Page, eye: Result) -> None:
    page.y -= 5
    page.line(f"{side_of(eye)}: {verdict_of(eye)}", 11, BOLD, COLOURS[eye.action])
    page.line(sentence(findings_of(eye)))
    if eye.probabilities:
        chances = {"Referable": eye.p_referable, "oedema": eye.p_oedema, "another abnormality": eye.p_other}
        overall = ", ".join(f"{name} {chance:.0%}" for name, chance in chances.items() if chance is not None)
        each = ", ".join(f"{name} {chance:.0%}" for name, chance in zip(GRADE_NAMES, eye.probabilities, strict=True))
        page.line(f"{overall}. By grade: {each}.", 8)
    page.line(f"{quality_of(eye)}.", 8)


def _pictures(page: _Page, summary: Summary, floor: float) -> None:
    eyes = summary.eyes[:MAX_PICTURES]
    top, across = page.y, max(2, len(eyes))
    width = WIDTH / across - 8
    height = min(width, top - 18 - floor)
    for place, eye in enumerate(eyes if height > 40 else ()):
        x, page.y, shown = MARGIN + place * WIDTH / across, top - 12, summary.shown(eye)
        page.put(x, side_of(eye) + ("" if shown else ": no picture to show"), 8.5, width)
        if shown:
            jpeg = io.BytesIO()
            marked(shown[1], shown[0]).save(jpeg, "JPEG", quality=88)
            jpeg.seek(0)
            where = x, top - 18 - height, width, height
            page.canvas.drawImage(ImageReader(jpeg), *where, preserveAspectRatio=True, anchor="nw")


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
