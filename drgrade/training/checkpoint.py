"""One file from which a killed run goes on as if it had never stopped."""

import logging
import math
from pathlib import Path
from typing import Any

import torch
from ignite.engine import Engine, Events
from torch import Tensor

from drgrade.storage import replacing, require_format
from drgrade.training.optimisation import Learner

FORMAT_VERSION = 1
FILE = "checkpoint.pt"
logger = logging.getLogger(__name__)


class Checkpoint:
    """After each epoch: notes the best weights, stops after `patience` validations with no better, and saves."""

    def __init__(
        self,
        output_dir: str,
        learner: Learner,
        optimizer: torch.optim.Optimizer,
        evaluator: Any,
        seed: int,
        patience: int | None,
    ) -> None:
        self.path = Path(output_dir).expanduser() / FILE
        self.learner, self.optimizer, self.evaluator = learner, optimizer, evaluator
        self.seed, self.patience = seed, patience
        self.best: dict[str, Any] = {"score": -math.inf, "epoch": 0, "since": 0, "weights": None}

    @property
    def exhausted(self) -> bool:
        return bool(self.patience) and self.best["since"] >= self.patience

    def reseed(self, trainer: Engine) -> None:
        """The random state is a function of the epoch, so it survives any crash, on every process and device."""
        torch.manual_seed(hash((self.seed, trainer.state.epoch, self.learner.world.rank)))
        trainer.set_data(trainer.state.dataloader)  # type: ignore[arg-type]  # An epoch cut short leaves no remainder.

    def judge(self) -> None:
        state = self.evaluator.state
        score = float(state.metrics[state.key_metric_name])
        score = -math.inf if math.isnan(score) else score
        if score >= self.best["score"]:
            weights = {name: value.to("cpu", copy=True) for name, value in self.learner.kept.state_dict().items()}
            since = 0 if score > self.best["score"] else self.best["since"] + 1
            self.best = {"score": score, "epoch": state.epoch, "since": since, "weights": weights}
        else:
            self.best["since"] += 1

    def save(self, trainer: Engine) -> None:
        if self.learner.world.leads:
            content = {
                "format_version": FORMAT_VERSION,
                "epoch": trainer.state.epoch,
                "network": self.learner.network.state_dict(),
                "average": self.learner.kept.state_dict(),
                "optimizer": self.optimizer.state_dict(),
                "best": self.best,
            }
            with replacing(self.path) as draft:
                torch.save(content, draft)
        if self.exhausted:
            logger.info("Stopping early: no better score since epoch %d", self.best["epoch"])
            trainer.terminate()

    def resume(self, trainer: Engine) -> int:
        """Restore what was saved, if anything; return how many epochs are done."""
        if not self.path.exists():
            return 0
        saved = torch.load(self.path, "cpu", weights_only=True)
        require_format(self.path, saved["format_version"], FORMAT_VERSION)
        self.learner.network.load_state_dict(saved["network"])
        self.learner.kept.load_state_dict(saved["average"])
        self.optimizer.load_state_dict(saved["optimizer"])
        self.best = saved["best"]
        state = trainer.state
        trainer.load_state_dict(
            {"epoch": saved["epoch"], "max_epochs": state.max_epochs, "epoch_length": state.epoch_length}
        )
        logger.info("Resuming after epoch %d", saved["epoch"])
        return saved["epoch"]

    def best_weights(self) -> dict[str, Tensor]:
        """The latest ones, if no epoch was validated."""
        return self.best["weights"] or self.learner.kept.state_dict()


class Saving:
    """Ties a checkpoint to the trainer. It goes last among the handlers, so that an epoch is saved whole."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint

    def attach(self, trainer: Engine) -> None:
        trainer.add_event_handler(Events.EPOCH_STARTED, self.checkpoint.reseed)
        self.checkpoint.evaluator.add_event_handler(Events.COMPLETED, self.checkpoint.judge)
        trainer.add_event_handler(Events.EPOCH_COMPLETED, self.checkpoint.save)
