"""The progress bar, a line for each epoch, and the curves in MLflow."""

import logging
import math
import time
from typing import Any

import torch
from ignite.engine import Engine, Events
from tqdm import tqdm

from ..errors import InputError
from ..models.processes import TorchProcessGroup
from ..models.tensors import has_fast_bfloat16
from ..store.tracking import Tracker

logger = logging.getLogger(__name__)
SECONDS_PER_LINE = 60  # where there is no terminal to show a bar
STEPS_PER_READING = 10  # Reading the loss makes the CPU wait for a GPU.


class Progress:
    """`metric` offers `curves`, the figures of its latest validation."""

    def __init__(self, tracker: Tracker, metric: Any, processes: TorchProcessGroup) -> None:
        self.tracker, self.metric, self.processes = tracker, metric, processes

    def attach(self, trainer: Engine) -> None:
        trainer.add_event_handler(Events.STARTED, self._open)
        trainer.add_event_handler(Events.EPOCH_STARTED, self._begin)
        trainer.add_event_handler(Events.ITERATION_COMPLETED, self._step)
        trainer.add_event_handler(Events.EPOCH_COMPLETED, self._end)
        trainer.add_event_handler(Events.COMPLETED, lambda: self.bar.close())

    def _open(self, trainer: Any) -> None:
        state = trainer.state
        self.said, device = time.monotonic(), self.processes.device
        if self.processes.is_rank_zero:
            name = torch.cuda.get_device_name(device) if device.type == "cuda" else "the CPU"
            precision = "bfloat16" if trainer.inferer.enabled and has_fast_bfloat16(device) else "float32"
            logger.info("Training on %s in %s; processes: %d", name, precision, self.processes.size)
        total = state.max_epochs * state.epoch_length
        self.bar = tqdm(
            total=total,
            initial=state.iteration,
            unit=" steps",
            smoothing=0.02,
            disable=not self.processes.is_rank_zero or None,
        )

    def _begin(self, trainer: Engine) -> None:
        self.total: Any = 0.0
        self.steps, self.started = 0, time.monotonic()
        self.metric.curves = {}
        self.bar.set_description(f"Epoch {trainer.state.epoch}/{trainer.state.max_epochs}")

    def _step(self, trainer: Any) -> None:
        self.total, self.steps = self.total + trainer.state.output["loss"].detach(), self.steps + 1
        self.bar.update()
        if self.steps % STEPS_PER_READING == 0:
            self.bar.set_postfix(loss=f"{self._loss():.3f}", refresh=False)
            if self.bar.disable and self.processes.is_rank_zero and time.monotonic() - self.said > SECONDS_PER_LINE:
                self.said, state = time.monotonic(), trainer.state
                place = state.epoch, state.max_epochs, self.steps, state.epoch_length
                logger.info("Epoch %d/%d, step %d/%d: train_loss %.3f", *place, self._loss())

    def _loss(self) -> float:
        loss = float(self.total) / self.steps
        if not math.isfinite(loss):
            raise InputError("The loss is no longer a finite number. Start again with a lower learning_rate.")
        return loss

    def _end(self, trainer: Any) -> None:
        state, seconds = trainer.state, time.monotonic() - self.started
        values = {"train_loss": self._loss()} | {f"val_{name}": value for name, value in self.metric.curves.items()}
        rate = trainer.optimizer.param_groups[0]["lr"]
        self.tracker.log(values | {"learning_rate": rate, "epoch_seconds": seconds}, state.epoch)
        if self.processes.is_rank_zero:
            figures = ", ".join(f"{name} {value:.3f}" for name, value in values.items())
            left = tqdm.format_interval(seconds * (state.max_epochs - state.epoch))
            self.bar.clear()
            logger.info("Epoch %d/%d: %s; %s left", state.epoch, state.max_epochs, figures, left)
