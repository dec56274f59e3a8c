"""Give a bundle its int8 form, and try that form against float32."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.heads import SIGHT_THREATENING
from ..grading.held_out import HeldOut
from ..models.bundle import RANGES, Bundle, Int8Trial, Manifest
from ..models.cpu_engine import CpuEngine
from ..models.graph import read_graph
from ..models.quantise import int8_is_exact, measure_ranges
from ..parallel import in_threads

AGREEMENT = 0.995
FEWEST_EYES = 200  # With fewer, no outcome could show that agreement.
Input = tuple[np.ndarray, np.ndarray]  # of the network: pixels, and which views are present
logger = logging.getLogger(__name__)


def quantised(bundle: Bundle, inputs: Sequence[Input]) -> Bundle:
    """Fix the scales on half of `inputs`, from training data. The other half shows how close a call is too close."""
    scaling, spare = inputs[::2], inputs[1::2] or inputs
    ranges: dict[str, Any] = measure_ranges(read_graph(bundle), ((image[None], seen[None]) for image, seen in scaling))
    np.savez_compressed(bundle.folder / RANGES, **ranges)
    bundle = bundle.changed(graph_sha256=bundle.graph_checksum())
    error = _run(bundle, "int8", spare) - _run(bundle, "fp32", spare)
    # Decisions near a boundary are between neighbouring grades.
    return bundle.changed(int8=Int8Trial(margin=3 * float(np.sqrt((np.diff(error) ** 2).mean()))))


def _run(bundle: Bundle, precision: str, inputs: Iterable[Input]) -> np.ndarray:
    engine = CpuEngine(bundle, precision)
    return np.concatenate(list(in_threads(lambda one: engine(one[0][None], one[1][None])[0], inputs)))


def validate_int8(bundle: Bundle, inputs: Iterable[Input], held_out: HeldOut) -> Bundle:
    """`bundle` with the outcome of running the `inputs` of `held_out` in int8."""
    if bundle.manifest.int8 is None:
        return bundle
    trial = compare(bundle.manifest, bundle.manifest.int8.margin, _run(bundle, "int8", inputs), held_out)
    trial = replace(trial, passed=trial.passed and int8_is_exact())
    logger.info("The int8 fast path %s: %s", "will be used" if trial.passed else "will not be used", trial)
    return bundle.changed(int8=trial)


def compare(manifest: Manifest, margin: float, fast: np.ndarray, held_out: HeldOut) -> Int8Trial:
    """It passes only if it also saves time, which it does not when most calls are close."""
    calibration, exact = manifest.calibration, held_out.logits
    again = calibration.is_close(fast, manifest.heads, margin)

    def eye_calls(logits: np.ndarray) -> np.ndarray:
        calls = calibration.calls(logits, manifest.heads)
        worst = np.zeros((len(held_out.eyes), calls.shape[1]), int)
        np.maximum.at(worst, held_out.owners, calls)
        return worst

    ours, theirs = eye_calls(np.where(again[:, None], exact, fast)), eye_calls(exact)
    grades, referrals = float((ours[:, 0] == theirs[:, 0]).mean()), float((ours[:, 1:] == theirs[:, 1:]).all(1).mean())
    serious = np.maximum([eye.grade or 0 for eye in held_out.eyes], theirs[:, 0]) >= SIGHT_THREATENING
    dropped = int((serious & (theirs[:, 1] > ours[:, 1])).sum())
    passed = len(ours) >= FEWEST_EYES and min(grades, referrals) >= AGREEMENT and not dropped and again.mean() < 0.3
    return Int8Trial(margin, bool(passed), len(ours), grades, referrals, dropped, float(again.mean()))
