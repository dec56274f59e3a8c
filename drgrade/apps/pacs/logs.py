"""Logs that name no patient."""

import logging
import traceback
import warnings
from pathlib import Path

log = logging.getLogger("drgrade.apps.pacs")


def start_logging() -> None:
    """The libraries quote attribute values and query strings in their logs and warnings, so only ours are shown."""
    warnings.simplefilter("ignore")
    for name in ("pydicom", "pynetdicom", "highdicom", "dicomweb_client", "urllib3"):
        library = logging.getLogger(name)
        library.handlers, library.propagate = [logging.NullHandler()], False
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)


def describe(error: BaseException) -> str:
    """An unforeseen error without its message, which may quote a patient's data."""
    if cause := getattr(error, "strerror", None) or getattr(error, "sqlite_errorname", None):
        return str(cause)
    frames = traceback.extract_tb(error.__traceback__)
    return type(error).__name__ + (f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "")
