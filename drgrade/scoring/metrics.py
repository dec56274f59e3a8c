"""The papers' metrics and the clinic's, with bootstrap intervals by patient."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.heads import GRADES, REFERABLE, SIGHT_THREATENING
from ..core.reasons import Action
from .intervals import clustered_interval, exact_interval, numbered, over_draws, percentile_interval, resampled

CUTS = {"referable": REFERABLE, "sight_threatening": SIGHT_THREATENING}
PER_GRADE = ("sensitivity", "specificity", "precision", "f1", "accuracy_one_vs_rest", "auc")
CALIBRATION_BINS = 10
MOST_SOURCES = 100  # that get figures of their own


@dataclass(frozen=True)
class Predictions:
    labels: np.ndarray  # (cases,)
    probabilities: np.ndarray  # (cases, GRADES)
    grades: np.ndarray  # (cases,) as reported, which need not be the likeliest grade
    patients: Sequence[object] | None = None
    actions: Sequence[Action] | None = None  # which may be more cautious than the grades
    cases: Sequence[str] | None = None
    sources: Sequence[str] | None = None

    def __getitem__(self, rows: np.ndarray) -> Predictions:
        return Predictions(*(_taken(column, rows) for column in vars(self).values()))

    @property
    def person(self) -> np.ndarray:
        return numbered(range(len(self.labels)) if self.patients is None else self.patients)

    def risks(self) -> dict[str, np.ndarray]:
        """What each AUC ranks the cases by."""
        each = {f"auc_{grade}": self.probabilities[:, grade] for grade in range(GRADES)}
        return each | {f"{name}_auc": self.probabilities[:, cut:].sum(1) for name, cut in CUTS.items()}

    def truths(self) -> dict[str, np.ndarray]:
        each = {f"auc_{grade}": self.labels == grade for grade in range(GRADES)}
        return each | {f"{name}_auc": self.labels >= cut for name, cut in CUTS.items()}

    def called(self, cut: int) -> np.ndarray:
        """Whether each case was treated as of grade `cut` or worse."""
        if self.actions is None:
            return self.grades >= cut
        mildest = Action.REFER if cut == REFERABLE else Action.URGENT
        return np.array([action.rank <= mildest.rank for action in self.actions])


def _taken(column: Any, rows: np.ndarray) -> Any:
    return column[rows] if isinstance(column, np.ndarray) else column and [column[row] for row in rows]


def joined(parts: Sequence[Predictions]) -> Predictions:
    """One after another. No patient is in two parts."""

    def whole(part: Predictions, number: int) -> dict[str, Any]:
        by_grade = np.select([part.called(SIGHT_THREATENING), part.called(REFERABLE)], [0, 1], 2)
        actions = part.actions or [(Action.URGENT, Action.REFER, Action.RESCREEN)[at] for at in by_grade]
        return vars(replace(part, patients=[(number, it) for it in part.person], actions=actions))

    def column(pieces: list[Any]) -> Any:
        if isinstance(pieces[0], np.ndarray):
            return np.concatenate(pieces)
        return None if any(piece is None for piece in pieces) else [cell for piece in pieces for cell in piece]

    wholes = [whole(part, number) for number, part in enumerate(parts)]
    return Predictions(*(column([it[name] for it in wholes]) for name in wholes[0]))


def confusion_matrix(labels: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """Rows are the truth. All five grades are there, even those that no case has."""
    return np.bincount(labels * GRADES + grades, minlength=GRADES**2).reshape(GRADES, GRADES)


def kappa(matrix: np.ndarray, quadratic: bool) -> np.ndarray:
    distance = np.subtract.outer(np.arange(GRADES), np.arange(GRADES))
    cost = distance**2 if quadratic else distance != 0
    chance = matrix.sum(1)[:, None] * matrix.sum(0) / matrix.sum((0, 1))
    return 1 - _ratio(np.tensordot(cost, matrix), np.tensordot(cost, chance))


def _ratio(part: Any, whole: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.true_divide(part, whole)


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Over the grades that have a value."""
    return _ratio(np.nansum(values * weights, 0), (weights * ~np.isnan(values)).sum(0))


