"""A training run from start to end: claim its folder, train or resume, and leave a bundle."""

import json
import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..datasets.splits import save_split
from ..errors import InputError, require_number
from ..intake.files import mark_as_output
from ..models.processes import TorchProcessGroup
from ..storage import exclusive, redact_paths, require_empty, require_format, write_json
from ..store.tracking import Tracker
from .checkpoint import FORMAT_VERSION, Checkpoint
from .data import SplitData
from .inheritance import RECORD
from .settings import Config

# These may change between a run's start and its resumption, as they do not decide what is learned.
FREE_SETTINGS = {"workers", "experiment", "run_name", "processor", "compile", "distributed", "timeout", "fast_path",
                 "sensitivity", "half_weights", "checkpointing"}  # fmt: skip
COUNTS = ("epochs", "batch_size", "accumulation_steps", "val_interval")
logger = logging.getLogger(__name__)


class Run:
    """Made before any data is read, so that a folder that is finished or in use is refused at once."""

    def __init__(self, output_dir: str, processes: TorchProcessGroup, tracker: Tracker) -> None:
        self.folder = Path(output_dir).expanduser().resolve()
        self.processes, self.tracker = processes, tracker
        self.config = Config()
        settings = self.config.settings()
        for name in settings.keys() & COUNTS:
            require_number(name, settings[name], 1, whole=True)
        with ExitStack() as held:
            processes.on_rank_zero(lambda: self._claim(held))

    def _claim(self, held: ExitStack) -> dict[str, Any]:
        if not (self.folder / RECORD).exists():
            require_empty(self.folder)
        held.enter_context(exclusive(self.folder))
        if not (self.folder / RECORD).exists():
            return {"format_version": FORMAT_VERSION, "finished": False}
        record = json.loads((self.folder / RECORD).read_bytes())
        require_format(self.folder / RECORD, record["format_version"], FORMAT_VERSION)
        if record["finished"]:
            raise InputError(
                f"{self.folder} holds a finished run, which is never overwritten. Choose another output_dir."
            )
        for draft in self.folder.rglob(".draft-*"):
            draft.unlink()
        return record

    def train(self, trainer: Any, data: SplitData, checkpoint: Checkpoint, finish: Callable[..., None]) -> None:
        """`finish(run, weights)` turns the folder into a bundle."""
        with ExitStack() as held:
            self.record = self.processes.on_rank_zero(lambda: self._claim(held))
            self.processes.on_rank_zero(lambda: self._begin(data, checkpoint))
            with ExitStack() as tracking:
                self.processes.on_rank_zero(lambda: self._track(tracking, data))
                if checkpoint.resume(trainer) < trainer.state.max_epochs and not checkpoint.exhausted:
                    trainer.run()
                self.tracker.log({"best_epoch": checkpoint.best["epoch"]})
                finish(self, checkpoint.best_weights())
            if self.processes.is_rank_zero:
                write_json(self.folder / RECORD, self.record | {"finished": True})
                checkpoint.path.unlink()
                logger.info("Finished. Use it with: drgrade grade PHOTOGRAPHS --output OUT --bundle %s", self.folder)

    def _settings(self, data: SplitData) -> dict[str, Any]:
        network = {f"network.{key}": value for key, value in redact_paths(self.config.network()).items()}
        extra = {"data_fingerprint": data.fingerprint, "processes": self.processes.size}
        return self.config.settings() | network | extra

    def _begin(self, data: SplitData, checkpoint: Checkpoint) -> None:
        settings = json.loads(json.dumps(redact_paths(self._settings(data))))
        if checkpoint.path.exists():
            changed = [
                f"{key} was {value!r} and is {settings[key]!r}"
                for key, value in self.record.get("settings", {}).items()
                if key.removeprefix("network.") not in FREE_SETTINGS and settings.get(key, value) != value
            ]
            if changed:
                raise InputError(
                    f"{self.folder} holds an unfinished run with other settings or data: {'; '.join(changed)}. "
                    "Repeat its command to resume it, or choose another output_dir."
                )
        elif self.record.get("settings") != settings:
            self.record.pop("mlflow_run_id", None)  # MLflow does not let a run's settings change.
        self.record["settings"] = self.record.get("settings", settings) if checkpoint.path.exists() else settings
        mark_as_output(self.folder)
        write_json(self.folder / RECORD, self.record)
        save_split(data.eyes, self.folder / "split.csv")
        data.cache.trim()

    def _track(self, tracking: ExitStack, data: SplitData) -> None:
        opened = self.tracker.opened(self.folder.name, self.record.get("mlflow_run_id"))
        self.record["mlflow_run_id"] = tracking.enter_context(opened)
        write_json(self.folder / RECORD, self.record)
        counts = {f"eyes.{split}": count for split, count in data.counts.items()}
        self.tracker.describe(self._settings(data) | counts, self.config.written())
