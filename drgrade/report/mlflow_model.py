"""A grading bundle as an MLflow model, with its preprocessing, quality gate and calibration."""

import json
import tempfile
from pathlib import Path
from typing import Any

import mlflow
import pandas as pd
from mlflow.models import ModelSignature
from mlflow.pyfunc import PythonModel
from mlflow.types import ColSpec, Schema

from drgrade.datasets.cases import Case, View
from drgrade.errors import InputError
from drgrade.grading.grader import Grader
from drgrade.report.tables import COLUMNS, row_of
from drgrade.runtime.bundle import load_bundle
from drgrade.runtime.pack import PACKAGE, requirements
from drgrade.training.tracking import Tracker

MAX_PHOTOGRAPHS = 256  # in one request
# MLflow runs this to get the model, so that nothing is pickled.
LOADER = f"import mlflow\nfrom {__name__} import GradingModel\n\nmlflow.models.set_model(GradingModel())\n"
INPUTS = Schema([ColSpec("binary", "image"), ColSpec("string", "case", required=False)])
OUTPUTS = [name for name in COLUMNS if name not in ("eye", "files")]


class GradingModel(PythonModel):
    """Each row holds a file's bytes as `image`. Rows with the same `case` are one eye's views, in field order."""

    def load_context(self, context: Any) -> None:
        self.grader = Grader(Path(context.artifacts["bundle"]))

    def predict(self, context, model_input, params=None):  # type: ignore[no-untyped-def]  # Hints would replace INPUTS.
        if len(model_input) > MAX_PHOTOGRAPHS:
            raise mlflow.MlflowException.invalid_parameter_value(f"Send at most {MAX_PHOTOGRAPHS} photographs at once.")
        eyes = {}
        with tempfile.TemporaryDirectory() as folder:
            for number, row in enumerate(model_input.to_dict("records"), 1):
                path = Path(folder) / str(number)
                path.write_bytes(row["image"])
                name = row.get("case")
                eyes.setdefault(name if isinstance(name, str) and name else number, []).append(View(path))
            results = list(self.grader.grade(Case(str(name), tuple(views)) for name, views in eyes.items()))
        return pd.DataFrame([row_of(result) for result in results], columns=OUTPUTS, dtype=object)


def register_model(name: str, model_name: str, tracking_uri: str | None) -> str:
    """Log the bundle, under its training run if this store has it, and return its address in the registry."""
    bundle = load_bundle(name, "grading")
    if bundle.manifest.lesion_maps == "folder":
        raise InputError("This bundle needs a folder of lesion maps, which a posted photograph does not bring.")
    record = bundle.folder / "run.json"
    run_id = json.loads(record.read_bytes()).get("mlflow_run_id") if record.exists() else None
    tracker = Tracker(tracking_uri, "drgrade")
    with tempfile.TemporaryDirectory() as workshop, tracker.opened(f"register {model_name}", run_id) as run_id:
        copy = bundle.copied_to(Path(workshop) / "bundle")
        copy.save()
        (copy.folder / "configs/train.yaml").unlink(missing_ok=True)  # It holds the paths of the training data.
        (Path(workshop) / "loader.py").write_text(LOADER)
        mlflow.set_tracking_uri(tracker.client.tracking_uri)
        with mlflow.start_run(run_id):
            logged = mlflow.pyfunc.log_model(
                name=bundle.manifest.name,
                python_model=str(Path(workshop) / "loader.py"),
                artifacts={"bundle": str(copy.folder)},
                code_paths=[str(PACKAGE), str(PACKAGE.parent / "custom_nets")],
                signature=ModelSignature(INPUTS),
                pip_requirements=requirements(),
                registered_model_name=model_name,
            )
    return f"models:/{model_name}/{logged.registered_model_version}"
