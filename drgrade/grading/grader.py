"""Cases in, results out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from drgrade.datasets.cases import Case, View, arrange, seat_pixels
from drgrade.grading.results import Heat, Result, Status, ViewResult
from drgrade.imaging.field import Field
from drgrade.imaging.prepare import read_crop
from drgrade.imaging.quality import find_fault
from drgrade.imaging.read import UnreadableImage
from drgrade.parallel import in_threads
from drgrade.runtime.bundle import DEFAULT, load_bundle
from drgrade.runtime.engines import GradingEngine
from drgrade.runtime.lesion_maps import maps_for

FULL_HEAT = 6.0  # Evidence, in logits, below which a map is not stretched to full colour: healthy eyes stay cool.
FOCUS = 4  # Without this power a sick eye would be coloured all over.


@dataclass(frozen=True)
class Pass:
    """One run of the network on an eye."""

    seats: list[int | None]  # which of the eye's views is in each slot
    pixels: np.ndarray
    present: np.ndarray


@dataclass(frozen=True)
class Opened:
    case: Case
    views: list[ViewResult]
    passes: list[Pass]


class Grader:
    """Grades eyes with one bundle. A result depends on that eye's files alone. Safe to share between threads.

    Args:
        bundle: a shipped bundle's name, or a finished run's folder.
        device: cpu, auto, cuda or cuda:N.
        precision: auto, which uses int8 if the bundle has passed its trial, or fp32.
        quality_gate: refuse photographs that cannot be graded safely.
        lesion_maps: the folder of masks, for a bundle that was trained on such a folder.
    """

    def __init__(
        self,
        bundle: str | Path = DEFAULT,
        device: str = "cpu",
        precision: str = "auto",
        quality_gate: bool = True,
        lesion_maps: str | Path | None = None,
    ) -> None:
        self.bundle = load_bundle(bundle, "grading")
        self.calibration = self.bundle.manifest.calibration
        self.device, self.precision, self.quality_gate = device, precision, quality_gate
        self.engine = GradingEngine(self.bundle, device, precision)
        self.maps = maps_for(self.bundle, lesion_maps, device)

    def grade(self, cases: Iterable[Case]) -> Iterator[Result]:
        """A result for every case, in order. Each core goes from file to grade, so decoding overlaps inference."""
        remaining = iter(cases)
        batches = iter(lambda: list(islice(remaining, self.engine.batch)), [])
        for results in in_threads(self._grade_batch, batches):
            yield from results

    def map_versions(self, case: Case) -> object:
        """What changes when the case's lesion maps would."""
        try:
            return self.maps and [self.maps.version(view.path) for view in case.views]
        except (UnreadableImage, OSError):
            return None

    def open(self, case: Case) -> Opened:
        """Decode and judge the views, and seat the usable ones."""
        looked = [self._look(view) for view in case.views]
        usable = [index for index, (_, pixels) in enumerate(looked) if pixels is not None]
        passes = []
        for seats in arrange([case.views[index].field for index in usable], self.bundle.manifest.num_views or 1):
            views = [None if seat is None else usable[seat] for seat in seats]
            passes.append(Pass(views, *seat_pixels([None if view is None else looked[view][1] for view in views])))
        return Opened(case, [view for view, _ in looked], passes)

    def _look(self, view: View) -> tuple[ViewResult, np.ndarray | None]:
        if view.problem:
            return ViewResult(view.path, "ungradable" if view.path.is_file() else "error", view.problem), None
        settings = self.bundle.manifest.preprocessing
        try:
            crop = read_crop(view.path, settings.size)
            if self.quality_gate and (fault := find_fault(crop)):
                return ViewResult(view.path, "ungradable", fault, crop.field.box), None
            pixels = crop.pixels(settings)
            if self.maps:
                pixels = np.dstack([pixels, self.maps.channel(view.path, crop.field.box, crop.size, settings.size)])
        except UnreadableImage as error:
            return ViewResult(view.path, "error", str(error)), None
        return ViewResult(view.path, "graded", box=crop.field.box, ellipse=crop.field.ellipse), pixels

    def run(self, passes: list[Pass]) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """Logits, maps and the engine's name for each pass."""
        return self.engine(np.stack([one.pixels for one in passes]), np.stack([one.present for one in passes]))

    def _grade_batch(self, cases: list[Case]) -> list[Result]:
        eyes = [self.open(case) for case in cases]
        passes = [one for eye in eyes for one in eye.passes]
        outputs = zip(*self.run(passes), strict=True) if passes else iter(())
        return [self._conclude(eye, list(islice(outputs, len(eye.passes)))) for eye in eyes]

    def _conclude(self, eye: Opened, outputs: list[tuple[np.ndarray, np.ndarray, str]]) -> Result:
        case, views = eye.case, list(eye.views)
        unused = [(number, view) for number, view in enumerate(views, 1) if view.status != "graded"]
        reason = "; ".join(
            f"view {number}: {view.reason}" if len(views) > 1 else view.reason for number, view in unused
        )
        if not outputs:
            status: Status = "error" if all(view.status == "error" for view in views) else "ungradable"
            return Result(case.name, case.eye, status, tuple(views), reason=reason)
        logits = np.stack([output[0] for output in outputs])
        if not np.isfinite(logits).all():
            reason = "the network gave no finite answer"
            return Result(
                case.name, case.eye, "error", tuple(ViewResult(v.path, "error", reason) for v in views), reason=reason
            )
        worst = int(self.calibration.worst(logits, np.zeros(len(logits), int))[0])
        for number, (one, (_, maps, _)) in enumerate(zip(eye.passes, outputs, strict=True)):
            for view, its_maps in zip(one.seats, maps, strict=True):
                if view is not None and (box := views[view].box):
                    heat = heat_of(its_maps, Field(box, views[view].ellipse))
                    views[view] = replace(views[view], heat=heat, decisive=number == worst)
        probabilities = self.calibration.probabilities(logits[worst])
        return Result(
            case.name,
            case.eye,
            "partial" if unused else "graded",
            tuple(views),
            int(self.calibration.grades(probabilities)),
            tuple(probabilities.tolist()),
            reason,
            outputs[worst][2],
        )


def heat_of(maps: np.ndarray, field: Field) -> Heat:
    """From class activation maps `(grades, side, side)`: how much each cell speaks for retinopathy, not health."""
    side = maps.shape[1]
    # Attention spreads evidence to every cell, even those beyond the field's rim, where there is nothing to see.
    retina = field.mask(16 * side).reshape(side, 16, side, 16).mean((1, 3))
    evidence = np.maximum(maps[2:].mean(0) - maps[0], 1e-6) * retina
    peak = max(evidence.max(), 1e-6)
    heat = (evidence / peak) ** FOCUS * min(1, peak / FULL_HEAT)
    return tuple(map(tuple, heat.round(3).tolist()))
