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

from ..core.eyes import View
from ..errors import InputError
from ..grading.decide import decide_patients
from ..grading.grader import Grader
from ..intake.eyes import group
from ..intake.names import Named, clean_patient, visit_of
from ..intake.photographs import Basis, Photograph, tags_in, with_tags
from ..intake.words import parse_field, parse_side
from ..models.bundle import load_bundle
from ..outputs.tables import EYE_COLUMNS, eye_row
from ..outputs.wording import reason_of
from ..store.tracking import Tracker
from .pack import PACKAGE, requirements

MAX_PHOTOGRAPHS = 256  # in one request
# MLflow runs this to get the model, so that nothing is pickled.
LOADER = f"import mlflow\nfrom {__name__} import GradingModel\n\nmlflow.models.set_model(GradingModel())\n"
OPTIONAL = ("case", "patient", "eye", "visit", "view")
INPUTS = Schema([ColSpec("binary", "image"), *(ColSpec("string", name, required=False) for name in OPTIONAL)])
OUTPUTS = [
    *(name for name in EYE_COLUMNS if name not in ("eye", "files")),
    "eye",
    "visit",
    "patient_action",
    "patient_reason",
]


def _photograph(path: Path, row: dict[str, Any]) -> Photograph:
    given = {name: row[name] if isinstance(row.get(name), str) else "" for name in OPTIONAL}
    named = Named(
        clean_patient(given["patient"]), parse_side(given["eye"]), parse_field(given["view"]), visit_of(given["visit"])
    )
    view, tags = View(path, named.field, tags_read=True), tags_in(path)
    if tags:
        view, named = with_tags(view, named, tags)
    return Photograph(
        view, path.name.lstrip("0"), named, Basis.LIST, tags.name if tags else "", group_name=given["case"]
    )


class GradingModel(PythonModel):
    """Each row holds a file's bytes as `image`, and the optional columns of a list. The answer has a row an eye."""

    def load_context(self, context: Any) -> None:
        self.grader = Grader(Path(context.artifacts["bundle"]))

    def predict(self, context, model_input, params=None):  # type: ignore[no-untyped-def]  # Hints would replace INPUTS.
        if len(model_input) > MAX_PHOTOGRAPHS:
            raise mlflow.MlflowException.invalid_parameter_value(f"Send at most {MAX_PHOTOGRAPHS} photographs at once.")
        with tempfile.TemporaryDirectory() as folder:
            photographs = []
            for number, row in enumerate(model_input.to_dict("records"), 1):
                (path := Path(folder) / f"{number:03}").write_bytes(row["image"])
                try:
                    photographs.append(_photograph(path, row))
                except InputError as error:
                    raise mlflow.MlflowException.invalid_parameter_value(f"Row {number}: {error}.") from None
            results, patients = decide_patients(list(self.grader.grade(group(photographs))))
        advice = {
            eye.case: {"visit": it.visit, "patient_action": str(it.action), "patient_reason": reason_of(it)}
            for it in patients
            for eye in (*it.eyes, *it.aside)
        }
        return pd.DataFrame([eye_row(it) | advice[it.case] for it in results], columns=OUTPUTS, dtype=object)


def register_model(name: str, model_name: str, tracking_uri: str | None) -> str:
    """Log the bundle, under its training run if this store has it, and return its address in the registry."""
    bundle = load_bundle(name, "grading")
    if any(it.manifest.inputs.lesion_maps == "folder" for it in (bundle, *bundle.members)):
        raise InputError("This bundle needs a folder of lesion maps, which a posted photograph does not bring.")
    record = bundle.folder / "run.json"
    run_id = json.loads(record.read_bytes()).get("mlflow_run_id") if record.exists() else None
    tracker = Tracker(tracking_uri, "drgrade")
    with tempfile.TemporaryDirectory() as workshop, tracker.opened(f"register {model_name}", run_id) as run_id:
        copy = bundle.copied_to(Path(workshop) / "bundle")
        copy.save()
        for config in list(copy.folder.rglob("configs/train.yaml")):  # It holds the paths of the training data.
            config.unlink()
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
