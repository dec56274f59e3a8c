"""Lists of photographs to grade: each file that one names is graded as what it is, or reported."""

import json
from datetime import datetime

import openpyxl
import pytest

from drgrade.errors import InputError
from drgrade.intake import tables
from drgrade.intake.eyes import find_eyes
from tests.pacs.camera import new_uid, photograph, saved

FILES = ("sick.jpg", "well.jpg", "p1/left/macula.jpg", "7_left.jpg", "7_right.jpg", "images/a1.jpg", "x;y.jpg", "m.png")


@pytest.fixture
def folder(tmp_path):
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"\xff\xd8\xff")
    angiogram = photograph(new_uid(), "R", PatientID="T1", ImageType=["ORIGINAL", "PRIMARY", "", "FA"])
    saved([angiogram, photograph(new_uid(), "R", PatientID="T1")], tmp_path)
    return tmp_path


def listed(folder, text, name="list.csv"):
    """Each eye as its patient, its side and its files, with a `!` and the problem after one that has any."""
    if text is not None:
        (folder / name).write_text(text, encoding="utf-8")
    return sorted(
        (
            eye.patient,
            eye.side,
            " ".join(view.path.name + (f"!{view.problem}" if view.problem else "") for view in eye.views),
        )
        for eye in find_eyes(folder / name).eyes
    )


ALONE = [("", "unknown", "sick.jpg"), ("", "unknown", "well.jpg")]
LISTS = {
    "a namesake in another folder": ("image,patient\np2/left/macula.jpg,p2\n", [("p2", "left", "macula.jpg!missing")]),
    "a bare name in another patient's folder": (
        "image,patient\nmacula.jpg,p2\n",
        [("p2", "unknown", "macula.jpg!missing")],
    ),
    "a bare name in the folder of images": ("image,patient\nA1,p2\n", [("p2", "unknown", "a1.jpg")]),
    "a whole path in other letter case": ("image,patient\nP1\\Left\\MACULA.JPG,p1\n", [("p1", "left", "macula.jpg")]),
    "a path from another machine": ("image\nC:\\photos\\well.jpg\n", [("", "unknown", "well.jpg!missing")]),
    "a second column": ("patient,image,image2\nP1,sick.jpg,well.jpg\n", [("P1", "unknown", "well.jpg sick.jpg")]),
    "a column for each side": (
        "patient,OD,left photo\nP1,sick.jpg,well.jpg\n",
        [("P1", "left", "well.jpg"), ("P1", "right", "sick.jpg")],
    ),
    "an unknown column": (
        "patient,eye,image,last year\nP1,L,well.jpg,sick.jpg\n",
        [("P1", "left", "sick.jpg!conflict well.jpg")],
    ),
    "two in a cell": ("image\nwell.jpg;sick.jpg\n", ALONE),
    "two in a quoted cell": ('patient,eye,image\nP1,R,"well.jpg, sick.jpg"\n', [("P1", "right", "sick.jpg well.jpg")]),
    "a semicolon in one name": ("patient,image\nP1,x;y.jpg\n", [("P1", "unknown", "x;y.jpg")]),
    "no header": ("sick.jpg,well.jpg\n", ALONE),
    "no header, and ids first": ("P1,left,sick.jpg\nP2,right,well.jpg\n", ALONE),
    "an unknown header": ("Name,Aufnahme\nP1,sick.jpg\nP2,well.jpg\n", ALONE),
    "a file above the header": ("sick.jpg\nimage\nwell.jpg\n", ALONE),
    "both sides in a row": (
        "patient,image1,image2\n7,7_left.jpg,7_right.jpg\n",
        [("7", "left", "7_left.jpg"), ("7", "right", "7_right.jpg")],
    ),
    "a side against the name": ("image,eye\n7_left.jpg,right\n", [("7", "right", "7_left.jpg!conflict")]),
    "placeholders": (
        "patient,eye,image\nN/A,L,well.jpg\nN/A,L,sick.jpg\n",
        [("", "left", "sick.jpg"), ("", "left", "well.jpg")],
    ),
    "blanks": ("patient,eye,image\n,L,well.jpg\n ,L,sick.jpg\n", [("", "left", "sick.jpg"), ("", "left", "well.jpg")]),
    "odd spaces": (
        "patient,eye,image\nP 1,L,well.jpg\np\u00a01\u200b,L,sick.jpg\n",
        [("P 1", "left", "sick.jpg well.jpg")],
    ),
    "two dates": (
        "patient,eye,image,date\nP1,L,well.jpg,2026-01-04\nP1,L,sick.jpg,2027-01-04\n",
        [("P1", "left", "sick.jpg"), ("P1", "left", "well.jpg")],
    ),
    "one file for two patients": (
        "patient,image\nP1,well.jpg\nP2,well.jpg\n",
        [("P1", "unknown", "well.jpg!conflict"), ("P2", "unknown", "well.jpg!conflict")],
    ),
    "a side against the tags": ("image,patient,eye\nIM000,T1,left\n", [("T1", "left", "IM000!conflict")]),
    "a patient against the tags": ("image,patient\nIM001,T2\n", [("T2", "unknown", "IM001!conflict")]),
    "an angiogram": ("image,patient,eye\nIM000,T1,right\n", [("T1", "right", "IM000!other_modality")]),
    "tags that complete a row": ("image\nIM001\n", [("T1", "right", "IM001")]),
}


