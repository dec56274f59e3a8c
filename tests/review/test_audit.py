import json
from pathlib import Path

import pytest

from drgrade.apps.review.audit import audit
from drgrade.errors import InputError
from drgrade.scoring.calibration import Calibration
from drgrade.store.results import About, ResultsFolder
from tests.pictures import eye_of, view_of
from tests.support import drgrade

# The model's grades for the right and the left eye. None is ungradable.
MODEL = {"007": (0, 0), "B": (0, 2), "C": (None, 1), "D": (4, 0), "E": (0, 1), "F": (0, 0)}
SHEET = (
    "patient,eye,grade\n7,R,0\n7,L,0\nB,R,0\nB,L,0\nC,R,1\nC,L,ungradable\nD,R,3\nD,L,0\nE,R,4\nE,L,1\nF,R,0\nG,L,2\n"
)
BRITISH = "Screening round 4\n\nNHS number;Side;Retinopathy;Maculopathy\n" + "\n".join(
    ["7;OD;R0;M0", "7;OS;r0;m0", "B;OD;R0M0;", "B;OS;R0;M0", "C;OD;R1;M0", "C;OS;U;", "D;OD;R2;M0", "D;OS;R0;M0",
     "E;OD;R3A;M0", "E;OS;R1;M0", "F;OD;R0;M0", "G;OS;R1;M1"])  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    results = [
        eye_of(side, view_of(grade, Path(f"/photos/{patient}/{side}.jpg")), patient=patient, visit="2027-01-04")
        for patient, grades in MODEL.items()
        for side, grade in zip(("right", "left"), grades, strict=True)
    ]
    results += [eye_of("left", view_of(0), patient="twice", visit=visit) for visit in ("2026-01-05", "2027-01-04")]
    ResultsFolder(tmp_path).write_records(About("0", "2027-01-04", {}, Calibration(), True), results)
    return tmp_path


def audited(folder, text):
    (folder / "sheet.csv").write_text(text)
    return audit(folder, folder / "sheet.csv")


@pytest.mark.parametrize("sheet", [SHEET, BRITISH], ids=["international", "british"])
def test_figures_by_eye_and_by_patient_count_ungradable_eyes_as_referred(sheet, folder):
    found = audited(folder, sheet)
    assert list(found["counts"].values()) == [1, 2, 2, 6] and (found["eyes"], found["patients"]) == (11, 5)
    assert [found[name] for name in ("sensitivity", "specificity", "ppv", "npv")] == [1 / 3, 6 / 8, 1 / 3, 6 / 8]
    assert list(found["by_patient"]["counts"].values()) == [2, 1, 1, 1]  # F's left eye has no truth, so F is left out.
    assert found["intervals"]["sensitivity"] == pytest.approx([0.0084, 0.9057], abs=1e-4)
    assert [(it["kind"], it["patient"], it["eye"]) for it in found["disagreements"]] == [
        ("missed", "E", "right"),
        ("missed", "C", "left"),
        ("needless", "B", "left"),
        ("needless", "C", "right"),
    ]
    assert len(found["unmatched_rows"]) == 1 and ("R0, R1" in found["method"]) == (sheet is BRITISH)
    said = drgrade("audit", folder, folder / "sheet.csv").stdout
    assert "0.333 (0.008-0.906)" in said and "report.html#patient=" in said


def test_a_sheet_may_name_images_or_visits_and_maculopathy_is_referable(folder):
    (folder / "sheet.csv").write_text("image,grade\nB/left.jpg,R1M1\nD\\RIGHT,2\n")
    found = json.loads(drgrade("audit", folder, folder / "sheet.csv", "--json").stdout)
    assert (found["eyes"], found["sensitivity"], found["specificity"]) == (2, 1, None)
    assert found["intervals"]["sensitivity"][0] < 0.4
    assert (
        audited(folder, "patient,eye,grade,date\ntwice,L,2,2026-01-05\n")["disagreements"][0]["visit"] == "2026-01-05"
    )


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("patient,eye,grade\ntwice,L,2\n", "row 2: fits more than one eye"),
        ("image,grade\nleft.jpg,2\n", "row 2: fits more than one eye"),
        ("patient,eye,grade\nB,L,2\nB,L,0\n", "row 3: contradicts"),
        ("patient,eye,grade\nB,L,R4\n,R,0\n", "(?s)row 2: grade 'R4'.*row 3: names no image"),
        ("patient,grade\nB,2\n", "must have rows"),
        ("patient,eye,grade,date\nB,L,2,2020-01-01\n", "No row"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_its_row(sheet, message, folder):
    with pytest.raises(InputError, match=message):
        audited(folder, sheet)
