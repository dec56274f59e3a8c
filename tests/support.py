"""Calling the product as its users do."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from drgrade.errors import InputError

ROOT = Path(__file__).resolve().parents[1]
FILES = {"training": "train", "evaluation": "evaluate", "inference": "inference"}


def configs(step, bundle, overlays):
    return [
        str(ROOT / "bundles" / bundle / "configs" / f"{FILES[step]}.yaml"),
        *(str(ROOT / "configs" / it) for it in overlays),
    ]


def bundle_arguments(step, bundle, *overlays, **settings):
    options = {"config_file": configs(step, bundle, overlays), **settings}
    return ["run", step, *(f"--{name}={value}" for name, value in options.items())]


def bundle_process(step, bundle, *overlays, **settings):
    return [sys.executable, "-m", "monai.bundle", *bundle_arguments(step, bundle, *overlays, **settings)]


def run_bundle(step, bundle, *overlays, **settings):
    """What `python -m monai.bundle run` calls, without the seconds that a new process spends on imports."""
    from monai.bundle import run

    settings = {name: str(value) if isinstance(value, Path) else value for name, value in settings.items()}
    try:
        run(step, config_file=configs(step, bundle, overlays), **settings)
    except RuntimeError as error:
        cause = error
        while cause and not isinstance(cause, InputError | ValueError):
            cause = cause.__cause__
        raise (cause or error) from None


def smoke(bundle, data, output, *overlays, **settings):
    run_bundle("training", bundle, *overlays, "smoke.yaml", dataset_dir=data, output_dir=output, **settings)
    return output


def call(command, status=0, timeout=600, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def drgrade(*arguments, status=0, **options):
    return call([sys.executable, "-m", "drgrade", *arguments], status, **options)


def rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def read_json(path):
    return json.loads(path.read_bytes())


def probabilities(row):
    return [float(row[f"p{grade}"]) for grade in range(5)]


def need(available, what):
    """Skip without an outside program, except in CI."""
    if not available:
        (pytest.fail if os.environ.get("DRGRADE_REQUIRE_TOOLS") else pytest.skip)(f"needs {what}")
