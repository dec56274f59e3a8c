"""The offline report: one page, with its pictures in a folder beside it so that thousands of eyes stay quick."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from PIL import Image

from drgrade.datasets.cases import GRADE_NAMES, REFERABLE
from drgrade.errors import InputError
from drgrade.grading.overlays import heat_layer, lesion_layer, shrunk
from drgrade.grading.results import Result, ViewResult
from drgrade.imaging.read import read_photograph
from drgrade.parallel import in_threads, progress
from drgrade.runtime.segmenter import Segmenter
from drgrade.storage import digest, replacing, stamp

SIDE = 900  # of a picture in the report
SMALLEST_FOR_LESIONS = 400  # On a smaller photograph the lesion model would be guessing.


def urgency(result: Result) -> tuple[float, float]:
    """Referable eyes, the worst first; then those that could not be graded; then the rest."""
    rank = REFERABLE - 0.5 if result.grade is None else result.grade
    if result.status == "partial" and not result.refer:
        rank = REFERABLE - 0.75
    return -rank, -(result.p_referable or 0)


def write_report(results: Sequence[Result], about: dict[str, Any], path: Path, pictures: Path, device: str) -> None:
    segmenter = None
    with suppress(InputError):  # A packed bundle may come without the lesion model.
        segmenter = Segmenter(device=device, precision="bf16")

    def describe(result: Result) -> dict[str, Any]:
        views = [
            {
                "file": str(view.path),
                "reason": view.reason,
                "decisive": view.decisive,
                **draw(view, pictures, segmenter),
            }
            for view in result.views
        ]
        probabilities = result.probabilities and [round(value, 4) for value in result.probabilities]
        return result.to_json() | {"views": views, "probabilities": probabilities}

    eyes = list(progress(in_threads(describe, sorted(results, key=urgency)), "Drawing", len(results)))
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent / "page"), autoescape=True)
    page = templates.get_template("report.html").render(
        about=about, eyes=eyes, grades=GRADE_NAMES, folder=pictures.name
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def draw(view: ViewResult, folder: Path, segmenter: Segmenter | None) -> dict[str, str]:
    """The names of the view's pictures. Those that an interrupted job already drew are kept."""
    if view.status == "error":
        return {}
    try:
        stem = digest(stamp(view.path), view.heat, segmenter and segmenter.bundle.identity)[:24]
        names = {"heat": f"{stem}-heat.png", "lesions": f"{stem}-lesions.png", "photograph": f"{stem}.jpg"}
        if not (folder / names["photograph"]).exists():
            for kind, picture in _pictures(view, segmenter).items():
                with replacing(folder / names[kind], durable=False) as draft:
                    picture.save(draft, quality=88, compress_level=3)
    except (InputError, FileNotFoundError):  # It was moved after grading; its result stands.
        return {}
    return {kind: name for kind, name in names.items() if (folder / name).exists()}


def _pictures(view: ViewResult, segmenter: Segmenter | None) -> dict[str, Image.Image]:
    """The photograph comes last, so that its file vouches for the others."""
    crop = segmenter.read(view.path) if segmenter and view.status == "graded" else None
    photograph = shrunk(crop.source if crop else read_photograph(view.path, SIDE * 2 // 3).image, SIDE)
    pictures = {}
    if heat := heat_layer(view, (max(1, photograph.width // 4), max(1, photograph.height // 4))):
        pictures["heat"] = heat
    if segmenter and crop and min(crop.size) >= SMALLEST_FOR_LESIONS:
        pictures["lesions"] = lesion_layer(segmenter.found(crop), crop.field.box, photograph.size)
    return pictures | {"photograph": photograph}
