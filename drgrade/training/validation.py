"""The score that picks the best epoch of a grading run."""

from typing import Any

import numpy as np
from ignite.metrics import Metric

from ..core.heads import REFERABLE
from ..errors import InputError
from ..grading.held_out import HeldOut
from ..scoring.calibration import Calibration, best_grades
from ..scoring.metrics import Predictions, score
from .data import GradingData

CURVES = ("qwk", "accuracy", "referable_sensitivity", "referable_specificity", "referable_auc")


class QuadraticKappa(Metric):
    """Over the validation eyes of all processes, each graded from its worst view. Keeps `held_out` for calibration.

    With several sources it is the mean of their own kappas: a pooled one rewards telling the sources apart.
    """

    required_output_keys = None

    def __init__(self, data: GradingData) -> None:
        self.data = data
        self.curves: dict[str, float] = {}
        super().__init__(output_transform=lambda output: output["pred"])

    def reset(self) -> None:
        self._mine: list[np.ndarray] = []

    def update(self, output: Any) -> None:
        self._mine += list(output.cpu().numpy())

    def compute(self) -> float:
        samples, plain = self.data.validation, Calibration()
        logits, owners = np.stack(self.data.processes.merge(self._mine)), np.array([it.owner for it in samples])
        if not np.isfinite(logits).all():
            raise InputError("The network's outputs are no longer finite. Lower learning_rate.")
        self.held_out = HeldOut(self.data.of("validation"), logits, owners, [sample.labels for sample in samples])
        graded = self.held_out.graded
        labels, probabilities = (
            graded.grades,
            plain.probabilities(graded.logits[plain.worst(graded.logits, graded.owners)]),
        )

        def figures(rows: Any) -> dict[str, Any]:
            return score(Predictions(labels[rows], probabilities[rows], best_grades(probabilities[rows])), resamples=0)

        pooled, likelihood = figures(slice(None)), probabilities[np.arange(len(labels)), labels]
        self.curves = {name: pooled[name] for name in CURVES if pooled[name] is not None}
        self.curves["loss"] = float(-np.log(likelihood + 1e-30).mean())
        kappas = []
        for number, source in enumerate(names := np.unique(graded.sources), 1):
            rows = graded.sources == source
            if len(names) > 1 and len(set(labels[rows] >= REFERABLE)) == 2:
                own = figures(rows)
                # Numbered, since a source is named after its folder.
                self.curves |= {f"source{number}_qwk": own["qwk"], f"source{number}_auc": own["referable_auc"]}
                kappas.append(own["qwk"])
        return float(np.mean(kappas)) if kappas else self.curves.get("qwk", float("nan"))
