import csv
import io
import json
from collections import Counter

import openpyxl
import pytest

from drgrade.datasets.discover import discover
from drgrade.datasets.words import UNGRADABLE, parse_grade
from drgrade.errors import InputError


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def found(root):
    """Each case as (files, grade, split, patient, eye)."""
    labelled = discover(root)
    assert labelled.faults == [] and not any(view.problem for case in labelled.eyes for view in case.views)
    return sorted(
        (
            " ".join(view.path.relative_to(root).as_posix() for view in case.views),
            case.grade,
            case.split,
            case.patient,
            case.side,
        )
        for case in labelled.eyes
    )


# The label files, and the cases that they must give. Every image that a case names is created.
LAYOUTS = {
    "aptos": (
        {
            "train.csv": "id_code,diagnosis\n00e1,2\n",
            "test.csv": "id_code\nff\n",
            "sample_submission.csv": "id_code,diagnosis\nff,0\n",
        },
        [("train_images/00e1.png", 2, "train", "", "unknown")],
    ),
    "idrid": (
        {
            "2. Groundtruths/a. IDRiD_Training Labels.csv": "Image name,Retinopathy grade,Risk ,,\nIDRiD_001,3,2,,\n",
            "2. Groundtruths/b. IDRiD_Testing Labels.csv": "Image name,Retinopathy grade,Risk \nIDRiD_001,4,0\n",
        },
        [
            ("1. Images/a. Training Set/IDRiD_001.jpg", 3, "train", "", "unknown"),
            ("1. Images/b. Testing Set/IDRiD_001.jpg", 4, "test", "", "unknown"),
        ],
    ),
    "ddr": (
        {
            "train.txt": "007-1.jpg 0\n007-2.jpg 5\n",
            "valid.txt": "007-3.jpg 4\n",
            "test.txt": "007-4.jpg 1\n",
            "readme.txt": "About DDR",
        },
        [
            ("test/007-4.jpg", 1, "test", "", "unknown"),
            ("train/007-1.jpg", 0, "train", "", "unknown"),
            ("valid/007-3.jpg", 4, "validation", "", "unknown"),
        ],
    ),
    "eyepacs": (
        {
            "trainLabels.csv": "image,level\n10_left,0\n10_right,2\n",
            "retinopathy_solution.csv": "image,level,Usage\n1_left,3,Private\n",
        },
        [
            ("test/1_left.jpeg", 3, "test", "1", "left"),
            ("train/10_left.jpeg", 0, "train", "10", "left"),
            ("train/10_right.jpeg", 2, "train", "10", "right"),
        ],
    ),
    "messidor2": (
        {
            "messidor_data.csv": "image_id,adjudicated_dr_grade,adjudicated_dme,adjudicated_gradable\n"
            "IM1.jpg,1,0,1\nIM2.jpg,2,0,1\nIM3.jpg,,,0\n",
            "messidor-2.csv": "left;right\nIM1.JPG;IM2.JPG\n",
        },
        [("IMAGES/IM1.JPG", 1, "", "pair-2", "left"), ("IMAGES/IM2.JPG", 2, "", "pair-2", "right")],
    ),
    "deepdrid": (
        {
            "regular-fundus-training/regular-fundus-training.csv": "patient_id,image_id,image_path,"
            "left_eye_DR_Level,right_eye_DR_Level,patient_DR_Level\n"
            + "".join(
                f"1,1_{view},\\regular-fundus-training\\1\\1_{view}.jpg,{grades},3\n"
                for view, grades in [("l1", "3,"), ("l2", "3,"), ("r1", ",0"), ("l3", ",0")]
            ),
            "Evaluation/Challenge1_upload.csv": "image_id,DR_Level\n9_l1,\n",
            "ultra-widefield-training/ultra-widefield-training.csv": "image_id,DR_level\n1_l1,5\n",
        },
        [
            (
                "regular-fundus-training/Images/1/1_l1.jpg regular-fundus-training/Images/1/1_l2.jpg",
                3,
                "train",
                "1",
                "left",
            ),
            (
                "regular-fundus-training/Images/1/1_l3.jpg regular-fundus-training/Images/1/1_r1.jpg",
                0,
                "train",
                "1",
                "right",
            ),
        ],
    ),
    "mfiddr": (
        {
            "test_fourpic_label.csv": "id,level,age,id1,id2,id3,id4\n"
            "2_9_left,1,50,2_9_left_05,2_9_left_06,2_9_left_07,2_9_left_08\n"
        },
        [(" ".join(f"test/2_9_left_0{view}.jpg" for view in range(5, 9)), 1, "test", "2_9", "left")],
    ),
    "a folder for each grade": (
        {},
        [
            ("train/No_DR/a.png", 0, "train", "", "unknown"),
            ("train/Proliferate_DR/a.png", 4, "train", "", "unknown"),
            ("val/2/b.png", 2, "validation", "", "unknown"),
        ],
    ),
    "datalist": (
        {
            "list.json": json.dumps(
                {
                    "training": [{"image": "x/a.png", "label": 1}],
                    "validation": [{"image": ["x/c.png", "x/b.png"], "label": 3}],
                }
            )
        },
        [("x/a.png", 1, "train", "", "unknown"), ("x/c.png x/b.png", 3, "validation", "", "unknown")],
    ),
    "own list": (
        {
            "my list.csv": "Patient ID;Eye;View;File name;DR grade;Split\n"
            "A;OS;disc;7;Moderate NPDR;Test\nA;L;macula;B.JPG;2;test\nA;Right;;c;PDR;test\n"
        },
        [("p/b.jpg p/007.jpg", 2, "test", "A", "left"), ("p/c.jpg", 4, "test", "A", "right")],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_its_eyes(name, tmp_path):
    lists, expected = LAYOUTS[name]
    assert (
        found(
            lay_out(
                tmp_path,
                lists
                | {
                    file: ""
                    for case in expected
                    for file in case[0].replace(".jpg ", ".jpg|").replace(".png ", ".png|").split("|")
                },
            )
        )
        == expected
    )


def test_sources_together_keep_their_patients_apart(tmp_path):
    for site in "ab":
        lay_out(tmp_path / site / "data", {"labels.csv": "image,grade\n1_left,0\n", "1_left.jpg": ""})
    assert len({case.person for case in discover([tmp_path / "a/data", tmp_path / "b/data"]).eyes}) == 2


def test_every_bad_row_is_listed_with_its_number(tmp_path):
    table = "Clinic list\n\nimage,grade,eye\na,5,\nb,,\nc,1,both\ngone,1,\n,2,\n9_left,1,right\nd,1,\nd,2,\n"
    labelled = discover(lay_out(tmp_path, {"l.csv": table, **{f"{name}.jpg": "" for name in [*"abcd", "9_left"]}}))
    assert [fault.split(":")[0] for fault in labelled.faults] == [
        f"l.csv, row {number}" for number in (4, 5, 6, 8, 9, 11)
    ]
    assert [view.origin for case in labelled.eyes for view in case.views if view.problem] == ["l.csv, row 7"]


def test_a_missing_value_is_never_read_as_healthy_or_as_a_new_patient(tmp_path):
    files = {
        "l.csv": "image,grade,patient\na,None,P1\nb,2,\nc,2,p1\nd,0E+00,P1\n",
        **{f"{name}.jpg": "" for name in "abcd"},
    }
    labelled = discover(lay_out(tmp_path, files) / "l.csv")
    assert [fault[:25] for fault in labelled.faults] == ["l.csv, row 2: has no grad", "l.csv, row 3: has no pati"]
    assert [case.grade for case in labelled.eyes] == [2, 0] and len({case.person for case in labelled.eyes}) == 1
    datalist = [{"image": "a.jpg", "label": None}, {"image": "b.jpg", "label": "mild"}]
    assert len(discover(lay_out(tmp_path, {"l.json": json.dumps(datalist)}) / "l.json").faults) == 1
    assert discover(lay_out(tmp_path, {"l.csv": "image,grade\na,None\nb,Mild\n"}) / "l.csv").eyes[0].grade == 0


def test_accents_in_names_match_however_they_are_composed(tmp_path):
    lay_out(tmp_path, {"l.csv": "image,grade\nx/e\u0301.jpg,1\nu\u0308,2\n", "x/é.jpg": "", "x/ü.jpg": ""})
    assert [case[0] for case in found(tmp_path)] == ["x/é.jpg", "x/ü.jpg"]


def test_a_missing_test_image_is_not_answered_by_its_training_namesake(tmp_path):
    files = {"test.csv": "image,grade\na,1\nb,1\n", "train/a.jpg": "", "test/b.jpg": ""}
    assert [bool(case.views[0].problem) for case in discover(lay_out(tmp_path, files)).eyes] == [True, False]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("image,grade,label\na,1,2\n", "disagree in row 2"),
        ("image,DR\na,1\nb,0\n", "holds only 0 and 1"),
        ("image,result\na,1\n", "No labels found"),
        ('image,grade\n"a,1\nb,2\n', "never closed"),
    ],
)
def test_an_ambiguous_list_is_refused_with_its_cause(table, message, tmp_path):
    with pytest.raises(InputError, match=message):
        discover(lay_out(tmp_path, {"l.csv": table, "a.jpg": ""}))