@pytest.mark.parametrize("name", LISTS)
def test_each_file_goes_to_its_own_eye_or_is_reported(name, folder):
    text, expected = LISTS[name]
    assert listed(folder, text) == expected


def test_every_sheet_counts_and_a_time_of_day_splits_no_visit(folder):
    book = openpyxl.Workbook()
    for row in (["Patient", "Eye", "Image", "Date", "Mask"], [7, "L", "well.jpg", datetime(2027, 1, 4, 9), "m.png"],
                [7, "L", "7_left.jpg", datetime(2027, 1, 4, 10)]):  # fmt: skip
        book.active.append(row)
    book.create_sheet("Tuesday").append(["Mrs X", "sick.jpg"])
    book.create_sheet("Notes").append(["nothing here"])
    book.save(folder / "list.xlsx")
    assert listed(folder, None, "list.xlsx") == [("", "unknown", "sick.jpg"), ("7", "left", "7_left.jpg well.jpg")]
    intake = find_eyes(folder / "list.xlsx")
    assert [(it.path.name, it.detail) for it in intake.passed_over] == [("m.png", ""), ("list.xlsx", "Notes")]
    assert intake.eyes[0].visit == "2027-01-04"


def test_every_section_of_a_datalist_counts_with_or_without_labels(folder):
    sections = {"name": "clinic", "training": [{"image": "well.jpg", "label": 0}], "screening": ["sick.jpg"],
                "test": [{"image": ["7_left.jpg", "7_right.jpg"]}]}  # fmt: skip
    assert listed(folder, json.dumps(sections), "list.json") == [
        *ALONE,
        ("7", "left", "7_left.jpg"),
        ("7", "right", "7_right.jpg"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("image,eye\nwell.jpg,both\n", "row 2: eye 'both'"),
        ("patient,image\nP1,\n", "row 2: names no image"),
        ("a,b\n1,2\n", "names no photograph"),
    ],
)
def test_a_list_that_cannot_be_understood_says_where(text, message, folder):
    with pytest.raises(InputError, match=message):
        listed(folder, text)


def test_a_list_past_the_limits_is_refused(folder, monkeypatch):
    with (folder / "huge.csv").open("wb") as file:
        file.truncate(484_000_000)
    with pytest.raises(InputError, match="limit of 64 MB"):
        find_eyes(folder / "huge.csv")
    monkeypatch.setattr(tables, "MAX_ROWS", 100)
    with pytest.raises(InputError, match="limit of 100 rows"):
        listed(folder, "image\n" + "well.jpg\n" * 100)
