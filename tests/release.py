"""Release 0.1.0, taken from this repository's history, and what it stores when users run it."""

import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tests.support import ROOT, call, need

COMMIT = "1b1d632"


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def options(self):
        """With these, `python -m` finds this code before the installed package."""
        return {"cwd": self.folder, "env": os.environ | {"PYTHONPATH": str(self.folder)}}

    def run(self, *arguments, status=0):
        return call([sys.executable, "-m", *arguments], status, **self.options)

    def training(self, bundle, **settings):
        files = [f"bundles/{bundle}/configs/train.yaml", "configs/smoke.yaml"]
        return [
            "monai.bundle",
            "run",
            "training",
            *(f"--{k}={v}" for k, v in ({"config_file": files} | settings).items()),
        ]


def extract(folder):
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    need(archive.returncode == 0, f"commit {COMMIT} in the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Release(folder)
