"""Check an object that came by C-STORE or WADO-RS, and learn what the spool needs of it."""

import hashlib
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass

import pydicom
from pydicom import Dataset, uid
from pydicom.filereader import read_partial

from ...core.eyes import Side
from ...intake.tags import Tags, tags_of
from ...outputs.dicom.identity import IDENTITY, UIDS, Reference, bad_uid, is_uid, study_key
from ...storage import digest
from .sealed import seal

OUT_OF_RESOURCES, WRONG_CONTENT, NOT_UNDERSTOOD = 0xA700, 0xA900, 0xC000  # PS3.4 table B.2-1
CORRECTABLE = ("PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "SeriesInstanceUID")
HEADER_BYTES = 1 << 20
TOO_LARGE = "the object is larger than max_object_mb"


class Rejected(Exception):
    """The object was not stored. The message is safe to log, and fits DICOM's 64-letter Error Comment."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Arrival:
    content: bytes
    study: str
    study_uid: str
    reference: Reference
    pixels: str  # a digest
    tags: str  # a digest of those that a result depends on
    eye: str
    photograph: bool
    set_aside: str
    sealed: bytes  # whose it is; empty if it has no pixels to make a key from

    def name_in(self, study: str) -> str:
        """For its file: a digest, so that nothing a sender writes becomes a path.

        Some cameras reuse an instance UID. Other pixels are another photograph, and both are graded.
        """
        return f"{digest(study, self.reference.instance, self.pixels)[:32]}.dcm"

    @property
    def name(self) -> str:
        return self.name_in(self.study)


@dataclass(frozen=True)
class Lost:
    """A photograph that was offered and not stored."""

    reference: Reference
    reason: str
    eye: str = Side.UNKNOWN
    study: str = ""  # this and the rest are empty if too little of it came to tell
    study_uid: str = ""
    header: bytes = b""


def why_set_aside(tags: Tags) -> str:
    if tags.problem:
        return tags.problem.with_detail(tags.detail)
    return "" if tags.is_photograph else "a document, not a photograph"


def _inflates_past(content: bytes, max_bytes: float) -> bool:
    if uid.DeflatedExplicitVRLittleEndian.encode() not in content[:1000] or max_bytes == float("inf"):
        return False
    start = 144 + int.from_bytes(content[140:144], "little")  # after the file meta information
    return len(zlib.decompressobj(-zlib.MAX_WBITS).decompress(content[start:], int(max_bytes) + 1)) > max_bytes


def examine(content: bytes, max_bytes: float) -> Arrival:
    try:
        if len(content) > max_bytes or _inflates_past(content, max_bytes):
            raise Rejected(OUT_OF_RESOURCES, TOO_LARGE)
        dataset = pydicom.dcmread(io.BytesIO(content))
        if keyword := bad_uid(dataset):
            raise Rejected(WRONG_CONTENT, f"{keyword} is missing or is not a UID")
        tags, pixels = tags_of(dataset), hashlib.sha256(dataset.get("PixelData") or b"").hexdigest()
        return Arrival(
            content=content,
            study=study_key(dataset),
            study_uid=str(dataset.StudyInstanceUID),
            reference=Reference.to(dataset),
            pixels=pixels,
            tags=digest(tags, [str(dataset.get(keyword) or "") for keyword in CORRECTABLE]),
            eye=tags.side,
            photograph=tags.is_photograph,
            set_aside=why_set_aside(tags),
            sealed=seal(_identity(content), pixels) if tags.is_photograph and dataset.get("PixelData") else b"",
        )
    except Rejected:
        raise
    except Exception:  # pydicom raises many kinds of error on damaged data.
        raise Rejected(NOT_UNDERSTOOD, "the object cannot be parsed") from None


def _identity(content: bytes) -> bytes:
    """As a file of its own. It is read afresh, since text that has been decoded may not encode as it came."""
    header = pydicom.dcmread(io.BytesIO(content), stop_before_pixels=True, specific_tags=[*IDENTITY, *UIDS])
    header.save_as(file := io.BytesIO())
    return file.getvalue()


def describe_lost(content: bytes, sop_class: str, instance: str, reason: str) -> Lost | None:
    """From as much of the object as came. None if it was nothing that would have been graded."""
    header, lost = Dataset(), Lost(Reference(sop_class, instance[:64], ""), reason)
    with suppress(Exception):
        if not _inflates_past(content[:HEADER_BYTES], 64 * HEADER_BYTES):
            header = read_partial(io.BytesIO(content[:HEADER_BYTES]), lambda tag, *_: tag.group > 0x0028)
    with suppress(Exception):
        header.SOPClassUID = sop_class
        if why_set_aside(tags := tags_of(header)):
            return None
        # A UID may itself be cut short, unless something follows it.
        if is_uid(tags.study) and max(header.keys()) > 0x0020000D:
            header.remove_private_tags()
            header.save_as(file := io.BytesIO())
            return Lost(lost.reference, reason, tags.side, study_key(header), tags.study, file.getvalue())
    return lost
