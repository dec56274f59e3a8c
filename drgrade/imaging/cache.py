"""Decode and crop each photograph once."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from drgrade.imaging.field import Box
from drgrade.imaging.prepare import Crop, Preprocessing, correct_lighting, read_crop
from drgrade.imaging.read import UnreadableImage
from drgrade.storage import cache_folder, digest, replacing, stamp

VERSION = 1  # Raise it whenever preprocessing gives other pixels.
HEADER = struct.Struct("<4d2I")
SIGNATURE_SIDE = 32
SIGNATURE_BYTES = SIGNATURE_SIDE**2


@dataclass(frozen=True)
class Prepared:
    pixels: np.ndarray
    box: Box
    size: tuple[int, int]
    signature: np.ndarray  # the vessel pattern: alike for copies of a photograph, at any size or compression


def signature(crop: Crop) -> np.ndarray:
    side = 2 * SIGNATURE_SIDE
    green = correct_lighting(np.asarray(crop.image.resize((side, side))), crop.field.mask(side, 0.06))[..., 1]
    return (green.reshape(SIGNATURE_SIDE, 2, SIGNATURE_SIDE, 2).mean((1, 3)) - 128).astype(np.int8).ravel()


class Cache:
    """One file an entry, named after its source's state and the settings, so any number of processes can share it."""

    def __init__(self, settings: Preprocessing, folder: str | Path | None = None) -> None:
        self.settings = settings
        self.folder = Path(str(folder)).expanduser() if folder else cache_folder("images")

    def load(self, path: Path) -> Prepared:
        side = self.settings.size
        data = self.remember(path, "crop", HEADER.size + SIGNATURE_BYTES + side * side * 3, lambda: self._make(path))
        left, top, right, bottom, width, height = HEADER.unpack_from(data)
        body = np.frombuffer(data, np.uint8, offset=HEADER.size)
        pixels = body[SIGNATURE_BYTES:].reshape(side, side, 3)
        return Prepared(
            pixels, (left, top, right, bottom), (width, height), body[:SIGNATURE_BYTES].view(np.int8).copy()
        )

    def remember(self, path: Path, kind: object, length: int, make: Callable[[], bytes]) -> bytes:
        """The `length` bytes that `make` derives from `path`."""
        try:
            key = digest(VERSION, stamp(path), self.settings, kind)
        except OSError as error:
            raise UnreadableImage(error.strerror) from None
        entry = self.folder / key[:2] / key[2:40]
        if entry.exists() and len(data := entry.read_bytes()) == length:
            return data
        data = make()
        with replacing(entry, durable=False) as draft:
            draft.write_bytes(data)
        return data

    def _make(self, path: Path) -> bytes:
        crop = read_crop(path, self.settings.size)
        header = HEADER.pack(*crop.field.box, *crop.size)
        return header + signature(crop).tobytes() + crop.pixels(self.settings).tobytes()
