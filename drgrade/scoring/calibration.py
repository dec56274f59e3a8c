"""From logits to calibrated probabilities, a grade and a referral that never contradict each other."""

from dataclasses import dataclass, replace

import numpy as np

from drgrade.datasets.cases import GRADES, REFERABLE
from drgrade.errors import InputError

HIGHEST_THRESHOLD = 0.5  # An eye that is more likely referable than not is always referred.
RARITY = 0.5  # A grade's probability counts times its frequency to the minus this power, so rare grades get named.


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    bias: tuple[float, ...] = (0.0,) * GRADES
    threshold: float = HIGHEST_THRESHOLD  # refer from this probability of grade 2 or worse
    emphasis: tuple[float, ...] = (1.0,) * GRADES
    sensitivity: float | None = None  # what the threshold was chosen to reach
    cases: int = 0  # how many eyes it was fitted on

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        return softmax(np.asarray(logits, np.float64) / self.temperature + self.bias)

    def grades(self, probabilities: np.ndarray) -> np.ndarray:
        """The referral is decided first; the grade is then the best on that side of the line."""
        weighted = probabilities * self.emphasis
        refer = probabilities[..., REFERABLE:].sum(-1) >= self.threshold
        return np.where(refer, REFERABLE + weighted[..., REFERABLE:].argmax(-1), weighted[..., :REFERABLE].argmax(-1))

    def margin(self, probabilities: np.ndarray) -> np.ndarray:
        """How far, in log odds, the nearest other grade is."""
        logs = np.log(probabilities * self.emphasis + 1e-30)
        high, low = probabilities[..., REFERABLE:].sum(-1), probabilities[..., :REFERABLE].sum(-1)
        referral = np.log((high + 1e-30) / (low + 1e-30) * (1 - self.threshold) / self.threshold)
        above = np.sort(logs[..., REFERABLE:])
        within = np.where(referral >= 0, above[..., -1] - above[..., -2], np.abs(logs[..., 0] - logs[..., 1]))
        return np.minimum(np.abs(referral), within)

    def worst(self, logits: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """For each eye, the row of `logits` that is graded worst. `owners` numbers the eye of each row."""
        probabilities = self.probabilities(logits)
        order = np.lexsort((probabilities[:, REFERABLE:].sum(1), self.grades(probabilities), owners))
        return order[np.diff(owners[order], append=owners.max() + 1) > 0]


def check_sensitivity(sensitivity: object) -> None:
    if not isinstance(sensitivity, float | int) or not 0 < sensitivity <= 1:
        raise InputError(f"sensitivity is {sensitivity!r}; it must be a fraction, such as 0.95.")


def fit_calibration(logits: np.ndarray, owners: np.ndarray, labels: np.ndarray, sensitivity: float) -> Calibration:
    """Fit on held-out eyes. Row `n` of `logits` is a view of the eye whose grade is `labels[owners[n]]`."""
    from scipy.optimize import minimize

    check_sensitivity(sensitivity)
    chosen = logits[Calibration().worst(logits, owners)].astype(np.float64)
    truth = np.eye(GRADES)[labels]

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        """Log loss of a sharpness and five biases, with a prior that keeps a small set from running away."""
        scaled = chosen * np.exp(point[0])
        probabilities = softmax(scaled + point[1:])
        error = probabilities - truth
        loss = -np.log((probabilities * truth).sum(1) + 1e-30).sum() + 2 * point @ point
        return loss, np.r_[(error * scaled).sum(), error.sum(0)] + 4 * point

    point = minimize(cost, np.zeros(1 + GRADES), jac=True, method="L-BFGS-B").x
    frequency = (truth.sum(0) + 5) / (len(labels) + 5 * GRADES)
    fitted = Calibration(
        temperature=float(np.exp(-point[0])),
        bias=tuple(point[1:].tolist()),
        emphasis=tuple((frequency**-RARITY).tolist()),
        cases=len(labels),
    )
    risk = np.zeros(len(labels))
    np.maximum.at(risk, owners, fitted.probabilities(logits)[:, REFERABLE:].sum(1))
    sick = np.sort(risk[labels >= REFERABLE])
    if not sick.size:
        return fitted
    # Of n + 1 referable eyes, the next is as likely as any to rank lowest; so this many may fall below the line.
    lowest_kept = sick[max(0, int((1 - sensitivity) * (sick.size + 1) + 1e-9) - 1)]
    below = risk[risk < lowest_kept].max(initial=0)
    threshold = float(np.clip((lowest_kept + below) / 2, 1e-9, HIGHEST_THRESHOLD))
    return replace(fitted, threshold=threshold, sensitivity=sensitivity)
