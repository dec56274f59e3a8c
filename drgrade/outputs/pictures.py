"""The pictures of a results folder. Each is named after its content, so none can stand for another photograph."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image

from ..core.results import Result, ViewResult
from ..imaging.prepare import Crop, Preprocessing, read_crop
from ..imaging.read import UnreadableImage
from ..intake.files import claim_as_output
from ..storage import checksum, digest, replacing
from .overlays import heat_layer, is_warm, lesion_drawing, shrunk

SIDE = 900  # of a preview
OWN_NAME = re.compile(r"[0-9a-f]{24}(-\w+)?\.(jpg|png|svg)")


def names_of(view: ViewResult) -> dict[str, str]:
    if not view.sha256 or view.box is None:
        return {}
    stem = view.sha256[:24]  # An overlay's name also changes with its model. Tuples of numbers hash alike in every run.
    names = {"preview": f"{stem}.jpg", "original": f"{stem}-original.jpg"}
    if is_warm(view):
        names["heat"] = f"{digest(stem, hash(view.heat))[:24]}-heat.png"
    if view.lesions:
        names["lesions"] = (
            f"{digest(stem, len(view.lesions), view.lesions[0].kind, hash(view.lesions[0].outline))[:24]}-lesions.svg"
        )
    return names


class Pictures:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep(self, result: Result, crops: Sequence[Crop | None]) -> None:
        for view, crop in zip(result.views, crops, strict=True):
            if crop:
                self._keep(view, crop)

    def _keep(self, view: ViewResult, crop: Crop) -> None:
        for kind, name in self._lacking(view):
            with replacing(self.folder / name, durable=False) as draft:
                _draw(kind, view, crop, draft)

    def _lacking(self, view: ViewResult) -> list[tuple[str, str]]:
        return [(kind, name) for kind, name in names_of(view).items() if not (self.folder / name).exists()]

    def has(self, result: Result) -> bool:
        return not any(map(self._lacking, result.views))

    def restore(self, view: ViewResult) -> bool:
        """Whether it has the view's pictures. Results with no report get them now, if the file is still the same."""
        with suppress(OSError, UnreadableImage):
            if self._lacking(view) and checksum(view.path) == view.sha256:
                claim_as_output(self.folder)
                self._keep(view, read_crop(view.path, Preprocessing()))
        return not self._lacking(view)

    def preview(self, view: ViewResult) -> Image.Image | None:
        name = names_of(view).get("preview")
        return Image.open(self.folder / name).convert("RGB") if name and self.restore(view) else None

    def prune(self, results: Iterable[Result]) -> None:
        """Remove those of photographs that are no longer among the results."""
        wanted = {name for result in results for view in result.views for name in names_of(view).values()}
        for path in self.folder.glob("*"):
            if OWN_NAME.fullmatch(path.name) and path.name not in wanted:
                path.unlink()


def _draw(kind: str, view: ViewResult, crop: Crop, path: Path) -> None:
    if kind == "preview":
        shrunk(crop.source, SIDE).save(path, quality=88)
    elif kind == "lesions":
        path.write_text(lesion_drawing(view.lesions or (), crop.size), encoding="utf-8")
    elif kind == "heat":
        layer = heat_layer(view, (256, max(1, 256 * crop.size[1] // crop.size[0])))
        assert layer
        layer.save(path, compress_level=3)
    elif isinstance(crop.original, bytes):
        path.write_bytes(crop.original)
    else:
        crop.original.save(path, quality=95, subsampling=0)
