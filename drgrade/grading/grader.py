"""Eyes in, results out: the one path that every front end calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import batched
from pathlib import Path
from typing import Literal

import numpy as np

from ..core.eyes import Eye, View, network_input
from ..core.reasons import POOR, Action, Reason
from ..core.results import Result, ViewResult
from ..imaging import quality
from ..imaging.prepare import Crop, Preprocessing, read_crop
from ..imaging.read import UnreadableImage
from ..intake.photographs import checked
from ..models.bundle import DEFAULT, LESION_BUNDLE, is_shipped, load_bundle, shipped
from ..models.engines import GradingEngine
from ..models.ensemble import Names, open_bundles
from ..models.segmenter import Segmenter
from ..parallel import in_threads
from .decide import decide
from .findings import findings_of, heat_of, quality_of
from .networks import OpenView, Output, open_model

SMALLEST_FOR_LESIONS = 400  # On a smaller photograph the lesion model would be guessing.
Keeper = Callable[[Result, Sequence[Crop | None]], None]


@dataclass(frozen=True)
class OpenEye:
    eye: Eye
    views: list[OpenView]


class Grader:
    """Grades eyes. A result depends on that eye's files alone. Safe to share between threads.

    Args:
        bundle: a shipped bundle's name, or a finished run's folder. Several are an ensemble.
        device: cpu, auto, cuda or cuda:N.
        precision: auto, which uses int8 if the bundle has passed its trial, or fp32.
        quality_gate: refuse photographs that cannot be graded safely.
        lesion_maps: the folder of masks, for a bundle that was trained on such a folder.
        lesions: outline the lesions of referred eyes, with the shipped lesion model.
        flips: average over each photograph and its three mirror images.
    """

    def __init__(
        self,
        bundle: Names = DEFAULT,
        device: str = "cpu",
        precision: str = "auto",
        quality_gate: bool = True,
        lesion_maps: str | Path | None = None,
        lesions: bool = False,
        flips: bool = False,
    ) -> None:
        self.bundle = open_bundles(bundle, "grading")
        self.manifest = self.bundle.manifest
        self.calibration, self.thresholds = self.manifest.calibration, self.manifest.calibration.thresholds
        self.device, self.precision, self.quality_gate = device, precision, quality_gate
        self.mirrors: Literal[1, 2, 4] = 4 if flips else self.manifest.mirrors
        self.model = open_model(self.bundle, device, precision, self.mirrors, lesion_maps)
        self.batch = max(network.engine.batch for network in self.model.networks)
        # A bundle that cannot judge quality borrows the shipped grader's judgement. A pack has only the rules.
        self.gate = None
        if quality_gate and not self.manifest.judges_quality and is_shipped(DEFAULT):
            judge = load_bundle(shipped("bundles") / DEFAULT)
            self.gate = GradingEngine(judge, "cpu", precision) if judge.manifest.judges_quality else None
        self.segmenter = Segmenter(LESION_BUNDLE, device, "bf16") if lesions and is_shipped(LESION_BUNDLE) else None

    def grade(self, eyes: Iterable[Eye], keep: Keeper | None = None) -> Iterator[Result]:
        """A result for every eye, in order. Each core goes from file to grade, so decoding overlaps inference.

        `keep` is called on that core with each result and its decoded views, before they are let go.
        """
        for results in in_threads(
            lambda batch: self._grade_batch(batch, keep), batched(eyes, self.batch, strict=False)
        ):
            yield from results

    def warm_up(self) -> None:
        """Compile the network now, rather than at the first eye."""
        for network in self.model.networks:
            shape = network.manifest.input_shape
            network.engine(np.full(shape, 128, np.uint8), np.ones(shape[:2], bool))

    def map_versions(self, eye: Eye) -> object:
        """What changes when the eye's lesion maps would."""
        try:
            return [it.maps.version(view.path) for it in self.model.networks if it.maps for view in eye.views]
        except UnreadableImage, OSError:
            return None

    def open(self, eye: Eye) -> OpenEye:
        """Decode the views, and prepare those that the networks are to see."""
        eye = checked(eye)
        return OpenEye(eye, [self._open(view) for view in eye.views])

    def _open(self, view: View) -> OpenView:
        result = ViewResult(view.path, view.field, view.problem, view.detail, sha256=view.sha256)
        if view.problem:
            return OpenView(result)
        settings, crop_for = self.manifest.preprocessing, cache(lambda wanted: read_crop(view.path, wanted))
        try:
            crop = crop_for(settings)
            pattern = np.packbits(crop.signature(settings) > 0).tobytes().hex()
            opened = OpenView(replace(result, box=crop.field.box, ellipse=crop.field.ellipse, pattern=pattern), crop)
            if self.quality_gate:
                self._judge(opened, crop)
            # A poor photograph is graded too, since an eye that is plainly sick needs no retake.
            if opened.result.problem is None or ((opened.look or self.gate) and opened.result.problem in POOR):
                for takes, network in {network.takes: network for network in self.model.networks}.items():
                    opened.pixels[takes] = network.pixels(view.path, crop_for(network.manifest.preprocessing))
        except UnreadableImage as error:
            return OpenView(replace(result, problem=error.reason, detail=str(error)))
        return opened

    def _judge(self, view: OpenView, crop: Crop) -> None:
        side = self.manifest.preprocessing.size
        look = quality.measure(crop, side)
        problem, shows_macula = quality.plain_fault(crop, look, side), True
        if self.manifest.judges_quality:
            view.look = look
        elif self.gate and not problem:
            manifest = self.gate.manifest
            pixels, present = network_input([crop.pixels(manifest.preprocessing)])
            problem, shows_macula = quality_of(self.gate(pixels[None], present[None])[0][0], manifest, look)
        elif not problem:
            problem = quality.exposure_fault(look) or quality.texture_fault(look)
        view.result = replace(view.result, problem=problem, shows_macula=shows_macula)

    def _grade_batch(self, eyes: Sequence[Eye], keep: Keeper | None) -> list[Result]:
        opened = [self.open(eye) for eye in eyes]
        outputs = self.model.run([eye.views for eye in opened])
        return [self._conclude(eye, its, keep) for eye, its in zip(opened, outputs, strict=True)]

    def _conclude(self, eye: OpenEye, outputs: list[Output], keep: Keeper | None) -> Result:
        for output in outputs:
            for at, maps in output.maps.items():
                eye.views[at].result = self._with_findings(eye.views[at], output.logits, maps, output.engine)
        result = decide(eye.eye, [view.result for view in eye.views], self.thresholds)
        if self.segmenter is None and keep is None:
            return result
        crops = [self._sharp(view) for view in eye.views]
        if self.segmenter and result.action in (Action.URGENT, Action.REFER):
            views = [
                replace(view, lesions=self.segmenter.outlines(crop))
                if view.findings and crop and min(crop.size) >= SMALLEST_FOR_LESIONS
                else view
                for view, crop in zip(result.views, crops, strict=True)
            ]
            result = replace(result, views=tuple(views))
        if keep:
            keep(result, crops)
        return result

    def _with_findings(self, view: OpenView, logits: np.ndarray, maps: np.ndarray, engine: str) -> ViewResult:
        assert view.crop
        result = view.result
        if not np.isfinite(logits).all():
            return replace(result, problem=Reason.UNREADABLE, detail="the network gave no finite answer")
        if view.look:
            problem, shows_macula = quality_of(logits, self.manifest, view.look)
            result = replace(result, problem=result.problem or problem, shows_macula=shows_macula)
            if problem and problem not in POOR:
                return result
        return replace(result, findings=findings_of(logits, self.manifest, engine), heat=heat_of(maps, view.crop.field))

    def _sharp(self, view: OpenView) -> Crop | None:
        """The first preprocessing decodes too coarsely for the report, and its pixels must stay as they were."""
        if view.crop and self.manifest.preprocessing.version == 1 and view.crop.source.size != view.crop.size:
            return read_crop(view.result.path, Preprocessing())
        return view.crop
