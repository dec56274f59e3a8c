"""Train the shipped weights again and copy them into `bundles/`. Run it again to resume.

python scripts/reproduce_weights.py grader --corpus DIR --aptos DIR --work DIR
python scripts/reproduce_weights.py lesions --corpus DIR --aptos DIR --work DIR
python scripts/reproduce_weights.py wglin --corpus DIR --aptos DIR --work DIR
"""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

import timm
import torch
from corpus import Row, rows_of, write_lists, write_rows
from launch import DRGRADE, ROOT, train

from custom_nets.mscas_net import VARIANTS
from drgrade.models.bundle import LESION_MODEL, load_bundle
from drgrade.models.network import read_weights
from drgrade.storage import digest

# How often an epoch shows each source: full-size photographs and rare labels more, small copies less.
REPEATS = {"eyepacs": 1.5, "eyepacs_256": 0.45, "messidor_filtered": 1.2, "idrid": 2.2, "aptos": 0.45}
STAGES: list[dict[str, object]] = [
    {"image_size": 384, "epochs": 3, "learning_rate": 8e-4, "fast_path": False, "val_interval": 3},
    {"image_size": 512, "epochs": 4, "learning_rate": 6e-4, "val_interval": 2},
    {"image_size": 512, "epochs": 12, "learning_rate": 8e-4, "val_interval": 3},
]
SENSITIVITY = 0.88  # on each source's validation eyes
# Chosen on the validation eyes, so that on each camera half the healthy ones get no mark and nine in ten sick ones do.
SURE = {"microaneurysm": 0.982, "haemorrhage": 0.982, "hard_exudate": 0.9997, "soft_exudate": 0.999}
WGLIN_STAGES: list[dict[str, object]] = [
    {"num_views": 1, "batch_size": 16, "epochs": 18, "learning_rate": 1.2e-3, "val_interval": 3}
    | {"repeats": {"deepdrid": 2, "idrid": 2, "eyepacs": 1.2, "odir": 0.7, "aptos": 0.5, "messidor_filtered": 0.6}},
    {"num_views": 4, "batch_size": 8, "epochs": 3, "learning_rate": 2e-4, "val_interval": 3, "fast_path": True}
    | {"repeats": {"deepdrid": 2, "idrid": 0.5, "eyepacs": 0.2, "odir": 0.1, "aptos": 0.1, "messidor_filtered": 0.1}}
    | {"borrowed_views": 0.3, "derived_views": 0.15, "view_dropout": 0.05},
]
WGLIN_SENSITIVITY = 0.94  # on DeepDRiD's validation eyes, the only ones with several views; their number allows no more
WGLIN_SOURCES = ("deepdrid", "idrid", "eyepacs", "odir", "aptos", "messidor_filtered")
HEALTHY_APTOS = 0.3  # the share that is used: at 224 pixels they teach little, and their camera gives them away


def common_settings(labels: Path, donors: list[Path]) -> dict[str, object]:
    data = {"dataset_dir": labels, "lesion_donors": list(map(str, donors)), "repeats": REPEATS}
    # The list has its splits, and Messidor only trains.
    return data | {"validation_fraction": 0, "test_fraction": 0, "batch_size": 8, "workers": 1}


def train_grader(corpus: Path, aptos: Path, work: Path) -> Path:
    labels, donors = write_lists(corpus, aptos, work / "lists")
    run = None
    for number, stage in enumerate(STAGES, 1):
        settings = common_settings(labels, donors) | stage | {"seed": number, "fine_tune_from": run}
        train("mscas_net", run := work / f"stage{number}", "recipes/mscas_shipped.yaml", processes=2, **settings)
    assert run
    return calibrated_grader(run, labels, work)


def calibrated(run: Path, rows: list[Row], sensitivity: float) -> Path:
    """A copy of `run`, refitted on the validation eyes among `rows`."""
    folder = run.with_name(f"{run.name}-calibrated")
    chosen = write_rows(folder.with_suffix(".csv"), [row for row in rows if row["split"] == "validation"])
    shutil.rmtree(folder, ignore_errors=True)
    options = [f"--bundle={run}", f"--sensitivity={sensitivity}", f"--output={folder}"]
    subprocess.run([*DRGRADE, "calibrate", chosen, *options], check=True)
    return folder


