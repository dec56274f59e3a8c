"""What a file is, by its first bytes. Its name has a say only where those are of no known picture."""

import re
from enum import Enum, auto
from pathlib import Path

NIFTI_SUFFIXES = (".nii", ".nii.gz")
SUFFIXES = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".bmp", ".dcm", ".dicom", *NIFTI_SUFFIXES)
RAW_SUFFIXES = (".cr2", ".nef", ".dng", ".arw")  # These start as TIFFs do, and would be read as their previews.
OTHER_SUFFIXES = (".heic", ".heif", ".webp", ".gif", ".jp2", ".j2k", ".jxl", ".avif", ".ppm", *RAW_SUFFIXES)


class Format(Enum):
    PILLOW = auto()  # JPEG, PNG, TIFF or BMP
    DICOM = auto()
    NIFTI = auto()
    UNSUPPORTED = auto()  # a picture of another format, or a file that is only named like one


SIGNATURES = {
    Format.DICOM: rb".{128}DICM",
    Format.PILLOW: rb"\xff\xd8\xff|\x89PNG|II[*+]\0|MM\0[*+]|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    Format.NIFTI: rb".{344}n\+1\0",
    Format.UNSUPPORTED: rb"GIF8[79]a|RIFF.{4}WEBP|.{4}(ftyp(hei|mif|avi|crx)|jP  |JXL )|\xff\x4f\xff\x51|P6\s+\d",
}
# With no preamble, DICOM starts at an early tag of group 2 or 8, then a value representation or a short length.
BARE_DICOM = rb"[\x02\x08]\0[\0-\x20]\0([A-Z]{2}|.\0\0\0)"
APPLE_DOUBLE = b"\0\x05\x16\x07"  # macOS's notes on the file of the same name


def format_of(path: Path) -> Format | None:
    """None for a file that is no picture."""
    with path.open("rb") as file:
        start = file.read(348)
    name = path.name.lower()
    if name.endswith(RAW_SUFFIXES):
        return Format.UNSUPPORTED
    for kind, signature in (*SIGNATURES.items(), (Format.DICOM, BARE_DICOM)):
        if re.match(signature, start, re.DOTALL):
            return kind
    if start.startswith(APPLE_DOUBLE) or name.startswith("._"):
        return None
    if name.endswith(NIFTI_SUFFIXES):
        return Format.NIFTI
    return Format.UNSUPPORTED if names_picture(name) else None


def names_picture(name: str) -> bool:
    return name.lower().endswith(SUFFIXES + OTHER_SUFFIXES)


def image_stem(name: str) -> str:
    """A file name without its image suffix, if it has one."""
    lower = name.lower()
    return next((name[: -len(suffix)] for suffix in SUFFIXES + OTHER_SUFFIXES if lower.endswith(suffix)), name)
