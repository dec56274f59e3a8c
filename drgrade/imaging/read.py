"""Any supported file becomes the same upright 8-bit RGB picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

from ..core.reasons import Reason
from ..errors import InputError
from .formats import NIFTI_SUFFIXES, Format, format_of

MAX_PIXELS = 200_000_000
PILLOW_FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
MAX_PAGES = 64
SEVERAL = "it holds several pictures; save each as its own file"
UNKNOWN = "not a JPEG, PNG, TIFF, BMP, DICOM or NIfTI image; export it as one of those"

# Pillow warns from 89 megapixels and refuses at 179; `check_size` is the limit here.
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, 10 * MAX_PIXELS)


class UnreadableImage(InputError):
    """The message gives the cause without the file's name, which may hold a patient's."""

    def __init__(self, cause: str, reason: Reason = Reason.UNREADABLE) -> None:
        super().__init__(cause)
        self.reason = reason


@dataclass(frozen=True)
class Photograph:
    image: Image.Image
    size: tuple[int, int]  # width and height at full scale, upright
    reduction: int
    original: bytes | Image.Image  # at full scale: a JPEG that any browser shows, or else the pixels


def read_photograph(path: Path, min_side: int | None = None) -> Photograph:
    """Decode `path`, halved as often as leaves `min_side` pixels on its shorter side."""
    try:
        kind = format_of(path)
        if kind is Format.NIFTI:
            return from_array(_nifti_pixels(path), min_side)
        if kind is Format.DICOM:
            from .dicom import read_dicom

            return read_dicom(path, min_side)
        if kind is not Format.PILLOW:
            raise UnreadableImage(UNKNOWN if path.stat().st_size else "it is empty; copy or export it again")
        with path.open("rb") as file:
            return from_stream(file, min_side)
    except UnreadableImage:
        raise
    except FileNotFoundError as error:
        raise UnreadableImage(str(error.strerror), Reason.MISSING) from None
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
    _turn_to_picture(image)
    width, height = image.size
    check_size(width, height)
    reduction = reduction_for(min(width, height), min_side)
    image.draft(None, (width // reduction, height // reduction))  # JPEG decodes at down to an eighth
    remaining = max(1, round(reduction * image.width / width))
    # Pillow turns a TIFF by itself, and reports its upright size from the start.
    if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        width, height = height, width
    image.load()
    if (is_jpeg := image.format in ("JPEG", "MPO")) and _ends_early(image):
        raise UnreadableImage("its data stops early; copy or export it again")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image), None))
    if image.mode == "P":
        image = image.convert("RGBA")
    if image.mode != "RGB":
        image = image.convert("RGB")  # Alpha is dropped: blending it in would darken the retina.
    file.seek(0)
    original = file.read() if is_jpeg else image
    return Photograph(image.reduce(remaining) if remaining > 1 else image, (width, height), reduction, original)


def _turn_to_picture(image: Any) -> None:
    """Go to the file's one picture. Pages that are marked as thumbnails or pyramid levels do not count."""
    pages = range(min(getattr(image, "n_frames", 1), MAX_PAGES))
    if len(pages) > 1:
        pictures = [page for page in pages if not _is_thumbnail(image, page)]
        if len(pictures) != 1 or len(pages) == MAX_PAGES:
            raise UnreadableImage(SEVERAL)
        image.seek(pictures[0])


def _is_thumbnail(image: Any, page: int) -> bool:
    if image.format == "MPO":
        return "Thumbnail" in image.mpinfo[0xB002][page]["Attribute"]["MPType"]
    if image.format != "TIFF":
        return False
    image.seek(page)
    return bool(image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 1) or image.tag_v2.get(255) == 2


def _ends_early(jpeg: Image.Image) -> bool:
    """Where a JPEG's data runs out before its end marker, the decoder fills the rest with mid grey."""
    first, last = (np.asarray(jpeg.crop((0, row, jpeg.width, row + 1))) for row in (0, jpeg.height - 1))
    return bool((last[:, -len(last[0]) // 2 :] == 128).all() and abs(np.median(first[:, :8]) - 128) > 8)


def from_array(pixels: np.ndarray, min_side: int | None, bits: int | None = None) -> Photograph:
    image = Image.fromarray(_eight_bit(pixels, bits)).convert("RGB")
    reduction = reduction_for(min(image.size), min_side)
    return Photograph(image.reduce(reduction), image.size, reduction, image)


def _eight_bit(pixels: np.ndarray, bits: int | None) -> np.ndarray:
    if pixels.dtype == np.uint8:
        return np.ascontiguousarray(pixels)
    values = np.nan_to_num(pixels.astype(np.float32), copy=False)
    if bits is None or bits == 16:
        # Cameras put 10 or 12 bits in 16 and do not say so. Take the smallest usual range that holds the data.
        peak = values.max()
        bits = next((depth for depth in (1, 8, 10, 12, 14) if peak < 2**depth), 16)
    values *= 255 / (2**bits - 1)
    return np.rint(values, out=values).clip(0, 255, out=values).astype(np.uint8)


def _nifti_pixels(path: Path) -> np.ndarray:
    import nibabel
    from numpy.lib.recfunctions import structured_to_unstructured

    named = path.name.lower().endswith(NIFTI_SUFFIXES)
    volume: Any = nibabel.load(path) if named else nibabel.Nifti1Image.from_bytes(path.read_bytes())
    check_size(*volume.shape[:2])
    depth = [length for length in volume.shape[2:] if length != 1]
    if depth not in ([], [3], [4]) or (depth and volume.get_data_dtype().names):
        raise UnreadableImage(f"the NIfTI file is a volume of shape {volume.shape}, not one 2-D picture")
    pixels = np.asarray(volume.dataobj)
    if pixels.dtype.names:
        pixels = structured_to_unstructured(pixels)
    pixels = pixels.reshape(*pixels.shape[:2], -1).swapaxes(0, 1)  # NIfTI's first axis runs across
    return pixels[..., 0] if pixels.shape[2] == 1 else pixels[..., :3]