def calibrated_grader(run: Path, labels: Path, work: Path) -> Path:
    # The mean with the photograph turned upside down finds more sick eyes, for a second pass of the network.
    load_bundle(run).copied_to(mirrored := work / "mirrored").changed(mirrors=2).save()
    # Equalised 256-pixel copies can teach, but no camera makes them, so they must not set a clinic's thresholds.
    return calibrated(mirrored, [row for row in rows_of(labels) if row["source"] != "eyepacs_256"], SENSITIVITY)


def train_lesions(corpus: Path, aptos: Path, work: Path) -> Path:
    """Its encoder starts as the grader's, which has seen lesions on every camera."""
    labels, masks = write_lists(corpus, aptos, work / "lists")
    learned = {key.removeprefix("backbone."): it for key, it in read_weights(load_bundle()).items()}
    whole = timm.create_model(VARIANTS["mobile"][0]).state_dict()
    torch.save({key: learned.get(key, it) for key, it in whole.items()}, encoder := work / "encoder.pth")
    settings = {"dataset_dir": list(map(str, masks)), "healthy_dir": labels, "pretrained": encoder}
    train("lesion_segmentation", work / "lesions", "recipes/lesion_shipped.yaml", **settings)
    load_bundle(work / "lesions").changed(sure_thresholds=SURE).save()
    return work / "lesions"


def train_wglin(corpus: Path, aptos: Path, work: Path) -> Path:
    """First on single photographs, then with four views. Its views share their weights, so each run fits."""
    rows = [
        {key: row[key] for key in ("image", "case", "patient", "eye", "grade", "split", "source")}
        for row in rows_of(write_lists(corpus, aptos, work / "lists")[0])
        if row["grade"] and row["source"] in WGLIN_SOURCES and row["split"] in ("train", "validation")
        if (row["source"], row["grade"]) != ("aptos", "0") or int(digest(row["case"])[:4], 16) < HEALTHY_APTOS * 16**4
    ]
    labels, run = write_rows(work / "lists/wglin.csv", rows), None
    for number, stage in enumerate(WGLIN_STAGES, 1):
        settings = stage | {"dataset_dir": labels, "seed": number, "fine_tune_from": run}
        train("wglin", run := work / f"wglin{number}", "recipes/wglin_shipped.yaml", processes=2, **settings)
    assert run
    return calibrated(run, [row for row in rows if row["source"] == "deepdrid"], WGLIN_SENSITIVITY)


def ship(run: Path, bundle: str) -> None:
    """The weights, and what the configs must say of them. The model card is written by hand."""
    folder = ROOT / "bundles" / bundle
    for part in filter(lambda name: (run / name).exists(), ("models", LESION_MODEL)):
        shutil.rmtree(folder / part, ignore_errors=True)
        shutil.copytree(run / part, folder / part)
    ours, theirs = (json.loads((it / "configs/metadata.json").read_bytes()) for it in (folder, run))
    ours |= {key: theirs[key] for key in ("eval_metrics", "network_data_format")}
    (folder / "configs/metadata.json").write_text(json.dumps(ours, indent=2) + "\n")
    load_bundle(folder).changed(version=ours["version"]).save()


MODELS = {
    "grader": (train_grader, "mscas_net"),
    "lesions": (train_lesions, "lesion_segmentation"),
    "wglin": (train_wglin, "wglin"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", choices=MODELS)
    for name in ("corpus", "aptos", "work"):
        parser.add_argument(f"--{name}", type=lambda text: Path(text).resolve(), required=True)
    given = parser.parse_args()
    trained, bundle = MODELS[given.model]
    ship(trained(given.corpus, given.aptos, given.work), bundle)


if __name__ == "__main__":
    main()
