"""Try WGLIN's claims on DeepDRiD's two-view eyes, and print the tables of docs/results.md. Run it again to resume.

python scripts/wglin_claims.py CORPUS/deepdrid/labels.csv --work DIR [--jobs N]
"""

import argparse
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import batched, product
from pathlib import Path
from typing import Any

import numpy as np
from corpus import Row, rows_of, write_rows
from launch import DRGRADE, train

from drgrade.parallel import in_threads
from drgrade.scoring.comparison import compare
from drgrade.scoring.files import read_predictions
from drgrade.scoring.metrics import Predictions, score

SEEDS = (1, 2, 3)
RECIPE = "recipes/wglin_slim.yaml"
SETTINGS = {"epochs": 16, "val_interval": 2, "view_dropout": 0, "loss": "ordinal", "head_boost": 1}
SETTINGS |= {"fast_path": False, "compile": False, "workers": 0}  # The runs are short, and share the machine.


@dataclass(frozen=True)
class Arm:
    title: str
    overlays: tuple[str, ...] = ()
    settings: dict[str, object] = field(default_factory=lambda: {"num_views": 2, "network_def#dropout": 0})
    bundle: str = "wglin"


ARMS = {
    "wglin": Arm("WGLIN: two views, lesion maps, WGLIM and fusion"),
    "one_view": Arm("With one view", settings={"num_views": 1, "network_def#dropout": 0}),
    "no_maps": Arm("Without lesion maps", ("ablations/wglin_no_lesion_maps.yaml",)),
    "no_wglim": Arm("Without WGLIM", ("ablations/wglin_no_wglim.yaml",)),
    "no_fusion": Arm("Without fusion", ("ablations/wglin_no_fusion.yaml",)),
    "resnet": Arm("Multi-view ResNet-18 from ImageNet, with lesion maps", ("baselines/timm.yaml",), {"num_views": 2}),
    "mscas": Arm("MSCAS-Net from ImageNet, the worst view", (), {"variant": "mobile", "frozen_stages": 0}, "mscas_net"),
}


def first_views(labels: Path, folder: Path) -> Path:
    """Each keeps its eye's name, by which `compare` pairs it."""
    firsts: dict[str, Row] = {}
    for row in rows_of(labels):
        case = f"{row['patient']} {row['eye']}"
        firsts.setdefault(case, row | {"image": str(labels.parent / row["image"]), "case": case})
    return write_rows(folder / labels.parent.name / labels.name, list(firsts.values()))


def on_test_eyes(bundle: str | Path, labels: Path, folder: Path) -> Predictions:
    if not (folder / "metrics.json").exists():
        subprocess.run([*DRGRADE, "evaluate", labels, f"--bundle={bundle}", f"--output={folder}"], check=True)
    return read_predictions(folder / "predictions.csv")


def tried(name: str, seed: int, labels: Path, work: Path) -> Predictions:
    arm, run = ARMS[name], work / f"{name}-{seed}"
    labels = first_views(labels, work / f"{name}-{seed}-list") if name == "one_view" else labels
    train(arm.bundle, run, *arm.overlays, RECIPE, dataset_dir=labels, seed=seed, **SETTINGS, **arm.settings)
    return on_test_eyes(run, labels, work / f"{name}-{seed}-test")


def difference(found: dict[str, Any]) -> str:
    return "{:+.3f} ({:+.3f} to {:+.3f})".format(found["difference"], *found["interval"])


def print_row(title: str, runs: Sequence[Predictions], whole: Sequence[Predictions]) -> None:
    kappas = [score(run)["qwk"] for run in runs]
    measures = compare(whole, runs)["measures"]
    kappa, auc = measures["qwk"], measures["referable_auc"]
    spread = f" ({min(kappas):.3f}-{max(kappas):.3f})" if np.ptp(kappas) else ""
    lead = ("", "", "") if runs is whole else (difference(kappa), f"{kappa['p_value']:.2g}", difference(auc))
    cells = title, f"{kappa['second']:.3f}{spread}", *lead[:2], f"{auc['second']:.3f}", lead[2]
    print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=lambda text: Path(text).resolve())
    parser.add_argument("--work", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    given = parser.parse_args()
    done = list(in_threads(lambda it: tried(*it, given.labels, given.work), product(ARMS, SEEDS), given.jobs))
    found = dict(zip(ARMS, batched(done, len(SEEDS), strict=True), strict=True))
    shipped = on_test_eyes("mscas_net", given.labels, given.work / "shipped-test")
    print("| Model | Quadratic kappa | WGLIN's lead | p | Referable AUC | WGLIN's lead |\n|---|---|---|---|---|---|")
    for name, runs in found.items():
        print_row(ARMS[name].title, runs, found["wglin"])
    print_row("The shipped MSCAS-Net, the worst view", [shipped] * len(SEEDS), found["wglin"])


if __name__ == "__main__":
    main()
