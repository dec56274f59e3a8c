"""Run a bundle's configs in a process of their own, through the command that users type."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def bundle_command(step: str, options: Sequence[str], processes: int = 1) -> list[str]:
    torchrun = [
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        f"--nproc-per-node={processes}",
    ]
    return [
        sys.executable,
        *([*torchrun, "-m", "--"] if processes > 1 else ["-m"]),
        "monai.bundle",
        "run",
        step,
        *options,
    ]


def train_once(run: Path, options: Sequence[str], processes: int = 1) -> None:
    """Train or resume, unless the run has finished. If training fails it has said why, and this exits too."""
    if not ((run / "run.json").exists() and json.loads((run / "run.json").read_bytes())["finished"]):
        command = bundle_command("training", [*options, f"--output_dir={run}"], processes)
        if status := subprocess.run(command).returncode:
            sys.exit(status)
