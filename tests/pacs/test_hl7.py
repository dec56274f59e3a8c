"""Messages as hl7apy reads them, and receivers that misbehave."""

import base64
from contextlib import closing

import pytest
from hl7apy.parser import parse_message

from drgrade.apps.pacs.mllp import Mllp
from drgrade.apps.pacs.outbox import Parcel
from drgrade.apps.pacs.send import Unavailable
from drgrade.apps.pacs.settings import Hl7, Peer
from tests.pacs.camera import both_eyes, new_uid, photograph, store
from tests.pacs.hospital import PDF, REPORT, Archive, Records, Service, until
from tests.pacs.reading import ACTIONS, GRADES, SIDES, action_in, eyes_in
from tests.pictures import sick, well

pytestmark = pytest.mark.xdist_group("hl7")


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    with closing(Archive().start()) as archive, closing(Records().start()) as records:
        route = {"destination": records.address, "receiving_facility": "St Eye & Ear"}
        service = Service(tmp_path_factory.mktemp("hl7"), archive.address, hl7=route, timeout_seconds=3)
        with closing(service.start()):
            yield service, archive, records


def segments(message, name):
    return [it for it in parse_message(message, find_groups=False).children if it.name == name]


def observations(message):
    """By code and sub-id."""
    return {(it.obx_3.ce_1.value, it.obx_4.to_er7() if it.obx_4 else ""): it for it in segments(message, "OBX")}


def part(observation, number=0):
    return observation.obx_5.to_er7().split("^")[number]


def test_another_parser_finds_each_eyes_side_and_grade_the_action_and_the_pdf(hospital):
    (service, archive, records), study = hospital, new_uid()
    store(service.port, [photograph(study, "R", well()), photograph(study, "L", sick(1))])
    service.reached(study)
    (message,), (report,), (pdf,) = records.of(study), archive.of(study, REPORT), archive.of(study, PDF)
    parsed, found = parse_message(message), observations(message)
    assert parsed.validate() and (parsed.name, parsed.version) == ("ORU_R01", "2.5")
    grades = {SIDES[part(found["272741003", n])]: GRADES[part(found["GRADE", n])] for n in "12"}
    assert grades == {eye.side: eye.grade for eye in eyes_in(report)} and grades["left"] >= 2 > grades["right"]
    assert ACTIONS[part(found["ACTION", ""])] == action_in(report) != "rescreen"
    (document,) = (it for it in found.values() if it.obx_2.value == "ED")
    assert base64.b64decode(part(document, 4)) == pdf.EncapsulatedDocument[: pdf.EncapsulatedDocumentLength]


def test_a_replacing_result_is_a_correction_of_the_same_order(hospital):
    (service, _, records), study = hospital, new_uid()
    for count, image in enumerate(both_eyes(study), 1):
        store(service.port, [image])
        until(lambda count=count: len(records.of(study)) == count)
    first, second = (segments(message, "OBR")[0] for message in records.of(study))
    assert (first.obr_25.value, second.obr_25.value) == ("F", "C") and first.obr_3.value == second.obr_3.value
    assert {it.obx_11.value for it in segments(records.of(study)[1], "OBX")} == {"C"}


def test_every_value_stays_one_value(hospital):
    (service, _, records), study = hospital, new_uid()
    tags = {"PatientID": "A|B~C&D^E", "AccessionNumber": "1\rOBX|9", "PatientName": "Müller|{0}^Zoë"}
    store(service.port, [photograph(study, SpecificCharacterSet="ISO_IR 192", **tags)])
    (message,) = until(lambda: records.of(study))
    header, patient, order, *rest = (line.split("|") for line in message.split("\r")[:-1])
    assert (header[5], patient[3], patient[5]) == (r"St Eye \T\ Ear", r"A\F\B\R\C\T\D\S\E", r"Müller\F\{0}^Zoë")
    assert order[18] == r"1 OBX\F\9" and [it[1] for it in rest] == [str(n + 1) for n in range(len(rest))]


@pytest.mark.parametrize("trouble", ["AE", "AR", "stall", "down"])
def test_a_receiver_that_refuses_stalls_or_restarts_loses_no_result(trouble, hospital):
    (service, archive, records), study = hospital, new_uid()
    failures = service.log.count("next attempt")
    records.answer = lambda message: None if trouble == "stall" else trouble
    if trouble == "down":
        records.close()
    store(service.port, both_eyes(study))
    until(lambda: service.log.count("next attempt") > failures and len(archive.of(study)) == 3)
    assert service.reached(study, "waiting") and not records.of(study)
    records.answer = lambda message: "AA"
    if trouble == "down":
        records.start()
    service.reached(study)
    assert {message for message in records.offered if study in message} == set(records.of(study)) != set()


def deliver(records, folder, tls=None, name="7"):
    (file := folder / f"{name}.hl7").write_bytes(b"MSH|^~\\&|||||20270101||ORU^R01|7|P|2.5\r")
    Mllp(Hl7(Peer.parse(records.address, titled=False), tls), 20).deliver(Parcel(1, "", 0, (file,), ""))


def test_an_acknowledgement_of_another_message_does_not_count(started, tmp_path):
    with pytest.raises(Unavailable, match="another message"):
        deliver(started(Records()), tmp_path, name="8")


def test_with_tls_messages_go_only_to_a_receiver_that_proves_who_it_is(keys, started, tmp_path):
    genuine, impostor = (started(Records(it.context(server=True))) for it in keys)
    deliver(genuine, tmp_path, keys[0])
    with pytest.raises(Unavailable, match="TLS"):
        deliver(impostor, tmp_path, keys[0])
    assert (len(genuine.offered), impostor.offered) == (1, [])
