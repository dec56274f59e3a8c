"""Pixels and identity from a DICOM photograph."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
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
               "ICG": "angiography", "IR": "infrared", "INFRARED": "infrared", "GREEN": "red-free",
               "FAF": "autofluorescence", "AUTOFLUORESCENCE": "autofluorescence"}  # fmt: skip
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
    stated = dataset.get("SOPClassUID") or getattr(dataset, "file_meta", Dataset()).get("MediaStorageSOPClassUID")
    name = getattr(stated, "name", "")
    return any(word in name for word in ("Directory", " SR ", "Document", "Encapsulated", "Presentation State"))


def _unsuitable(dataset: Dataset) -> str:
    kinds = dataset.get("ImageType") or []
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if light := OTHER_LIGHT.get("".join(filter(str.isalpha, kind.upper()))):  # Cameras write RED FREE too.
            return f"{light} image, not a colour photograph"
    if dataset.get("Modality") in ("OPT", "OCT") or dataset.get("SOPClassUID") == uid.OphthalmicTomographyImageStorage:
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
        if colours != "RGB" or _speaks_for_itself(header):
            return from_stream(io.BytesIO(frame), min_side)
    if syntax.is_compressed:
        dataset.PlanarConfiguration = (
            0  # The stream has its own layout; pydicom scrambles JPEG 2000 that is labelled 1.
        )
    pixels = pixel_array(dataset)  # already RGB, whatever the stored colour space and planar layout
    bits = dataset.BitsStored
    if colours == "PALETTE COLOR":
        pixels, bits = apply_color_lut(pixels, dataset), None
    elif colours == "MONOCHROME1":
        pixels = 2**bits - 1 - pixels
    return from_array(pixels, min_side, bits)


def _speaks_for_itself(jpeg: Image.Image) -> bool:
    """Whether the stream shows its own colour space, which outranks the label: that is often RGB on YCbCr data."""
    subsampled = len({component[1:3] for component in getattr(jpeg, "layer", [])}) > 1
    if subsampled or "jfif" in jpeg.info or "adobe" in jpeg.info:
        return True
    # Read as YCbCr, true RGB turns the black surround bright green. If it stays black, the label is wrong.
    jpeg.draft("RGB", (64, 64))
    return bool(np.median(np.asarray(jpeg)[[0, 0, -1, -1], [0, -1, 0, -1]].max(1)) < 40)
