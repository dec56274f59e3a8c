"""A study is cleared only when nothing that was offered for it is missing or unseen."""

import socket
import time
from contextlib import contextmanager
from threading import Thread

import numpy as np
import pytest

from tests.pacs.camera import both_eyes, new_uid, photograph, picture, store, with_pixels
from tests.pacs.hospital import REPORT, Archive, Service, until
from tests.pacs.reading import action_in, comments_in, current, eyes_in, referral_in
from tests.pictures import sick

pytestmark = pytest.mark.xdist_group("ward")


def latest(ward, study, results):
    service, archive = ward
    service.reached(study, results=results)
    (report,) = current(archive.of(study, REPORT))
    return report


@contextmanager
def line_to(port, limit=None, pause=0.0):
    """A relay that passes on a sender's bytes slowly, or breaks after `limit` of them."""

    def relay():
        with listener.accept()[0] as sender, socket.create_connection(("127.0.0.1", port)) as service:

            def answers():
                while chunk := service.recv(4096):
                    sender.sendall(chunk)

            Thread(target=answers, daemon=True).start()
            passed = 0
            while (limit is None or passed < limit) and (chunk := sender.recv(2048)):
                service.sendall(chunk)
                passed += len(chunk)
                time.sleep(pause)
            service.shutdown(socket.SHUT_RDWR)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=relay, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.parametrize("status", [0xA700, 0xA900], ids=hex)
def test_a_refused_photograph_leaves_its_study_undetermined_until_it_arrives(status, ward):
    study, service = new_uid(), ward[0]
    third = photograph(study, "R", picture(2))
    refused = photograph(study, SOPInstanceUID=third.SOPInstanceUID)
    if status == 0xA700:
        with_pixels(refused, np.zeros((1100, 1100, 3), np.uint8))
    else:
        del refused.SeriesInstanceUID
    assert store(service.port, [*both_eyes(study), refused]) == [0, 0, status]
    report = latest(ward, study, 1)
    assert (referral_in(report), action_in(report)) == ("Undetermined", "retake")
    assert "a photograph from 'CAMERA' is missing" in service.log
    assert store(service.port, [third]) == [0]
    assert action_in(latest(ward, study, 2)) == "rescreen"


@pytest.mark.parametrize("limit", [3000, 20_000])
def test_a_photograph_that_is_cut_off_leaves_its_study_undetermined_until_it_arrives(limit, ward):
    study, service = new_uid(), ward[0]
    assert store(service.port, both_eyes(study)) == [0, 0]
    assert action_in(latest(ward, study, 1)) == "rescreen"
    third = photograph(study, "L", picture(2))
    with line_to(service.port, limit) as port:
        assert store(port, [third]) == [None]
    assert referral_in(latest(ward, study, 2)) == "Undetermined"
    assert "cut off in transfer" in service.log
    assert store(service.port, [third]) == [0]
    assert action_in(latest(ward, study, 3)) == "rescreen"


def test_a_photograph_with_no_colour_beside_a_healthy_one_calls_for_a_retake(ward):
    study = new_uid()
    store(ward[0].port, [*both_eyes(study), photograph(study, "L", picture(2).convert("L").convert("RGB"))])
    report = latest(ward, study, 1)
    assert {eye.side: eye.action for eye in eyes_in(report)} == {"right": "rescreen", "left": "retake"}
    assert action_in(report) == "retake"


def test_an_image_that_moves_to_another_patient_is_withdrawn_from_the_first(ward):
    wrong, right = new_uid(), new_uid()
    image = photograph(wrong, "R", sick(), PatientID="WRONG")
    store(ward[0].port, [image])
    assert referral_in(latest(ward, wrong, 1)) == "Yes"
    image.StudyInstanceUID, image.PatientID = right, "RIGHT"
    store(ward[0].port, [image])
    assert referral_in(latest(ward, right, 1)) == "Yes"
    withdrawal = latest(ward, wrong, 2)
    assert (withdrawal.PatientID, referral_in(withdrawal)) == ("WRONG", "Undetermined")
    assert "withdrawn" in comments_in(withdrawal) and not any(eye.grade for eye in eyes_in(withdrawal))


def test_a_slow_sender_that_is_never_silent_is_served(started, tmp_path):
    service, image = started(Service(tmp_path, started(Archive()).address, timeout_seconds=2)), photograph(new_uid())
    with line_to(service.port, pause=5 * 2048 / len(image.PixelData)) as port:
        assert store(port, [image]) == [0]
    until(lambda: "object from 'CAMERA' stored" in service.log)
