"""`drgrade serve`, from a camera's and an archive's side."""

import json
import socket
import stat
import struct
import threading

import psutil
import pytest
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate

from drgrade.intake.eyes import find_eyes
from tests.pacs.camera import both_eyes, call, new_uid, photograph, picture, saved, store
from tests.pacs.hospital import CAPTURE, PDF, REPORT, Archive, Service, drgrade, free_port, until
from tests.pacs.programs import require_valid
from tests.pacs.reading import current, eyes_in, predecessors_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pydicom")


def test_a_study_gets_the_graders_own_result_for_each_eye(ward, grader, tmp_path):
    (service, archive), study = ward, new_uid()
    images = both_eyes(study, 4)
    assert store(service.port, images) == [0] * 8
    listed = service.reached(study)
    assert [image["outcome"] for image in listed["images"]] == ["graded"] * 8
    assert {dataset.SOPClassUID for dataset in archive.of(study)} == {REPORT, CAPTURE, PDF}
    (report,) = current(archive.of(study, REPORT))
    expected = grader.grade(find_eyes(saved(images, tmp_path)).eyes)
    for eye, result, views in zip(eyes_in(report), expected, (images[:4], images[4:]), strict=True):
        assert (eye.side, eye.grade, eye.refer) == (result.eye, result.grade, result.refer)
        assert eye.probabilities == pytest.approx(result.probabilities, abs=1e-5)
        assert eye.images == {image.SOPInstanceUID for image in views}


def test_a_late_image_replaces_the_result_and_repeats_and_echoes_do_not(ward, tmp_path):
    (service, archive), study = ward, new_uid()
    right, left = both_eyes(study)
    store(service.port, [right])
    service.reached(study)
    first = {dataset.SOPClassUID: dataset for dataset in archive.of(study)}
    coming_back = [as_file(dataset) for dataset in first.values()]
    angiogram = photograph(study, ImageType=["ORIGINAL", "PRIMARY", "", "FA"])
    assert store(service.port, [right, angiogram, *coming_back[::2]]) == [0] * 4
    (listed,) = [it for it in service.studies() if it["uid"] == study]
    assert listed["state"] == "delivered"  # and not waiting to be graded again
    assert [image["outcome"] for image in listed["images"]] == ["graded"] + ["set aside"] * 3
    assert listed["images"][-1]["reason"] == "not a colour photograph (a result written by drgrade)"

    store(service.port, [left])
    service.reached(study, results=2)
    for sop_class in (REPORT, PDF):
        assert predecessors_of(archive.of(study, sop_class)[1]) == [first[sop_class].SOPInstanceUID]
    assert [eye.side for eye in eyes_in(archive.of(study, REPORT)[1])] == ["right", "left"]
    for path in saved(list(map(as_file, archive.of(study)[3:])), tmp_path):
        require_valid(path)


def as_file(dataset):
    dataset.ensure_file_meta()
    dataset.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
    return dataset


def test_a_corrected_side_moves_the_image_and_a_reused_uid_loses_none(ward):
    (service, archive), study = ward, new_uid()
    image = photograph(study, "R")
    store(service.port, [image])
    service.reached(study)
    image.ImageLaterality = "L"
    store(service.port, [image])
    service.reached(study, results=2)
    assert [eye.side for eye in eyes_in(archive.of(study, REPORT)[-1])] == ["left"]
    store(service.port, [photograph(study, "R", picture(1), SOPInstanceUID=image.SOPInstanceUID)])
    service.reached(study, results=3)
    assert [eye.side for eye in eyes_in(archive.of(study, REPORT)[-1])] == ["right", "left"]


def test_two_patients_under_one_study_uid_are_never_mixed(ward):
    (service, archive), study = ward, new_uid()
    images = [photograph(study), photograph(study, IssuerOfPatientID="ELSEWHERE")]
    store(service.port, images)
    until(lambda: len(archive.of(study)) == 6)
    found = {report.get("IssuerOfPatientID"): eyes_in(report)[0].images for report in archive.of(study, REPORT)}
    assert found == {image.get("IssuerOfPatientID"): {image.SOPInstanceUID} for image in images}


def test_damaged_dark_and_grey_photographs_are_referred_as_ungradable(ward):
    (service, archive), study = ward, new_uid()
    damaged = photograph(study, "R")
    damaged.PixelData = encapsulate([b"not a JPEG"])
    dark, grey = Image.new("RGB", (512, 512)), picture().convert("L").convert("RGB")
    store(service.port, [damaged, photograph(study, "L", dark), photograph(study, "L", grey)])
    listed = service.reached(study)
    assert [image["outcome"] for image in listed["images"]] == ["error", "ungradable", "ungradable"]
    assert [(eye.grade, eye.refer) for eye in eyes_in(archive.of(study, REPORT)[-1])] == [(None, True)] * 2


def test_a_refused_study_blocks_no_other_stays_visible_and_can_be_retried(ward, monkeypatch):
    (service, archive), refused, other = ward, new_uid(), new_uid()
    monkeypatch.setattr(archive, "answer", lambda dataset: 0xA900 * (dataset.StudyInstanceUID == refused))
    store(service.port, [photograph(refused), photograph(other)])
    service.reached(other)
    key = service.reached(refused, "failed")["key"]
    shown = drgrade("status", "--spool", service.spool).stdout
    assert "1 failed" in shown and f"failed     {key}" in shown and "0xA900" in shown
    listed = json.loads(drgrade("status", "--spool", service.spool, "--json").stdout)
    assert listed["counts"]["failed"] == 1

    monkeypatch.undo()
    assert drgrade("retry", "nonesuch", "--spool", service.spool).returncode == 2
    assert "1 study queued" in drgrade("retry", key, "--spool", service.spool).stdout
    service.reached(refused)
    offered = [instance for study, instance in archive.offered if study == refused]
    assert offered[:3] == offered[3:]


