"""What the report, the picture and the PDF say."""

import csv

import numpy as np
import pydicom
import pytest
from pydicom import DataElement, Dataset, config

from drgrade.apps.pacs.settings import KINDS
from drgrade.core.results import NOTICE
from drgrade.grading.decide import decide_patients
from drgrade.intake.eyes import find_eyes
from drgrade.outputs.dicom.export import write_dicom
from drgrade.outputs.summary import Summary
from tests.pacs.camera import both_eyes, new_uid, photograph, picture, saved
from tests.pacs.hospital import drgrade
from tests.pacs.programs import require_valid, run
from tests.pacs.reading import action_in, comments_in, eyes_in, items, page_text, referral_in
from tests.pictures import THRESHOLDS, eye_of, found, view_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pydicom")


def result_of(path, side, grade):
    return eye_of(side, view_of(grade, path))


def written(results, grader, folder):
    def summary(patient):
        pictures = {view.path: picture() for eye in patient.eyes for view in eye.views}
        return Summary(patient=patient, model=grader.bundle.identity, thresholds=THRESHOLDS, pictures=pictures)

    return write_dicom(decide_patients(results)[1], summary, folder / "out")


def exported(results, grader, folder):
    (study,) = written(results, grader, folder)
    return {kind: folder / "out" / study / f"{kind}.dcm" for kind in KINDS}


def graded(datasets, grader, folder):
    return exported(list(grader.grade(find_eyes(saved(datasets, folder)).eyes)), grader, folder)


@pytest.mark.parametrize(("right", "left"), [(0, 1), (2, 0), (3, 4), (0, None), (None, None)])
def test_each_grade_is_coded_on_its_own_side_in_valid_objects(right, left, grader, tmp_path):
    images = both_eyes(new_uid())
    paths = saved(images, tmp_path)
    files = exported([result_of(paths[1], "left", left), result_of(paths[0], "right", right)], grader, tmp_path)
    report = pydicom.dcmread(files["report"])
    for eye, side, grade, image in zip(eyes_in(report), ("right", "left"), (right, left), images, strict=True):
        assert (eye.side, eye.grade, eye.refer) == (side, grade, grade not in (0, 1))
        assert (eye.images, eye.quality) == ({image.SOPInstanceUID}, "unusable" if grade is None else "good")
        assert eye.probabilities == ([] if grade is None else [0.96 if n == grade else 0.01 for n in range(5)])
    assert ("no referable" in comments_in(report)) == ((right, left) == (0, 1))
    assert report.ContentTemplateSequence[0].TemplateIdentifier == "1500"
    for path in files.values():
        require_valid(path)
    dump = run("dsrdump", "+Pl", files["report"])
    assert all(part in dump for part in (*grader.bundle.identity.values(), NOTICE))
    assert not [line for line in dump.splitlines() if line.startswith(("E:", "F:"))]
    text = page_text(files["pdf"])
    for side, grade in (("Right", right), ("Left", left)):
        line = next(line for line in text.splitlines() if f"{side} eye:" in line)
        assert ("Ungradable" if grade is None else f"grade {grade}") in line
    assert text.count(NOTICE) == 1


def test_the_capture_shows_each_eye_clean_and_the_heat_map_beside_the_one_that_has_it(grader, tmp_path):
    paths = saved(both_eyes(new_uid()), tmp_path)
    files = exported([result_of(paths[0], "right", None), result_of(paths[1], "left", 3)], grader, tmp_path)
    pixels = pydicom.dcmread(files["capture"]).pixel_array.astype(int)[:1300]
    right_eye, left_eye = np.array_split(pixels[..., 2] > pixels[..., 1] + 30, 2)
    clean, marked = np.array_split(left_eye, 2, axis=1)
    assert marked.sum() > 10_000 and not clean.any() and not right_eye.any()