def test_folders_that_name_two_grades_give_neither(tmp_path):
    labelled = discover(lay_out(tmp_path, {"0/severe/a.jpg": "", "severe/17/b.jpg": "", "severe/1/c.jpg": ""}))
    assert [eye.grade for eye in labelled.eyes] == [3, 3] and "different grades" in labelled.faults[0]


def test_each_head_gets_the_rows_that_have_its_label(tmp_path):
    table = "image,grade,Risk of macular edema,other finding\na,2,2,\nb,,,yes\nc,ungradable,,\nd,1,1,no\n"
    lay_out(tmp_path, {"l.csv": table, **{f"{name}.jpg": "" for name in "abcd"}})
    labelled = discover(tmp_path, ["grade", "oedema", "other", "ungradable"])
    assert [(eye.grade, dict(eye.views[0].labels)) for eye in labelled.eyes] == [
        (2, {"oedema": 1}),
        (None, {"other": 1}),
        (None, {"ungradable": 1}),
        (1, {"oedema": 0, "other": 0}),
    ]
    assert (discover(tmp_path).faults, discover(tmp_path).ungradable) == ([], 2)


def test_a_name_that_fits_two_files_is_not_guessed(tmp_path):
    (case,) = discover(lay_out(tmp_path, {"l.csv": "image,grade\na,1\n", "x/a.jpg": "", "y/a.jpg": ""})).eyes
    assert "could be" in case.views[0].detail


