"""A results folder across reruns: nothing is lost, hidden or left stale."""

import csv
import os
import shutil
import stat
import subprocess

import pytest

from drgrade import api
from drgrade.models.bundle import locate
from tests.pacs.camera import both_eyes, new_uid, saved
from tests.pictures import sick, well, write_all
from tests.support import ROOT, call, drgrade, rows


@pytest.fixture
def photos(tmp_path):
    return write_all(tmp_path / "photos", {"1_left.jpg": well(), "1_right.jpg": well(1)})


def test_new_files_are_added_but_earlier_results_are_never_dropped_silently(photos, tmp_path):
    output = photos / "results"  # where a nurse would put it
    drgrade("grade", photos, "--output", output)
    write_all(photos, {"2_left.jpg": sick()})
    drgrade("grade", photos, "--output", output)
    before = (output / "grades.csv").read_text()
    assert [row["action"] for row in rows(output / "patients.csv")] == ["rescreen", "urgent"]
    (photos / "2_left.jpg").unlink()
    assert "holds results" in drgrade("grade", photos, "--output", output, status=2).stderr
    assert (output / "grades.csv").read_text() == before
    drgrade("grade", photos / "1_left.jpg", "--output", output, "--overwrite", "--no-report")
    assert len(rows(output / "grades.csv")) == 1 and not (output / "report.html").exists()
    assert not list(output.glob("report_files/*.jpg"))


def test_a_replaced_photograph_regrades_its_eye_alone_and_the_earlier_result_stays_on_record(photos, tmp_path):
    path, output = photos / "1_left.bmp", tmp_path / "out"
    (photos / "1_left.jpg").unlink()
    well().save(path)
    drgrade("grade", photos, "-o", output, "--no-report")
    before = path.stat()
    sick().save(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    drgrade("grade", photos, "-o", output, "--no-report")
    assert [row["action"] for row in rows(output / "grades.csv")] == ["urgent", "rescreen"]
    assert [(row["case"], row["action"]) for row in rows(output / "earlier.csv")] == [("1_left", "rescreen")]
    assert (output / ".journal/0.jsonl").read_text().count("\n") == 3


@pytest.mark.parametrize("name", ["grades.csv", "patients.csv"])
def test_an_edited_table_stops_the_command_until_it_is_moved(name, photos, tmp_path):
    command = ["grade", photos, "-o", tmp_path / "out", "--no-report"]
    drgrade(*command)
    table = tmp_path / "out" / name
    table.write_text(edited := table.read_text().replace("\n", ",called\n"))
    assert f"{name} was changed" in drgrade(*command, status=2).stderr and table.read_text() == edited
    table.rename(tmp_path / "mine.csv")
    drgrade(*command)
    assert table.exists()


def test_dicom_results_hide_no_input_and_go_with_their_patient(tmp_path):
    first = saved(both_eyes(new_uid()), tmp_path / "dicom")
    drgrade("grade", "dicom", "-o", ".", "--dicom", cwd=tmp_path)
    (tmp_path / "dicom/.drgrade-output").touch()  # as release 0.1.0 left it
    assert {view.path for result in api.grade(tmp_path) for view in result.views} == set(first)
    (earlier,) = tmp_path.glob("dicom/*/report.dcm")
    saved(both_eyes(new_uid(), PatientID="OTHER"), tmp_path / "other")
    drgrade("grade", "other", "-o", ".", "--dicom", "--overwrite", cwd=tmp_path)
    assert not earlier.parent.exists() and len(list(tmp_path.glob("dicom/*/*.dcm"))) == 3
    assert all(path.exists() for path in first)


def test_a_folder_of_the_users_own_is_never_taken_for_the_reports_pictures(tmp_path):
    write_all(tmp_path / "report_files", {"1_left.jpg": well()})
    assert "already holds" in drgrade("grade", "report_files", "-o", ".", "--overwrite", cwd=tmp_path, status=2).stderr
    assert len(api.grade(tmp_path)) == 1


def test_results_and_a_named_cache_are_private_to_the_user(photos, tmp_path):
    (photos / "labels.csv").write_text("image,grade\n1_left,0\n")
    options = {"umask": 0o022, "env": os.environ | {"DRGRADE_CACHE_DIR": str(tmp_path / "made/cache")}}
    drgrade("grade", photos, "-o", tmp_path / "made/out", **options)
    drgrade("inspect", photos, **options)
    made = list(tmp_path.glob("made/**/*"))
    assert len(made) > 15 and [path for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_name_is_no_formula_and_one_file_whatever_separates_the_columns(separator, tmp_path):
    write_all(tmp_path / "in", dict.fromkeys(["x;=1+1;y.jpg", "=cmd.jpg", "a\t@b.jpg"], well(0, 256)))
    drgrade("grade", tmp_path / "in", "-o", tmp_path / "out", "--no-report")
    for table in tmp_path.glob("out/*.csv"):
        cells = [cell for row in csv.reader(table.read_text().splitlines(), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    assert [row["files"].count(";") for row in rows(tmp_path / "out/grades.csv")] == [0, 0, 0]


def test_a_cache_that_cannot_be_written_costs_one_line(photos, tmp_path):
    (tmp_path / "full").touch()
    environment = os.environ | {"DRGRADE_CACHE_DIR": str(tmp_path / "full")}
    done = drgrade("grade", photos, "-o", tmp_path / "out", "--no-report", env=environment)
    assert done.stderr.count("\n") == 1 and str(tmp_path / "full") in done.stderr
    assert len(rows(tmp_path / "out/grades.csv")) == 2


def test_a_damaged_lesion_model_is_an_error(monkeypatch, tmp_path):
    for name in ("mscas_net", "lesion_segmentation"):
        shutil.copytree(locate(name), tmp_path / name)
    (tmp_path / "lesion_segmentation/models/model.pt").write_bytes(b"damaged")
    monkeypatch.setattr("drgrade.models.bundle.shipped", lambda name: tmp_path)
    with pytest.raises(api.InputError, match=r"lesion_segmentation.*damaged"):
        api.Grader(lesions=True)


def test_a_checkout_with_windows_line_endings_grades(photos, tmp_path):
    if subprocess.run(["git", "rev-parse"], cwd=ROOT).returncode:
        pytest.skip("not a git checkout")
    for source in [*ROOT.glob("bundles/mscas_net/models/*"), *ROOT.glob(".gitattributes")]:
        (target := tmp_path / "origin" / source.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    for command in ("init -q", "add -A", f"-c core.autocrlf=true checkout-index -a --prefix={tmp_path}/clone/"):
        call(["git", *command.split()], cwd=tmp_path / "origin")
    bundle = tmp_path / "clone/bundles/mscas_net"
    assert b"\r\n" in (bundle / "models/model.json").read_bytes()
    assert [result.engine[:8] for result in api.grade(photos, bundle=bundle)] == ["openvino"] * 2
