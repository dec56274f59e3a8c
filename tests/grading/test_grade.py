import json
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from drgrade import api
from drgrade.apps.grading_job import GradingJob
from drgrade.datasets.synthetic import write_dataset
from drgrade.errors import InputError
from drgrade.intake.eyes import find_eyes
from tests.pictures import sick
from tests.support import call, drgrade, probabilities, read_json, rows, run_bundle

HEADER = "case,eye,files,status,grade,p0,p1,p2,p3,p4,p_referable,refer,reason,patient,action,p_oedema,p_other"


@pytest.fixture(scope="module")
def clinic(retina, tmp_path_factory):
    """A camera's export folder, with all that goes wrong in one."""
    folder = tmp_path_factory.mktemp("clinic")
    good = retina.resize((500, 500))
    blurred = good.filter(ImageFilter.GaussianBlur(8))
    pictures = {
        "monday/a.jpg": good,
        "tuesday/a.jpg": ImageOps.mirror(good),
        "blurred.png": blurred,
        "=cmd,é.jpg": good,
        "7_left_1.jpg": good,
        "7_left_2.jpg": sick(2),
        "7_right_1.jpg": ImageOps.mirror(good),
        "7_right_2.jpg": blurred,
    }
    for name, picture in pictures.items():
        (folder / name).parent.mkdir(exist_ok=True)
        picture.save(folder / name, quality=95)
    (folder / "cut.jpg").write_bytes((folder / "monday/a.jpg").read_bytes()[:4000])
    (folder / "phone.heic").write_bytes(b"\0" * 200)
    (folder / "Thumbs.db").write_bytes(b"x")
    (folder / "._a.jpg").write_bytes(b"x")
    return folder


@pytest.fixture(scope="module")
def graded(clinic, tmp_path_factory):
    output = tmp_path_factory.mktemp("graded")
    return output, drgrade("grade", clinic, "--output", output, "--no-report", status=1).stdout


def test_every_photograph_is_in_one_row_and_none_that_failed_looks_healthy(graded):
    output, said = graded
    assert (output / "grades.csv").read_text().splitlines()[0] == HEADER
    table = {row["case"]: row for row in rows(output / "grades.csv")}
    assert {name: (row["status"], row["eye"], row["files"].count(";") + 1) for name, row in table.items()} == {
        "7_left": ("graded", "left", 2),
        "7_right": ("partial", "right", 2),
        "'=cmd,é.jpg": ("graded", "unknown", 1),
        "blurred.png": ("ungradable", "unknown", 1),
        "cut.jpg": ("error", "unknown", 1),
        "phone.heic": ("error", "unknown", 1),
        "monday/a.jpg": ("graded", "unknown", 1),
        "tuesday/a.jpg": ("graded", "unknown", 1),
    }
    for row in table.values():
        assert bool(row["reason"]) == (row["action"] != "rescreen") == (row["refer"] == "true")
        assert (row["grade"] == "") == (row["status"] in ("ungradable", "error")) == (row["p0"] == "")
        assert (row["action"] == "rescreen") == (row["status"] == "graded" and row["grade"] in ("0", "1"))
    assert "Passed over: 2" in said and "cut.jpg" in said and "1 patient: 1 urgent" in said
    assert "read for 4 files from file and folder names" in said and "not understood for 6 files" in said
    engines = [it["engine"][:8] for it in read_json(output / "grades.json")["results"] if it["grade"] is not None]
    assert engines == ["openvino"] * 5
    assert (
        (output / "patients.csv")
        .read_text()
        .startswith("patient,visit,action,reason,left_grade,right_grade\n7,,urgent,")
    )
    assert len(rows(output / "patients.csv")) == 7


def test_a_view_is_decoded_once_whatever_runs_on_it(wglin_run, tmp_path, monkeypatch):
    sick(0, 1800).save(tmp_path / "1_left.jpg")
    opened, usual = [], Image.open
    monkeypatch.setattr(Image, "open", lambda *given, **options: opened.append(1) or usual(*given, **options))
    for number, bundle in enumerate(("mscas_net", wglin_run), 1):
        job = GradingJob(api.Grader(bundle, lesions=True), find_eyes(tmp_path / "1_left.jpg"), tmp_path / str(number))
        assert not job.run().failed and len(opened) == number
    assert len(list(tmp_path.glob("1/report_files/*.*g"))) == 4


def test_an_eye_is_graded_from_its_worst_view_and_from_nothing_else(graded, clinic):
    table = {row["case"]: row for row in rows(graded[0] / "grades.csv")}
    alone = [api.grade(clinic / f"7_left_{view}.jpg")[0] for view in (1, 2)]
    assert alone[0].grade < 2 <= alone[1].grade == int(table["7_left"]["grade"])
    assert probabilities(table["7_left"]) == pytest.approx(alone[1].probabilities, abs=1e-5)
    assert probabilities(table["monday/a.jpg"]) == pytest.approx(alone[0].probabilities, abs=1e-5)


def test_bundle_inference_writes_the_same_table(graded, clinic, tmp_path):
    with pytest.raises(SystemExit, match="1"):
        run_bundle("inference", "mscas_net", dataset_dir=clinic, output_dir=tmp_path, report=False)
    assert (tmp_path / "grades.csv").read_bytes() == (graded[0] / "grades.csv").read_bytes()


def test_grading_imports_neither_torch_nor_monai(clinic, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "drgrade", "grade", clinic / "monday", "--output", tmp_path]
    imported = {line.rsplit("|", 1)[-1].strip() for line in call(command).stderr.splitlines()}
    assert "openvino" in imported and not imported & {"torch", "monai", "mlflow", "scipy", "pandas"}


