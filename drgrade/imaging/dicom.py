"""The pixels of a DICOM photograph."""

import io
from pathlib import Path

import numpy as np
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import generate_frames
from pydicom.pixels import apply_color_lut, convert_color_space, pixel_array

from .read import Photograph, UnreadableImage, check_size, from_array, from_stream


def read_dicom(path: Path, min_side: int | None) -> Photograph:
    dataset = pydicom.dcmread(path, defer_size=1024, force=True)
    if "PixelData" not in dataset:
        raise UnreadableImage("the DICOM file holds no picture")
    check_size(dataset.Columns, dataset.Rows)
    if int(dataset.get("NumberOfFrames") or 1) > 1:
        raise UnreadableImage(f"it holds {dataset.NumberOfFrames} frames; save each picture as its own file")
    syntax = dataset.file_meta.setdefault("TransferSyntaxUID", _unstated_syntax(dataset)).value
    colours = dataset.PhotometricInterpretation
    if syntax == uid.JPEGBaseline8Bit and dataset.SamplesPerPixel == 3:
        frame = next(generate_frames(dataset.PixelData, number_of_frames=1))
        header = Image.open(io.BytesIO(frame), formats=["JPEG"])
        check_size(*header.size)
        if colours != "RGB" or _speaks_for_itself(header):
            return from_stream(io.BytesIO(frame), min_side)
    if syntax.is_compressed:
        # The stream has its own layout; pydicom scrambles JPEG 2000 that is labelled 1.
        dataset.PlanarConfiguration = 0
    pixels = pixel_array(dataset)  # already RGB, whatever the stored colour space and planar layout
    bits = dataset.BitsStored
    if colours == "PALETTE COLOR":
        pixels, bits = apply_color_lut(pixels, dataset), None
    elif colours == "MONOCHROME1":
        pixels = 2**bits - 1 - pixels
    elif colours == "RGB" and _is_ycbcr(pixels):
        pixels = convert_color_space(pixels, "YBR_FULL", "RGB")
    return from_array(pixels, min_side, bits)


def _unstated_syntax(dataset: pydicom.Dataset) -> uid.UID:
    if dataset["PixelData"].is_undefined_length:
        return uid.JPEGBaseline8Bit
    return uid.ImplicitVRLittleEndian if dataset.original_encoding[0] else uid.ExplicitVRLittleEndian


def _is_ycbcr(pixels: np.ndarray) -> bool:
    """Whether the surround is YCbCr's black, which as RGB would be a teal that no camera writes."""
    if pixels.dtype != np.uint8 or pixels.ndim != 3:
        return False
    luma, *chroma = np.median(pixels[[0, 0, -1, -1], [0, -1, 0, -1]], 0)
    return bool(luma < 40 and np.abs(np.subtract(chroma, 128)).max() < 8)


def _speaks_for_itself(jpeg: Image.Image) -> bool:
    """Whether the stream shows its own colour space, which outranks the label: that is often RGB on YCbCr data."""
    subsampled = len({component[1:3] for component in getattr(jpeg, "layer", [])}) > 1
    if subsampled or "jfif" in jpeg.info or "adobe" in jpeg.info:
        return True
    # Read as YCbCr, true RGB turns the black surround bright green. If it stays black, the label is wrong.
    jpeg.draft("RGB", (64, 64))
    return bool(np.median(np.asarray(jpeg)[[0, 0, -1, -1], [0, -1, 0, -1]].max(1)) < 40)
