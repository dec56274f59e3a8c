"""Lesion inference: a mask for each photograph at its own size, and an overlay."""

import os
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from ..errors import InputError, require_choice
from ..imaging.formats import image_stem
from ..imaging.read import UnreadableImage
from ..intake.eyes import Intake
from ..intake.files import claim_as_output
from ..models.segmenter import Segmenter
from ..outputs.overlays import ringed, shrunk
from ..parallel import ProcessGroup, in_threads, progress
from ..storage import replacing
from .grading_job import JobSummary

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
        processes: ProcessGroup | None = None,
    ) -> None:
        require_choice("mask_format", mask_format, SUFFIXES)
        self.segmenter, self.suffix, self.overlays, self.overwrite = (
            segmenter,
            SUFFIXES[mask_format],
            overlays,
            overwrite,
        )
        self.output, self.processes = Path(output).expanduser().resolve(), processes or ProcessGroup()
        paths = [view.path for eye in intake.eyes for view in eye.views]
        self.names = _output_names([path for path in paths if not image_stem(path.name).lower().endswith("_mask")])

    def run(self) -> JobSummary:
        self.processes.on_rank_zero(self._claim)
        mine = self.processes.shard(list(self.names))
        outcomes = progress(
            in_threads(self._write, mine), "Marking lesions", len(mine), not self.processes.is_rank_zero
        )
        failures = [failure for failure in self.processes.merge(list(outcomes)) if failure]
        classes = ", ".join(self.segmenter.classes)
        summary = "\n".join([f"{len(self.names) - len(failures)} masks ({classes}) in {self.output}", *failures])
        return JobSummary(summary if self.processes.is_rank_zero else "", bool(failures))

    def _claim(self) -> None:
        if not self.names:
            raise InputError("There are masks here, but no photographs.")
        taken = next((name for name in self.names.values() if (self.output / f"{name}{self.suffix}").exists()), None)
        if taken and not self.overwrite:
            raise InputError(
                f"{self.output} already holds {taken}{self.suffix}. Choose another output_dir, or set overwrite."
            )
        if self.overlays:
            claim_as_output(self.output / "overlays")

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
            picture = ringed(shrunk(crop.source, OVERLAY_SIDE), self.segmenter.outlines(crop, logits))
            with replacing(self.output / "overlays" / f"{self.names[path]}.jpg", durable=False) as draft:
                picture.save(draft, quality=90)
        return ""


def _output_names(paths: list[Path]) -> dict[Path, str]:
    drives = {path.anchor for path in paths}
    shared = len(Path(os.path.commonpath([path.parent for path in paths])).parts) if len(drives) == 1 else 1
    names = {path: image_stem(path.name) for path in paths}
    for longer in (image_stem, str):
        uses = Counter(name.casefold() for name in names.values())
        names = {
            path: name if uses[name.casefold()] == 1 else longer("/".join(path.parts[shared:]))
            for path, name in names.items()
        }
    return names