def test_a_list_groups_views_and_a_missing_file_gets_its_row(clinic, tmp_path):
    (tmp_path / "list.csv").write_text(
        f"Patient;Eye;Image\nA;OD;{clinic}/monday/a.jpg\nA;OD;{clinic}/tuesday/a.jpg\nB;;gone.jpg\n"
    )
    results = api.grade(tmp_path / "list.csv")
    assert [(it.case, it.eye, it.status, len(it.views)) for it in results] == [
        ("A right", "right", "graded", 2),
        ("gone.jpg", "unknown", "error", 1),
    ]


def test_a_killed_job_goes_on_where_it_stopped(tmp_path):
    write_dataset(tmp_path / "data", eyes=60, side=192)
    arguments = ["grade", tmp_path / "data", "--no-report", "--output"]
    journal = tmp_path / "broken/.journal/0.jsonl"
    process = subprocess.Popen([sys.executable, "-m", "drgrade", *arguments, tmp_path / "broken"])
    while not journal.exists() or journal.read_text().count("\n") < 3:
        time.sleep(0.002)
    process.send_signal(signal.SIGKILL)
    process.wait()
    first = json.loads(journal.read_text().splitlines()[1])
    first["result"]["findings"]["other"] = 0.12345  # to show that it was not made again
    journal.write_text(json.dumps(first) + '\n{"cut sh')
    drgrade(*arguments, tmp_path / "broken")
    drgrade(*arguments, tmp_path / "whole")
    resumed, whole = rows(tmp_path / "broken/grades.csv"), rows(tmp_path / "whole/grades.csv")
    assert resumed == [whole[0] | {"p_other": "0.12345"}, *whole[1:]]


def saved_again(source, folder):
    from pydicom import Dataset, uid

    picture = Image.open(source).convert("RGB")
    picture.save(folder / "as.png", compress_level=1)
    picture.save(folder / "as.tif")
    ImageOps.expand(picture, (137, 60, 45, 211)).save(folder / "padded.bmp")
    picture.resize((picture.width // 2, picture.height // 2), Image.Resampling.LANCZOS).save(folder / "half.bmp")
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.transpose(Image.Transpose.ROTATE_90).save(folder / "turned.jpg", exif=exif, quality=95)
    dataset = Dataset()
    dataset.SOPClassUID, dataset.SOPInstanceUID = uid.OphthalmicPhotography8BitImageStorage, uid.generate_uid()
    dataset.set_pixel_data(np.asarray(picture), "RGB", 8)
    dataset.save_as(folder / "IM0001", enforce_file_format=True)
    return api.grade(source)[0], api.grade(folder)


def check_alike(original, copies):
    assert [copy.grade for copy in copies] == [original.grade] * 6
    assert np.abs(np.array([copy.probabilities for copy in copies]) - original.probabilities).max() <= 0.05


def test_a_photograph_keeps_its_grade_however_it_is_saved(retina, tmp_path):
    retina.save(tmp_path / "a.jpg", quality=95)
    (tmp_path / "copies").mkdir()
    check_alike(*saved_again(tmp_path / "a.jpg", tmp_path / "copies"))


def test_real_photographs_keep_their_grades_however_they_are_saved(real_data, tmp_path):
    for source in sorted((real_data / "originals").glob("*/*")):
        check_alike(*saved_again(source, tmp_path))


def test_a_clinic_can_refit_the_decisions_to_its_own_eyes(mscas_run, eyes, tmp_path):
    write_dataset(tmp_path / "data", eyes=60, seed=2)
    drgrade(
        "calibrate", tmp_path / "data", "--bundle", mscas_run, "--sensitivity", "0.9", "--output", tmp_path / "mine"
    )
    old, new = api.load_bundle(mscas_run).manifest, api.load_bundle(tmp_path / "mine").manifest
    assert new.weights_sha256 == old.weights_sha256
    labels = {row["image"]: int(row["grade"]) for row in rows(tmp_path / "data/labels.csv")}
    results = api.grade(tmp_path / "data", bundle=tmp_path / "mine")
    assert new.calibration.cases == sum(result.status == "graded" for result in results) > 55
    assert np.mean([result.refer for result in results if labels[result.views[0].path.name] >= 2]) >= 0.9
    assert (
        "needs 20" in drgrade("calibrate", eyes, "--bundle", mscas_run, "--output", tmp_path / "few", status=2).stderr
    )


def test_no_grade_comes_from_missing_damaged_or_unknown_weights(mscas_run, eyes, tmp_path):
    bare = shutil.copytree(mscas_run / "configs", tmp_path / "bare/configs").parent
    assert "run training" in drgrade("grade", eyes, "--bundle", bare, "--output", tmp_path / "out", status=2).stderr
    with pytest.raises(InputError, match="no trained weights"):
        run_bundle("inference", "wglin", dataset_dir=eyes, output_dir=tmp_path / "out", bundle_root=bare)
    with pytest.raises(InputError, match="needs one for grading"):
        api.Grader("lesion_segmentation")
    copy = shutil.copytree(mscas_run, tmp_path / "copy")
    with (copy / "models/model.pt").open("r+b") as file:
        file.seek(50_000)
        file.write(b"flipped")
    with pytest.raises(InputError, match="checksum"):
        api.Grader(copy)
    (copy / "models/model.json").write_text(json.dumps(read_json(copy / "models/model.json") | {"format_version": 3}))
    with pytest.raises(InputError, match="Upgrade drgrade"):
        api.Grader(copy)
    assert not (tmp_path / "out/grades.csv").exists()
