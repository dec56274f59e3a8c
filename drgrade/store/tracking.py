"""One MLflow run for each training or evaluation, closed as finished or failed. It holds no names of files."""

import logging
import math
import os
import platform
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Metric, Param
from mlflow.exceptions import MlflowException
from mlflow.utils.time import get_current_time_millis

from .. import __version__
from ..errors import InputError
from ..scoring.files import unnamed
from ..storage import default_tracking_uri, redact_paths

# By default MLflow waits for a server that is down for minutes, at each call.
PATIENCE = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1", "MLFLOW_HTTP_REQUEST_TIMEOUT": "20"}
logger = logging.getLogger(__name__)


def connect(uri: str | None) -> tuple[MlflowClient, Path | None]:
    """A client, and for a SQLite store the folder that it lies in. A bare path means such a store."""
    uri = uri or default_tracking_uri()
    os.environ.update(PATIENCE | {name: os.environ[name] for name in PATIENCE.keys() & os.environ.keys()})
    if "://" not in uri and not uri.startswith(("databricks", "file:")):
        path = Path(uri).expanduser().resolve()
        uri = f"sqlite:///{path if path.suffix else path / 'mlflow.db'}"
    if not uri.startswith("sqlite:///"):
        return MlflowClient(uri), None
    database = Path(uri.removeprefix("sqlite:///")).expanduser().resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{database}.lock"):  # Two runs that both create the tables corrupt them.
        return MlflowClient(f"sqlite:///{database}"), database.parent


class Tracker:
    """Does nothing until it is opened, which only rank 0 does. What the store misses is sent once it is back."""

    def __init__(self, tracking_uri: str | None, experiment: str, run_name: str | None = None) -> None:
        self.uri, self.experiment, self.run_name = tracking_uri, experiment, run_name
        self.run_id: str | None = None
        self.unsent: deque[Callable[[], object]] = deque()

    @contextmanager
    def opened(self, name: str, run_id: str | None = None) -> Iterator[str]:
        """Go on with `run_id` if the store has it, else start a run."""
        try:
            self.client, folder = connect(self.uri)
            self.run_id = self._reopen(run_id) or self._start(self.run_name or name, folder)
        except MlflowException as error:
            raise InputError(f"Cannot use the MLflow store: {error.message[:300]}") from None
        status = "FAILED"
        try:
            yield self.run_id
            status = "FINISHED"
        finally:
            self._send(partial(self.client.set_terminated, self.run_id, status))
            if self.unsent:
                logger.warning("MLflow's record of this run is not whole. The run's own folder is.")

    def _send(self, call: Callable[[], object]) -> None:
        self.unsent.append(call)
        known = len(self.unsent) > 1
        try:
            while self.unsent:
                self.unsent[0]()
                self.unsent.popleft()
        except Exception as error:  # Each kind of store and of artifact store raises its own.
            if not known:
                logger.warning("MLflow is not taking this run's figures (%s). Going on.", type(error).__name__)

    def _reopen(self, run_id: str | None) -> str | None:
        try:
            if run_id and self.client.get_run(run_id).info.lifecycle_stage == "active":
                self.client.update_run(run_id, "RUNNING")
                return run_id
        except MlflowException as error:
            if error.error_code != "RESOURCE_DOES_NOT_EXIST":
                raise
        return None

    def _start(self, name: str, folder: Path | None) -> str:
        if self.client.get_experiment_by_name(self.experiment) is None:
            try:
                # MLflow's own default is under the working directory, which differs from run to run.
                kind = {"mlflow.experimentKind": "custom_model_development"}
                self.client.create_experiment(self.experiment, folder and (folder / "artifacts").as_uri(), kind)
            except MlflowException as error:
                if error.error_code != "RESOURCE_ALREADY_EXISTS":
                    raise
        tags = {f"version.{library}": version(library) for library in ("torch", "monai", "timm", "pytorch-ignite")}
        tags |= {"version.drgrade": __version__, "version.python": platform.python_version()}
        experiment = self.client.get_experiment_by_name(self.experiment)
        if experiment.lifecycle_stage != "active":
            raise InputError(
                f"MLflow's experiment '{self.experiment}' was deleted. Name another with --experiment, or bring it "
                f"back with: mlflow experiments restore --experiment-id {experiment.experiment_id}"
            )
        return self.client.create_run(experiment.experiment_id, tags=tags, run_name=name).info.run_id

    def describe(self, settings: Mapping[str, Any], config: dict[str, Any] | None = None) -> None:
        def log_fresh(run_id: str) -> None:
            logged = self.client.get_run(run_id).data.params
            fresh = {key: value for key, value in redact_paths(dict(settings)).items() if key not in logged}
            self.client.log_batch(run_id, params=[Param(key, str(value)[:500]) for key, value in fresh.items()])

        if self.run_id:
            self._send(partial(log_fresh, self.run_id))
        if self.run_id and config:
            text = yaml.safe_dump(redact_paths(config), sort_keys=False)
            self._send(partial(self.client.log_text, self.run_id, text, "config.yaml"))

    def log(self, values: Mapping[str, Any], step: int = 0, prefix: str = "") -> None:
        if self.run_id:
            now = get_current_time_millis()
            numbers = {name: value for name, value in values.items() if isinstance(value, int | float)}
            metrics = [
                Metric(prefix + name, value, now, step) for name, value in numbers.items() if math.isfinite(value)
            ]
            self._send(partial(self.client.log_batch, self.run_id, metrics=metrics))

    def log_scores(self, scores: dict[str, Any], folder: Path, name: str) -> None:
        """Final figures and plots. Predictions name files, so they stay behind."""
        if self.run_id:
            self.log(scores, prefix=f"{name}/")
            self._send(partial(self.client.log_dict, self.run_id, unnamed(scores), f"{name}/metrics.json"))
            for plot in sorted([*folder.glob("*.png"), *folder.glob("*.svg")]):
                self._send(partial(self.client.log_artifact, self.run_id, str(plot), name))
