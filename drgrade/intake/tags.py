"""What a DICOM file says of itself: whose it is, which eye, and whether it is a colour photograph of the retina."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import pydicom
from pydicom import Dataset, uid

from ..core.eyes import Side
from ..core.reasons import Reason
from .names import clean_patient

FUNDUS_CLASSES = (
    uid.OphthalmicPhotography8BitImageStorage,
    uid.OphthalmicPhotography16BitImageStorage,
    uid.VLPhotographicImageStorage,
    uid.SecondaryCaptureImageStorage,
)
WIDE_FIELD_CLASSES = (
    uid.WideFieldOphthalmicPhotographyStereographicProjectionImageStorage,
    uid.WideFieldOphthalmicPhotography3DCoordinatesImageStorage,
)
MANUFACTURER = "drgrade"
# Image Type's fourth value in the Ophthalmic Photography Image module.
OTHER_LIGHT = {"REDFREE": "red-free", "RED": "red-light", "BLUE": "blue-light", "FA": "angiography",
               "ICG": "angiography", "IR": "infrared", "INFRARED": "infrared", "GREEN": "red-free",
               "AUTOFLUORESCENCE": "autofluorescence"}  # fmt: skip
FIELD_CODES = {"111900": 0, "111901": 1}  # CID 4207: centred on the macula, on the disc
SIDES = {"L": Side.LEFT, "R": Side.RIGHT}
WIDEST_FIELD = 100  # degrees
# CID 4209 (cornea, iris, conjunctiva, eyelid, anterior chamber) and CID 4202 (external camera, slit lamp),
# each by its SNOMED CT code and its retired SNOMED RT one.
FRONT_CODES = {"28726007", "T-AA200", "41296002", "T-AA500", "29445007", "T-AA860", "80243003", "T-AA810",
               "31636006", "T-AA050", "409903006", "R-1021B", "397247004", "A-2B201"}  # fmt: skip
PHOTOGRAPH_WORDS = ("Image Storage", "Photography")


@dataclass(frozen=True)
class Tags:
    patient: str  # issuer and id; empty if the file names nobody, or only a placeholder
    name: str  # as compared, not as written
    study: str
    date: str
    side: Side
    field: int | None
    problem: Reason | None  # why this is no colour fundus photograph
    detail: str
    is_photograph: bool  # False for reports, directories, raw data and drgrade's own pictures


def read_tags(path: Path) -> Tags:
    with warnings.catch_warnings(action="ignore"):  # pydicom quotes odd values, which may be a patient's name.
        return tags_of(pydicom.dcmread(path, stop_before_pixels=True, force=True))


def tags_of(dataset: Dataset) -> Tags:
    def text(keyword: str) -> str:
        return str(dataset.get(keyword) or "").strip()

    patient = clean_patient(text("PatientID"))
    positions = dataset.get("RelativeImagePositionCodeSequence") or [Dataset()]
    ours = dataset.get("Manufacturer") == MANUFACTURER
    problem, detail = (Reason.OTHER_MODALITY, "a result written by drgrade") if ours else _other_kind(dataset)
    return Tags(
        patient=f"{text('IssuerOfPatientID')}/{patient}".lstrip("/") if patient else "",
        name=re.sub(r"[\W_]+", "", text("PatientName").split("=")[0] or text("PatientName")).casefold(),
        study=text("StudyInstanceUID"),
        date=re.sub(r"^(\d{4})\.?(\d\d)\.?(\d\d)$", r"\1-\2-\3", text("StudyDate")),
        # One series often holds both eyes, so the image's own side comes first.
        side=SIDES.get((text("ImageLaterality") or text("Laterality")).upper(), Side.UNKNOWN),
        field=FIELD_CODES.get(str(positions[0].get("CodeValue"))),
        problem=problem,
        detail=detail,
        is_photograph=not ours and not _is_document(dataset),
    )


def _is_document(dataset: Dataset) -> bool:
    """Decided by the stated class, so that a photograph cut off before its pixels still counts as one."""
    stated = dataset.get("SOPClassUID") or getattr(dataset, "file_meta", Dataset()).get("MediaStorageSOPClassUID")
    return bool(stated) and "Rows" not in dataset and not any(word in uid.UID(stated).name for word in PHOTOGRAPH_WORDS)


def _other_kind(dataset: Dataset) -> tuple[Reason | None, str]:
    written = dataset.get("ImageType") or []
    # Cameras write RED FREE too.
    kinds = [re.sub("[^A-Z]", "", kind.upper()) for kind in ([written] if isinstance(written, str) else written)]
    for kind in kinds:
        if light := "autofluorescence" if kind.startswith("FAF") else OTHER_LIGHT.get(kind):
            return Reason.OTHER_MODALITY, light
    if dataset.get("Modality") in ("OPT", "OCT") or dataset.get("SOPClassUID") == uid.OphthalmicTomographyImageStorage:
        return Reason.OTHER_MODALITY, "OCT"
    if dataset.get("ContrastBolusAgentSequence"):
        return Reason.OTHER_MODALITY, "angiography"
    angle = dataset.get("HorizontalFieldOfView")
    wide = isinstance(angle, float) and angle > WIDEST_FIELD
    if wide or dataset.get("SOPClassUID") in WIDE_FIELD_CLASSES or any(kind.startswith("OPTOMAP") for kind in kinds):
        return Reason.WIDE_FIELD, ""
    coded = [*(dataset.get("AnatomicRegionSequence") or []), *(dataset.get("AcquisitionDeviceTypeCodeSequence") or [])]
    if any(str(item.get("CodeValue")) in FRONT_CODES for item in coded) or dataset.get("BodyPartExamined") == "CORNEA":
        return Reason.EXTERNAL, ""
    kind = getattr(stated := dataset.get("SOPClassUID"), "name", "")
    if stated not in FUNDUS_CLASSES and "Image Storage" in kind:
        # A single colour frame may be a retina in any of these classes. The rest are other kinds of image.
        still = int(dataset.get("NumberOfFrames") or 1) == 1 and kind.startswith(("VL", "Multi-frame True Color"))
        if not still:
            return Reason.OTHER_MODALITY, kind.removesuffix(" Storage")
    if dataset.get("SamplesPerPixel") == 1 and dataset.get("PhotometricInterpretation") != "PALETTE COLOR":
        return Reason.OTHER_MODALITY, "one sample a pixel"
    return None, ""
