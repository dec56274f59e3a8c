"""How the scripts name the bundles' configs and settings."""

import sys
from pathlib import Path

from drgrade.apps import launch

ROOT = Path(__file__).resolve().parents[1]
DRGRADE = [sys.executable, "-m", "drgrade"]


def options_for(step: str, bundle: str, *overlays: str | Path, **settings: object) -> list[str]:
    """Overlays are named from `configs/`, or by an absolute path."""
    file = {"training": "train", "evaluation": "evaluate"}.get(step, step)
    configs = [ROOT / "bundles" / bundle / "configs" / f"{file}.yaml", *(ROOT / "configs" / it for it in overlays)]
    return [f"--{name}={value}" for name, value in {"config_file": list(map(str, configs)), **settings}.items()]


def bundle_command(step: str, bundle: str, *overlays: str | Path, **settings: object) -> list[str]:
    return launch.bundle_command(step, options_for(step, bundle, *overlays, **settings))


def train(bundle: str, run: Path, *overlays: str | Path, **settings: object) -> None:
    """The setting `processes` brings in torchrun."""
    processes = int(str(settings.pop("processes", 1)))
    launch.train_once(run, options_for("training", bundle, *overlays, **settings), processes)
