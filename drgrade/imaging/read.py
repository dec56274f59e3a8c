"""Any supported file becomes the same upright 8-bit RGB picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from drgrade.errors import InputError

MAX_PIXELS = 200_000_000
PILLOW_FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
NIFTI_SUFFIXES = (".nii", ".nii.gz")
SUFFIXES = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".bmp", ".dcm", ".dicom", *NIFTI_SUFFIXES)

# Pillow warns from 89 megapixels and refuses at 179; `check_size` is the limit here.
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, 10 * MAX_PIXELS)


class UnreadableImage(InputError):
    """The message gives the cause without the file's name, which may hold a patient's."""


@dataclass(frozen=True)
class Photograph:
    image: Image.Image
    size: tuple[int, int]  # width and height at full scale, upright
    reduction: int = 1


def image_stem(name: str) -> str:
    """A file name without its image suffix, if it has one."""
    lower = name.lower()
    return next((name[: -len(suffix)] for suffix in SUFFIXES if lower.endswith(suffix)), name)


def is_dicom(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(132)[128:] == b"DICM"


def read_photograph(path: Path, min_side: int | None = None) -> Photograph:
    """Decode `path`, halved as often as leaves `min_side` pixels on its shorter side."""
    try:
        if path.name.lower().endswith(NIFTI_SUFFIXES):
            return from_array(_nifti_pixels(path), min_side)
        if is_dicom(path) or path.suffix.lower() in (".dcm", ".dicom"):
            from drgrade.imaging.dicom import read_dicom

            return read_dicom(path, min_side)
        with path.open("rb") as file:
            return from_stream(file, min_side)
    except UnreadableImage:
        raise
    except UnidentifiedImageError:
        raise UnreadableImage("not a JPEG, PNG, TIFF, BMP, DICOM or NIfTI image") from None
    except Exception as error:  # Decoders raise many kinds of error on damaged files.
        cause = getattr(error, "strerror", None) or f"damaged or unsupported image ({error})"
        raise UnreadableImage(cause.replace(str(path), "the file")) from error


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise UnreadableImage(f"{width}x{height} pixels is past the limit of {MAX_PIXELS // 10**6} megapixels")


def reduction_for(side: float, min_side: int | None) -> int:
    return 1 << max(0, int(side // min_side).bit_length() - 1) if min_side else 1


def from_stream(file: IO[bytes], min_side: int | None) -> Photograph:
    image: Image.Image = Image.open(file, formats=PILLOW_FORMATS)
    width, height = image.size
    check_size(width, height)
    if image.format == "TIFF" and _full_pages(image) > 1:
        raise UnreadableImage("the TIFF holds several pictures; save each as its own file")
    reduction = reduction_for(min(width, height), min_side)
    image.draft(None, (width // reduction, height // reduction))  # JPEG decodes at down to an eighth
    remaining = max(1, round(reduction * image.width / width))
    # Pillow turns a TIFF by itself, and reports its upright size from the start.
    if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        width, height = height, width
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image), None))
    if image.mode == "P":
        image = image.convert("RGBA")
    if image.mode != "RGB":
        image = image.convert("RGB")  # Alpha is dropped: blending it in would darken the retina.
    return Photograph(image.reduce(remaining) if remaining > 1 else image, (width, height), reduction)


def _full_pages(tiff: Any) -> int:
    """Pages as large as the first, which leaves out thumbnails and pyramid levels."""
    sizes = []
    for page in range(min(tiff.n_frames, 16)):
        tiff.seek(page)
        sizes.append(tiff.size)
    tiff.seek(0)
    return sizes.count(sizes[0])


def from_array(pixels: np.ndarray, min_side: int | None, bits: int | None = None) -> Photograph:
    image = Image.fromarray(_eight_bit(pixels, bits)).convert("RGB")
    reduction = reduction_for(min(image.size), min_side)
    return Photograph(image.reduce(reduction), image.size, reduction)


def _eight_bit(pixels: np.ndarray, bits: int | None) -> np.ndarray:
    if pixels.dtype == np.uint8:
        return np.ascontiguousarray(pixels)
    values = np.nan_to_num(pixels.astype(np.float32), copy=False)
    if bits is None:
        # With no stated depth, take the smallest usual range that holds the data.
        peak = values.max()
        bits = next((depth for depth in (1, 8, 10, 12) if peak < 2**depth), 16)
    values *= 255 / (2**bits - 1)
    return np.rint(values, out=values).clip(0, 255, out=values).astype(np.uint8)


def _nifti_pixels(path: Path) -> np.ndarray:
    import nibabel
    from numpy.lib.recfunctions import structured_to_unstructured

    volume: Any = nibabel.load(path)
    check_size(*volume.shape[:2])
    depth = [length for length in volume.shape[2:] if length != 1]
    if depth not in ([], [3], [4]) or (depth and volume.get_data_dtype().names):
        raise UnreadableImage(f"the NIfTI file is a volume of shape {volume.shape}, not one 2-D picture")
    pixels = np.asarray(volume.dataobj)
    if pixels.dtype.names:
        pixels = structured_to_unstructured(pixels)
    pixels = pixels.reshape(*pixels.shape[:2], -1).swapaxes(0, 1)  # NIfTI's first axis runs across
    return pixels[..., 0] if pixels.shape[2] == 1 else pixels[..., :3]
