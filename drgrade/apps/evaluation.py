"""A trained bundle on labelled photographs: score it, or fit its decisions to them."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core.eyes import Eye
from ..core.heads import REFERABLE
from ..datasets.discover import discover
from ..datasets.lesions import discover_lesions
from ..datasets.splits import chosen_eyes
from ..datasets.survey import require_whole
from ..errors import InputError
from ..export.build import Samples, build_bundle
from ..grading.grader import Grader
from ..grading.held_out import run_on
from ..imaging.prepare import cut_mask
from ..intake.files import Sources, mark_as_output
from ..models.bundle import load_bundle
from ..models.segmenter import Segmenter
from ..outputs.terminal import figure
from ..parallel import ProcessGroup, in_threads
from ..scoring.calibration import check_sensitivity
from ..scoring.lesions import histogram, lesion_scores
from ..storage import require_empty, write_json

FEWEST_TO_CALIBRATE = 20  # eyes with a finding, and as many without
logger = logging.getLogger(__name__)


def evaluate(
    bundle: str,
    dataset_dir: Sources | None,
    output_dir: str,
    processes: Any,
    tracker: Any,
    split: str = "auto",
    skip_missing: bool = False,
    lesion_maps: str | None = None,
) -> None:
    """What `evaluate.yaml` runs."""
    folder, opened, device = Path(output_dir).expanduser().resolve(), load_bundle(bundle), str(processes.device)
    processes.on_rank_zero(lambda: require_empty(folder))
    with ExitStack() as tracking:
        processes.on_rank_zero(lambda: tracking.enter_context(tracker.opened(folder.name)))
        tracker.describe({"split": split, **{f"model.{key}": value for key, value in opened.identity.items()}})
        if opened.manifest.task == "lesions":
            scores = _score_lesions(Segmenter(bundle, device), dataset_dir, split, skip_missing, processes)
            processes.on_rank_zero(lambda: write_json(folder / "metrics.json", scores))
        else:
            grader = Grader(bundle, device, "fp32", quality_gate=False, lesion_maps=lesion_maps)
            held_out = run_on(grader, discover(dataset_dir, opened.manifest.heads), split, skip_missing, processes)
            scores = processes.on_rank_zero(lambda: held_out.write_scores(opened.manifest, folder))
        tracker.log_scores(scores, folder, "evaluation")
    if processes.is_rank_zero:
        mark_as_output(folder)
        write_json(folder / "run.json", {"model": opened.identity, "mlflow_run_id": tracker.run_id})
        headlines = [f"{name} {figure(scores, name)}" for name in ("qwk", "accuracy", "dice", "aupr") if name in scores]
        logger.info("%s. All figures: %s", ", ".join(headlines), folder / "metrics.json")


def _score_lesions(
    segmenter: Segmenter, sources: Sources | None, split: str, skip_missing: bool, processes: ProcessGroup
) -> dict[str, Any]:
    lesions = discover_lesions(sources, merge=len(segmenter.classes) == 1)
    if len(segmenter.classes) > 1 and list(lesions.classes) != segmenter.classes:
        raise InputError(f"The masks mark {', '.join(lesions.classes)}; the model, {', '.join(segmenter.classes)}.")

    def count(eye: Eye) -> np.ndarray | str:
        view = eye.views[0]
        if view.problem:
            return f"{view.origin or view.path}: {view.detail}"
        try:
            crop = segmenter.read(view.path)
            mask = cut_mask(lesions.read(view.path, crop.size), crop.field.box, segmenter.settings.size)
        except InputError as error:
            return f"{view.origin or view.path}: {error}"
        return histogram(segmenter.logits(crop), np.unpackbits(mask[None], 0, len(segmenter.classes), "little"))

    mine = processes.shard(chosen_eyes(lesions.labelled.eyes, split))
    found: Sequence[Any] = processes.merge(list(in_threads(count, mine)))
    counts = [it for it in found if not isinstance(it, str)]
    require_whole(lesions.labelled.faults + [it for it in found if isinstance(it, str)], skip_missing, len(counts))
    return {"cases": len(counts), **lesion_scores(np.sum(counts, 0), segmenter.bundle.manifest.lesion_thresholds)}


def recalibrate(
    grader: Grader, sources: Sources, output: Path, sensitivity: float, split: str, skip_missing: bool
) -> dict[str, Any]:
    """Write a copy of the grader's bundle whose decisions fit these eyes; return its scores on them."""
    check_sensitivity(sensitivity)
    require_empty(output)
    manifest = grader.manifest
    held_out = run_on(grader, discover(sources, manifest.heads), split, skip_missing, ProcessGroup())
    sick = int((held_out.grades >= REFERABLE).sum())
    if min(sick, len(held_out.grades) - sick) < FEWEST_TO_CALIBRATE:
        raise InputError(
            f"Calibration needs {FEWEST_TO_CALIBRATE} gradable referable eyes and as many others; "
            f"found {sick} and {len(held_out.grades) - sick}."
        )
    # A head that these eyes do not label well enough keeps the calibration that it has.
    labelled = [
        head
        for head in manifest.calibration.binary
        if min((held_out.column(head) == label).sum() for label in (0, 1)) >= FEWEST_TO_CALIBRATE
    ]
    fitted = held_out.calibrated(manifest.heads, labelled, sensitivity)
    calibration = replace(fitted, binary=manifest.calibration.binary | fitted.binary)
    manifest = replace(manifest, calibration=calibration, version=f"{manifest.version.split('+')[0]}+recalibrated")
    scores = held_out.write_scores(manifest, output / "validation")

    def inputs() -> Any:  # The boundaries have moved, so int8 must pass its trial again.
        opened = in_threads(lambda eye: grader.open(replace(eye, patient="")), held_out.eyes)
        return ((it.pixels, it.present) for eye in opened for it in eye.inputs)

    build_bundle(output, replace(manifest, scores=scores), grader.bundle, samples=Samples(held_out, inputs))
    return scores
