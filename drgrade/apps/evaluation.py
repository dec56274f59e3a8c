"""A trained bundle on labelled photographs: its predictions and scores."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from ..core.eyes import Eye
from ..datasets.discover import discover
from ..datasets.lesions import ANY_LESION, discover_lesions
from ..datasets.splits import chosen_eyes
from ..datasets.survey import require_whole
from ..errors import InputError
from ..grading.grader import Grader
from ..grading.held_out import run_on
from ..imaging.prepare import Crop
from ..intake.files import Sources, mark_as_output
from ..models.engines import WORTH_A_GPU, device_for
from ..models.ensemble import Names, open_bundles
from ..models.segmenter import Segmenter, on_photograph
from ..outputs.scores import side_by_side
from ..outputs.terminal import figure
from ..parallel import ProcessGroup, in_threads
from ..scoring.lesions import histogram, lesion_scores
from ..storage import require_empty, write_json

logger = logging.getLogger(__name__)


def evaluate(
    bundle: Names,
    dataset_dir: Sources | None,
    output_dir: str | Path,
    processes: Any,
    tracker: Any,
    split: str = "auto",
    skip_missing: bool = False,
    lesion_maps: str | Path | None = None,
    flips: bool = False,
    device: str = "cpu",
) -> dict[str, Any]:
    """What `evaluate.yaml` and `drgrade evaluate` run."""
    folder, opened = Path(output_dir).expanduser().resolve(), open_bundles(bundle)
    device = device_for(device, WORTH_A_GPU)
    processes.on_rank_zero(lambda: require_empty(folder))
    with ExitStack() as tracking:
        processes.on_rank_zero(lambda: tracking.enter_context(tracker.opened(folder.name)))
        tracker.describe(
            {"split": split, "flips": flips, **{f"model.{key}": value for key, value in opened.identity.items()}}
        )
        if opened.manifest.task == "lesions":
            if flips:
                raise InputError("flips are for grading bundles.")
            scores = _score_lesions(Segmenter(opened.folder, device), dataset_dir, split, skip_missing, processes)
            processes.on_rank_zero(lambda: write_json(folder / "metrics.json", scores))
        else:
            grader = Grader(bundle, device, "fp32", quality_gate=False, lesion_maps=lesion_maps, flips=flips)
            held_out = run_on(grader, discover(dataset_dir, opened.manifest.heads), split, skip_missing, processes)
            scores = processes.on_rank_zero(lambda: held_out.write_scores(opened.manifest, folder))
        tracker.log_scores(scores, folder, "evaluation")
    if processes.is_rank_zero:
        mark_as_output(folder)
        write_json(folder / "run.json", {"model": opened.identity, "mlflow_run_id": tracker.run_id})
        headlines = [f"{name} {figure(scores, name)}" for name in ("qwk", "accuracy", "dice", "aupr") if name in scores]
        logger.info("%s. All figures: %s", ", ".join(headlines), folder / "metrics.json")
        if "by_source" in scores:
            logger.info("Each source:\n%s", side_by_side(scores["by_source"], "Source"))
    return scores


def _score_lesions(
    segmenter: Segmenter, sources: Sources | None, split: str, skip_missing: bool, processes: ProcessGroup
) -> dict[str, Any]:
    """Over the masks' own pixels, so that a model gains nothing by working at a small size.

    Where the masks or the model have one class for all lesions, any lesion counts.
    """
    lesions = discover_lesions(sources, merge=len(segmenter.classes) == 1)
    thresholds = segmenter.bundle.manifest.lesion_thresholds
    if merged := lesions.classes == (ANY_LESION,) and len(thresholds) > 1:
        thresholds = {ANY_LESION: 0.5}
    elif len(thresholds) > 1:
        if not set(lesions.classes) <= thresholds.keys():
            raise InputError(f"The masks mark {', '.join(lesions.classes)}; the model, {', '.join(thresholds)}.")
        thresholds = {name: thresholds[name] for name in lesions.classes}

    def planes(crop: Crop) -> np.ndarray:
        logits = segmenter.logits(crop)
        if merged:
            return (logits - segmenter.cuts).max(0, keepdims=True)
        return logits[[segmenter.classes.index(name) for name in thresholds]]

    def count(eye: Eye) -> np.ndarray | str:
        view = eye.views[0]
        if view.problem:
            return f"{view.origin or view.path}: {view.detail}"
        try:
            crop = segmenter.read(view.path)
            mask = lesions.read(view.path, crop.size)
        except InputError as error:
            return f"{view.origin or view.path}: {error}"
        logits = (on_photograph(plane, crop.field.box, mask.shape[::-1]) for plane in planes(crop))
        counts = histogram(logits, (mask >> bit & 1 for bit in range(len(thresholds))))
        return counts * np.array(lesions.marked[view.path])[:, None, None]

    mine = processes.shard(chosen_eyes(lesions.labelled.eyes, split))
    found: Sequence[Any] = processes.merge(list(in_threads(count, mine)))
    counts = [it for it in found if not isinstance(it, str)]
    require_whole(lesions.labelled.faults + [it for it in found if isinstance(it, str)], skip_missing, len(counts))
    return {"cases": len(counts), **lesion_scores(np.sum(counts, 0), thresholds)}
