"""Train the shipped weights again and copy them into `bundles/`. Run it again to resume.

python scripts/reproduce_weights.py --aptos DIR --idrid DIR --lesions DIR --work DIR [--only grader|lesions]
"""

import argparse
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from launch import ROOT, train

from drgrade.datasets.discover import discover
from drgrade.datasets.duplicates import connected, find_copies
from drgrade.datasets.lesions import discover_lesions
from drgrade.datasets.splits import SplitPlan, assign_splits, save_split
from drgrade.datasets.survey import Survey, survey
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.runtime.bundle import load_bundle
from drgrade.runtime.network import read_weights
from drgrade.storage import checksum


def copies_among(found: Survey, others: list[Path]) -> list[bool]:
    """For each of the survey's single-view cases, whether it is a copy of one of `others`."""
    cache = Cache(Preprocessing())
    signatures = np.vstack([found.signatures, *(cache.load(path).signature for path in others)])
    groups = connected(len(signatures), find_copies(signatures))
    return np.isin(groups[: len(found.cases)], groups[len(found.cases) :]).tolist()


def write_split(aptos: Path, idrid: Path, lesions: Path, path: Path) -> None:
    """The default split, less the training copies of the photographs on which heat maps are judged."""
    found = survey(discover([aptos, idrid]), Cache(Preprocessing()))
    judged = [case.views[0].path for case in discover_lesions(lesions).labelled.cases if case.split == "test"]
    pairs = zip(assign_splits(found.cases, found.copies, SplitPlan()), copies_among(found, judged), strict=True)
    save_split(
        [replace(case, split="excluded") if copy and case.split == "train" else case for case, copy in pairs], path
    )


def blend(first: Path, second: Path, folder: Path) -> None:
    """The mean of two runs' weights. Halfway along a fine-tuning often does better than either end."""
    start, end = (read_weights(load_bundle(run)) for run in (first, second))
    bundle = load_bundle(second).copied_to(folder)
    torch.save({name: (start[name] + end[name]) / 2 for name in end}, bundle.weights)
    bundle.changed(weights_sha256=checksum(bundle.weights), graph_sha256="", int8=None).save()


def ship(run: Path, bundle: str) -> None:
    shutil.copytree(run / "models", ROOT / "bundles" / bundle / "models", dirs_exist_ok=True)
    path = ROOT / "bundles" / bundle / "configs/metadata.json"
    figures = json.loads((run / "configs/metadata.json").read_bytes())["eval_metrics"]
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"eval_metrics": figures}, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("aptos", "idrid", "lesions", "work"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--only", choices=["grader", "lesions"])
    given = parser.parse_args()
    if given.only != "lesions":
        first, split = given.work / "aptos", given.work / "split" / "split.csv"
        train("mscas_net", first, dataset_dir=given.aptos, epochs=4)
        write_split(given.aptos, given.idrid, given.lesions, split)
        settings: dict[str, object] = {"dataset_dir": split, "fine_tune_from": first, "lesion_donors": given.lesions}
        train("mscas_net", given.work / "grader", "recipes/mscas_shipped.yaml", **settings)
        blend(first, given.work / "grader", given.work / "blend")
        # A run that learns nothing still ends by fitting the decisions and trying int8.
        settings = {"dataset_dir": split, "fine_tune_from": given.work / "blend", "half_weights": True}
        train("mscas_net", given.work / "shipped", epochs=1, epoch_steps=1, learning_rate=0, **settings)
        ship(given.work / "shipped", "mscas_net")
    if given.only != "grader":
        train("lesion_segmentation", given.work / "lesions", dataset_dir=given.lesions, half_weights=True)
        ship(given.work / "lesions", "lesion_segmentation")


if __name__ == "__main__":
    main()
