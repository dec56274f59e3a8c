"""Join the public datasets that the shipped grader learns from into one list, with a column for each head.

The corpus is a folder with `odir`, `eyepacs`, `eyepacs_256`, `deepdrid`, `messidor_filtered`, `idrid` and `eophtha`.
docs/results.md describes them.
"""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from skimage import data

from drgrade.core.eyes import Eye, Side, View
from drgrade.core.heads import DEFECTS, Head
from drgrade.datasets.discover import discover
from drgrade.datasets.duplicates import connected, find_copies
from drgrade.datasets.lesions import discover_lesions
from drgrade.datasets.odir import has_another_finding
from drgrade.datasets.splits import SplitPlan, assign_splits, save_split
from drgrade.datasets.survey import Survey, survey
from drgrade.datasets.synthetic import draw_fundus
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.intake.tables import write_table

Row = dict[str, str]
DRAWINGS = 60
SCENES, SCENE_CROPS = ("chelsea", "rocket", "immunohistochemistry", "brick", "grass", "gravel"), 16


def rows_of(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def write_rows(path: Path, rows: list[Row]) -> Path:
    write_table(path, list(rows[0]), (row.values() for row in rows))
    return path


def odir_labels(row: Row) -> dict[Head, int | None]:
    # A cataract may or may not hide the retina.
    return {
        Head.OTHER: int(has_another_finding(row["keywords"])),
        Head.UNGRADABLE: None if re.search("cataract|opacity|quality", row["keywords"]) else 0,
    }


def eyepacs_labels(row: Row) -> dict[Head, int | None]:
    """EyeQ's grade where there is one. Voets et al.'s agrees with it too loosely to set a threshold, but can teach."""
    voets = 1 - int(row["voets_gradable"]) if row["split"] == "train" else None
    return {Head.UNGRADABLE: {"good": 0, "usable": None, "reject": 1}.get(row["eyeq_quality"], voets)}


def deepdrid_labels(row: Row) -> dict[Head, int | None]:
    clarity, artefact = int(row["clarity"]), int(row["artifact"])
    return {Head.UNGRADABLE: 1 if clarity == 1 else 0 if clarity >= 6 >= artefact else None}


LISTS: dict[str, Callable[[Row], dict[Head, int | None]]] = {
    "odir/labels.csv": odir_labels,
    "odir/other_findings.csv": odir_labels,
    "eyepacs/labels.csv": eyepacs_labels,
    "eyepacs_256/labels.csv": eyepacs_labels,
    "deepdrid/labels.csv": deepdrid_labels,
    "messidor_filtered/labels.csv": lambda row: {Head.OEDEMA: int(row["oedema"])},
}


def listed_eyes(corpus: Path) -> Iterator[Eye]:
    for name, labels_of in LISTS.items():
        eyes: dict[str, Eye] = {}
        for row in rows_of(corpus / name):
            labels = tuple((head, label) for head, label in labels_of(row).items() if label is not None)
            view = View(corpus / Path(name).parent / row["image"], labels=labels)
            side, patient = Side(row.get("eye", "unknown")), row.get("patient", "")
            key, grade = f"{patient} {side}" if patient else row["image"], int(row["grade"]) if "grade" in row else None
            earlier = eyes[key].views if key in eyes else ()
            eyes[key] = Eye(key, (*earlier, view), side, patient, grade, row["split"], Path(name).parent.name)
        yield from eyes.values()


def copies_among(found: Survey, others: list[Eye], cache: Cache) -> list[bool]:
    """For each of the survey's eyes, which have one view, whether it is a copy of one of `others`."""
    signatures = np.vstack([found.signatures, *(cache.load(eye.views[0].path).signature for eye in others)])
    groups = connected(len(signatures), find_copies(signatures))
    return np.isin(groups[: len(found.eyes)], groups[len(found.eyes) :]).tolist()


def published_eyes(corpus: Path, aptos: Path) -> Iterator[Eye]:
    """APTOS and IDRiD in drgrade's default split, less the training copies of IDRiD's segmentation test set."""
    cache = Cache(Preprocessing(384))
    found = survey(discover([aptos, corpus / "idrid/B. Disease Grading"], [Head.GRADE, Head.OEDEMA]), cache)
    judged = [eye for eye in discover_lesions(corpus / "idrid/A. Segmentation").labelled.eyes if eye.split == "test"]
    is_judged = copies_among(found, judged, cache)
    for eye, copy in zip(assign_splits(found.eyes, found.copies, SplitPlan()), is_judged, strict=True):
        split = "excluded" if eye.split == "train" and copy else eye.split
        yield replace(
            eye, name=f"{eye.name} {eye.split}", split=split, source="aptos" if eye.source == aptos.name else "idrid"
        )


def drawn_eyes(folder: Path) -> Iterator[Eye]:
    """The demo's drawings, with no grade. Other bundles borrow this grader's quality head, which must let them by."""
    folder.mkdir(exist_ok=True)
    for number in range(DRAWINGS):
        if not (path := folder / f"{number}.jpg").exists():
            draw_fundus(number % 5, 9_000_000 + number, (160, 224, 256, 500)[number % 4])[0].save(path, quality=95)
        yield Eye(path.name, (View(path, labels=((Head.UNGRADABLE, 0),)),), split="train", source="drawings")


def scene_eyes(folder: Path) -> Iterator[Eye]:
    """Parts of scikit-image's freely licensed pictures, some tinted orange and cut round, as no retina."""
    folder.mkdir(exist_ok=True)
    random, steps = np.random.default_rng(0), np.linspace(-1, 1, 400)
    for name, number in ((name, number) for name in SCENES for number in range(SCENE_CROPS)):
        scene = Image.fromarray(getattr(data, name)()).convert("RGB")
        side = min(scene.size) * random.uniform(0.3, 1)
        x, y = (random.uniform(0, length - side) for length in scene.size)
        pixels = np.asarray(scene.resize((400, 400), box=(x, y, x + side, y + side)))
        tint = (1.3, random.uniform(0.5, 1), random.uniform(0.2, 0.8)) if number % 2 else 1
        pixels = pixels * tint * (np.hypot(steps[:, None], steps)[..., None] < (1 if number % 4 < 2 else 2))
        if not (path := folder / f"{name}-{number}.jpg").exists():
            Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, quality=92)
        labels = (Head.UNGRADABLE, 1), (Head.DEFECT, DEFECTS.index("not_retina"))
        yield Eye(path.name, (View(path, labels=labels),), split="train", source="scenes")


def without_oedema(eye: Eye) -> Eye:
    """An eye with no retinopathy has no exudates, which gives the oedema head healthy eyes from every camera."""
    return replace(
        eye, views=tuple(replace(it, labels=(*dict([(Head.OEDEMA, 0), *it.labels]).items(),)) for it in eye.views)
    )


def write_lists(corpus: Path, aptos: Path, folder: Path) -> tuple[Path, list[Path]]:
    """The list to train on, and the lesion donors."""
    folder.mkdir(parents=True, exist_ok=True)
    eyes = [*listed_eyes(corpus), *published_eyes(corpus, aptos), *drawn_eyes(folder / "drawings")]
    eyes += scene_eyes(folder / "scenes")
    save_split([without_oedema(eye) if eye.grade == 0 else eye for eye in eyes], folder / "labels.csv")
    pairs = [[str(corpus / "eophtha" / it) for it in row.values()] for row in rows_of(corpus / "eophtha/pairs.csv")]
    write_table(folder / "eophtha.csv", ["image", "microaneurysm"], pairs)
    return folder / "labels.csv", [corpus / "idrid/A. Segmentation", folder / "eophtha.csv"]
