"""The papers' metrics and the clinic's, with bootstrap intervals by patient."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.heads import GRADES, REFERABLE, SIGHT_THREATENING
from ..core.reasons import Action

CUTS = {"referable": REFERABLE, "sight_threatening": SIGHT_THREATENING}
PER_GRADE = ("sensitivity", "specificity", "precision", "f1", "accuracy_one_vs_rest", "auc")
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Predictions:
    labels: np.ndarray  # (cases,)
    probabilities: np.ndarray  # (cases, GRADES)
    grades: np.ndarray  # (cases,) as reported, which need not be the likeliest grade
    patients: Sequence[object] | None = None
    actions: Sequence[Action] | None = None  # which may be more cautious than the grades

    def called(self, cut: int) -> np.ndarray:
        """Whether each case was treated as of grade `cut` or worse."""
        if self.actions is None:
            return self.grades >= cut
        mildest = Action.REFER if cut == REFERABLE else Action.URGENT
        return np.array([action.rank <= mildest.rank for action in self.actions])


def confusion_matrix(labels: np.ndarray, grades: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Rows are the truth. All five grades are there, even those that no case has."""
    return np.bincount(labels * GRADES + grades, weights, GRADES**2).reshape(GRADES, GRADES)


def kappa(matrix: np.ndarray, quadratic: bool) -> float:
    distance = np.subtract.outer(np.arange(GRADES), np.arange(GRADES))
    cost = distance**2 if quadratic else distance != 0
    chance = np.outer(matrix.sum(1), matrix.sum(0)) / matrix.sum()
    return float(1 - _ratio((cost * matrix).sum(), (cost * chance).sum()))


def _ratio(part: Any, whole: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.true_divide(part, whole)


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    counted = (weights > 0) & ~np.isnan(values)
    return float(_ratio((values[counted] * weights[counted]).sum(), weights[counted].sum()))


def matrix_metrics(matrix: np.ndarray) -> dict[str, float]:
    """All that a confusion matrix tells. What is undefined, such as an absent grade's sensitivity, is NaN."""
    total, support, called, right = matrix.sum(), matrix.sum(1), matrix.sum(0), np.diag(matrix)
    rightly_not = total - support - called + right
    by_grade = {
        "sensitivity": _ratio(right, support),
        "specificity": _ratio(rightly_not, total - support),
        "precision": np.where((called == 0) & (support > 0), 0, _ratio(right, called)),
        "f1": _ratio(2 * right, support + called),
        "accuracy_one_vs_rest": (right + rightly_not) / total,
    }
    scores = {"accuracy": right.sum() / total, "kappa": kappa(matrix, False), "qwk": kappa(matrix, True)}
    for name, values in by_grade.items():
        if name == "accuracy_one_vs_rest":
            scores[name] = values.mean()
        else:
            scores[name], scores[f"{name}_macro"] = _mean(values, support), _mean(values, np.sign(support))
        scores |= {f"{name}_{grade}": value for grade, value in enumerate(values)}
    return {name: float(value) for name, value in scores.items()}


class Ranking:
    """Cases in order of one score, sorted once so that each resample costs a single pass."""

    def __init__(self, scores: np.ndarray, positive: np.ndarray) -> None:
        levels, rank = np.unique(scores, return_inverse=True)
        self.levels = len(levels)
        self.cells = rank + self.levels * positive

    def counts(self, weights: np.ndarray | None = None) -> np.ndarray:
        """Negatives and positives at each distinct score, lowest first."""
        return np.bincount(self.cells, weights, 2 * self.levels).reshape(2, -1)

    def auc(self, weights: np.ndarray | None = None) -> float:
        negatives, positives = self.counts(weights)
        beaten = np.cumsum(negatives) - negatives / 2
        return float(_ratio((positives * beaten).sum(), positives.sum() * negatives.sum()))


def rankings(predictions: Predictions) -> dict[str, Ranking]:
    labels, probabilities = predictions.labels, predictions.probabilities
    each = {f"auc_{grade}": Ranking(probabilities[:, grade], labels == grade) for grade in range(GRADES)}
    return each | {f"{name}_auc": Ranking(probabilities[:, cut:].sum(1), labels >= cut) for name, cut in CUTS.items()}


def score(predictions: Predictions, resamples: int = 1000, seed: int = 0) -> dict[str, Any]:
    """Every metric as a fraction, None where undefined, with 95% `intervals` from resampling patients."""
    labels, probabilities = predictions.labels, predictions.probabilities
    ranked = rankings(predictions)
    confidence = probabilities.max(1)
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    overconfidence = confidence - (probabilities.argmax(1) == labels)

    cells = {name: 2 * (labels >= cut) + predictions.called(cut) for name, cut in CUTS.items()}

    def measure(weights: np.ndarray) -> dict[str, float]:
        matrix = confusion_matrix(labels, predictions.grades, weights)
        scores = matrix_metrics(matrix) | {name: ranking.auc(weights) for name, ranking in ranked.items()}
        for name, cell in cells.items():
            spared, troubled, missed, found = np.bincount(cell, weights, 4)
            scores[f"{name}_sensitivity"] = float(_ratio(found, found + missed))
            scores[f"{name}_specificity"] = float(_ratio(spared, spared + troubled))
        aucs, support = np.array([scores[f"auc_{grade}"] for grade in range(GRADES)]), matrix.sum(1)
        scores["auc_weighted"], scores["auc_macro"] = _mean(aucs, support), _mean(aucs, np.sign(support))
        scores["ece"] = float(np.abs(np.bincount(bins, weights * overconfidence)).sum() / weights.sum())
        return scores

    numbers: dict[object, int] = {}
    people = range(len(labels)) if predictions.patients is None else predictions.patients
    person = np.array([numbers.setdefault(patient, len(numbers)) for patient in people])
    random = np.random.default_rng(seed)
    point = measure(np.ones(len(labels)))
    draws = np.empty((resamples, len(point)))
    for draw in draws:
        drawn = np.bincount(random.integers(len(numbers), size=len(numbers)), minlength=len(numbers))
        draw[:] = list(measure(drawn[person].astype(float)).values())
    return {
        "cases": len(labels),
        "patients": len(numbers),
        **{name: None if np.isnan(value) else value for name, value in point.items()},
        "intervals": {
            name: np.nanpercentile(values, [2.5, 97.5]).tolist()
            for name, values in zip(point, draws.T, strict=True)
            if not np.isnan(values).all()
        },
        "confusion_matrix": confusion_matrix(labels, predictions.grades).tolist(),
    }
