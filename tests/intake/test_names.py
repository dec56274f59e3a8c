from pathlib import PurePosixPath

import pytest

from drgrade.errors import InputError
from drgrade.intake.eyes import find_eyes
from drgrade.intake.names import NamePattern, parse_path

# Each name, and its patient, side, field and visit.
NAMES = {
    "10_left.jpeg": ("10", "left", None, ""),
    "7_r2.jpg": ("7", "right", None, ""),
    "12 Right (2).jpg": ("12", "right", None, ""),
    "P0042-OS-disc.png": ("P0042", "left", 1, ""),
    "20_28096452_left_05.jpg": ("20_28096452", "left", 0, ""),
    "P100_RE_1.jpg": ("P100", "right", None, ""),
    "P100_LE.JPG": ("P100", "left", None, ""),
    "1221_OD_f_2.jpg": ("1221", "right", None, ""),
    "1221_OI_f_3.jpg": ("1221", "left", None, ""),
    "N1_R_macula_2.jpg": ("N1", "right", 0, ""),
    "N1_macula_L.jpg": ("N1", "left", 0, ""),
    "N1_L_disc_retake.jpg": ("N1", "left", 1, ""),
    "P300_left_2027-01-04.jpg": ("P300", "left", None, "2027-01-04"),
    "2027-01-04_P300_left.jpg": ("P300", "left", None, "2027-01-04"),
    "P300_20270104_103012_OD.jpg": ("P300", "right", None, "2027-01-04"),
    "P300_OD_04.01.2027.jpg": ("P300", "right", None, "04.01.2027"),
    "20190311_left.jpg": ("20190311", "left", None, ""),
    "Smith_John_55012_OS_colour.tif": ("Smith_John_55012", "left", None, ""),
    "OD_55012.jpg": ("55012", "right", None, ""),
    "55012left.jpg": ("55012", "left", None, ""),
    "9434765870/OD/1.jpg": ("9434765870", "right", None, ""),
    "9434765870/OS/IMG_0012.JPG": ("9434765870", "left", None, ""),
    "p1/left/macula.jpg": ("p1", "left", 0, ""),
    "patient 17/right eye.jpg": ("patient 17", "right", None, ""),
    "P5/2027-01-04/OS_1.jpg": ("P5", "left", None, "2027-01-04"),
    "2027-01-04/P5/LE.jpg": ("P5", "left", None, "2027-01-04"),
    "P5_OD/2.jpg": ("P5", "right", None, ""),
    "left/10432.jpg": ("10432", "left", None, ""),
    "2/10_left.jpg": ("10", "left", None, ""),
    # A side and no patient.
    "photo_left_1.jpg": ("", "left", None, ""),
    "batch1/left/001.jpg": ("", "left", None, ""),
    "2027/left.jpg": ("", "left", None, ""),
    # Nothing is plain.
    "IDRiD_001.jpg": ("", "unknown", None, ""),
    "12_left_right.jpg": ("", "unknown", None, ""),
    "12_left_mask.png": ("", "unknown", None, ""),
    "cleft1.jpg": ("", "unknown", None, ""),
    "Smith_R.jpg": ("", "unknown", None, ""),
    "R_Smith_1234.jpg": ("", "unknown", None, ""),
    "P100L.jpg": ("", "unknown", None, ""),
    "site2_left_10432.jpg": ("", "unknown", None, ""),
    "right/7_left.jpg": ("7", "unknown", None, ""),
}


@pytest.mark.parametrize("name", NAMES)
def test_a_name_gives_what_is_plain_in_it_and_no_more(name):
    named = parse_path(PurePosixPath(name))
    assert (named.patient, named.side, named.field, named.visit) == NAMES[name]


def eyes_of(folder, names, pattern=None):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"\xff\xd8\xff")
    return sorted((eye.patient, eye.visit, eye.side, len(eye.views)) for eye in find_eyes(folder, pattern).eyes)


def test_dates_and_folders_keep_visits_apart_and_retakes_stay_with_their_eye(tmp_path):
    names = ["P3_left_2027-01-04.jpg", "P3_left_2026-01-05.jpg", "N1_R_macula.jpg", "N1_R_macula_2.jpg"]
    assert eyes_of(tmp_path, [*names, "north/10_left.jpg", "south/10_right.jpg"]) == [
        ("10", "[north]", "left", 1),
        ("10", "[south]", "right", 1),
        ("N1", "", "right", 2),
        ("P3", "2026-01-05", "left", 1),
        ("P3", "2027-01-04", "left", 1),
    ]


def test_a_file_of_no_side_among_a_patients_own_is_theirs(tmp_path):
    found = eyes_of(tmp_path, ["P1/left.jpg", "P1/extra.jpg", "P2_left.jpg", "P2_both.jpg", "P22_both.jpg"])
    assert [(patient, side) for patient, _, side, _ in found] == [
        ("", "unknown"), ("P1", "left"), ("P1", "unknown"), ("P2", "left"), ("P2", "unknown")]  # fmt: skip


def test_a_cameras_counter_does_not_make_one_patient_of_many(tmp_path):
    assert eyes_of(tmp_path, [f"unit1_left_{number:03}.jpg" for number in range(40)]) == [("", "", "left", 1)] * 40


@pytest.mark.parametrize("pattern", ["{patient}/scan-*-{eye}", r"(?P<patient>\w+)/scan-\d+-(?P<eye>[LR])"])
def test_a_pattern_reads_the_rest(pattern, tmp_path):
    names = ["smith/scan-1-L.jpg", "smith/scan-22-L.jpg", "smith/scan-3-R.jpg", "9_left.jpg"]
    assert eyes_of(tmp_path, names, pattern) == [
        ("9", "", "left", 1),
        ("smith", "", "left", 2),
        ("smith", "", "right", 1),
    ]


@pytest.mark.parametrize("pattern", ["{pateint}_{eye}", "scan-*", "(?P<patient>"])
def test_a_wrong_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="pattern"):
        NamePattern(pattern)
