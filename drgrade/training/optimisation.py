"""The network on its device, its optimiser's groups, the learning-rate schedule and the weight average."""

import logging
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch
from ignite.engine import Engine, Events
from timm.optim import param_groups_weight_decay
from timm.scheduler import CosineLRScheduler, StepLRScheduler
from timm.utils import ModelEmaV3
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from ..core.heads import Head, columns, parse_heads
from ..errors import InputError, require_choice, require_number
from ..models.bundle import load_bundle
from ..models.network import networks_module, read_weights
from ..models.processes import TorchProcessGroup, first_line
from ..models.tensors import channels_last, load_whole
from .memory import reuse_freed_memory

SCHEDULES = ("cosine", "exponential", "warm_restarts", "constant")
LAYER = re.compile(r".*?(\.\d+)+(?=\.)|[^.]*")  # of a parameter's name: its numbered block, else its first part


class WithMaps(nn.Module):
    """A grading network that gives its class activation maps too, for a loss on cells."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network: Any = network

    def forward(self, photographs: Tensor) -> tuple[Tensor, Tensor]:
        return self.network.explain(photographs)


class Learner:
    """A network with the running average of its weights, `ema_model`, which is what gets validated and kept.

    Args:
        fine_tune_from: a bundle's name or folder. Heads that it lacks start afresh.
        average: the share of the average that survives a step; 0 keeps the latest weights.
        compile: run `torch.compile`; `auto` does on a GPU, if it works there.
        heads: those of a grading network.
    """

    def __init__(
        self,
        network: nn.Module,
        processes: TorchProcessGroup,
        fine_tune_from: str | None = None,
        average: float = 0.0,
        compile: bool | str = "auto",
        heads: Sequence[str] | None = None,
    ) -> None:
        require_number("weight_average", average, 0, 0.99999)
        own_heads = parse_heads(heads) if heads else ()
        if fine_tune_from:
            load_whole(network, _starting_weights(str(fine_tune_from), network, own_heads), "fine_tune_from")
        self.processes = processes
        self.network = channels_last(network, processes.device)
        self.average = ModelEmaV3(self.network, average, use_warmup=True) if average else None
        self.ema_model: nn.Module = self.average.module if self.average else self.network
        self.training: Any = WithMaps(self.network) if Head.LESIONS in own_heads else self.network
        if processes.device.type == "cpu":
            reuse_freed_memory()
            networks_module("depthwise").speed_up_depthwise(self.network)
            if compile is not True:  # The compiler makes a kernel of its own.
                networks_module("dropout").speed_up_dropout(self.network)
        if processes.size > 1:
            self.training = DistributedDataParallel(self.training, gradient_as_bucket_view=True)
        if compile is True or (compile == "auto" and processes.device.type == "cuda" and can_compile(processes.device)):
            self.training = torch.compile(self.training)

    def parameter_groups(
        self, learning_rate: float, head_boost: float, weight_decay: float, layer_decay: float | None = None
    ) -> list[dict[str, Any]]:
        """Layers outside the backbone start untrained, so they learn `head_boost` times as fast."""
        require_number("learning_rate", learning_rate, 0, 1)
        names = {parameter: name for name, parameter in self.network.named_parameters()}
        scales = {parameter: 1.0 if name.startswith("backbone.") else head_boost for parameter, name in names.items()}
        if layer_decay is not None:
            scales |= _layer_scales(self.network, layer_decay)
        tables = [name for name in names.values() if name.endswith("table")]
        groups = [
            group | {"lr": learning_rate * scale, "params": [it for it in group["params"] if scales[it] == scale]}
            for scale in dict.fromkeys(scales.values())
            for group in param_groups_weight_decay(self.network, weight_decay, no_weight_decay_list=tables)
        ]
        return [group for group in groups if group["params"]]


def _layer_scales(network: nn.Module, decay: float) -> dict[nn.Parameter, float]:
    """The backbone's last layer learns at the full rate."""
    require_number("layer_decay", decay, 0.01, 1)
    if (backbone := getattr(network, "backbone", None)) is None:
        raise InputError("layer_decay needs a network with a backbone.")
    layers = groupby(backbone.named_parameters(), lambda named: next(LAYER.finditer(named[0]))[0])
    from_last = reversed([list(layer) for _, layer in layers])
    return {parameter: decay**depth for depth, layer in enumerate(from_last) for _, parameter in layer}


