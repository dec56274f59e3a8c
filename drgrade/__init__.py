"""Grade diabetic retinopathy from fundus photographs. The Python API is `drgrade.api`."""

import os
import sys

__version__ = "0.2.0"

os.environ.update(
    MLFLOW_DISABLE_TELEMETRY="true",
    ORT_DISABLE_TELEMETRY="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
    HF_HUB_DISABLE_TELEMETRY="1",
)
if "mlflow.telemetry" in sys.modules:
    # `python -m monai.bundle` imports MLflow first; this makes it read the switch again.
    sys.modules["mlflow.telemetry"].set_telemetry_client()
