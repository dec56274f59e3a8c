"""Train a model for each fold, and score every eye by the one model that never saw it."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..core.eyes import OUT_OF_FOLD
from ..datasets.discover import discover
from ..datasets.splits import BY_SOURCE, SplitPlan, sources_to_leave_out
from ..errors import InputError
from ..grading.grader import Grader
from ..grading.held_out import run_on
from ..intake.files import mark_as_output
from ..models.bundle import DEFAULT, MOST_MEMBERS, Bundle, load_bundle, shipped
from ..models.engines import device_for
from ..models.ensemble import ensemble_of
from ..parallel import ProcessGroup
from ..scoring.files import read_predictions, write_scores
from ..scoring.metrics import Predictions, joined
from ..storage import exclusive, require_empty, write_json
from .launch import train_once

RECORD = "folds.json"
OWN = ("fold", "out_of_fold")  # settings of training that this command decides


def cross_validate(folds: str, folder: Path, options: Sequence[str], processes: int = 1) -> dict[str, Any]:
    """`options` are the training command's. `folder` becomes the ensemble of the folds' runs."""
    plan = SplitPlan(folds=int(folds) if folds.isdecimal() else folds, out_of_fold=True)
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    for name in ("config_file", "test_fraction", "processor", "lesion_maps", "run_name", *OWN):
        parser.add_argument(f"--{name}")
    given = parser.parse_known_args(options)[0]
    if taken := [name for name in OWN if getattr(given, name)]:
        raise InputError(f"cross-validate sets --{taken[0]} itself; leave it out.")
    common = [*options, f"--folds={folds}", "--out_of_fold=true"]
    common += [] if given.config_file else [f"--config_file={shipped('bundles') / DEFAULT / 'configs/train.yaml'}"]
    common += [] if given.test_fraction else ["--test_fraction=0"]
    if not (folder / RECORD).exists():
        require_empty(folder)
    with exclusive(folder):
        _claim(folder, [*options, f"--folds={folds}"])
        names = (
            [str(fold) for fold in range(min(plan.folds, MOST_MEMBERS + 1))] if isinstance(plan.folds, int) else [""]
        )
        runs: list[Bundle] = []
        parts, by_fold, listed = [], {}, set()
        while len(runs) < len(names):
            if len(names) > MOST_MEMBERS:
                raise InputError(f"There are more than {MOST_MEMBERS} folds, which is the limit.")
            fold, run = len(runs), folder / f"fold{len(runs)}"
            print(f"Fold {fold}: {run}", file=sys.stderr, flush=True)
            train_once(
                run, [*common, f"--fold={fold}", f"--run_name={given.run_name or folder.name} {run.name}"], processes
            )
            eyes = discover(run / "split.csv").eyes
            listed.add(frozenset((eye.views[0].path, eye.grade) for eye in eyes))
            if len(listed) > 1:
                raise InputError(f"The data has changed since {folder / 'fold0'} was trained. Choose another folder.")
            names = sources_to_leave_out(eyes) if folds == BY_SOURCE else names
            runs.append(load_bundle(run, "grading"))
            parts.append(_predicted(run, given.processor or "auto", given.lesion_maps))
            by_fold[names[fold]] = json.loads((run / OUT_OF_FOLD / "metrics.json").read_bytes())
        scores = write_scores(joined(parts), folder, {} if folds == BY_SOURCE else {"by_fold": by_fold})
        ensemble_of(runs, folder).save()
    return scores


def _claim(folder: Path, options: list[str]) -> None:
    """Finished folds are not trained again, so they must not be pooled with folds of other settings."""
    if (
        any(folder.glob("fold*/models"))
        and (before := json.loads((folder / RECORD).read_bytes())["options"]) != options
    ):
        raise InputError(
            f"{folder} holds folds that were trained with: {' '.join(before)}. Repeat that, or choose another folder."
        )
    mark_as_output(folder)
    write_json(folder / RECORD, {"options": options})


def _predicted(run: Path, device: str, lesion_maps: str | None) -> Predictions:
    folder, manifest = run / OUT_OF_FOLD, load_bundle(run).manifest
    if not (folder / "metrics.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        labelled = discover(run / "split.csv", manifest.heads)
        maps = lesion_maps if manifest.inputs.lesion_maps == "folder" else None
        grader = Grader(run, device_for(device, len(labelled.eyes)), "fp32", quality_gate=False, lesion_maps=maps)
        run_on(grader, labelled, OUT_OF_FOLD, False, ProcessGroup()).write_scores(manifest, folder)
    return read_predictions(folder / "predictions.csv")
