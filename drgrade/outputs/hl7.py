"""A study's result as an HL7 v2.5 ORU^R01, with the structured report's codes and the PDF."""

import base64
import re
import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime

import hl7
from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from ..core.reasons import Action
from ..core.results import NOTICE, Result
from .dicom import structured_report as report
from .dicom.study import Study
from .summary import findings_of, quality_of

Value = str | Sequence[str]  # a field, or its components
Observation = tuple[str, Code, str, Value, str]  # its type, name, sub-id, value and abnormal flag
FLAGS = {Action.URGENT: "AA", Action.REFER: "A", Action.RETAKE: "A", Action.RESCREEN: "N"}
SYNTAX = hl7.parse("MSH|^~\\&|")


def _escaped(text: str) -> str:
    """The library would write other scripts as hexadecimal that no receiver reads, so it gets the ASCII alone."""
    return re.sub(r"[ -~]+", lambda run: SYNTAX.escape(run[0]), re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text))


def _segment(name: str, fields: dict[int, Value]) -> str:
    def written(value: Value) -> str:
        return "^".join(map(_escaped, [value] if isinstance(value, str) else value)).rstrip("^")

    first = 3 if name == "MSH" else 1  # Its first two fields are the separators themselves.
    start = [name, "^~\\&"] if name == "MSH" else [name]
    return "|".join([*start, *(written(fields.get(number, "")) for number in range(first, max(fields) + 1))])


def _coded(code: Code) -> tuple[str, str, str]:
    return code.value, code.meaning, code.scheme_designator


def _of_eye(eye: Result, sub_id: str) -> Iterator[Observation]:
    side = report.LATERALITY.get(eye.eye, codes.SCT.Unknown)
    yield "CWE", codes.SCT.Laterality, sub_id, _coded(side), ""
    yield "CWE", report.GRADE, sub_id, _coded(report.GRADE_CODES[eye.grade]), ""
    yield "CWE", report.EYE_ACTION, sub_id, _coded(report.ACTION_CODES[eye.action]), FLAGS[eye.action]
    for question, answer in report.answers_of(eye):
        yield "CWE", question, sub_id, _coded(answer), ""
    for name, chance in report.chances_of(eye):
        yield "NM", name, sub_id, f"{chance:.4f}", ""
    yield "TX", codes.DCM.Comment, sub_id, "; ".join(filter(None, [findings_of(eye), quality_of(eye)])), ""


def _observations(study: Study, study_uid: str) -> Iterator[Observation]:
    action = study.patient.final_action
    yield "CWE", report.ACTION, "", _coded(report.ACTION_CODES[action]), FLAGS[action]
    for number, eye in enumerate(study.eyes, 1):
        yield from _of_eye(eye, str(number))
    yield "TX", report.NOT_LOOKED_FOR, "", study.limits, ""
    yield (
        "TX",
        codes.DCM.Comment,
        "",
        " ".join([f"{study.headline}.", *study.notes, f"{study.model_line}.", NOTICE]),
        "",
    )
    yield "ST", codes.DCM.Study, "", study_uid, ""


def result_message(study: Study, header: Dataset, pdf: bytes, order: str, route: Sequence[str]) -> tuple[str, bytes]:
    """Its control id, and the message. `order` is the same for each result of a study, so a later one replaces it.

    `route` is the sending application and facility, then the receiving ones.
    """

    def text(keyword: str, pattern: str = ".*") -> str:
        found = re.match(pattern, str(header.get(keyword) or "").strip(), re.DOTALL)
        return found[0] if found else ""

    control_id, now = secrets.token_hex(10), datetime.now().astimezone().strftime("%Y%m%d%H%M%S%z")
    status = "C" if study.replaces else "F"
    groups = [group for group in text("PatientName").split("=") if group] or [""]
    family, given, middle, prefix, suffix = [*groups[0].split("^"), *[""] * 5][:5]
    date = text("StudyDate", r"[12]\d{7}")
    segments = [
        _segment(
            "MSH",
            dict(enumerate(route, 3))
            | {7: now, 9: ("ORU", "R01", "ORU_R01"), 10: control_id, 11: "P", 12: "2.5", 18: "UNICODE UTF-8"},
        ),
        _segment(
            "PID",
            {
                1: "1",
                3: (text("PatientID"), "", "", text("IssuerOfPatientID")),
                5: (family or '""', given, middle, suffix, prefix),
                7: text("PatientBirthDate", r"[12]\d{7}"),
                8: text("PatientSex", "[MFO]$"),
            },
        ),
        _segment(
            "OBR",
            {
                1: "1",
                3: (order, "DRGRADE"),
                4: _coded(report.TITLE),
                7: date + text("StudyTime", r"(\d\d){1,3}") * bool(date) or now,
                18: text("AccessionNumber"),
                22: now,
                25: status,
            },
        ),
    ]
    document: Observation = "ED", report.TITLE, "", ("DRGRADE", "AP", "PDF", "Base64", "{}"), ""
    for number, (kind, name, sub_id, value, flag) in enumerate(
        [*_observations(study, text("StudyInstanceUID")), document], 1
    ):
        segments.append(
            _segment("OBX", {1: str(number), 2: kind, 3: _coded(name), 4: sub_id, 5: value, 8: flag, 11: status})
        )
    segments[-1] = segments[-1].format(base64.b64encode(pdf).decode())  # It needs no escapes, which are slow to seek.
    return control_id, "\r".join([*segments, ""]).encode(errors="replace")