def test_oedema_other_findings_and_what_was_not_looked_for_reach_every_object(grader, tmp_path):
    right, left = saved(both_eyes(new_uid(), PatientAge="65"), tmp_path)
    views = view_of(1, right, findings=found(1, oedema=0.9)), view_of(0, left, findings=found(0, None, other=0.8))
    files = exported([eye_of("right", views[0]), eye_of("left", views[1])], grader, tmp_path)
    report = pydicom.dcmread(files["report"])
    answers = {
        code: [it.ConceptCodeSequence[0].CodeMeaning for it in items(report, code)] for code in ("OEDEMA", "OTHER")
    }
    assert answers == {"OEDEMA": ["Yes"], "OTHER": ["No", "Yes"]} and (action_in(report), referral_in(report)) == (
        "refer",
        "Yes",
    )
    assert items(report, "NOT_LOOKED_FOR")[0].TextValue in pydicom.dcmread(files["capture"]).DerivationDescription
    assert all(
        words in page_text(files["pdf"]) for words in ("macular oedema", "Another abnormality", "Not looked for")
    )
    for path in files.values():  # The camera's age is not a valid one.
        require_valid(path)
        assert "PatientAge" not in pydicom.dcmread(path)


@pytest.mark.parametrize(
    ("character_set", "name", "printed"),
    [
        ("ISO_IR 100", "Müller^Jürgen".encode("latin-1"), "Müller, Jürgen"),
        ("ISO_IR 144", "Иванов^Пётр".encode("iso8859-5"), "Иванов, Пётр"),
        ("ISO_IR 192", "<b>O'Neil</b> & (co)^Żaneta".encode(), "<b>O'Neil</b> & (co), Żaneta"),
        ("ISO_IR 192", "שרון^דבורה".encode(), "cannot be printed"),
        ("GB18030", "Wang^XiaoDong=王^小东".encode("gb18030"), "Wang, XiaoDong"),
        (["", "ISO 2022 IR 87"], "Yamada^Tarou=山田^太郎".encode("iso2022_jp"), "Yamada, Tarou"),
        ("ISO_IR 192", "Mislabellé".encode("latin-1"), "Mislabell"),
        (None, "Undeclaréd".encode("latin-1"), "Undeclaréd"),
    ],
)
def test_identity_is_copied_byte_for_byte_in_any_character_set(character_set, name, printed, grader, tmp_path):
    image = photograph(new_uid(), SpecificCharacterSet=character_set, IssuerOfPatientID="CLINIC-9")
    image.add(DataElement("PatientName", "PN", name, validation_mode=config.IGNORE))
    image.add(DataElement("StudyDescription", "LO", name, validation_mode=config.IGNORE))
    image.IssuerOfAccessionNumberSequence = [Dataset()]
    image.IssuerOfAccessionNumberSequence[0].LocalNamespaceEntityID = name
    (path,) = saved([image], tmp_path)
    files = exported([result_of(path, "right", 0)], grader, tmp_path)
    for file in files.values():
        written = pydicom.dcmread(file)
        for element in (
            written.get_item("PatientName"),
            written.get_item("StudyDescription"),
            written.IssuerOfAccessionNumberSequence[0].get_item("LocalNamespaceEntityID"),
        ):
            assert element.value.rstrip(b" ") == name
        for keyword in ("SpecificCharacterSet", "PatientID", "IssuerOfPatientID", "StudyInstanceUID", "StudyDate"):
            assert written.get(keyword) == image.get(keyword)
    assert printed in page_text(files["pdf"])


def test_absent_identity_stays_empty_and_the_objects_are_still_valid(grader, tmp_path):
    absent = ("PatientName", "PatientID", "PatientSex", "PatientBirthDate", "AccessionNumber", "StudyID", "StudyDate")
    for path in graded([photograph(new_uid(), None, **dict.fromkeys(absent))], grader, tmp_path).values():
        require_valid(path)
        assert not any(pydicom.dcmread(path)[keyword].value for keyword in absent)


def test_odd_identity_is_copied_rather_than_refused(grader, tmp_path):
    (path,) = saved([photograph("1.02.3", PatientSex="U", PatientBirthDate="00000000")], tmp_path)
    for file in exported([result_of(path, "right", 0)], grader, tmp_path).values():
        written = pydicom.dcmread(file)
        assert (written.StudyInstanceUID, written.PatientSex, written.PatientBirthDate) == ("1.02.3", "U", "00000000")


