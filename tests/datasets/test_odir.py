"""ODIR-5K, as its publisher and Kaggle lay it out."""

import csv

import openpyxl
import pytest

from drgrade.core.heads import Head
from drgrade.datasets.discover import discover

HEADER = ["ID", "Patient Age", "Patient Sex", "Left-Fundus", "Right-Fundus", "Left-Diagnostic Keywords",
          "Right-Diagnostic Keywords", *"NDGCAHMO"]  # fmt: skip
EYES = [
    ("cataract", None, 1),
    ("normal fundus", 0, 0),
    ("lens dust\uff0cnormal fundus", 0, 0),
    ("laser spot\uff0cmoderate non proliferative retinopathy", 2, 0),
    ("mild nonproliferative retinopathy,drusen", 1, 1),
    ("severe nonproliferative retinopathy", 3, 0),
    ("severe proliferative diabetic retinopathy", 4, 0),
    ("proliferative diabetic retinopathy", 4, 0),
    ("suspected moderate non proliferative retinopathy", None, 0),
    ("low image quality", None, None),
]
ROWS = [
    [at, 60, "Male", f"{at}_left.jpg", f"{at}_right.jpg", EYES[2 * at][0], EYES[2 * at + 1][0], *"01000000"]
    for at in range(5)
]


@pytest.mark.parametrize("layout", ["publisher", "kaggle"])
def test_each_eye_gets_the_stage_that_its_own_keywords_give(layout, tmp_path):
    sheet, folders = "ODIR-5K_Training_Annotations(Updated)_V2.xlsx", ["ODIR-5K_Training_Dataset"]
    if layout == "kaggle":
        sheet, folders = "ODIR-5K/ODIR-5K/data.xlsx", ["ODIR-5K/ODIR-5K/Training Images", "preprocessed_images"]
        with (tmp_path / "full_df.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ([*row, "['D']", row[at]] for at in (4, 3) for row in ROWS)
            csv.writer(file).writerows([[*HEADER, "labels", "filename"], *rows])
    for path in (tmp_path / folder / name for folder in folders for row in ROWS for name in row[3:5]):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    book = openpyxl.Workbook()
    for row in (HEADER, *ROWS):
        book.active.append(row)
    book.save(tmp_path / sheet)
    found = discover(tmp_path, [Head.GRADE, Head.OTHER])
    assert not found.faults and all(eye.views[0].path.parent == tmp_path / folders[0] for eye in found.eyes)
    assert sorted((eye.patient, eye.side, eye.grade, dict(eye.views[0].labels)[Head.OTHER]) for eye in found.eyes) == [
        (str(at // 2), ("left", "right")[at % 2], grade, other) for at, (_, grade, other) in enumerate(EYES[:-1])
    ]
    graded = discover(tmp_path)
    assert not graded.faults and sorted(eye.grade for eye in graded.eyes) == [0, 0, 1, 2, 3, 4, 4]
