"""Fit a bundle's decisions to a user's own graded photographs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.heads import REFERABLE
from ..datasets.discover import discover
from ..errors import InputError
from ..export.build import Samples, build_bundle
from ..grading.grader import Grader
from ..grading.held_out import inputs_of, run_on
from ..intake.files import Sources
from ..parallel import ProcessGroup
from ..scoring.calibration import check_sensitivity, require_enough
from ..scoring.metrics import score
from ..storage import require_empty

FEWEST_TO_CALIBRATE = 20  # eyes with a finding, and as many without


def recalibrate(
    grader: Grader, sources: Sources, output: Path, sensitivity: float, split: str, skip_missing: bool
) -> dict[str, dict[str, Any]]:
    """Write a copy of the grader's bundle whose decisions fit these eyes. Returns its scores before and after."""
    check_sensitivity(sensitivity)
    require_empty(output)
    before = grader.manifest
    held_out = run_on(grader, discover(sources, before.heads), split, skip_missing, ProcessGroup())
    sick = int((held_out.grades >= REFERABLE).sum())
    if min(sick, len(held_out.grades) - sick) < FEWEST_TO_CALIBRATE:
        raise InputError(
            f"Calibration needs {FEWEST_TO_CALIBRATE} gradable referable eyes and as many others; "
            f"found {sick} and {len(held_out.grades) - sick}."
        )
    require_enough(sick, sensitivity)
    # A head that these eyes do not label well enough keeps the calibration that it has.
    labelled = [
        head
        for head in before.calibration.binary
        if min((held_out.column(head) == label).sum() for label in (0, 1)) >= FEWEST_TO_CALIBRATE
    ]
    fitted = held_out.calibrated(before.heads, labelled, sensitivity)
    after = replace(
        before,
        calibration=replace(fitted, binary=before.calibration.binary | fitted.binary),
        version=f"{before.version.split('+')[0]}+recalibrated",
        mirrors=grader.mirrors,
        int8=None if grader.mirrors > 1 else before.int8,
    )
    scores = held_out.write_scores(after, output / "validation")
    # The boundaries have moved, so int8 must pass its trial again.
    samples = Samples(held_out, lambda: inputs_of(grader, held_out))
    build_bundle(output, replace(after, scores=scores), grader.bundle, samples=samples)
    return {
        "Before": score(held_out.predictions(before)) | {"threshold": before.calibration.threshold},
        "After": scores | {"threshold": fitted.threshold},
    }
