"""Dice and AUPR over pixels. Both come from histograms, so memory does not grow with the data."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

BINS = 480
LOWEST, STEP = -12.0, 0.05  # bin n starts at the logit LOWEST + n * STEP


def histogram(logits: Iterable[np.ndarray], truth: Iterable[np.ndarray]) -> np.ndarray:
    """Counts `(classes, 2, BINS)` of background and lesion pixels by logit, from a plane of each for every class."""
    cells = (
        np.clip((plane - LOWEST) / STEP, 0, BINS - 1).astype(np.int16) + BINS * true.astype(np.int16)
        for plane, true in zip(logits, truth, strict=True)
    )
    return np.stack([np.bincount(plane.ravel(), minlength=2 * BINS).reshape(2, BINS) for plane in cells])


def _curves(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For one class: Dice and precision when the threshold is the start of each bin."""
    wrong, right = np.cumsum(counts[:, ::-1], axis=1)[:, ::-1]
    return 2 * right / np.maximum(right + wrong + right[0], 1), right / np.maximum(right + wrong, 1)


def best_thresholds(counts: np.ndarray, classes: Sequence[str]) -> dict[str, float]:
    """The probability that gives each class its best Dice; a half for a class that never occurs."""
    logits = [LOWEST + STEP * max(1, int(_curves(one)[0].argmax())) if one[1].any() else 0 for one in counts]
    return {name: float(1 / (1 + np.exp(-logit))) for name, logit in zip(classes, logits, strict=True)}


def lesion_scores(counts: np.ndarray, thresholds: dict[str, float]) -> dict[str, Any]:
    """Over the pixels of all photographs together. `dice` and `aupr` are means over the classes that occur."""
    scores: dict[str, Any] = {}
    for (name, threshold), one in zip(thresholds.items(), counts, strict=True):
        dice, precision = _curves(one)
        at = round((np.log(threshold / (1 - threshold)) - LOWEST) / STEP)
        scores[f"dice_{name}"] = float(dice[at]) if one[1].any() else None
        scores[f"aupr_{name}"] = float(precision @ one[1] / one[1].sum()) if one[1].any() else None
    for measure in ("dice", "aupr"):
        known = [value for name in thresholds if (value := scores[f"{measure}_{name}"]) is not None]
        scores[measure] = float(np.mean(known)) if known else None
    return scores
