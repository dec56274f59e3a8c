"""Eyes in, results out: the one path that every front end calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from ..core.eyes import Eye, View, assign_slots, network_input
from ..core.reasons import POOR, Action, Reason
from ..core.results import Result, ViewResult
from ..imaging import quality
from ..imaging.prepare import Crop, Preprocessing, read_crop
from ..imaging.read import UnreadableImage
from ..intake.photographs import checked
from ..models.bundle import DEFAULT, LESION_BUNDLE, is_shipped, load_bundle, shipped
from ..models.engines import GradingEngine
from ..models.lesion_maps import maps_for
from ..models.segmenter import Segmenter
from ..parallel import in_threads
from .decide import decide
from .findings import findings_of, heat_of, quality_of

SMALLEST_FOR_LESIONS = 400  # On a smaller photograph the lesion model would be guessing.
Output = tuple[np.ndarray, np.ndarray, str]  # of one network input: its logits, its maps and the engine's name
Keeper = Callable[[Result, Sequence[Crop | None]], None]


@dataclass
class OpenView:
    result: ViewResult
    crop: Crop | None = None
    look: quality.Look | None = None  # only while the network's own quality head is yet to judge it
    pixels: np.ndarray | None = None  # only if the network is to see it


@dataclass(frozen=True)
class NetworkInput:
    slots: list[int | None]  # which of the eye's views is in each
    pixels: np.ndarray
    present: np.ndarray


@dataclass(frozen=True)
class OpenEye:
    eye: Eye
    views: list[OpenView]
    inputs: list[NetworkInput]


class Grader:
    """Grades eyes with one bundle. A result depends on that eye's files alone. Safe to share between threads.

    Args:
        bundle: a shipped bundle's name, or a finished run's folder.
        device: cpu, auto, cuda or cuda:N.
        precision: auto, which uses int8 if the bundle has passed its trial, or fp32.
        quality_gate: refuse photographs that cannot be graded safely.
        lesion_maps: the folder of masks, for a bundle that was trained on such a folder.
        lesions: outline the lesions of referred eyes, with the shipped lesion model.
    """

    def __init__(
        self,
        bundle: str | Path = DEFAULT,
        device: str = "cpu",
        precision: str = "auto",
        quality_gate: bool = True,
        lesion_maps: str | Path | None = None,
        lesions: bool = False,
    ) -> None:
        self.bundle = load_bundle(bundle, "grading")
        self.manifest = self.bundle.manifest
        self.calibration, self.thresholds = self.manifest.calibration, self.manifest.calibration.thresholds
        self.device, self.precision, self.quality_gate = device, precision, quality_gate
        self.engine = GradingEngine(self.bundle, device, precision)
        self.maps = maps_for(self.bundle, lesion_maps, device)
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
        remaining = iter(eyes)
        batches = iter(lambda: list(islice(remaining, self.engine.batch)), [])
        for results in in_threads(lambda batch: self._grade_batch(batch, keep), batches):
            yield from results

    def warm_up(self) -> None:
        """Compile the network now, rather than at the first eye."""
        shape = self.manifest.input_shape
        self.engine(np.full(shape, 128, np.uint8), np.ones(shape[:2], bool))

    def map_versions(self, eye: Eye) -> object:
        """What changes when the eye's lesion maps would."""
        try:
            return self.maps and [self.maps.version(view.path) for view in eye.views]
        except (UnreadableImage, OSError):
            return None

    def open(self, eye: Eye) -> OpenEye:
        """Decode the views, and put those that the network is to see into its slots."""
        eye = checked(eye)
        views = [self._open(view) for view in eye.views]
        shown = [at for at, view in enumerate(views) if view.pixels is not None]
        inputs = []
        for taken in assign_slots([eye.views[at].field for at in shown], self.manifest.inputs.views or 1):
            slots = [None if slot is None else shown[slot] for slot in taken]
            inputs.append(
                NetworkInput(slots, *network_input([None if at is None else views[at].pixels for at in slots]))
            )
        return OpenEye(eye, views, inputs)

    def _open(self, view: View) -> OpenView:
        result = ViewResult(view.path, view.field, view.problem, view.detail, sha256=view.sha256)
        if view.problem:
            return OpenView(result)
        settings = self.manifest.preprocessing
        try:
            crop = read_crop(view.path, settings)
            pattern = np.packbits(crop.signature(settings) > 0).tobytes().hex()
            opened = OpenView(replace(result, box=crop.field.box, ellipse=crop.field.ellipse, pattern=pattern), crop)
            if self.quality_gate:
                self._judge(opened, crop)
            if opened.result.problem is None or (opened.look and opened.result.problem in POOR):
                opened.pixels = crop.pixels(settings)
                if self.maps:
                    opened.pixels = np.dstack([opened.pixels, self.maps.channel(view.path, crop, settings)])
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

    def run(self, inputs: list[NetworkInput]) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """Logits, maps and the engine's name for each input."""
        return self.engine(np.stack([it.pixels for it in inputs]), np.stack([it.present for it in inputs]))

    def _grade_batch(self, eyes: list[Eye], keep: Keeper | None) -> list[Result]:
        opened = [self.open(eye) for eye in eyes]
        inputs = [it for eye in opened for it in eye.inputs]
        outputs = zip(*self.run(inputs), strict=True) if inputs else iter(())
        return [self._conclude(eye, list(islice(outputs, len(eye.inputs))), keep) for eye in opened]

    def _conclude(self, eye: OpenEye, outputs: list[Output], keep: Keeper | None) -> Result:
        for given, (logits, maps, engine) in zip(eye.inputs, outputs, strict=True):
            for at, its_maps in zip(given.slots, maps, strict=True):
                if at is not None:
                    eye.views[at].result = self._with_findings(eye.views[at], logits, its_maps, engine)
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