def matrix_metrics(matrix: np.ndarray) -> dict[str, np.ndarray]:
    """All that a confusion matrix tells, or each of those along a third axis.

    What is undefined, such as an absent grade's sensitivity, is NaN.
    """
    total, support, called, right = matrix.sum((0, 1)), matrix.sum(1), matrix.sum(0), matrix.diagonal().T
    rightly_not = total - support - called + right
    by_grade = {
        "sensitivity": _ratio(right, support),
        "specificity": _ratio(rightly_not, total - support),
        "precision": np.where((called == 0) & (support > 0), 0, _ratio(right, called)),
        "f1": _ratio(2 * right, support + called),
        "accuracy_one_vs_rest": (right + rightly_not) / total,
    }
    scores = {"accuracy": right.sum(0) / total, "kappa": kappa(matrix, False), "qwk": kappa(matrix, True)}
    for name, values in by_grade.items():
        if name == "accuracy_one_vs_rest":
            scores[name] = values.mean(0)
        else:
            scores[name], scores[f"{name}_macro"] = _mean(values, support), _mean(values, np.sign(support))
        scores |= {f"{name}_{grade}": value for grade, value in enumerate(values)}
    return scores


def _tally(cells: np.ndarray, size: int, values: np.ndarray | None = None) -> Any:
    """The matrix that sums weights `(cases, draws)`, times any `values`, by each case's cell."""
    from scipy.sparse import csc_array

    cases = len(cells)
    return csc_array((np.ones(cases) if values is None else values, (cells, np.arange(cases))), (size, cases))


class Ranking:
    """Cases in order of one score, sorted once so that each resample costs a single pass."""

    def __init__(self, scores: np.ndarray, positive: np.ndarray) -> None:
        rank = np.unique(scores, return_inverse=True)[1]
        share = np.bincount(rank, positive) / np.bincount(rank)
        # Neighbouring scores that only positives have, or only negatives, are one straight part of the ROC curve.
        part = np.r_[0, np.cumsum((share[1:] != share[:-1]) | (share[1:] % 1 > 0))]
        parts = part[-1] + 1
        self.tally = _tally(part[rank] + parts * positive, 2 * parts)

    def counts(self, weights: np.ndarray | None = None) -> list[np.ndarray]:
        """Negatives and positives in each part of the curve, lowest scores first."""
        return np.split(self.tally.sum(1) if weights is None else self.tally @ weights, 2)

    def auc(self, weights: np.ndarray | None = None) -> Any:
        negatives, positives = self.counts(weights)
        beaten = np.cumsum(negatives, 0) - negatives / 2
        return _ratio((positives * beaten).sum(0), positives.sum(0) * negatives.sum(0))


def rankings(predictions: Predictions, risks: Mapping[str, np.ndarray] | None = None) -> dict[str, Ranking]:
    truths = predictions.truths()
    return {name: Ranking(risk, truths[name]) for name, risk in (risks or predictions.risks()).items()}


