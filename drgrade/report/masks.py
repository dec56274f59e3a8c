"""Lesion inference: a mask for each photograph at its own size, and an overlay."""

import os
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from drgrade.datasets.eyes import Intake
from drgrade.datasets.files import mark_as_output
from drgrade.errors import InputError, require_choice
from drgrade.grading.overlays import lesion_layer, shrunk
from drgrade.imaging.read import UnreadableImage, image_stem
from drgrade.parallel import Alone, in_threads, progress
from drgrade.report.job import Outcome
from drgrade.runtime.segmenter import Segmenter
from drgrade.storage import replacing

SUFFIXES = {"png": "_mask.png", "nifti": "_mask.nii.gz"}
OVERLAY_SIDE = 1280


class MaskJob:
    """With one class a mask is 0 or 255; with several it holds each class's number, counted from 1.

    Masks lie directly in `output`. Photographs that share a stem keep their folders, and if need be their suffixes.
    """

    def __init__(
        self,
        segmenter: Segmenter,
        intake: Intake,
        output: str | Path,
        mask_format: str = "png",
        overlays: bool = True,
        overwrite: bool = False,
        world: Alone | None = None,
    ) -> None:
        require_choice("mask_format", mask_format, SUFFIXES)
        self.segmenter, self.suffix, self.overlays, self.overwrite = (
            segmenter,
            SUFFIXES[mask_format],
            overlays,
            overwrite,
        )
        self.output, self.world = Path(output).expanduser().resolve(), world or Alone()
        paths = [view.path for case in intake.cases for view in case.views]
        self.names = _output_names([path for path in paths if not image_stem(path.name).lower().endswith("_mask")])

    def run(self) -> Outcome:
        self.world.led(self._claim)
        mine = self.world.share(list(self.names))
        outcomes = progress(in_threads(self._write, mine), "Marking lesions", len(mine), not self.world.leads)
        failures = [failure for failure in self.world.merge(list(outcomes)) if failure]
        classes = ", ".join(self.segmenter.classes)
        summary = "\n".join([f"{len(self.names) - len(failures)} masks ({classes}) in {self.output}", *failures])
        return Outcome(summary if self.world.leads else "", bool(failures))

    def _claim(self) -> None:
        if not self.names:
            raise InputError("There are masks here, but no photographs.")
        taken = next((name for name in self.names.values() if (self.output / f"{name}{self.suffix}").exists()), None)
        if taken and not self.overwrite:
            raise InputError(
                f"{self.output} already holds {taken}{self.suffix}. Choose another output_dir, or set overwrite."
            )
        if self.overlays:
            mark_as_output(self.output / "overlays")

    def _write(self, path: Path) -> str:
        try:
            crop = self.segmenter.read(path)
        except UnreadableImage as error:
            return f"Could not read {str(path)!r}: {error}"
        logits = self.segmenter.logits(crop)
        labels = self.segmenter.labels(logits, crop.field.box, crop.size)
        if len(logits) == 1:
            labels *= 255
        with replacing(self.output / f"{self.names[path]}{self.suffix}", durable=False) as draft:
            if self.suffix.endswith(".png"):
                Image.fromarray(labels).save(draft, compress_level=1)
            else:
                import gzip

                import nibabel

                draft.write_bytes(gzip.compress(nibabel.Nifti1Image(labels.T, np.eye(4)).to_bytes(), 1))
        if self.overlays:
            picture = shrunk(crop.source, OVERLAY_SIDE)
            layer = lesion_layer(logits > self.segmenter.cuts, crop.field.box, picture.size)
            picture.paste(layer, mask=layer)
            with replacing(self.output / "overlays" / f"{self.names[path]}.jpg", durable=False) as draft:
                picture.save(draft, quality=90)
        return ""


def _output_names(paths: list[Path]) -> dict[Path, str]:
    root = os.path.commonpath([path.parent for path in paths]) if paths else ""
    names = {path: image_stem(path.name) for path in paths}
    for longer in (image_stem, str):
        uses = Counter(name.casefold() for name in names.values())
        names = {
            path: name if uses[name.casefold()] == 1 else longer(path.relative_to(root).as_posix())
            for path, name in names.items()
        }
    return names
