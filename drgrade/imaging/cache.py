"""Decode and crop each photograph once."""

import logging
import os
import re
import shutil
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..core.eyes import Box
from ..errors import InputError
from ..storage import cache_folder, digest, replacing, stamp
from .prepare import SIGNATURE_SIDE, Preprocessing, read_crop
from .read import UnreadableImage

HEADER = struct.Struct("<4d2I")
SIGNATURE_BYTES = SIGNATURE_SIDE**2
GIGABYTE = 1e9
LIMIT = 20  # in GB, unless DRGRADE_CACHE_GB says otherwise
RESERVE = 2 * GIGABYTE  # of the disk, which a cache leaves free
ENTRY = re.compile(r"[0-9a-f]{38,64}")


@dataclass(frozen=True)
class Prepared:
    pixels: np.ndarray
    box: Box
    size: tuple[int, int]
    signature: np.ndarray


@cache
def warn_unwritable(folder: Path, cause: str | None) -> None:
    logging.getLogger(__name__).warning("Cannot write to the cache in %s: %s. Going on without it.", folder, cause)


def trim(folder: Path, pattern: str, limit: float, used_since: float) -> None:
    """Delete the entries that were used longest ago, until `limit` bytes are left or only those in use."""
    entries = []
    for path in folder.glob(pattern):
        with suppress(OSError):  # Another process may be trimming too.
            entries += [((status := path.stat()).st_mtime, status.st_size, path)] if ENTRY.fullmatch(path.name) else []
    total = sum(size for _, size, _ in entries)
    for used, size, path in sorted(entries):
        if total <= limit or used >= used_since:
            break
        with suppress(OSError):
            path.unlink()
        total -= size


class Cache:
    """One file an entry, named after its source's state and the settings, so any number of processes can share it."""

    def __init__(self, settings: Preprocessing, folder: str | Path | None = None) -> None:
        self.settings = settings
        self.folder = Path(str(folder)).expanduser() if folder else cache_folder("images")
        self.opened = time.time() - 2  # Some file systems round times down.
        try:
            self.limit = float(os.environ.get("DRGRADE_CACHE_GB") or LIMIT) * GIGABYTE
        except ValueError:
            raise InputError("DRGRADE_CACHE_GB must be a number, such as 50.") from None

    def trim(self) -> None:
        trim(self.folder, "[0-9a-f][0-9a-f]/*", self.limit, self.opened)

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
        with suppress(OSError):
            if len(data := entry.read_bytes()) == length:
                with suppress(OSError):  # A shared cache may be read-only.
                    os.utime(entry)
                return data
        data = make()
        try:
            with replacing(entry, durable=False) as draft:
                if shutil.disk_usage(draft.parent).free < RESERVE:
                    raise OSError(0, "its disk is nearly full")
                draft.write_bytes(data)
        except OSError as error:
            warn_unwritable(self.folder, error.strerror)
        return data

    def _make(self, path: Path) -> bytes:
        crop = read_crop(path, self.settings)
        header = HEADER.pack(*crop.field.box, *crop.size)
        return header + crop.signature(self.settings).tobytes() + crop.pixels(self.settings).tobytes()
