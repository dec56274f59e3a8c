"""Whose study an object belongs to, and how other objects refer to it."""

import re
from dataclasses import dataclass
from pathlib import Path

import pydicom
from pydicom import DataElement, Dataset, config
from pydicom.tag import BaseTag, Tag
from pydicom.valuerep import CUSTOMIZABLE_CHARSET_VR

from ...intake.tags import tags_of
from ...storage import digest

IDENTITY = (
    "SpecificCharacterSet", "PatientName", "PatientID", "IssuerOfPatientID", "IssuerOfPatientIDQualifiersSequence",
    "TypeOfPatientID", "OtherPatientIDsSequence", "OtherPatientNames", "PatientBirthDate", "PatientBirthTime",
    "PatientSex", "PatientAge", "PatientIdentityRemoved", "DeidentificationMethod",
    "DeidentificationMethodCodeSequence", "StudyInstanceUID", "StudyDate", "StudyTime", "StudyID", "StudyDescription",
    "AccessionNumber", "IssuerOfAccessionNumberSequence", "ReferringPhysicianName", "ProcedureCodeSequence",
    "AdmissionID", "IssuerOfAdmissionIDSequence",
)  # fmt: skip
UIDS = ("StudyInstanceUID", "SOPClassUID", "SOPInstanceUID", "SeriesInstanceUID")


@dataclass(frozen=True)
class Reference:
    sop_class: str
    instance: str
    series: str

    @classmethod
    def to(cls, dataset: Dataset) -> Reference:
        return cls(str(dataset.SOPClassUID), str(dataset.SOPInstanceUID), str(dataset.SeriesInstanceUID))

    def item(self) -> Dataset:
        item = Dataset()
        item.ReferencedSOPClassUID, item.ReferencedSOPInstanceUID = self.sop_class, self.instance
        return item


def read_header(path: Path) -> Dataset:
    return pydicom.dcmread(path, stop_before_pixels=True, force=True)


def is_uid(value: object) -> bool:
    """Looser than the standard, which forbids the leading zeros that some cameras write."""
    return isinstance(value, str) and len(value) <= 64 and bool(re.fullmatch(r"[0-9]+(\.[0-9]+)*", value))


def bad_uid(dataset: Dataset) -> str:
    """The name of a UID that a result needs and `dataset` lacks, if any."""
    return next((keyword for keyword in UIDS if not is_uid(dataset.get(keyword))), "")


def study_key(dataset: Dataset) -> str:
    """Names one patient's part of a study in logs and paths, and says nothing of the patient."""
    written = "/".join(str(dataset.get(name) or "") for name in ("IssuerOfPatientID", "PatientID")).lstrip("/")
    # A placeholder is given to many, so there the name tells them apart.
    patient = written if tags_of(dataset).patient else str(dataset.get("PatientName") or "")
    return digest(patient, str(dataset.StudyInstanceUID))[:16]


def identity_lines(header: Dataset) -> list[tuple[str, list[str]]]:
    """For a letter."""

    def text(keyword: str) -> str:
        return " ".join(str(header.get(keyword) or "").split())

    def date(keyword: str) -> str:
        return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text(keyword))

    names = [", ".join(filter(None, group.split("^"))) for group in text("PatientName").split("=") if group]
    issuer = f" ({text('IssuerOfPatientID')})" if text("IssuerOfPatientID") else ""
    return [
        ("Patient", names),
        ("Patient ID", [text("PatientID") + issuer]),
        ("Born", [date("PatientBirthDate")]),
        ("Study date", [date("StudyDate")]),
        ("Accession", [text("AccessionNumber")]),
    ]


def copy_identity(source: Path, target: Dataset) -> None:
    """Copy text as bytes: decoding and encoding it again would change a name whose character set is mislabelled."""
    header = read_header(source)
    for tag in map(Tag, IDENTITY):
        # An age is optional, so one that would make the object invalid is better left out.
        if tag in header and (tag != Tag("PatientAge") or re.fullmatch(r"\d{3}[DWMY]", str(header.PatientAge))):
            target[tag] = _verbatim(header, tag)


def _verbatim(dataset: Dataset, tag: BaseTag) -> DataElement:
    stored = dataset.get_item(tag).value  # Bytes, until the next line decodes them.
    element = dataset[tag]
    if element.VR == "SQ":
        items = [Dataset({key: _verbatim(item, key) for key in list(item.keys())}) for item in element.value]
        return DataElement(tag, "SQ", items)
    if element.VR in CUSTOMIZABLE_CHARSET_VR and isinstance(stored, bytes):
        return DataElement(tag, element.VR, stored, validation_mode=config.IGNORE)
    return element
