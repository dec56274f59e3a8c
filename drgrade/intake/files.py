"""Every file under a folder, and the name of whatever is passed over."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from ..errors import InputError
from ..storage import private_folder, require_empty

OUTPUT_MARK = ".drgrade-output"  # in a folder that drgrade wrote, whose pictures and tables are not data
SYSTEM_FOLDERS = ("__macosx", "@eadir", "lost+found", "$recycle.bin", "system volume information", ".trash", ".git",
                  ".thumbnails", ".appledouble", ".ipynb_checkpoints", ".cache", ".venv", ".journal", ".spotlight",
                  ".fseventsd", ".snapshot")  # fmt: skip
Sources = str | Path | Sequence[str | Path]


class Why(StrEnum):
    NO_PICTURE = "not a photograph"
    SYSTEM = "a folder that the system or another program keeps"
    OUTPUT = "a folder that drgrade wrote"
    SEEN = "another name for a folder that was read"
    UNLISTABLE = "a folder that cannot be listed"
    DERIVED = "named in a column of masks or thumbnails"
    NO_FILES = "a sheet or section that names no photograph"


@dataclass(frozen=True)
class PassedOver:
    path: Path
    why: Why
    detail: str = ""

    @property
    def reason(self) -> str:
        return f"{self.why} ({self.detail})" if self.detail else str(self.why)


def as_paths(sources: Sources | None, setting: str = "dataset_dir") -> list[Path]:
    """Absolute paths. A link to a file keeps its own name, which may be the one that tells the patient."""
    if sources is None or sources == "":
        raise InputError(f"Say where the photographs are: --{setting} DIR.")
    paths = []
    for source in sources if isinstance(sources, list | tuple) else [sources]:
        path = Path(str(source)).expanduser().absolute()
        if not os.path.lexists(path):
            raise InputError(f"{path} does not exist.")
        paths.append(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)
    return list(dict.fromkeys(paths))


def walk(root: Path) -> Iterator[Path | PassedOver]:
    """All that is no folder under `root`, dead links too, in name order. Each folder is entered once."""
    seen = set()
    waiting = [root]
    linked: list[Path] = []
    while waiting or linked:
        folder = waiting.pop() if waiting else linked.pop(0)  # Links come last, so a folder keeps its own name.
        try:
            status = folder.stat()
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield PassedOver(folder, Why.UNLISTABLE, str(error.strerror))
            continue
        identity = (status.st_dev, status.st_ino) if status.st_ino else folder.resolve()
        if identity in seen:
            yield PassedOver(folder, Why.SEEN)
            continue
        seen.add(identity)
        # DICOM results are known by their tags, and a folder of that name often holds photographs too.
        if folder != root and folder.name != "dicom" and any(entry.name == OUTPUT_MARK for entry in entries):
            yield PassedOver(folder, Why.OUTPUT)
            continue
        subfolders: list[Path] = []
        for entry in entries:
            path = folder / entry.name
            if not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):  # noqa: PTH112 (never raises)
                yield path
            elif _is_system(entry.name):
                yield PassedOver(path, Why.SYSTEM)
            else:
                (linked if entry.is_symlink() else subfolders).append(path)
        waiting += reversed(subfolders)


def _is_system(name: str) -> bool:
    return name.lower().split("-")[0] in SYSTEM_FOLDERS or name.lower() == ".trashes"


def mark_as_output(folder: Path) -> None:
    """Keep later jobs out of `folder`."""
    (private_folder(folder) / OUTPUT_MARK).touch(0o600)


def claim_as_output(folder: Path) -> None:
    """Mark a folder that is new or drgrade's own. Marking any other would hide the user's files."""
    if not (folder / OUTPUT_MARK).exists():
        require_empty(folder)
    mark_as_output(folder)
