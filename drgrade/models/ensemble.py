"""Several grading bundles as one: the mean of their calibrated probabilities, and of their thresholds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..core.heads import BINARY_HEADS, Head, columns
from ..errors import InputError
from ..scoring.calibration import BinaryCalibration, Calibration, softmax
from .bundle import MOST_MEMBERS, Bundle, Manifest, checksum_of, load_bundle

Names = str | Path | Sequence[str | Path]
QUALITY = (Head.UNGRADABLE, Head.NO_MACULA, Head.DEFECT)
TINY = 1e-30


def open_bundles(names: Names, task: str | None = None) -> Bundle:
    """One bundle, or the ensemble of several."""
    names = [names] if isinstance(names, str | Path) else names
    if not 1 <= len(names) <= MOST_MEMBERS:
        raise InputError(f"Name from 1 to {MOST_MEMBERS} bundles; found {len(names)}.")
    if len(names) > 1 and task == "lesions":
        raise InputError("Only grading bundles make an ensemble; name one lesion bundle.")
    return load_bundle(names[0], task) if len(names) == 1 else ensemble_of([load_bundle(it, "grading") for it in names])


def ensemble_of(members: Sequence[Bundle], folder: Path = Path()) -> Bundle:
    """It reports each finding that any member does. It judges quality only if all of them do."""
    manifests = [member.manifest for member in members]
    judges = all(it.judges_quality for it in manifests)
    binary = {
        head: BinaryCalibration(threshold=float(np.mean(thresholds)))
        for head in BINARY_HEADS
        if (judges or head not in QUALITY)
        and (thresholds := [it.calibration.binary[head].threshold for it in manifests if head in it.calibration.binary])
    }
    calibration = Calibration(
        threshold=float(np.mean([it.calibration.threshold for it in manifests])),
        urgent_threshold=float(np.mean([it.calibration.urgent_threshold for it in manifests])),
        binary=binary,
    )
    names_defects = judges and any(Head.DEFECT in it.heads for it in manifests)
    manifest = Manifest(
        f"ensemble of {len(members)}",
        manifests[0].version.split("+")[0],
        "grading",
        {},
        max((it.preprocessing for it in manifests), key=lambda settings: settings.size),
        heads=(Head.GRADE, *binary, *[Head.DEFECT] * names_defects),
        calibration=calibration,
        weights_sha256=checksum_of(members),
        members=tuple(member.folder.name for member in members),
    )
    return Bundle(folder, manifest, tuple(members))


def averaged(ensemble: Bundle, logits: Sequence[np.ndarray]) -> np.ndarray:
    """From each member's logits for one view, the ensemble's: those of the mean probabilities."""
    found: dict[Head, list[np.ndarray]] = {head: [] for head in Head}
    for member, own in zip(ensemble.members, logits, strict=True):
        calibration, heads = member.manifest.calibration, member.manifest.heads
        found[Head.GRADE].append(calibration.probabilities(own))
        for head, chance in calibration.chances(own, heads).items():
            found[head].append(np.array([1 - chance, chance]))
        if Head.DEFECT in heads:
            found[Head.DEFECT].append(softmax(own[columns(heads)[Head.DEFECT]]))
    means = {head: np.log(np.mean(found[head], 0) + TINY) for head in ensemble.manifest.heads}
    return np.concatenate([np.diff(mean) if head in BINARY_HEADS else mean for head, mean in means.items()])
