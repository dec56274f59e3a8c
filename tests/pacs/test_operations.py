"""Storage Commitment, health, metrics, `status` and `serve --check`."""

import json
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from pydicom import Dataset, uid
from pynetdicom import AE, evt

from tests.pacs.camera import both_eyes, new_uid, photograph, store
from tests.pacs.hospital import CAPTURE, PDF, REPORT, Archive, Records, Service, drgrade, free_port, until
from tests.pictures import blurred, well

pytestmark = pytest.mark.xdist_group("operations")
PUSH_MODEL, PHOTOGRAPH = "1.2.840.10008.1.20.1", uid.OphthalmicPhotography8BitImageStorage


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    camera_port = free_port()
    with closing(Archive((REPORT, CAPTURE, PDF, PHOTOGRAPH)).start()) as archive:
        peers = [f"LATER@127.0.0.1:{camera_port}"]
        folder = tmp_path_factory.mktemp("operations")
        service = Service(folder, archive.address, quiet=3, commitment_peers=peers, keep_hours=0)
        with closing(service.start()):
            yield service, archive, camera_port


def ask_commitment(port, title, pairs, reports):
    request, camera = Dataset(), AE(title)
    request.TransactionUID, request.ReferencedSOPSequence = new_uid(), [Dataset() for _ in pairs]
    for item, pair in zip(request.ReferencedSOPSequence, pairs, strict=True):
        item.ReferencedSOPClassUID, item.ReferencedSOPInstanceUID = pair
    camera.add_requested_context(PUSH_MODEL)
    association = camera.associate("127.0.0.1", port, ae_title="DRGRADE", evt_handlers=collecting(reports))
    assert association.send_n_action(request, 1, PUSH_MODEL, f"{PUSH_MODEL}.1")[0].Status == 0
    return association, request.TransactionUID


def collecting(reports):
    return [(evt.EVT_N_EVENT_REPORT, lambda it: reports.append((it.event_type, it.event_information)) or (0, None))]


def test_commitment_is_true_and_a_committed_image_is_kept_until_the_archive_has_it(hospital):
    (service, archive, _), study, reports = hospital, new_uid(), []
    kept, other = both_eyes(study)
    archive.answer = lambda dataset: 0xA700 * (dataset.SOPClassUID == PHOTOGRAPH)
    store(service.port, [kept, other])
    pairs = [(PHOTOGRAPH, kept.SOPInstanceUID), (CAPTURE, other.SOPInstanceUID), (PHOTOGRAPH, new_uid())]
    association, transaction = ask_commitment(service.port, "CAMERA", pairs, reports)
    ((kind, report),) = until(lambda: reports)
    association.release()
    assert (kind, report.TransactionUID) == (2, transaction)
    assert [it.ReferencedSOPInstanceUID for it in report.ReferencedSOPSequence] == [kept.SOPInstanceUID]
    assert [it.FailureReason for it in report.FailedSOPSequence] == [0x0119, 0x0112]
    until(lambda: len(archive.of(study)) == 3)
    service.kill()
    archive.answer = lambda dataset: 0
    service.start().reached(study)
    assert [it.PixelData for it in archive.of(study, PHOTOGRAPH)] == [kept.PixelData]


def test_a_listed_camera_gets_its_report_on_a_new_association_once_it_listens(hospital):
    (service, _, port), image, reports = hospital, photograph(new_uid()), []
    store(service.port, [image], title="LATER")
    association, transaction = ask_commitment(service.port, "LATER", [(PHOTOGRAPH, image.SOPInstanceUID)], [])
    association.release()
    camera = AE("LATER")
    camera.add_supported_context(PUSH_MODEL, scu_role=False, scp_role=True)
    camera.start_server(("127.0.0.1", port), block=False, evt_handlers=collecting(reports))
    try:
        kind, report = until(lambda: reports)[0]
    finally:
        camera.shutdown()
    assert (kind, report.TransactionUID, len(report.ReferencedSOPSequence)) == (1, transaction, 1)


def test_metrics_show_a_dirty_lens_by_its_camera_and_nothing_of_a_patient(hospital):
    service, clean, dirty = hospital[0], new_uid(), new_uid()
    store(service.port, both_eyes(clean), title='CLE"AN')
    store(service.port, [photograph(dirty, image=blurred(well()))], title="DIRTY")
    keys = [service.reached(study)["key"] for study in (clean, dirty)]

    def get(path):
        return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{service.settings['metrics_port']}{path}").read()

    assert json.loads(get("/health")) == {"healthy": True, "problems": []}
    text = get("/metrics").decode()
    samples = [it for family in text_string_to_metric_families(text) for it in family.samples]
    shares = {(it.labels["camera"], it.labels["action"]): it.value for it in samples if it.name.endswith("share")}
    assert (shares["DIRTY", "retake"], shares['CLE"AN', "retake"], shares['CLE"AN', "rescreen"]) == (1, 0, 1)
    assert {"drgrade_queue_depth", "drgrade_oldest_waiting_seconds", "drgrade_failed"} <= {it.name for it in samples}
    assert not [it for it in ("Quillfeather", "MRN-", "ACC-1", clean, dirty, *keys) if it in text]
    sockets = psutil.Process(service.process.pid).net_connections()
    assert {it.laddr.ip for it in sockets if it.status == "LISTEN"} == {"127.0.0.1"}


def test_status_tells_a_killed_service_from_a_running_or_stopped_one(hospital):
    service = hospital[0]

    def status():
        done = drgrade("status", "--spool", service.spool, "--json")
        return json.loads(done.stdout)["service"], done.returncode

    assert status() == ("running", 0)
    service.kill()
    assert status() == ("dead", 1)
    assert service.start().close() == 0 and status() == ("stopped", 0)
    service.start()


def test_check_names_the_part_that_fails_and_sends_nothing(started, tmp_path):
    archive, records = started(Archive()), Records()
    (config := tmp_path / "service.yaml").write_text(f"hl7: {{destination: '{records.address}'}}")
    command = ["serve", "--check", "--spool", tmp_path / "spool", "--destination", archive.address, "--config", config]
    done = drgrade(*command)
    assert done.returncode == 1 and "FAILED  HL7 receiver" in done.stdout and done.stdout.count("ok ") == 4
    started(records)
    assert drgrade(*command).returncode == 0
    assert not archive.offered and not records.offered
