"""Archives that answer badly, and TLS in both directions."""

import io
import json
import socket
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from pydicom import Dataset, uid

from drgrade.apps.pacs.send import Refused, Unavailable, open_archive
from drgrade.apps.pacs.settings import Settings, Tls
from drgrade.errors import InputError
from tests.pacs.camera import both_eyes, call, new_uid, photograph, store
from tests.pacs.hospital import CAPTURE, PDF, REPORT, Archive, Service, drgrade
from tests.pacs.reading import eyes_in


def result():
    objects = [photograph("1.2", SOPClassUID=kind, SOPInstanceUID=f"1.2.{n}") for n, kind in enumerate((PDF, REPORT))]
    for dataset in objects:
        del dataset.PixelData
        dataset.file_meta.TransferSyntaxUID, dataset.preamble = uid.ExplicitVRLittleEndian, bytes(128)
    return objects


def outcome(settings):
    try:
        open_archive(settings).send(result())
    except (Refused, Unavailable) as error:
        return type(error)
    return None


class Web(ThreadingHTTPServer):
    """A DICOMweb server whose `answer` turns a path and query into a status, a content type and a body."""

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.seen = answer, []
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}/web"
        if tls:
            self.socket = tls.context(server=True).wrap_socket(self.socket, server_side=True)

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.headers)
        address = urlsplit(self.path)
        status, kind, body = self.server.answer(address.path, parse_qs(address.query))
        self.send_response(status)
        for name, value in (("Content-Type", kind), ("Content-Length", len(body)), ("Location", "/login")):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def receipt(status, failure=0):
    answer, first, second = Dataset(), Dataset(), Dataset()
    first.ReferencedSOPInstanceUID, second.ReferencedSOPInstanceUID = "1.2.0", "1.2.1"
    answer.ReferencedSOPSequence = [first] if failure else [first, second]
    if failure:
        second.FailureReason, answer.FailedSOPSequence = failure, [second]
    return status, "application/dicom+json; charset=utf-8", answer.to_json().encode()


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (0, None),
        (0xB000, None),
        (0x0111, None),
        (0xA700, Unavailable),
        (0xA770, Refused),
        (0xA779, Refused),
        (0xC000, Refused),
    ],
)
def test_a_c_store_status_means_delivered_later_or_refused(status, expected, started, tmp_path):
    archive = started(Archive())
    archive.answer = lambda dataset: status
    assert outcome(Settings(tmp_path, archive.address)) is expected


@pytest.mark.parametrize(("classes", "stored"), [((REPORT,), ["1.2.1"]), ((CAPTURE,), [])])
def test_an_archive_gets_the_classes_that_it_takes_and_the_rest_is_a_refusal(classes, stored, started, tmp_path):
    archive = started(Archive(classes))
    assert outcome(Settings(tmp_path, archive.address)) is Refused
    assert list(archive.stored) == stored


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (receipt(200), None),
        (receipt(202, 0xC000), Refused),
        (receipt(202, 0xA700), Unavailable),
        (receipt(409, 0x0111), None),
        (receipt(409, 45070), None),
        (receipt(202, 45071), Unavailable),
        (receipt(202, 0xB000), Refused),
        ((409, "text/plain", b"no"), Refused),
        ((415, "text/plain", b""), Refused),
        ((401, "text/plain", b""), Unavailable),
        ((503, "text/plain", b""), Unavailable),
        ((200, "text/html", b"<h1>Please log in</h1>"), Unavailable),
        ((302, "text/html", b""), Unavailable),
    ],
)
def test_stow_counts_as_delivered_only_what_the_archive_stored(answer, expected, started, tmp_path, monkeypatch):
    monkeypatch.setenv("DRGRADE_DESTINATION_TOKEN", "s3cret")
    web = started(Web(lambda *_: answer))
    assert outcome(Settings(tmp_path, web.url)) is expected
    (headers,) = web.seen
    assert (headers["Authorization"], headers["Host"]) == ("Bearer s3cret", f"127.0.0.1:{web.server_port}")


def test_a_token_is_read_from_its_file_at_each_use(started, tmp_path):
    web, file = started(Web(lambda *_: receipt(200))), tmp_path / "token"
    file.write_text("first\n")
    archive = open_archive(Settings(tmp_path, web.url, destination_token_file=file))
    archive.send(result())
    file.write_text("second")
    archive.send(result())
    assert [headers["Authorization"] for headers in web.seen] == ["Bearer first", "Bearer second"]


