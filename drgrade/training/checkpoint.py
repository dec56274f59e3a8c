"""One file from which a killed run goes on as if it had never stopped."""

import logging
import math
from pathlib import Path
from typing import Any

import torch
from ignite.engine import Engine, Events
from torch import Tensor

from ..errors import InputError
from ..storage import replacing, require_format
from .optimisation import Learner

FORMAT_VERSION = 2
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
        torch.manual_seed(hash((self.seed, trainer.state.epoch, self.learner.processes.rank)))
        trainer.state.dataloader.dataset.transform.set_random_state(int(torch.randint(2**31, ())))  # type: ignore[union-attr]
        trainer.set_data(trainer.state.dataloader)  # type: ignore[arg-type]  # An epoch cut short leaves no remainder.

    def judge(self) -> None:
        state = self.evaluator.state
        score = float(state.metrics[state.key_metric_name])
        score = -math.inf if math.isnan(score) else score
        if score >= self.best["score"]:
            weights = {name: value.to("cpu", copy=True) for name, value in self.learner.ema_model.state_dict().items()}
            since = 0 if score > self.best["score"] else self.best["since"] + 1
            self.best = {"score": score, "epoch": state.epoch, "since": since, "weights": weights}
        else:
            self.best["since"] += 1

    def save(self, trainer: Engine) -> None:
        if self.learner.processes.is_rank_zero:
            content = {
                "format_version": FORMAT_VERSION,
                "epoch": trainer.state.epoch,
                "network": self.learner.network.state_dict(),
                "average": self.learner.ema_model.state_dict(),
                "optimizer": {name: self.optimizer.state[it] for name, it in self._learning().items()},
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
        self.learner.ema_model.load_state_dict(saved["average"])
        by_name = self._named_state(saved["optimizer"]) if saved["format_version"] == 1 else saved["optimizer"]
        # A fused optimiser checks no shapes, and would write past the end of a state that is too small.
        for name, parameter in self._learning().items():
            if any(
                torch.is_tensor(it) and it.ndim and it.numel() != parameter.numel()
                for it in by_name.get(name, {}).values()
            ):
                raise InputError(f"{self.path} does not fit this network, at {name}. Choose another output_dir.")
        names = {parameter: name for name, parameter in self._learning().items()}
        order = [names[parameter] for group in self.optimizer.param_groups for parameter in group["params"]]
        by_number = {number: by_name[name] for number, name in enumerate(order) if by_name.get(name)}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": by_number})
        self.best = saved["best"]
        state = trainer.state
        trainer.load_state_dict(
            {"epoch": saved["epoch"], "max_epochs": state.max_epochs, "epoch_length": state.epoch_length}
        )
        logger.info("Resuming after epoch %d", saved["epoch"])
        return saved["epoch"]

    def _learning(self) -> dict[str, Tensor]:
        return {name: it for name, it in self.learner.network.named_parameters() if it.requires_grad}

    def _named_state(self, optimizer: dict[str, Any]) -> dict[str, Any]:
        """Format 1 numbered the parameters: those of one rate and decay together, each group where it first came up."""
        settings = {
            parameter: (group["initial_lr"], group["weight_decay"])
            for group in self.optimizer.param_groups
            for parameter in group["params"]
        }
        groups: dict[object, list[str]] = {}
        for name, parameter in self._learning().items():
            groups.setdefault(settings[parameter], []).append(name)
        order = [name for group in groups.values() for name in group]
        return {order[number]: state for number, state in optimizer["state"].items()}

    def best_weights(self) -> dict[str, Tensor]:
        """The latest ones, if no epoch was validated."""
        return self.best["weights"] or self.learner.ema_model.state_dict()


class Saving:
    """Ties a checkpoint to the trainer. It goes last among the handlers, so that an epoch is saved whole."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint

    def attach(self, trainer: Engine) -> None:
        trainer.add_event_handler(Events.EPOCH_STARTED, self.checkpoint.reseed)
        self.checkpoint.evaluator.add_event_handler(Events.COMPLETED, self.checkpoint.judge)
        trainer.add_event_handler(Events.EPOCH_COMPLETED, self.checkpoint.save)