def test_grades_are_numbers_or_names_and_nothing_else():
    meanings = {
        "2": 2,
        "2.0": 2,
        "3,0": 3,
        "No DR": 0,
        "no apparent retinopathy": 0,
        "MILD": 1,
        "2 - Moderate": 2,
        "grade_4": 4,
        "Severe non-proliferative DR": 3,
        "Proliferative DR": 4,
        "PDR": 4,
        "Ungradable": UNGRADABLE,
        "5": None,
        "-1": None,
        "1.5": None,
        "1-2": None,
        "1 - severe": None,
        "NPDR": None,
        "DR": None,
        "2?": None,
        "": None,
    }
    assert {text: parse_grade(text) for text in meanings} == meanings


def resaved(rows, how, path):
    if how == "excel":
        book = openpyxl.Workbook()
        for row in [["Labels"], [], *rows]:
            book.active.append([float(cell) if cell.isdecimal() else cell for cell in row])
        book.create_sheet("Notes").append(["nothing here"])
        book.save(path.with_suffix(".xlsx"))
        return path.with_suffix(".xlsx")
    separator, encoding = {
        "semicolons": (";", "utf-8-sig"),
        "unicode text": ("\t", "utf-16"),
        "typed": (",", "cp1252"),
    }[how]
    if how == "typed":
        rows = [
            ["Étude, 2024"],
            [],
            [f" {cell.upper()} " for cell in rows[0]],
            [""] * 3,
            *([f" {cell}" for cell in row] for row in rows[1:]),
            [],
        ]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


REAL = {
    "aptos/train.csv": [1444, 296, 799, 154, 236],
    "idrid/B. Disease Grading/2. Groundtruths/a. IDRiD_Disease Grading_Training Labels.csv": [134, 20, 136, 74, 49],
    "idrid/B. Disease Grading/2. Groundtruths/b. IDRiD_Disease Grading_Testing Labels.csv": [34, 5, 32, 19, 13],
    "mfiddr/train_fourpic_label.csv": [3914, 1385, 569, 473, 121],
    "mfiddr/test_fourpic_label.csv": [1334, 447, 183, 148, 39],
    "label_files/mfiddr_one_row_per_image.csv": [1334, 447, 183, 148, 39],
    "label_files/deepdrid_regular-fundus-training.csv": [270, 70, 117, 107, 36],
    "label_files/eyepacs_trainLabels.csv": [25810, 2443, 5292, 873, 708],
    "label_files/messidor2_edited.csv": [1017, 270, 347, 75, 35],
}


@pytest.mark.parametrize("name", REAL)
def test_real_label_files_give_their_counts_however_they_are_saved(name, real_data, tmp_path):
    rows = list(csv.reader((real_data / name).read_text(encoding="utf-8-sig").splitlines()))
    for how in ("as published", "excel", "semicolons", "unicode text", "typed"):
        labelled = discover(real_data / name if how == "as published" else resaved(rows, how, tmp_path / "labels.csv"))
        counts = Counter(case.grade for case in labelled.eyes)
        assert ([counts[grade] for grade in range(5)], labelled.faults) == (REAL[name], []), how