def test_a_pull_grades_no_study_that_it_fetched_in_part_and_finishes_it_next_time(started, tmp_path, monkeypatch):
    monkeypatch.setenv("DRGRADE_SOURCE_TOKEN", "s3cret")
    broken, whole = new_uid(), new_uid()
    images = [*both_eyes(broken), photograph(whole), photograph(whole, SOPClassUID=uid.RawDataStorage)]
    down = {images[1].SOPInstanceUID}

    def answer(path, query):
        if not query:
            (image,) = [image for image in images if path.endswith(image.SOPInstanceUID)]
            image.save_as(file := io.BytesIO(), enforce_file_format=True)
            body = b"--x\r\nContent-Type: application/dicom\r\n\r\n" + file.getvalue() + b"\r\n--x--"
            return 500 if image.SOPInstanceUID in down else 200, "multipart/related; boundary=x", body
        matches = images[1:3] if path.endswith("studies") else [it for it in images if it.StudyInstanceUID in path]
        page = matches[int(query["offset"][0]) :][:1]  # fewer than were asked for, as a server's own cap gives
        return 200, "application/dicom+json", json.dumps([image[:0x00280000].to_json_dict() for image in page]).encode()

    web, archive = started(Web(answer)), started(Archive())
    command = ["pull", web.url, "--spool", tmp_path, "--accession", "ACC-1", "--destination", archive.address]
    done = drgrade(*command)
    assert (done.returncode, done.stdout.strip()) == (1, "1 failed, 1 delivered"), done.stderr
    assert "HTTP 500" in done.stderr and "ACC-1" not in done.stderr and not archive.of(broken)
    assert "passed over 1 of Raw Data Storage" in done.stderr
    down.clear()
    assert drgrade(*command).stdout.strip() == "2 delivered"
    assert [len(eyes_in(report)) for study in (broken, whole) for report in archive.of(study, REPORT)] == [2, 1]
    assert {headers["Authorization"] for headers in web.seen} == {"Bearer s3cret"}


def test_an_archive_that_ignores_paging_is_an_error_and_not_a_short_list(started, tmp_path):
    page = json.dumps([photograph(new_uid())[:0x00280000].to_json_dict()]).encode()
    web = started(Web(lambda *_: (200, "application/dicom+json", page)))
    done = drgrade("pull", web.url, "--spool", tmp_path, "--since", "2020-01-01", "--page-size", 1)
    assert done.returncode == 2 and "ignores paging" in done.stderr


def test_with_tls_only_signed_callers_get_in_and_results_leave_encrypted(keys, started, tmp_path):
    (member, stranger), study = keys, new_uid()
    archive = started(Archive(ssl_context=member.context(server=True)))
    files = {key: str(path) for key, path in vars(member).items()}
    service = started(Service(tmp_path, archive.address, listen_tls=files, destination_tls=files, timeout_seconds=900))
    with closing(socket.create_connection(("127.0.0.1", service.port))):  # A silent caller holds up nobody.
        assert store(service.port, [photograph(study)], tls_args=(member.context(server=False), "127.0.0.1")) == [0]
    for tls in (stranger, Tls(authority=member.authority), None):
        assert not call(service.port, tls_args=tls and (tls.context(server=False), "127.0.0.1")).is_established
    service.reached(study)
    assert len(archive.of(study)) == 3


def test_results_go_to_no_archive_that_cannot_prove_who_it_is(keys, started, tmp_path):
    member, stranger = keys
    impostor = started(Archive(ssl_context=stranger.context(server=True)))
    assert outcome(Settings(tmp_path, impostor.address, destination_tls=member)) is Unavailable
    assert not impostor.offered
    for tls, expected in ((member, None), (stranger, Unavailable)):
        web = started(Web(lambda *_: receipt(200), tls))
        assert outcome(Settings(tmp_path, web.url, destination_tls=member)) is expected
    with pytest.raises(InputError, match="Cannot load"):
        open_archive(Settings(tmp_path, impostor.address, destination_tls=Tls(member.certificate, stranger.key)))