def test_bad_objects_get_their_dicom_status_and_leave_nothing_behind(ward):
    (service, _), study = ward, new_uid()
    large = photograph(study)
    large.add_new("ICCProfile", "OB", bytes(8_000_000))
    bad = [photograph("../../escaped"), photograph(study, SeriesInstanceUID=None), large]
    before = set(service.spool.glob("images/*"))
    assert store(service.port, bad) == [0xA900, 0xA900, 0xA700]
    assert set(service.spool.glob("images/*")) == before
    assert store(service.port, [photograph(study, PatientID="../../escaped")]) == [0]
    service.reached(study)
    assert not list(service.spool.parent.parent.rglob("*escaped*"))


def test_a_pdu_that_claims_gigabytes_ends_only_its_own_connection(ward):
    service, _ = ward
    with socket.create_connection(("127.0.0.1", service.port), timeout=50) as connection:
        connection.sendall(struct.pack(">BBL", 1, 0, 4_000_000_000))
        assert connection.recv(100) == b""
    association = call(service.port)
    assert association.send_c_echo().Status == 0
    association.release()


def test_the_service_is_private_by_default_and_logs_no_patient(ward):
    (service, _), study = ward, new_uid()
    store(service.port, [photograph(study, PatientName="Quillfeather" * 9, PatientSex="MRN-77120?")])
    service.reached(study)
    listening = [it.laddr.ip for it in psutil.Process(service.process.pid).net_connections() if it.status == "LISTEN"]
    assert set(listening) == {"127.0.0.1"}
    assert call(service.port, ae_title="SOMEONE").is_rejected
    for path in (service.spool, *service.spool.glob("images/*"), *service.spool.glob("spool.sqlite*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    kept = service.log.encode() + b"".join(path.read_bytes() for path in service.spool.glob("spool.sqlite*"))
    assert not any(secret in kept for secret in (b"Quillfeather", b"MRN-77120", b"19610708", b"ACC-1"))


def test_a_second_service_on_the_same_spool_is_refused(ward):
    service, archive = ward
    done = drgrade("serve", "--port", free_port(), "--destination", archive.address, "--spool", service.spool)
    assert done.returncode == 2 and "Another drgrade process" in done.stderr


def test_results_outlast_an_outage_and_a_kill_with_the_same_uids(started, tmp_path):
    archive, study = Archive(), new_uid()
    service = started(Service(tmp_path, archive.address, keep_hours=0))
    assert store(service.port, both_eyes(study)) == [0, 0]
    (result,) = until(lambda: [it for it in service.studies()[0]["results"] if it["attempts"] > 1])
    assert "cannot be reached" in service.studies()[0]["detail"]
    workers = psutil.Process(service.process.pid).children()
    service.kill()
    until(lambda: not any(map(is_running, workers)))
    assert len(list(service.spool.glob("images/*"))) == 2

    service.start()
    started(archive)
    service.reached(study)
    assert set(archive.stored) == set(result["objects"].values())
    until(lambda: not list(service.spool.glob("*/*.dcm")))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_service_at_its_limits_says_so_and_still_stops_cleanly(started, tmp_path):
    archive, study, stalled = started(Archive()), new_uid(), threading.Event()
    callers = ["CAMERA@127.0.0.0/8", "ELSEWHERE@192.0.2.7"]
    settings = {"allowed_callers": callers, "max_associations": 2, "max_spool_mb": 0.07, "timeout_seconds": 600}
    service = started(Service(tmp_path, archive.address, **settings))

    def stall(dataset):
        stalled.set()
        until(lambda: service.process.poll() is not None)
        return 0xA700

    archive.answer = stall
    statuses = store(service.port, both_eyes(study, 2))
    assert statuses[0] == 0 and statuses[-1] == 0xA700
    for title in ("STRANGER", "ELSEWHERE"):
        assert call(service.port, title=title).acceptor.primitive.diagnostic == 3  # calling AE title not recognised
    held = [until(lambda: (association := call(service.port)).is_established and association) for _ in range(2)]
    answer = call(service.port).acceptor.primitive
    assert (answer.result, answer.result_source, answer.diagnostic) == (2, 3, 2)  # for now: local limit exceeded

    # Callers hold their associations and the archive sits on a result, yet SIGTERM is obeyed and nothing is lost.
    until(stalled.is_set)
    assert service.close() == 0
    assert service.log.endswith("Stopped\n") and "Traceback" not in service.log
    assert [it["state"] for it in service.studies()] == ["waiting"]
    until(lambda: not any(association.is_established for association in held))


def test_a_study_that_hangs_or_kills_the_grader_blocks_no_other(started, tmp_path):
    archive, hung, crashed = started(Archive()), new_uid(), new_uid()
    service = started(Service(tmp_path, archive.address, quiet=0, grading_timeout_seconds=8))

    def worker():
        children = psutil.Process(service.process.pid).children()
        return next(child for child in children if "spawn_main" in " ".join(child.cmdline()))

    worker().suspend()
    store(service.port, [photograph(hung)])
    assert "took more than 8 s" in service.reached(hung, "failed")["detail"]
    store(service.port, [photograph(crashed)])
    service.reached(crashed)
    worker().kill()
    drgrade("retry", "--spool", service.spool)
    service.reached(hung)
