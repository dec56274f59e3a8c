"""Every output gives the same advice."""

import re

import pandas as pd
import pydicom
from PIL import Image

from drgrade import api
from drgrade.export.mlflow_model import GradingModel
from tests.pacs.camera import new_uid, photograph, saved
from tests.pacs.reading import action_in, eyes_in, page_text
from tests.pictures import blurred, sick, well
from tests.support import drgrade, rows

STUDIES = {
    "healthy": ([("R", well()), ("L", well(1))], "rescreen"),
    "one sick eye": ([("R", well()), ("L", sick(1))], "urgent"),
    "one view dark": ([("R", well()), ("L", well(1)), ("L", Image.eval(well(3), lambda level: level // 20))], "retake"),
    "one eye blurred": ([("R", blurred(well())), ("L", well(1))], "retake"),
    "one eye only": ([("R", well())], "retake"),
    "one photograph twice": ([("R", well()), ("L", well())], "retake"),
    "a sick eye of no side": ([("R", well()), ("L", well(1)), (None, sick(2))], "urgent"),
}
WORDS = {"Refer urgently": "urgent", "Refer": "refer", "Retake": "retake", "Rescreen": "rescreen"}


def test_the_tables_page_terminal_api_model_pdf_and_structured_report_agree(page, grader, tmp_path):
    images = []
    for name, (views, _) in STUDIES.items():
        study = new_uid()
        images += [photograph(study, side, picture, PatientID=name) for side, picture in views]
    paths, out = saved(images, tmp_path / "in"), tmp_path / "out"
    said = drgrade("grade", tmp_path / "in", "-o", out, "--dicom").stdout
    expected = {name: action for name, (_, action) in STUDIES.items()}
    eyes = {(row["patient"], row["eye"]): row["action"] for row in rows(out / "grades.csv")}

    assert {row["patient"]: row["action"] for row in rows(out / "patients.csv")} == expected
    assert "7 patients: 2 urgent, 0 refer, 4 retake, 1 rescreen." in said and "Not looked for" in said

    results = api.grade(tmp_path / "in")
    assert {patient.id: patient.action for patient in results.patients} == expected
    assert {(result.patient, result.eye): result.action for result in results} == eyes

    model = GradingModel()
    model.grader = grader
    answer = model.predict(None, pd.DataFrame({"image": [path.read_bytes() for path in paths]})).to_dict("records")
    assert {row["patient"]: row["patient_action"] for row in answer} == expected
    assert {(row["patient"], row["eye"]): row["action"] for row in answer} == eyes

    page.goto((out / "report.html").as_uri())
    shown = page.eval_on_selector_all(
        "#rows a", "all => all.map(it => [it.querySelector('bdi').innerText, it.querySelector('.badge').innerText])"
    )
    assert {name: WORDS[words] for name, words in shown} == expected and "Not looked for" in page.inner_text("footer")

    studies = list(out.glob("dicom/*"))
    assert len(studies) == len(STUDIES)
    for study in studies:
        report, text = pydicom.dcmread(study / "report.dcm"), page_text(study / "pdf.dcm")
        assert action_in(report) == expected[report.PatientID] == WORDS[re.search(f"({'|'.join(WORDS)}):", text)[1]]
        assert (
            all(eye.action == eyes[report.PatientID, eye.side] for eye in eyes_in(report)) and "Not looked for" in text
        )
