"""The score that picks the best epoch of a grading run."""

from typing import Any

import numpy as np
from ignite.metrics import Metric

from drgrade.scoring.calibration import Calibration
from drgrade.scoring.metrics import confusion_matrix, matrix_metrics
from drgrade.training.data import GradingData

CURVES = ("qwk", "accuracy", "referable_sensitivity", "referable_specificity")


class QuadraticKappa(Metric):
    """Over the validation eyes of all processes, each graded from its worst view. Keeps `logits` for calibration."""

    required_output_keys = None

    def __init__(self, data: GradingData) -> None:
        self.world = data.world
        self.owners = np.array([sample.owner for sample in data.validation])
        self.labels = np.array([case.grade for case in data.of("validation")])
        self.curves: dict[str, float] = {}
        super().__init__(output_transform=lambda output: output["pred"])

    def reset(self) -> None:
        self._mine: list[np.ndarray] = []

    def update(self, output: Any) -> None:
        self._mine += list(output.cpu().numpy())

    def compute(self) -> float:
        self.logits = np.stack(self.world.merge(self._mine))
        plain = Calibration()
        probabilities = plain.probabilities(self.logits[plain.worst(self.logits, self.owners)])
        scores = matrix_metrics(confusion_matrix(self.labels, plain.grades(probabilities)))
        likelihood = probabilities[np.arange(len(self.labels)), self.labels]
        self.curves = {name: scores[name] for name in CURVES} | {"loss": float(-np.log(likelihood + 1e-30).mean())}
        return scores["qwk"]
