"""A trained bundle on labelled photographs: score it, or fit its decisions to them."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from drgrade.datasets.cases import REFERABLE, SPLITS, Case
from drgrade.datasets.discover import Sources, discover
from drgrade.datasets.files import mark_as_output
from drgrade.datasets.labels import Labelled
from drgrade.datasets.lesions import discover_lesions
from drgrade.errors import InputError, require_choice
from drgrade.grading.grader import Grader
from drgrade.imaging.prepare import cut_mask
from drgrade.parallel import Alone, in_threads, progress
from drgrade.runtime.bundle import load_bundle
from drgrade.runtime.card import figure, write_card
from drgrade.runtime.segmenter import Segmenter
from drgrade.scoring.calibration import check_sensitivity, fit_calibration
from drgrade.scoring.files import write_scores
from drgrade.scoring.lesions import histogram, lesion_scores
from drgrade.storage import require_empty, write_json

FEWEST_TO_CALIBRATE = 20  # referable eyes, and as many that are not
logger = logging.getLogger(__name__)


def chosen_cases(labelled: Labelled, split: str) -> list[Case]:
    require_choice("split", split, ("auto", "all", *SPLITS))
    if split == "auto":
        split = "test" if any(case.split == "test" for case in labelled.cases) else "all"
    cases = [case for case in labelled.cases if case.split == split or (split == "all" and case.split != "excluded")]
    if not cases:
        raise InputError(f"The data has no case in the split '{split}'. For a run's own split, give its split.csv.")
    logger.info("Using %d cases (split: %s)", len(cases), split)
    return cases


def _require_whole(problems: list[str], skip_missing: bool, left: int) -> None:
    if (problems and not skip_missing) or not left:
        remedy = "\nCorrect them, or use the rest with the skip missing option." if left else ""
        raise InputError("\n  ".join([f"{len(problems)} entries cannot be used:", *problems]) + remedy)


class HeldOut:
    """Labelled eyes and their float32 logits, a row for each pass of the network."""

    def __init__(self, grader: Grader, labelled: Labelled, split: str, skip_missing: bool, world: Alone) -> None:
        def run(case: Case) -> tuple[np.ndarray | None, list[str]]:
            eye = grader.open(case)
            unread = [
                f"{view.origin or view.path}: {outcome.reason}"
                for view, outcome in zip(case.views, eye.views, strict=True)
                if outcome.status == "error"
            ]
            return grader.run(eye.passes)[0] if eye.passes else None, unread

        cases = chosen_cases(labelled, split)
        mine = world.share(cases)
        outcomes = world.merge(list(progress(in_threads(run, mine), "Grading", len(mine), not world.leads)))
        kept = [(case, logits) for case, (logits, _) in zip(cases, outcomes, strict=True) if logits is not None]
        _require_whole(labelled.faults + [it for _, unread in outcomes for it in unread], skip_missing, len(kept))
        self.cases = [case for case, _ in kept]
        self.logits = np.concatenate([logits for _, logits in kept])
        self.owners = np.repeat(np.arange(len(kept)), [len(logits) for _, logits in kept])
        self.labels = np.array([case.grade for case in self.cases])


def evaluate(
    bundle: str,
    dataset_dir: Sources | None,
    output_dir: str,
    world: Any,
    tracker: Any,
    split: str = "auto",
    skip_missing: bool = False,
    lesion_maps: str | None = None,
) -> None:
    """What `evaluate.yaml` runs."""
    folder, opened = Path(output_dir).expanduser().resolve(), load_bundle(bundle)
    world.led(lambda: require_empty(folder))
    with ExitStack() as tracking:
        world.led(lambda: tracking.enter_context(tracker.opened(folder.name)))
        tracker.describe({"split": split, **{f"model.{key}": value for key, value in opened.identity.items()}})
        if opened.manifest.task == "lesions":
            scores = _score_lesions(Segmenter(bundle, str(world.device)), dataset_dir, split, skip_missing, world)
            world.led(lambda: write_json(folder / "metrics.json", scores))
        else:
            grader = Grader(bundle, str(world.device), "fp32", quality_gate=False, lesion_maps=lesion_maps)
            held = HeldOut(grader, discover(dataset_dir), split, skip_missing, world)
            scores = world.led(lambda: write_scores(held.cases, grader.calibration, held.logits, held.owners, folder))
        tracker.log_scores(scores, folder, "evaluation")
    if world.leads:
        mark_as_output(folder)
        write_json(folder / "run.json", {"model": opened.identity, "mlflow_run_id": tracker.run_id})
        headlines = [f"{name} {figure(scores, name)}" for name in ("qwk", "accuracy", "dice", "aupr") if name in scores]
        logger.info("%s. All figures: %s", ", ".join(headlines), folder / "metrics.json")


def _score_lesions(segmenter: Segmenter, sources: Sources | None, split: str, skip_missing: bool, world: Alone) -> dict:
    lesions = discover_lesions(sources, merge=len(segmenter.classes) == 1)
    if len(segmenter.classes) > 1 and list(lesions.classes) != segmenter.classes:
        raise InputError(f"The masks mark {', '.join(lesions.classes)}; the model, {', '.join(segmenter.classes)}.")

    def count(case: Case) -> np.ndarray | str:
        view = case.views[0]
        try:
            crop = segmenter.read(view.path)
            mask = cut_mask(lesions.read(view.path, crop.size), crop.field.box, segmenter.settings.size)
        except InputError as error:
            return f"{view.origin or view.path}: {view.problem or error}"
        return histogram(segmenter.logits(crop), np.unpackbits(mask[None], 0, len(segmenter.classes), "little"))

    outcomes: Sequence[Any] = world.merge(list(in_threads(count, world.share(chosen_cases(lesions.labelled, split)))))
    counts = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    _require_whole(lesions.labelled.faults + [it for it in outcomes if isinstance(it, str)], skip_missing, len(counts))
    return {"cases": len(counts), **lesion_scores(np.sum(counts, 0), segmenter.bundle.manifest.lesion_thresholds)}


def recalibrate(
    grader: Grader, sources: Sources, output: Path, sensitivity: float, split: str, skip_missing: bool
) -> dict:
    """Write a copy of the grader's bundle whose decisions fit these eyes; return its scores on them."""
    from drgrade.runtime.speed_up import tried

    check_sensitivity(sensitivity)
    require_empty(output)
    held = HeldOut(grader, discover(sources), split, skip_missing, Alone())
    sick = int((held.labels >= REFERABLE).sum())
    if min(sick, len(held.labels) - sick) < FEWEST_TO_CALIBRATE:
        raise InputError(
            f"Calibration needs {FEWEST_TO_CALIBRATE} gradable referable eyes and as many others; "
            f"found {sick} and {len(held.labels) - sick}."
        )
    calibration = fit_calibration(held.logits, held.owners, held.labels, sensitivity)
    bundle = grader.bundle.copied_to(output)
    scores = write_scores(held.cases, calibration, held.logits, held.owners, output / "validation")
    bundle = bundle.changed(
        calibration=calibration, scores=scores, version=f"{bundle.manifest.version.split('+')[0]}+recalibrated"
    )
    # The boundaries have moved, so int8 must pass its trial again.
    inputs = ((one.pixels, one.present) for eye in in_threads(grader.open, held.cases) for one in eye.passes)
    bundle = tried(bundle, inputs, held.logits, held.owners, held.labels)
    write_card(bundle, {})
    bundle.save()
    return scores
