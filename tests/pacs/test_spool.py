"""What the spool keeps, for how long, and what a late image makes of it."""

import io
import math
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pydicom
import pytest

from drgrade.apps.pacs import clock
from drgrade.apps.pacs.assess import assess
from drgrade.apps.pacs.intake import Rejected, examine
from drgrade.apps.pacs.jobs import GradingFailed
from drgrade.apps.pacs.settings import Settings
from drgrade.apps.pacs.spool import open_spool
from drgrade.apps.pacs.status import spool_status
from drgrade.errors import InputError
from drgrade.grading.decide import decide
from tests.pacs.camera import both_eyes, new_uid, photograph, picture
from tests.pacs.reading import action_in, comments_in, eyes_in, predecessors_of
from tests.pictures import found


def arrival(dataset):
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return examine(file.getvalue(), math.inf)


def grade(spool, grader):
    job = spool.next_job(math.inf)
    outcome = assess(job, grader)
    assert spool.finish(job, outcome)
    return pydicom.dcmread(io.BytesIO(outcome.objects["report"][1]))


class Giving:
    """The real grader with the grade overruled, so that a test can have a sick eye whatever the weights."""

    def __init__(self, grader, grade):
        self.grader, self.bundle, self.thresholds, self.findings = (
            grader,
            grader.bundle,
            grader.thresholds,
            found(grade),
        )

    def grade(self, eyes, keep):
        for eye, result in zip(eyes, self.grader.grade(eyes, keep), strict=True):
            yield decide(eye, [replace(view, findings=self.findings) for view in result.views], self.thresholds)


@pytest.fixture
def spool(tmp_path):
    with open_spool(Settings(tmp_path / "spool")) as opened:
        yield opened


@pytest.mark.parametrize(("first", "late", "expected"), [(3, 0, 3), (0, 4, 4)])
def test_a_late_view_never_hides_disease_seen_in_deleted_images(first, late, expected, spool, grader):
    study = new_uid()
    for image in both_eyes(study):
        spool.admit(arrival(image))
    reports = [grade(spool, Giving(grader, first))]
    for views, given in ((2, late), (3, 0)):
        spool.outbox.delivered(spool.outbox.next_parcel(math.inf))
        spool.purge(math.inf)
        assert not list(spool.images.iterdir())
        spool.admit(arrival(photograph(study, "R", picture(views))))
        reports.append(grade(spool, Giving(grader, given)))
        seen = [(eye.side, eye.grade, len(eye.images)) for eye in eyes_in(reports[-1])]
        assert seen == [("right", expected, views), ("left", first, 1)]
        assert predecessors_of(reports[-1]) == [reports[-2].SOPInstanceUID]


@pytest.mark.parametrize("stays", [False, True])
def test_a_result_is_withdrawn_after_its_images_are_gone_though_the_spool_names_no_patient(stays, spool, grader):
    study, wrong = new_uid(), {"PatientID": "WRONG-77", "PatientName": "Müller^Jürgen"}
    image = photograph(study, "R", picture(1), **wrong)
    for it in [image] + [photograph(study, "L", picture(2), **wrong)] * stays:
        spool.admit(arrival(it))
    first = grade(spool, Giving(grader, 3))
    spool.outbox.delivered(spool.outbox.next_parcel(math.inf))
    spool.purge(math.inf)
    kept = b"".join(path.read_bytes() for path in spool.settings.spool.rglob("*") if path.is_file())
    assert b"WRONG-77" not in kept and b"ller^" not in kept
    image.PatientID, image.PatientName = "RIGHT", "Other^Person"
    spool.admit(arrival(image))
    reports = {it.PatientID: it for it in (grade(spool, grader), grade(spool, grader))}
    withdrawal = reports["WRONG-77"]
    assert (withdrawal.PatientName, predecessors_of(withdrawal)) == (first.PatientName, [first.SOPInstanceUID])
    assert [(eye.side, eye.grade) for eye in eyes_in(withdrawal) if eye.grade] == [("left", 3)] * stays
    assert "RIGHT" in reports and "withdrawn" in comments_in(withdrawal)


def test_images_stay_until_their_time_after_delivery_and_a_repeat_is_then_still_known(spool, grader):
    image = arrival(photograph(new_uid()))
    spool.admit(image)
    spool.purge(math.inf)
    grade(spool, grader)
    spool.purge(math.inf)
    before = clock.now() - 0.001
    spool.outbox.delivered(spool.outbox.next_parcel(math.inf))
    spool.purge(before)
    assert (spool.images / image.name).read_bytes() == image.content
    spool.purge(clock.now())
    assert not list(spool.images.iterdir())
    assert not spool.admit(image) and spool.next_job(math.inf) is None