class Measures:
    """Every metric, for each column of weights `(cases, draws)`. `risks` stand in for the probabilities in the AUCs."""

    def __init__(self, predictions: Predictions, risks: Mapping[str, np.ndarray] | None = None) -> None:
        labels, confidence = predictions.labels, predictions.probabilities.max(1)
        self.matrix, self.ranked = _tally(labels * GRADES + predictions.grades, GRADES**2), rankings(predictions, risks)
        bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
        right = predictions.probabilities.argmax(1) == labels
        self.overconfidence = _tally(bins, CALIBRATION_BINS, confidence - right)
        self.calls = {name: _tally(2 * (labels >= cut) + predictions.called(cut), 4) for name, cut in CUTS.items()}

    def __call__(self, weights: np.ndarray) -> dict[str, np.ndarray]:
        matrix = (self.matrix @ weights).reshape(GRADES, GRADES, -1)
        scores = matrix_metrics(matrix) | {name: ranking.auc(weights) for name, ranking in self.ranked.items()}
        for name, calls in self.calls.items():
            spared, troubled, missed, found = calls @ weights
            scores[f"{name}_sensitivity"] = _ratio(found, found + missed)
            scores[f"{name}_specificity"] = _ratio(spared, spared + troubled)
        aucs, support = np.array([scores[f"auc_{grade}"] for grade in range(GRADES)]), matrix.sum(1)
        scores["auc_weighted"], scores["auc_macro"] = _mean(aucs, support), _mean(aucs, np.sign(support))
        scores["ece"] = np.abs(self.overconfidence @ weights).sum(0) / support.sum(0)
        return scores


def _proportions(predictions: Predictions) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each metric that is a plain share: which cases are hits, and which count."""
    labels, grades = predictions.labels, predictions.grades
    shares = dict.fromkeys(("accuracy", "sensitivity"), (labels == grades, labels >= 0))
    for grade in range(GRADES):
        true, called = labels == grade, grades == grade
        shares |= {f"sensitivity_{grade}": (called, true), f"specificity_{grade}": (~called, ~true)}
        shares[f"precision_{grade}"] = true, called
    for name, cut in CUTS.items():
        true, called = labels >= cut, predictions.called(cut)
        shares |= {f"{name}_sensitivity": (called, true), f"{name}_specificity": (~called, ~true)}
    return shares


def _intervals(predictions: Predictions, point: dict[str, float], draws: np.ndarray) -> dict[str, list[float]]:
    person, shares, truths = predictions.person, _proportions(predictions), predictions.truths()
    intervals = {}
    for (name, value), values in zip(point.items(), draws.T, strict=True):
        if name in shares and draws.size:
            hit, counts = shares[name]
            interval = clustered_interval(hit[counts], person[counts]) if counts.any() else None
        elif (interval := percentile_interval(values)) and interval[1] - interval[0] < 1e-9:
            # Every resample of a perfect result is perfect. What bounds it is the patients on its rarer side.
            true = truths.get(name, truths.get(f"auc_{name[-1]}"))
            people = person.max() + 1 if true is None else min(len(set(person[side])) or 1 for side in (true, ~true))
            interval = None if name in ("kappa", "qwk", "ece") else exact_interval(min(value, 1), people)
        if interval:
            intervals[name] = interval
    return intervals


def score(predictions: Predictions, resamples: int = 1000, seed: int = 0) -> dict[str, Any]:
    """Every metric as a fraction, None where undefined, with 95% `intervals` that count a patient's eyes together."""
    measure, person = Measures(predictions), predictions.person
    point = {name: it.item() for name, it in measure(np.ones((len(person), 1))).items()}
    counts = resampled(person.max() + 1, resamples, np.random.default_rng(seed))
    draws = over_draws(lambda weights: np.array([*measure(weights).values()]), counts, person)
    return {
        "cases": len(person),
        "patients": int(person.max() + 1),
        **{name: None if np.isnan(value) else value for name, value in point.items()},
        "intervals": _intervals(predictions, point, draws.reshape(resamples, len(point))),
        "confusion_matrix": confusion_matrix(predictions.labels, predictions.grades).tolist(),
    }


def score_by_source(predictions: Predictions) -> dict[str, Any]:
    """With several sources, `by_source` has each one's own figures: pooled ones reward telling the sources apart."""
    names, source = np.unique(predictions.sources or [""], return_inverse=True)
    own = {
        str(name): score(predictions[(source == at).nonzero()[0]])
        for at, name in enumerate(names)
        if 1 < len(names) <= MOST_SOURCES
    }
    return score(predictions) | ({"by_source": own} if own else {})
