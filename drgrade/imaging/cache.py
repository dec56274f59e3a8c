"""Decode and crop each photograph once."""

import logging
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..core.eyes import Box
from ..storage import cache_folder, digest, replacing, stamp
from .prepare import SIGNATURE_SIDE, Preprocessing, read_crop
from .read import UnreadableImage

HEADER = struct.Struct("<4d2I")
SIGNATURE_BYTES = SIGNATURE_SIDE**2


@dataclass(frozen=True)
class Prepared:
    pixels: np.ndarray
    box: Box
    size: tuple[int, int]
    signature: np.ndarray


@cache
def warn_unwritable(folder: Path, cause: str | None) -> None:
    logging.getLogger(__name__).warning("Cannot write to the cache in %s: %s. Going on without it.", folder, cause)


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
            key = digest(stamp(path), self.settings, kind)
        except OSError as error:
            raise UnreadableImage(error.strerror or str(error)) from None
        entry = self.folder / key[:2] / key[2:40]
        if entry.exists() and len(data := entry.read_bytes()) == length:
            return data
        data = make()
        try:
            with replacing(entry, durable=False) as draft:
                draft.write_bytes(data)
        except OSError as error:
            warn_unwritable(self.folder, error.strerror)
        return data

    def _make(self, path: Path) -> bytes:
        crop = read_crop(path, self.settings)
        header = HEADER.pack(*crop.field.box, *crop.size)
        return header + crop.signature(self.settings).tobytes() + crop.pixels(self.settings).tobytes()
