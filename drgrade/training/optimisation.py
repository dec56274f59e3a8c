"""The network on its device, its optimiser's groups, the learning-rate schedule and the weight average."""

import math
from typing import Any

import torch
from ignite.engine import Engine, Events
from timm.utils import ModelEmaV3
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from drgrade.errors import require_choice
from drgrade.training.memory import reuse_freed_memory
from drgrade.training.settings import require_number
from drgrade.training.tensors import channels_last, load_whole
from drgrade.training.world import World

SCHEDULES = ("cosine", "exponential", "warm_restarts", "constant")


class Learner:
    """A network with the running average of its weights, which is what gets validated and kept.

    Args:
        start_from: weights to fine-tune.
        average: the share of the average that survives a step; 0 keeps the latest weights.
        compile: run `torch.compile`; `auto` does on a GPU.
    """

    def __init__(
        self,
        network: nn.Module,
        world: World,
        start_from: dict[str, Tensor] | None = None,
        average: float = 0.0,
        compile: bool | str = "auto",
    ) -> None:
        require_number("weight_average", average, 0, 0.99999)
        if start_from is not None:
            load_whole(network, start_from, "fine_tune_from")
        if world.device.type == "cpu":
            reuse_freed_memory()
        self.world = world
        self.network = channels_last(network, world.device)
        self.training: Any = self.network
        if world.size > 1:
            self.training = DistributedDataParallel(self.network, gradient_as_bucket_view=True)
        self.average = ModelEmaV3(self.network, average, use_warmup=True) if average else None
        self.kept: nn.Module = self.average.module if self.average else self.network
        if compile is True or (compile == "auto" and world.device.type == "cuda"):
            self.training = torch.compile(self.training)

    def parameter_groups(self, learning_rate: float, head_boost: float, weight_decay: float) -> list[dict[str, Any]]:
        """Layers outside the backbone start untrained, so they learn `head_boost` times as fast."""
        require_number("learning_rate", learning_rate, 0, 1)
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in self.network.named_parameters():
            if parameter.requires_grad:
                rate = learning_rate * (1 if name.startswith("backbone.") else head_boost)
                decay = weight_decay if parameter.ndim > 1 and not name.endswith("table") else 0.0
                groups.setdefault((rate, decay), []).append(parameter)
        return [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]


class Averaging:
    """Keeps a learner's weight average up to date, and the same in every process."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def attach(self, trainer: Engine) -> None:
        if average := self.learner.average:
            trainer.add_event_handler(
                Events.ITERATION_COMPLETED, lambda: average.update(self.learner.network, trainer.state.iteration)
            )
        if self.learner.world.size > 1:
            trainer.add_event_handler(Events.EPOCH_COMPLETED, self._agree)

    def _agree(self) -> None:
        """Batch-norm statistics differ between processes; all must validate the same network."""
        for buffer in self.learner.kept.buffers():
            torch.distributed.broadcast(buffer, 0)


class Schedule:
    """Sets the learning rate from the iteration alone, so a resumed run needs no state of it.

    `exponential` multiplies by 0.9 each epoch. `warm_restarts` is a cosine of 4 epochs, then 8, then 16.
    """

    def __init__(self, optimizer: torch.optim.Optimizer, kind: str, warmup_epochs: float, clip: float | None) -> None:
        require_choice("schedule", kind, SCHEDULES)
        self.optimizer, self.kind, self.warmup = optimizer, kind, warmup_epochs
        self.rates = [group["lr"] for group in optimizer.param_groups]
        if clip:
            parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]

            def clip_gradients(*_: Any) -> None:
                nn.utils.clip_grad_norm_(parameters, clip, foreach=True)

            optimizer.register_step_pre_hook(clip_gradients)

    def factor(self, epoch: float, epochs: int) -> float:
        if self.kind == "exponential":
            return 0.9 ** int(epoch)
        if self.kind == "warm_restarts":
            period = 4 * 2 ** int(math.log2(epoch / 4 + 1))
            return (1 + math.cos(math.pi * (epoch - period + 4) / period)) / 2
        return (1 + math.cos(math.pi * epoch / epochs)) / 2 if self.kind == "cosine" else 1.0

    def attach(self, trainer: Engine) -> None:
        trainer.add_event_handler(Events.ITERATION_STARTED, self._set)

    def _set(self, trainer: Any) -> None:
        state = trainer.state
        factor = self.factor((state.iteration - 1) / state.epoch_length, state.max_epochs)
        if self.warmup:
            factor *= min(1, state.iteration / state.epoch_length / self.warmup)
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * factor