def test_one_healthy_eye_is_not_reported_as_a_healthy_patient(grader, tmp_path):
    (path,) = saved([photograph(new_uid())], tmp_path)
    files = exported([result_of(path, "right", 0)], grader, tmp_path)
    for text in (comments_in(pydicom.dcmread(files["report"])), page_text(files["pdf"])):
        assert "Retake:" in text and "No photograph is marked as the left eye" in text
    assert items(pydicom.dcmread(files["report"]), "REFER")[-1].ConceptCodeSequence[0].CodeValue == "373068000"
    require_valid(files["capture"])


def test_an_eye_with_only_set_aside_frames_is_reported_ungradable(grader, tmp_path):
    study = new_uid()
    angiogram = {"ImageType": ["ORIGINAL", "PRIMARY", "", "FA"]}
    frames = [photograph(study), photograph(study, **angiogram), photograph(study, "L", **angiogram)]
    report = pydicom.dcmread(graded(frames, grader, tmp_path)["report"])
    right, left = eyes_in(report)
    assert right.grade is not None and right.quality == "good"
    assert (left.side, left.grade, left.refer) == ("left", None, True)
    assert "2 set aside" in comments_in(report)


@pytest.mark.parametrize(("sides", "expected"), [("R", ["right", "unknown"]), ("RL", ["right", "left"])])
def test_a_set_aside_frame_of_no_side_is_an_ungradable_eye_unless_both_are_there(sides, expected, grader, tmp_path):
    study = new_uid()
    frames = [*(photograph(study, side) for side in sides), photograph(study, None, Modality="OPT")]
    report = pydicom.dcmread(graded(frames, grader, tmp_path)["report"])
    assert [eye.side for eye in eyes_in(report)] == expected
    assert "1 set aside: not a colour photograph (OCT)" in comments_in(report)


def test_many_photographs_of_no_side_fit_one_page_with_the_worst_first(grader, tmp_path):
    study = new_uid()
    paths = saved([photograph(study, None) for _ in range(12)], tmp_path)
    files = exported([result_of(path, "unknown", 4 * (path == paths[-1])) for path in paths], grader, tmp_path)
    report = pydicom.dcmread(files["report"])
    assert [(eye.side, eye.grade) for eye in eyes_in(report)] == [("unknown", 4)] + [("unknown", 0)] * 11
    assert items(report, "REFER")[-1].ConceptCodeSequence[0].CodeMeaning == "Yes"
    text = page_text(files["pdf"])
    assert "Side unknown: Proliferative" in text and "6 more: side unknown, No DR (grade 0), rescreen" in text


def test_an_eye_listed_against_its_tags_gets_a_warning_and_no_dicom_result(grader, tmp_path, caplog):
    saved([photograph(new_uid())], tmp_path)
    (tmp_path / "list.csv").write_text("image,eye\nIM000,left\n")
    assert not written(list(grader.grade(find_eyes(tmp_path / "list.csv").eyes)), grader, tmp_path)
    assert "tagged as a right one" in caplog.text


def test_grade_writes_the_same_objects_for_a_dicomdir_export(tmp_path):
    export, study = tmp_path / "export", new_uid()
    other = both_eyes(new_uid(), PatientID="OTHER", SeriesNumber=1, InstanceNumber=1)
    saved([*both_eyes(study, 2, SeriesNumber=1, InstanceNumber=1), *other], export / "IMAGES")
    run("dcmmkdir", "-Pdv", "+r", "IMAGES", cwd=export)
    picture().save(export / "loose.jpg")
    done = drgrade("grade", export / "DICOMDIR", "--output", tmp_path / "out", "--dicom", "--no-report")
    assert done.returncode == 0, done.stderr
    rows = {row["case"]: row for row in csv.DictReader((tmp_path / "out/grades.csv").open(encoding="utf-8-sig"))}
    reports = [pydicom.dcmread(path) for path in tmp_path.glob("out/dicom/*/report.dcm")]
    assert len(list(tmp_path.glob("out/dicom/*/*.dcm"))) == 6
    assert sorted(report.PatientID for report in reports) == ["MRN-77120", "OTHER"]
    for report in reports:
        for eye in eyes_in(report):
            assert str(eye.grade) == rows[f"{report.PatientID} {eye.side}"]["grade"]
