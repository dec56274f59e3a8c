import json
import shutil
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from drgrade.core.eyes import Eye, View, assign_slots
from drgrade.datasets.discover import discover
from drgrade.datasets.duplicates import find_copies
from drgrade.datasets.lesions import discover_lesions
from drgrade.datasets.splits import SplitPlan, assign_splits, save_split
from tests.support import drgrade

QUICK = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def case(number, patient="", grade=0, split=""):
    return Eye(str(number), (View(Path(f"/{number}.jpg")),), patient=str(patient), grade=grade, split=split, source="s")


@QUICK
@given(
    st.lists(st.tuples(st.integers(0, 25), st.integers(0, 4), st.integers(0, 80)), min_size=2, max_size=60),
    st.integers(0, 9),
)
def test_no_patient_and_no_copy_straddles_a_split(entries, seed):
    cases = [case(number, patient, grade) for number, (patient, grade, _) in enumerate(entries)]
    split = assign_splits(cases, np.array([copy for *_, copy in entries]), SplitPlan(seed=seed))
    seen = defaultdict(set)
    for one, (patient, _, copy) in zip(split, entries, strict=True):
        seen["patient", patient].add(one.split)
        seen["copy", copy].add(one.split)
    assert all(len(splits) == 1 for splits in seen.values()) and any(one.split == "train" for one in split)


def test_each_grade_gives_its_share_whatever_the_row_order():
    cases = [case(number, grade=grade) for number, grade in enumerate([0] * 700 + [2] * 200 + [4] * 100)]
    split = assign_splits(cases, np.arange(1000), SplitPlan())
    assert Counter(one.grade for one in split if one.split == "validation") == {0: 105, 2: 30, 4: 15}
    assert assign_splits(cases[::-1], np.arange(1000), SplitPlan()) == split[::-1]
    assert assign_splits(cases, np.arange(1000), SplitPlan(seed=1)) != split


def test_folds_validate_each_eye_once_and_share_one_test_split():
    cases = [case(number, number // 2, number % 5) for number in range(100)]
    folds = [assign_splits(cases, np.arange(100), SplitPlan(folds=4, fold=fold)) for fold in range(4)]
    for splits in zip(*folds, strict=True):
        assert Counter(one.split for one in splits) in ({"test": 4}, {"train": 3, "validation": 1})


def test_official_splits_stand_and_a_training_copy_of_a_test_image_is_dropped():
    cases = [case(number, split="train" if number < 20 else "test") for number in range(25)]
    split = [one.split for one in assign_splits(cases, np.array([24, *range(1, 25)]), SplitPlan())]
    assert split[0] == "excluded" and split[20:] == ["test"] * 5 and "test" not in split[:20]


def test_a_saved_split_reads_back_as_it_was(four_view_eyes, tmp_path):
    cases = discover(four_view_eyes).eyes
    cases = [
        replace(one, patient="=1+" + one.patient) for one in assign_splits(cases, np.arange(len(cases)), SplitPlan())
    ]
    save_split(cases, tmp_path / "split.csv")
    assert "'=1+" in (tmp_path / "split.csv").read_text()

    def essence(one):
        return [view.path for view in one.views], one.grade, one.split, one.person, one.side

    assert list(map(essence, discover(tmp_path / "split.csv").eyes)) == list(map(essence, cases))


def test_near_copies_are_found_among_thousands():
    random = np.random.default_rng(0)
    signatures = random.normal(0, 12, (5000, 1024))
    signatures[4900:] = signatures[:100] + random.normal(0, 5, (100, 1024))
    assert sorted(find_copies(signatures.astype(np.int8))) == [(index, 4900 + index) for index in range(100)]


@QUICK
@given(st.lists(st.none() | st.integers(0, 5), max_size=9), st.integers(1, 4))
def test_every_view_gets_one_slot_and_a_known_field_its_own(fields, slots):
    seated = [
        (view, slot) for seats in assign_slots(fields, slots) for slot, view in enumerate(seats) if view is not None
    ]
    assert sorted(view for view, _ in seated) == list(range(len(fields)))
    assert all(fields[view] == slot for view, slot in seated if fields[view] in range(slots))


def test_inspect_shows_missing_files_and_conflicting_copies(eyes, tmp_path):
    shutil.copytree(eyes, tmp_path / "data")
    Image.open(eyes / "images/1_left.jpg").resize((300, 260)).save(tmp_path / "data/copy.png")
    with (tmp_path / "data/labels.csv").open("a") as file:
        file.write("copy,3\ngone,1\n")
    found = json.loads(drgrade("inspect", tmp_path / "data", "--json").stdout)
    assert (found["cases"], found["grade_counts"]) == (42, [9, 8, 8, 9, 8])
    assert found["missing"] == ["labels.csv, row 44: 'gone' was not found"]
    assert [group["grades"] for group in found["duplicates"]] == [[0, 3]]
    assert "Copies with conflicting grades: 1" in drgrade("inspect", tmp_path / "data").stdout


@pytest.mark.parametrize(
    "files",
    [
        (
            "1. Original Images/a. Training Set/IDRiD_01.jpg",
            "2. Truth/a. Training Set/1. MA/IDRiD_01_MA.tif",
            "2. Truth/a. Training Set/3. EX/IDRiD_01_EX.tif",
        ),
        ("train/image/007.jpg", "train/label/MA/007.tif", "train/label/EX/007.tif"),
    ],
    ids=["idrid", "ddr"],
)
def test_masks_for_each_lesion_become_one_bit_each(files, tmp_path):
    for number, name in enumerate(files):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        picture = Image.new("RGB", (8, 8))
        picture.putpixel((number, 0), (255, 0, 0))
        picture.save(tmp_path / name)
    lesions = discover_lesions(tmp_path)
    assert lesions.classes == ("microaneurysm", "hard_exudate") and lesions.labelled.eyes[0].split == "train"
    assert lesions.read(tmp_path / files[0], (8, 8))[0, :3].tolist() == [0, 1, 2]
    assert discover_lesions(tmp_path, merge=True).read(tmp_path / files[0], (8, 8))[0, :3].tolist() == [0, 1, 1]
