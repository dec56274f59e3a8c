"""From logits to calibrated probabilities, the best estimate of the grade, and thresholds that hold on each source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor

import numpy as np

from ..core.heads import GRADES, REFERABLE, SIGHT_THREATENING, Head, columns
from ..core.results import Thresholds
from ..errors import InputError

HIGHEST_THRESHOLD = 0.5  # An eye that is more likely referable than not is always referred.
URGENT_SENSITIVITY = 0.95  # among the grade 3 and 4 eyes that are referred, so that nine in ten hold on new eyes
FEWEST_IN_SOURCE = 10  # A source with fewer eyes of the kind in question sets no threshold of its own.
# The share of each source's photographs without the finding that stay below its threshold.
SPECIFICITY = {Head.OEDEMA: 0.95, Head.OTHER: 0.97, Head.UNGRADABLE: 0.98, Head.NO_MACULA: 0.995}


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(np.asarray(logits, np.float64) / 2)) / 2


@dataclass(frozen=True)
class BinaryCalibration:
    scale: float = 1.0
    bias: float = 0.0
    threshold: float = 0.5

    def probability(self, logits: np.ndarray) -> np.ndarray:
        return sigmoid(self.scale * logits + self.bias)


@dataclass(frozen=True)
class Calibration:
    """A network's grade logits come first. Of its other heads, only those in `binary` are reported."""

    temperature: float = 1.0
    bias: tuple[float, ...] = (0.0,) * GRADES
    threshold: float = HIGHEST_THRESHOLD  # refer from this probability of grade 2 or worse
    urgent_threshold: float = HIGHEST_THRESHOLD  # and urgently from this probability of grade 3 or worse
    sensitivity: float | None = None  # what `threshold` was chosen to reach
    cases: int = 0  # how many eyes it was fitted on
    binary: dict[Head, BinaryCalibration] = field(default_factory=dict)

    @property
    def thresholds(self) -> Thresholds:
        oedema, other = (self.binary[it].threshold if it in self.binary else None for it in (Head.OEDEMA, Head.OTHER))
        return Thresholds(self.threshold, self.urgent_threshold, oedema, other)

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        return softmax(np.asarray(logits, np.float64)[..., :GRADES] / self.temperature + self.bias)

    def chances(self, logits: np.ndarray, heads: Sequence[Head]) -> dict[Head, np.ndarray]:
        """The probability of each reported finding."""
        where = columns(heads)
        return {head: fitted.probability(logits[..., where[head].start]) for head, fitted in self.binary.items()}

    def calls(self, logits: np.ndarray, heads: Sequence[Head]) -> np.ndarray:
        """For each row, all that a decision rests on: the grade, then which thresholds are reached."""
        probabilities = self.probabilities(logits)
        calls = [
            best_grades(probabilities),
            probabilities[..., REFERABLE:].sum(-1) >= self.threshold,
            probabilities[..., SIGHT_THREATENING:].sum(-1) >= self.urgent_threshold,
            *(chance >= self.binary[head].threshold for head, chance in self.chances(logits, heads).items()),
        ]
        return np.stack(calls, -1)

    def is_close(self, logits: np.ndarray, heads: Sequence[Head], margin: float) -> np.ndarray:
        """Whether an error of `margin`, between neighbouring grades or in another head, could change a call."""
        tilt = margin * np.r_[np.arange(GRADES), np.ones(logits.shape[-1] - GRADES)]
        differs = (self.calls(logits + tilt, heads) != self.calls(logits - tilt, heads)).any(-1)
        return differs | ~np.isfinite(logits).all(-1)

    def worst(self, logits: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """For each eye, the row of `logits` that is graded worst. `owners` numbers the eye of each row."""
        probabilities = self.probabilities(logits)
        order = np.lexsort((probabilities[:, REFERABLE:].sum(1), best_grades(probabilities), owners))
        return order[np.diff(owners[order], append=owners.max() + 1) > 0]


def best_grades(probabilities: np.ndarray) -> np.ndarray:
    """The grade nearest to the expected one, which has the least squared error, as quadratic kappa counts it."""
    return np.rint(np.nan_to_num(probabilities @ np.arange(GRADES))).astype(int)


def check_sensitivity(sensitivity: object) -> None:
    if not isinstance(sensitivity, float | int) or not 0 < sensitivity <= 1:
        raise InputError(f"sensitivity is {sensitivity!r}; it must be a fraction, such as 0.95.")


def require_enough(sick: int, sensitivity: float) -> None:
    """With too few, the threshold would lie below the lowest of them, and one mislabelled eye would set it."""
    if (1 - sensitivity) * (sick + 1) + 1e-9 < 2:
        needed = (
            f"{ceil(2 / (1 - sensitivity) - 1 - 1e-9)} referable eyes"
            if sensitivity < 1
            else "no end of referable eyes"
        )
        raise InputError(
            f"A sensitivity of {sensitivity:g} takes {needed}, or one outlier sets the threshold; found {sick}. "
            f"Give more, or a sensitivity of {floor(100 - 200 / (sick + 1) + 1e-9) / 100:g} at most."
        )


def _fit_softmax(logits: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    """The scale and the biases with the least log loss, under a prior that keeps a small set from running away."""
    from scipy.optimize import minimize

    logits, truth = logits.astype(np.float64), np.eye(logits.shape[1])[labels]

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        scaled = logits * np.exp(point[0])
        probabilities = softmax(scaled + point[1:])
        error = probabilities - truth
        loss = -np.log((probabilities * truth).sum(1) + 1e-30).sum() + 2 * point @ point
        return loss, np.r_[(error * scaled).sum(), error.sum(0)] + 4 * point

    point = minimize(cost, np.zeros(1 + logits.shape[1]), jac=True, method="L-BFGS-B").x
    return float(np.exp(point[0])), point[1:]


def _by_source(values: np.ndarray, sources: np.ndarray) -> Iterator[np.ndarray]:
    """Those of each source that has enough, if there are several."""
    names = np.unique(sources)
    return (mine for name in names if len(names) > 1 and len(mine := values[sources == name]) >= FEWEST_IN_SOURCE)


def _threshold_for(risk: np.ndarray, sick: np.ndarray, sources: np.ndarray, sensitivity: float) -> float:
    """The highest that reaches `sensitivity` on all of the `sick`, and on those of each source by themselves."""
    ordered = np.sort(risk[sick])
    if not ordered.size:
        return HIGHEST_THRESHOLD
    # Of n + 1 sick eyes, the next is as likely as any to rank lowest; so this many may fall below the line.
    lowest_kept = ordered[max(0, int((1 - sensitivity) * (ordered.size + 1) + 1e-9) - 1)]
    for mine in _by_source(risk[sick], sources[sick]):
        if spared := int((1 - sensitivity) * len(mine) + 1e-9):  # else its one lowest eye would set the threshold
            lowest_kept = min(lowest_kept, np.sort(mine)[spared])
    below = risk[risk < lowest_kept].max(initial=0)
    return float(np.clip((lowest_kept + below) / 2, 1e-9, HIGHEST_THRESHOLD))


def fit_calibration(
    logits: np.ndarray, owners: np.ndarray, grades: np.ndarray, sensitivity: float, sources: np.ndarray | None = None
) -> Calibration:
    """Fit on held-out eyes. Row `n` of `logits` is a view of the eye whose grade is `grades[owners[n]]`."""
    check_sensitivity(sensitivity)
    sources = np.zeros(len(grades)) if sources is None else sources
    scale, bias = _fit_softmax(logits[Calibration().worst(logits, owners), :GRADES], grades)
    fitted = Calibration(1 / scale, tuple(bias.tolist()), sensitivity=sensitivity, cases=len(grades))

    referable, severe = np.zeros((2, len(grades)))
    for risk, cut in ((referable, REFERABLE), (severe, SIGHT_THREATENING)):
        np.maximum.at(risk, owners, fitted.probabilities(logits)[:, cut:].sum(1))
    threshold = _threshold_for(referable, grades >= REFERABLE, sources, sensitivity)
    # No urgent threshold can reach an eye that is not referred, and chasing one would make every referral urgent.
    reachable = (grades >= SIGHT_THREATENING) & (referable >= threshold)
    urgent = _threshold_for(severe, reachable, sources, URGENT_SENSITIVITY)
    return replace(fitted, threshold=threshold, urgent_threshold=urgent)


def fit_binary(head: Head, logits: np.ndarray, labels: np.ndarray, sources: np.ndarray) -> BinaryCalibration:
    """From the rows that have the head's label. With few that show the finding, the network's own scale stands."""
    fitted, lowest = BinaryCalibration(), 0.5
    if min((labels == 0).sum(), (labels == 1).sum()) >= FEWEST_IN_SOURCE:
        scale, bias = _fit_softmax(np.stack([-logits / 2, logits / 2], 1), labels)
        fitted, lowest = BinaryCalibration(scale, float(bias[1] - bias[0])), 0.1
    spared = fitted.probability(logits[labels == 0])
    groups = [spared, *_by_source(spared, sources[labels == 0])] if spared.size else []
    return replace(fitted, threshold=max([lowest, *(float(np.quantile(it, SPECIFICITY[head])) for it in groups)]))
