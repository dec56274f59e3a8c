"""How the scripts call the bundles: through the same command as users."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DRGRADE = [sys.executable, "-m", "drgrade"]


def bundle_command(step: str, bundle: str, *overlays: str | Path, **settings: object) -> list[str]:
    """Overlays are named from `configs/`, or by an absolute path."""
    file = {"training": "train", "evaluation": "evaluate"}.get(step, step)
    configs = [
        str(ROOT / "bundles" / bundle / "configs" / f"{file}.yaml"),
        *(str(ROOT / "configs" / it) for it in overlays),
    ]
    options = [f"--{name}={value}" for name, value in {"config_file": configs, **settings}.items()]
    return [sys.executable, "-m", "monai.bundle", "run", step, *options]


def train(bundle: str, run: Path, *overlays: str | Path, **settings: object) -> None:
    """Train or resume, unless the run has finished. The setting `processes` brings in torchrun."""
    processes = settings.pop("processes", 1)
    if not ((run / "run.json").exists() and json.loads((run / "run.json").read_bytes())["finished"]):
        python, *command = bundle_command("training", bundle, *overlays, output_dir=run, **settings)
        if processes != 1:
            torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
            command = [*torchrun, f"--nproc-per-node={processes}", "-m", "--", *command[1:]]
        subprocess.run([python, *command], check=True)