def test_a_study_waits_for_silence_and_an_image_during_grading_voids_the_result(spool, grader):
    right, left = map(arrival, both_eyes(new_uid()))
    before = clock.now() - 0.001
    spool.admit(right)
    assert spool.next_job(before) is None
    job = spool.next_job(clock.now())
    spool.admit(left)
    assert not spool.finish(job, assess(job, grader))
    assert len(eyes_in(grade(spool, grader))) == 2


def test_a_late_angiogram_of_an_unreported_eye_gets_that_eye_reported(spool, grader):
    study = new_uid()
    spool.admit(arrival(photograph(study)))
    grade(spool, grader)
    spool.admit(arrival(photograph(study, "L", ImageType=["ORIGINAL", "PRIMARY", "", "FA"])))
    left = eyes_in(grade(spool, grader))[1]
    assert (left.side, left.grade, left.refer) == ("left", None, True)


def test_backoff_outlasts_a_day_and_a_restart_and_keeps_a_studys_results_in_order(tmp_path, grader):
    with open_spool(Settings(tmp_path)) as spool:
        for image in both_eyes(new_uid()):
            spool.admit(arrival(image))
            grade(spool, grader)
        first = spool.outbox.next_parcel(clock.now())
        waits = [spool.outbox.postpone(spool.outbox.next_parcel(math.inf), "down") for _ in range(300)]
    assert waits[:4] == [1, 2, 4, 8] and max(waits) == 300 and sum(waits) > 86400
    with open_spool(Settings(tmp_path)) as spool:
        assert spool.outbox.next_parcel(clock.now()) is None
        assert spool.outbox.next_parcel(clock.now() + 301).files == first.files
        assert all(path.exists() for path in first.files)


def test_a_clock_that_is_set_back_delays_nothing(tmp_path, monkeypatch):
    with open_spool(Settings(tmp_path)) as spool:
        spool.admit(arrival(photograph(new_uid())))
        earlier = clock.now() - 3600
        monkeypatch.setattr("time.time", lambda: earlier)
        assert spool.next_job(clock.now())
    monkeypatch.setattr(clock, "_OFFSET", clock._OFFSET - 3600)  # and so the next start finds it
    with open_spool(Settings(tmp_path)) as spool:
        assert spool.next_job(clock.now())


def test_two_names_under_one_id_get_no_shared_result(spool, grader):
    study = new_uid()
    for patient, name in (("0000", "A"), ("0000", "B"), ("7", "A"), ("7", "B")):
        spool.admit(arrival(photograph(study, PatientID=patient, PatientName=name)))
    assert [(str(it.PatientName), action_in(it)) for it in (grade(spool, grader), grade(spool, grader))] == [
        ("A", "retake"),
        ("B", "retake"),
    ]
    with pytest.raises(GradingFailed, match="different names"):
        grade(spool, grader)


def test_a_failed_flush_is_not_acknowledged_and_leaves_no_trace(spool, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match="No space"):
        spool.admit(arrival(photograph(new_uid())))
    assert not list(spool.images.iterdir()) and not spool_status(spool.database)["studies"]


def test_what_is_not_dicom_is_not_understood():
    with pytest.raises(Rejected) as error:
        examine(b"not DICOM" * 100, math.inf)
    assert error.value.status == 0xC000


def test_a_folder_of_other_files_is_not_taken_for_a_spool(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "images/mine.jpg").touch()
    with pytest.raises(InputError, match="not a spool"), open_spool(Settings(tmp_path)):
        pass
    for content in (b"", b"damaged" * 1000):
        (tmp_path / "spool.sqlite").write_bytes(content)
        with pytest.raises(InputError, match="damaged"), open_spool(Settings(tmp_path)):
            pass
    assert (tmp_path / "images/mine.jpg").exists()


def restore(folder, version):
    with closing(sqlite3.connect(folder / "spool.sqlite")) as database:
        database.executescript(Path(__file__).with_name("spool_format_1.sql").read_text())
        database.execute(f"PRAGMA user_version = {version}")


def test_a_spool_of_format_1_still_opens_and_takes_a_late_image(tmp_path, grader):
    restore(tmp_path, 1)
    with open_spool(Settings(tmp_path)) as spool:
        (study,) = spool_status(spool.database)["studies"]
        assert (study["uid"], study["state"]) == ("2.25.1", "delivered")
        spool.admit(arrival(photograph("2.25.1", "L")))
        report = grade(spool, Giving(grader, 0))
    assert [(eye.side, eye.grade) for eye in eyes_in(report)] == [("right", 3), ("left", 0)]
    assert predecessors_of(report) == [study["results"][0]["objects"]["report"]]


def test_a_spool_of_a_later_format_is_refused(tmp_path):
    restore(tmp_path, 3)
    with pytest.raises(InputError, match="format version 3"), open_spool(Settings(tmp_path)):
        pass
