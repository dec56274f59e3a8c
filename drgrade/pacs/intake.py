"""Check an object that came by C-STORE or WADO-RS, and learn what the spool needs of it."""

import hashlib
import io
from dataclasses import dataclass

import pydicom
from pydicom import uid

from drgrade.imaging.dicom import FUNDUS_CLASSES, tags_of
from drgrade.pacs.identity import Reference, bad_uid, study_key
from drgrade.storage import digest

# The others are accepted only to be set aside: an archive that forwards whole studies would retry them for ever.
ACCEPTED_CLASSES = (
    *FUNDUS_CLASSES,
    uid.OphthalmicTomographyImageStorage,
    uid.Comprehensive3DSRStorage,
    uid.EncapsulatedPDFStorage,
)
OUT_OF_RESOURCES, WRONG_CONTENT, NOT_UNDERSTOOD = 0xA700, 0xA900, 0xC000  # PS3.4 table B.2-1
CORRECTABLE = ("PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "SeriesInstanceUID")


class Rejected(Exception):
    """The object was not stored. The message is safe to log, and fits DICOM's 64-letter Error Comment."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Arrival:
    content: bytes
    name: str  # for its file; a digest, so that nothing a sender writes becomes a path
    study: str
    study_uid: str
    reference: Reference
    tags: str
    eye: str
    photograph: bool
    set_aside: str


def examine(content: bytes, max_bytes: float) -> Arrival:
    if len(content) > max_bytes:
        raise Rejected(OUT_OF_RESOURCES, "the object is larger than max_object_mb")
    try:
        dataset = pydicom.dcmread(io.BytesIO(content))
        if keyword := bad_uid(dataset):
            raise Rejected(WRONG_CONTENT, f"{keyword} is missing or is not a UID")
        if dataset.SOPClassUID not in ACCEPTED_CLASSES:
            raise Rejected(WRONG_CONTENT, "the object's SOP class is not accepted")
        tags, study, reference = tags_of(dataset), study_key(dataset), Reference.to(dataset)
        stated = digest(tags, [str(dataset.get(keyword) or "") for keyword in CORRECTABLE])
        # Some cameras reuse an instance UID. Other pixels are another photograph, and both are graded.
        pixels = hashlib.sha256(dataset.get("PixelData") or b"").hexdigest()
    except Rejected:
        raise
    except Exception:  # pydicom raises many kinds of error on damaged data.
        raise Rejected(NOT_UNDERSTOOD, "the object cannot be parsed") from None
    return Arrival(
        content=content,
        name=f"{digest(study, reference.instance, pixels)[:32]}.dcm",
        study=study,
        study_uid=str(dataset.StudyInstanceUID),
        reference=reference,
        tags=stated,
        eye=tags.eye,
        photograph=tags.is_photograph,
        set_aside=tags.unsuitable or ("" if tags.is_photograph else "a document, not a photograph"),
    )