def can_compile(device: torch.device) -> bool:
    """It takes Triton and a C compiler, which Windows and many containers lack."""
    try:
        torch.compile(lambda values: values.sin() + 1)(torch.ones(8, device=device)).sum().item()
    except Exception as error:  # Each missing tool raises its own kind.
        logging.getLogger(__name__).warning("Training without torch.compile, which fails here: %s", first_line(error))
        return False
    return True


def _starting_weights(name: str, network: nn.Module, heads: Sequence[Head]) -> dict[str, Tensor]:
    bundle = load_bundle(name)
    weights, fresh = read_weights(bundle), network.state_dict()
    theirs, ours = columns(bundle.manifest.heads), columns(heads)
    for key in weights.keys() & fresh.keys() if heads and theirs != ours else ():
        if key.split(".")[-2:-1] == ["classifier"] and weights[key].shape[1:] == fresh[key].shape[1:]:
            rows = [weights[key][theirs[head]] if head in theirs else fresh[key][ours[head]] for head in ours]
            weights[key] = torch.cat([it.float() for it in rows])
    if bundle.manifest.task == "lesions" and not heads:  # Other classes than its own need a new last layer.
        last = (key for key in weights.keys() & fresh.keys() if key.startswith("classifier."))
        weights |= {key: fresh[key] for key in last if len(weights[key]) != len(fresh[key])}
    return weights


class Averaging:
    """Keeps a learner's weight average up to date, and the same in every process."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def attach(self, trainer: Engine) -> None:
        if average := self.learner.average:
            trainer.add_event_handler(
                Events.ITERATION_COMPLETED, lambda: average.update(self.learner.network, trainer.state.iteration)
            )
        if self.learner.processes.size > 1:
            trainer.add_event_handler(Events.EPOCH_COMPLETED, self._agree)

    def _agree(self) -> None:
        """Batch-norm statistics differ between processes; all must validate the same network."""
        for buffer in self.learner.ema_model.buffers():
            torch.distributed.broadcast(buffer, 0)


class Schedule:
    """One of timm's schedules. They go by the iteration alone, so a resumed run needs no state of them.

    `exponential` multiplies by 0.9 each epoch. `warm_restarts` is a cosine of 4 epochs, then 8, then 16.
    """

    def __init__(self, optimizer: torch.optim.Optimizer, kind: str, warmup_epochs: float, clip: float | None) -> None:
        require_choice("schedule", kind, SCHEDULES)
        self.optimizer, self.kind, self.warmup_epochs = optimizer, kind, warmup_epochs
        if clip:
            parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]

            def clip_gradients(*_: Any) -> None:
                nn.utils.clip_grad_norm_(parameters, clip, foreach=True)

            optimizer.register_step_pre_hook(clip_gradients)

    def scheduler(self, epoch_length: int, epochs: int) -> Any:
        common = {"warmup_t": round(self.warmup_epochs * epoch_length), "t_in_epochs": False, "warmup_prefix": False}
        if self.kind == "cosine":
            return CosineLRScheduler(self.optimizer, epochs * epoch_length, **common)
        if self.kind == "warm_restarts":
            return CosineLRScheduler(self.optimizer, 4 * epoch_length, cycle_mul=2, cycle_limit=epochs, **common)
        return StepLRScheduler(self.optimizer, epoch_length, 0.9 if self.kind == "exponential" else 1, **common)

    def attach(self, trainer: Any) -> None:
        scheduler = self.scheduler(trainer.state.epoch_length, trainer.state.max_epochs)
        # The middle of the step, so that neither the first nor the last has a rate of 0.
        trainer.add_event_handler(
            Events.ITERATION_STARTED, lambda: scheduler.step_update(trainer.state.iteration - 0.5)
        )
