"""Where drgrade keeps things, and how it writes them so that a crash leaves the old file or the new."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from drgrade.errors import InputError

# Settings that hold paths or addresses, and so perhaps a patient's name or a password.
PLACES = re.compile(r".*(_dir|_root|_uri|_from|_donors)|pretrained|lesion_maps|run_name")


def cache_folder(name: str) -> Path:
    """A private folder for what can be made again. `DRGRADE_CACHE_DIR` moves it."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("DRGRADE_CACHE_DIR") or user_cache_path("drgrade")) / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def default_tracking_uri() -> str:
    from platformdirs import user_data_path

    return f"sqlite:///{user_data_path('drgrade') / 'mlflow.db'}"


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


def frozen(content: Any) -> Any:
    """What was read from JSON, with tuples for its lists, as frozen dataclasses hold them."""
    if isinstance(content, dict):
        return {key: frozen(value) for key, value in content.items()}
    return tuple(map(frozen, content)) if isinstance(content, list) else content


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


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise InputError(f"{folder} already holds files, which are never overwritten. Choose a new or empty folder.")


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


def without_places(config: Any) -> Any:
    """A config that can be shown to others."""
    if not isinstance(config, dict):
        return config
    blank = {"output_dir": "results", "pretrained": True}
    return {
        key: blank.get(key) if PLACES.fullmatch(str(key)) and _is_place(value) else without_places(value)
        for key, value in config.items()
    }


def _is_place(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and value != "model" and not value.startswith(("@", "$")))
