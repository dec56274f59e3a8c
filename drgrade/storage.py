"""Where drgrade keeps things, and how it writes them so that a crash leaves the old file or the new."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from drgrade.errors import InputError


def cache_folder(name: str) -> Path:
    """A private folder for what can be made again. `DRGRADE_CACHE_DIR` moves it."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("DRGRADE_CACHE_DIR") or user_cache_path("drgrade")) / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a draft that takes the place of `path` once whole. With `durable` it survives a power cut too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{uuid.uuid4().hex}{path.suffix}")
    try:
        yield draft
        if durable:
            _flush(draft, os.O_RDWR)
        draft.replace(path)
        if durable and os.name == "posix":
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_json(path: Path, content: Any) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(content, indent=2, allow_nan=False) + "\n", encoding="utf-8")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


def stamp(path: Path) -> tuple[str, int, int, int]:
    """What changes whenever the file does, even if a copy restored its modification time."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def require_format(path: Path, found: object, known: int) -> None:
    if found != known:
        raise InputError(f"{path} has format version {found}, and this drgrade reads {known}. Upgrade drgrade.")


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold `folder` against other drgrade processes. The system lets go if this one dies."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another drgrade process is using {folder}.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    with lock:
        yield
