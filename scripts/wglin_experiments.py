"""The two WGLIN experiments of docs/results.md, neither of which needs a multi-view dataset.

python scripts/wglin_experiments.py counting --work DIR
python scripts/wglin_experiments.py derived --work DIR --idrid DIR --lesions DIR
"""

import argparse
import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from corpus import copies_among
from launch import train
from PIL import Image, ImageDraw

from drgrade.core.eyes import Eye, View
from drgrade.datasets.discover import discover
from drgrade.datasets.lesions import discover_lesions
from drgrade.datasets.splits import SplitPlan, assign_splits, save_split
from drgrade.datasets.survey import survey
from drgrade.datasets.synthetic import draw_fundus
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.models.segmenter import Segmenter
from drgrade.outputs.terminal import figure
from drgrade.parallel import in_threads

SLIM = "recipes/wglin_slim.yaml"
VIEW = 512  # pixels, of a field 768 across
CORNERS = ((0, 128), (256, 128), (128, 0), (128, 256))


def report(run: Path, measure: str) -> None:
    print(f"{run.name}: {measure} {figure(json.loads((run / 'validation/metrics.json').read_bytes()), measure)}")


def counting(work: Path, eyes: int = 600) -> None:
    """The grade is the number of views with lesions, so one view can be right at most 40% of the time."""
    random = np.random.default_rng(0)
    (work / "images").mkdir(parents=True, exist_ok=True)
    rows = []
    for eye in range(eyes):
        for view, rank in enumerate(random.permutation(4)):
            draw_fundus(3 if rank < eye % 5 else 0, 4 * eye + view, 96)[0].save(
                work / f"images/{eye}_left_{view + 1}.png"
            )
            rows.append((f"{eye}_left_{view + 1}.png", eye % 5, view + 1))
    for name, views in (("four_views", 4), ("one_view", 1)):
        with (work / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("image", "grade", "view"), *(row for row in rows if row[2] <= views)])
        settings = {"num_views": views, "lesion_maps": None, "view_dropout": 0, "image_size": 64, "epochs": 8}
        split = {"validation_fraction": 0.3, "test_fraction": 0, "fast_path": False}
        train("wglin", work / name, SLIM, dataset_dir=work / f"{name}.csv", **settings, **split)
        report(work / name, "accuracy")


def cut_views(eye: Eye, segmenter: Segmenter, folder: Path) -> Eye:
    """Four round, overlapping views, with their parts of the whole photograph's lesion map."""
    crop, stem = segmenter.read(eye.views[0].path), eye.views[0].path.stem
    lesions = Image.fromarray(segmenter.found(crop).any(0))
    rim = Image.new("L", (VIEW, VIEW))
    ImageDraw.Draw(rim).ellipse((0, 0, VIEW - 1, VIEW - 1), 255)
    views = []
    for field, (left, top) in enumerate(CORNERS):
        for picture, suffix in ((Image.fromarray(crop.resized(lesions.width)), ".jpg"), (lesions, "_mask.png")):
            view = Image.new(picture.mode, rim.size)
            view.paste(picture.crop((left, top, left + VIEW, top + VIEW)), mask=rim)
            view.save(folder / f"{stem}-{field}{suffix}", quality=95)
        views.append(View(folder / f"{stem}-{field}.jpg", field))
    return replace(eye, views=tuple(views))


def derived(work: Path, idrid: Path, lesions: Path) -> None:
    if not (work / "views/split.csv").exists():
        labelled = discover(idrid)
        labelled.eyes = [eye for eye in labelled.eyes if eye.split == "train"]
        found = survey(labelled, cache := Cache(Preprocessing()))
        eyes = assign_splits(found.eyes, found.copies, SplitPlan(0.3, 0))
        # The lesion model has learned some of these photographs, and they must not flatter validation.
        known = copies_among(
            found, [eye for eye in discover_lesions(lesions).labelled.eyes if eye.split == "train"], cache
        )
        eyes = [replace(eye, split="train") if seen else eye for eye, seen in zip(eyes, known, strict=True)]
        (work / "views").mkdir(parents=True, exist_ok=True)
        segmenter = Segmenter()
        save_split(
            list(in_threads(lambda eye: cut_views(eye, segmenter, work / "views"), eyes)), work / "views/split.csv"
        )
    for maps in (work / "views", None):
        for overlays in ((), ("ablations/wglin_no_fusion.yaml",)):
            run = work / f"{'with' if maps else 'no'}_maps_{'no' if overlays else 'with'}_fusion"
            train(
                "wglin",
                run,
                SLIM,
                *overlays,
                dataset_dir=work / "views/split.csv",
                lesion_maps=maps,
                test_fraction=0,
                fast_path=False,
            )
            report(run, "qwk")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=["counting", "derived"])
    for name in ("work", "idrid", "lesions"):
        parser.add_argument(f"--{name}", type=Path, required=name == "work")
    given = parser.parse_args()
    if given.experiment == "counting":
        counting(given.work.resolve())
    else:
        derived(given.work.resolve(), given.idrid, given.lesions)


if __name__ == "__main__":
    main()
