"""The end of training: the run's folder becomes a bundle."""

import logging
import shutil
from pathlib import Path
from typing import Any

import torch
import yaml
from torch import Tensor

from drgrade.runtime.bundle import WEIGHTS, Bundle, Manifest
from drgrade.runtime.card import figure, write_card
from drgrade.runtime.speed_up import speed_up, with_graph
from drgrade.scoring.calibration import check_sensitivity, fit_calibration
from drgrade.scoring.files import write_scores
from drgrade.storage import checksum, replacing, write_json
from drgrade.training.data import GradingData, LoadViews, SplitData
from drgrade.training.run import Run

# Settings of a network that matter only while it learns.
TRAINING_ONLY = {"pretrained", "frozen_stages", "checkpointing"}
INT8_SAMPLES = 192
logger = logging.getLogger(__name__)


class Finish:
    """`half_weights` stores float16, for half the size. All figures are measured on the weights as stored."""

    task = ""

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
        run.world.led(lambda: self._write(run, weights))

    def _write(self, run: Run, weights: dict[str, Tensor]) -> None:
        # Given a path, torch would write the draft's random name into the file.
        with replacing(run.folder / WEIGHTS) as draft, draft.open("wb") as file:
            torch.save(weights, file)
        metadata = run.config.metadata()
        manifest = Manifest(
            name=metadata["name"],
            version=metadata["version"],
            task=self.task,
            network={key: value for key, value in run.config.network().items() if key not in TRAINING_ONLY},
            preprocessing=self.data.cache.settings,
            weights_sha256=checksum(run.folder / WEIGHTS),
        )
        bundle = self.complete(Bundle(run.folder, manifest))
        write_configs(bundle, Path(run.config.parser["bundle_root"]), run.config.written(), metadata)
        bundle.save()
        run.tracker.log_scores(bundle.manifest.scores, run.folder / "validation", "validation")

    def complete(self, bundle: Bundle) -> Bundle:
        """Add what the task fits on validation data, and the scores."""
        raise NotImplementedError


class FinishGrading(Finish):
    """Fits the calibration and a referral threshold for `sensitivity`, then tries the int8 `fast_path`."""

    task = "grading"
    data: GradingData

    def __init__(
        self, data: GradingData, evaluator: Any, metric: Any, half_weights: bool, sensitivity: float, fast_path: bool
    ) -> None:
        super().__init__(data, evaluator, metric, half_weights, fast_path)
        check_sensitivity(sensitivity)
        self.sensitivity = sensitivity

    def complete(self, bundle: Bundle) -> Bundle:
        logits, owners, labels = self.metric.logits, self.metric.owners, self.metric.labels
        calibration = fit_calibration(logits, owners, labels, self.sensitivity)
        scores = write_scores(self.data.of("validation"), calibration, logits, owners, bundle.folder / "validation")
        logger.info("Validation: quadratic kappa %s, accuracy %s", figure(scores, "qwk"), figure(scores, "accuracy"))
        maps = self.data.lesion_maps
        bundle = bundle.changed(
            calibration=calibration,
            num_views=self.data.num_views,
            lesion_maps=maps.keep_in(bundle.folder) if maps else "none",
            scores=scores,
        )
        if not self.fast_path:
            return bundle
        load = LoadViews(self.data)
        some = self.data.train[:: 1 + len(self.data.train) // INT8_SAMPLES]
        return speed_up(bundle, map(load, some), map(load, self.data.validation), logits, owners, labels)


class FinishLesions(Finish):
    """Gives each class the threshold with the best validation Dice."""

    task = "lesions"

    def complete(self, bundle: Bundle) -> Bundle:
        scores = {"cases": self.data.counts["validation"], **self.metric.scores}
        write_json(bundle.folder / "validation/metrics.json", scores)
        bundle = bundle.changed(lesion_thresholds=self.metric.thresholds, scores=scores)
        return with_graph(bundle) if self.fast_path else bundle


def write_configs(bundle: Bundle, source: Path, config: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Give `bundle` the configs of `source`, the bundle that it was trained from, made true of this network."""
    configs = bundle.folder / "configs"
    configs.mkdir(exist_ok=True)
    for name in ("configs/logging.conf", "LICENSE"):
        shutil.copyfile(source / name, bundle.folder / name)
    if (code := source / __name__.split(".")[0]).is_dir():  # A run of a packed bundle carries the code on.
        shutil.copytree(code, bundle.folder / code.name, dirs_exist_ok=True)
    evaluate, inference = (
        yaml.safe_load(next(source.glob(f"configs/{name}.*")).read_bytes()) for name in ("evaluate", "inference")
    )
    network = {key: value for key, value in config["network_def"].items() if key.startswith("_")}
    inference["network_def"] = bundle.manifest.network | network
    config |= {"bundle_root": None, "output_dir": f"runs/{bundle.manifest.name}"}
    for name, content in (("train", config), ("evaluate", evaluate), ("inference", inference)):
        (configs / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False), encoding="utf-8")
    write_json(configs / "metadata.json", described(metadata, bundle.manifest))
    write_card(bundle, config)


def described(metadata: dict[str, Any], manifest: Manifest) -> dict[str, Any]:
    """`metadata` with this network's shapes and figures."""
    side, channels = manifest.preprocessing.size, 3 + (manifest.lesion_maps != "none")
    formats = metadata["network_data_format"]
    image, prediction = formats["inputs"]["image"], formats["outputs"]["pred"]
    # MONAI's tools feed `(1, num_channels, *spatial_shape)`, so views stand where they expect channels.
    names = [f"view {view + 1}" for view in range(manifest.num_views or 0)] or ["red", "green", "blue"]
    image |= {"num_channels": len(names), "channel_def": dict(enumerate(names))}
    image["spatial_shape"] = [channels, side, side] if manifest.num_views else [side, side]
    if classes := list(manifest.lesion_thresholds):
        prediction |= {
            "num_channels": len(classes),
            "channel_def": dict(enumerate(classes)),
            "spatial_shape": [side, side],
        }
    figures = {f"validation_{name}": manifest.scores.get(name) for name in ("qwk", "accuracy", "dice")}
    source = "The data of whoever trained this run; see docs/README.md."
    return metadata | {
        "eval_metrics": {name: it for name, it in figures.items() if it is not None},
        "data_source": source,
    }
