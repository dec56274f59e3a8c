"""Where drgrade keeps things, and how it writes them so that a crash leaves the old file or the new."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from .errors import InputError

# Settings that hold paths or addresses, and so perhaps a patient's name or a password.
PATH_SETTINGS = re.compile(r".*(_dir|_root|_uri|_from|_donors)|pretrained|lesion_maps|run_name")


def private_folder(folder: Path) -> Path:
    """Make it, and any missing parents, for this user alone."""
    for missing in reversed([path for path in (folder, *folder.parents) if not path.is_dir()]):
        missing.mkdir(mode=0o700, exist_ok=True)
    return folder


def cache_folder(name: str) -> Path:
    """A folder for what can be made again. `DRGRADE_CACHE_DIR` moves it."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("DRGRADE_CACHE_DIR") or user_cache_path("drgrade")) / name


def default_tracking_uri() -> str:
    from platformdirs import user_data_path

    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{user_data_path('drgrade') / 'mlflow.db'}"


@contextmanager
def replacing(path: Path, durable: bool = True, private: bool = True) -> Iterator[Path]:
    """Yield a draft that takes the place of `path` once whole. With `durable` it survives a power cut too.

    Only a file that tells nothing of any patient should be other than `private`.
    """
    draft = path.with_name(f".draft-{uuid.uuid4().hex}{path.suffix}")
    if private:
        private_folder(path.parent)
        draft.touch(0o600)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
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


def write_json(path: Path, content: Any, private: bool = True) -> None:
    with replacing(path, private=private) as draft:
        draft.write_text(json.dumps(content, indent=2, allow_nan=False, default=str) + "\n", encoding="utf-8")


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def parsed[Value](kind: type[Value], content: Any) -> Value:
    """What `json` has read, checked and made a `kind`. Raises ValueError."""
    return _adapter(kind).validate_python(content)  # type: ignore[arg-type]


def dumped(value: Any) -> dict[str, Any]:
    """A dataclass as `json.dumps(..., default=str)` takes it. Pydantic's own JSON refuses some files' names."""
    return _adapter(type(value)).dump_python(value)  # type: ignore[arg-type]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


def stamp(path: Path) -> tuple[str, int, int, int]:
    """What changes whenever the file does, even if a copy restored its modification time."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def require_format(path: Path, found: object, latest: int) -> None:
    if found not in range(1, latest + 1):
        raise InputError(f"{path} has format version {found}, and this drgrade reads up to {latest}. Upgrade drgrade.")


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise InputError(f"{folder} already holds files, which are never overwritten. Choose a new or empty folder.")


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold `folder` against other drgrade processes. The system lets go if this one dies."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(private_folder(folder) / ".lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another drgrade process is using {folder}.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    with lock:
        yield


def redact_paths(config: Any) -> Any:
    """A config that can be shown to others."""
    if not isinstance(config, dict):
        return config
    blank = {"output_dir": "results", "pretrained": True}
    return {
        key: blank.get(key) if PATH_SETTINGS.fullmatch(str(key)) and _is_path(value) else redact_paths(value)
        for key, value in config.items()
    }


def _is_path(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and value != "model" and not value.startswith(("@", "$")))
