"""Pixels and identity from a DICOM photograph."""

import io
from dataclasses import dataclass
from pathlib import Path

import pydicom
from PIL import Image
from pydicom import Dataset, uid
from pydicom.encaps import generate_frames
from pydicom.pixels import apply_color_lut, pixel_array

from drgrade.imaging.read import Photograph, UnreadableImage, check_size, from_array, from_stream

FUNDUS_CLASSES = (
    uid.OphthalmicPhotography8BitImageStorage,
    uid.OphthalmicPhotography16BitImageStorage,
    uid.VLPhotographicImageStorage,
    uid.SecondaryCaptureImageStorage,
)
MANUFACTURER = "drgrade"
# Image Type's fourth value in the Ophthalmic Photography Image module.
OTHER_LIGHT = {"REDFREE": "red-free", "RED": "red-light", "BLUE": "blue-light", "FA": "angiography",
               "ICG": "angiography", "IR": "infrared", "INFRARED": "infrared"}  # fmt: skip
FIELD_CODES = {"111900": 0, "111901": 1}  # CID 4207: centred on the macula, on the disc
SIDES = {"L": "left", "R": "right"}


@dataclass(frozen=True)
class Tags:
    patient: str  # issuer and id; empty if the file names nobody
    study: str
    eye: str  # left, right or unknown
    field: int | None
    unsuitable: str  # why this is no colour fundus photograph; empty if it may be one
    is_photograph: bool  # False for reports, directories and drgrade's own pictures


def read_tags(path: Path) -> Tags:
    return tags_of(pydicom.dcmread(path, stop_before_pixels=True, force=True))


def tags_of(dataset: Dataset) -> Tags:
    patient = "/".join(str(dataset.get(name) or "") for name in ("IssuerOfPatientID", "PatientID")).lstrip("/")
    # One series often holds both eyes, so the image's own side comes first.
    side = str(dataset.get("ImageLaterality") or dataset.get("Laterality") or "").strip().upper()
    positions = dataset.get("RelativeImagePositionCodeSequence") or [Dataset()]
    ours = dataset.get("Manufacturer") == MANUFACTURER
    return Tags(
        patient=patient if dataset.get("PatientID") else "",
        study=str(dataset.get("StudyInstanceUID") or ""),
        eye=SIDES.get(side, "unknown"),
        field=FIELD_CODES.get(str(positions[0].get("CodeValue"))),
        unsuitable="a result written by drgrade" if ours else _unsuitable(dataset),
        is_photograph=not ours and not _is_document(dataset),
    )


def _is_document(dataset: Dataset) -> bool:
    """Decided by the stated class, so that a photograph cut off before its pixels still counts as one."""
    name = getattr(dataset.file_meta.get("MediaStorageSOPClassUID"), "name", "") if "file_meta" in vars(dataset) else ""
    return any(word in name for word in ("Directory", " SR ", "Document", "Encapsulated", "Presentation State"))


def _unsuitable(dataset: Dataset) -> str:
    kinds = dataset.get("ImageType") or []
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if kind.upper() in OTHER_LIGHT:
            return f"{OTHER_LIGHT[kind.upper()]} image, not a colour photograph"
    if dataset.get("Modality") in ("OPT", "OCT"):
        return "OCT image, not a colour photograph"
    if dataset.get("ContrastBolusAgentSequence"):
        return "angiography image, not a colour photograph"
    return ""


def read_dicom(path: Path, min_side: int | None) -> Photograph:
    dataset = pydicom.dcmread(path, defer_size=1024, force=True)
    if "PixelData" not in dataset:
        raise UnreadableImage("the DICOM file holds no picture")
    check_size(dataset.Columns, dataset.Rows)
    if int(dataset.get("NumberOfFrames") or 1) > 1:
        raise UnreadableImage(f"the DICOM file holds {dataset.NumberOfFrames} frames, not one photograph")
    syntax = dataset.file_meta.setdefault("TransferSyntaxUID", uid.ImplicitVRLittleEndian).value
    colours = dataset.PhotometricInterpretation
    if syntax == uid.JPEGBaseline8Bit and dataset.SamplesPerPixel == 3:
        frame = next(generate_frames(dataset.PixelData, number_of_frames=1))
        header = Image.open(io.BytesIO(frame), formats=["JPEG"])
        check_size(*header.size)
        # The stream's own markers outrank the label, which is often RGB on YCbCr data.
        if colours != "RGB" or "jfif" in header.info or "adobe" in header.info or _subsampled(header):
            return from_stream(io.BytesIO(frame), min_side)
    pixels = pixel_array(dataset)  # already RGB, whatever the stored colour space and planar layout
    bits = dataset.BitsStored
    if colours == "PALETTE COLOR":
        pixels, bits = apply_color_lut(pixels, dataset), None
    elif colours == "MONOCHROME1":
        pixels = 2**bits - 1 - pixels
    return from_array(pixels, min_side, bits)


def _subsampled(jpeg: Image.Image) -> bool:
    return len({component[1:3] for component in getattr(jpeg, "layer", [])}) > 1
