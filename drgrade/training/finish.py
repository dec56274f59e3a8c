"""The end of training: the run's folder becomes a bundle."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..export.build import Configs, Samples, build_bundle
from ..models.bundle import Inputs, Manifest
from ..outputs.terminal import figure
from ..scoring.calibration import check_sensitivity
from ..storage import write_json
from .data import GradingData, SplitData
from .run import Run
from .settings import TRAINING_ONLY

INT8_SAMPLES = 192
logger = logging.getLogger(__name__)


class Finish:
    """`half_weights` stores float16, for half the size. All figures are measured on the weights as stored."""

    def __init__(self, data: SplitData, evaluator: Any, metric: Any, half_weights: bool, fast_path: bool) -> None:
        self.data, self.evaluator, self.metric = data, evaluator, metric
        self.half_weights, self.fast_path = half_weights, fast_path

    def __call__(self, run: Run, weights: dict[str, Tensor]) -> None:
        kind = torch.float16 if self.half_weights else torch.float32
        weights = {
            name: value.to("cpu", kind if value.is_floating_point() else value.dtype).contiguous()
            for name, value in weights.items()
        }
        self.evaluator.network.load_state_dict(weights)
        self.evaluator.inferer.enabled = False
        self.evaluator.run(self.evaluator.state.epoch + 1)
        run.processes.on_rank_zero(lambda: self._write(run, weights))

    def _write(self, run: Run, weights: dict[str, Tensor]) -> None:
        metadata = run.config.metadata() | {"data_source": "The data of whoever trained this run; see docs/README.md."}
        network = {key: value for key, value in run.config.network().items() if key not in TRAINING_ONLY}
        manifest = Manifest(metadata["name"], metadata["version"], "grading", network, self.data.cache.settings)
        manifest, samples = self.fit(manifest, run.folder)
        configs = Configs(Path(run.config.parser["bundle_root"]), run.config.written(), metadata)
        build_bundle(run.folder, manifest, weights, configs, samples, self.fast_path)
        run.tracker.log_scores(manifest.scores, run.folder / "validation", "validation")

    def fit(self, manifest: Manifest, folder: Path) -> tuple[Manifest, Samples | None]:
        """Add what the task fits on validation data, and the scores."""
        raise NotImplementedError


class FinishGrading(Finish):
    """Fits each head's calibration, and a referral threshold for `sensitivity`. Then tries the int8 `fast_path`."""

    data: GradingData

    def __init__(
        self, data: GradingData, evaluator: Any, metric: Any, half_weights: bool, sensitivity: float, fast_path: bool
    ) -> None:
        super().__init__(data, evaluator, metric, half_weights, fast_path)
        check_sensitivity(sensitivity)
        self.sensitivity = sensitivity

    def fit(self, manifest: Manifest, folder: Path) -> tuple[Manifest, Samples]:
        data, held_out = self.data, self.metric.held_out
        manifest = replace(
            manifest,
            inputs=Inputs(data.num_views, data.lesion_maps.keep_in(folder) if data.lesion_maps else "none"),
            heads=data.heads,
            calibration=held_out.calibrated(data.heads, data.taught, self.sensitivity),
        )
        scores = held_out.write_scores(manifest, folder / "validation")
        logger.info("Validation: quadratic kappa %s, accuracy %s", figure(scores, "qwk"), figure(scores, "accuracy"))
        some = data.train[:: 1 + len(data.train) // INT8_SAMPLES]
        samples = Samples(held_out, lambda: map(data.input_of, data.validation), lambda: [*map(data.input_of, some)])
        return replace(manifest, scores=scores), samples


class FinishLesions(Finish):
    """Gives each class the threshold with the best validation Dice."""

    def fit(self, manifest: Manifest, folder: Path) -> tuple[Manifest, None]:
        scores = {"cases": self.data.counts["validation"], **self.metric.scores}
        write_json(folder / "validation/metrics.json", scores)
        return replace(manifest, task="lesions", lesion_thresholds=self.metric.thresholds, scores=scores), None
