"""List the files under a folder, and find the image that a label names."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from drgrade.datasets.words import split_named
from drgrade.errors import InputError
from drgrade.imaging.read import SUFFIXES, image_stem, is_dicom

OUTPUT_MARK = ".drgrade-output"  # in a folder that drgrade wrote, whose pictures and tables are not data


def walk(root: Path) -> Iterator[Path]:
    """Every file under `root`, in name order. Links are followed, each folder once."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot list {error.filename}: {error.strerror}.")

    seen = set()
    for folder, subfolders, names in os.walk(root, followlinks=True, onerror=refuse):
        real = os.path.realpath(folder)
        if real in seen or OUTPUT_MARK in names:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__MACOSX", "@eaDir")))
        parent = Path(folder)
        yield from (parent / name for name in sorted(names))


def mark_as_output(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / OUTPUT_MARK).touch()


def is_image(path: Path) -> bool:
    """By its suffix, or for the bare names of a DICOM export by its first bytes."""
    if path.name.startswith("._"):  # macOS's notes on the file of the same name
        return False
    if path.name.lower().endswith(SUFFIXES):
        return True
    try:
        return path.name.upper() != "DICOMDIR" and path.is_file() and is_dicom(path)
    except OSError:
        return True  # It will be reported as unreadable rather than passed over.


def _key(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


class ImageIndex:
    """The images under a folder by name, whatever their suffix, letter case or subfolder."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def files(self) -> list[Path]:
        """Listed only when needed: a list of full paths may well lie in a home folder."""
        return list(walk(self.root))

    @cached_property
    def images(self) -> list[Path]:
        return [path for path in self.files if is_image(path)]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Path]]:
        """Keyed by the folder's name too, so that thousands of `left.jpg` are not searched one by one."""
        by_name = defaultdict(list)
        for path in self.images:
            stem = _key(image_stem(path.name))
            by_name["", stem].append(path)
            by_name[_key(path.parts[-2]), stem].append(path)
            if stem.isdecimal():  # Spreadsheets drop leading zeros.
                by_name["#", stem.lstrip("0")].append(path)
        return by_name

    def split_of(self, path: Path) -> str:
        """The split that the nearest folder around `path` is named after."""
        inside = path.parts[len(self.root.parts) : -1] if path.parts[: len(self.root.parts)] == self.root.parts else ()
        return next((split for part in reversed(inside) if (split := split_named(part))), "")

    def find(self, written: str, beside: Path, split: str = "") -> tuple[Path, str]:
        """The image that a label file in the folder `beside` calls `written`, and what is wrong, if anything."""
        text = written.replace("\\", "/")
        direct = beside / text
        *folders, name = text.split("/")
        if folders or name != image_stem(name):
            # macOS and Windows spell accents differently.
            for spelling in (text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)):
                if os.path.isfile(beside / spelling):  # noqa: PTH113 (never raises)
                    return Path(os.path.normpath(beside / spelling)), ""
        stem = _key(image_stem(name))
        found = self._by_name.get((_key(folders[-1]) if folders else "", stem), [])
        if not found and folders:
            # A list made on another machine names other folders; those of a list made here are taken at their word.
            elsewhere = folders[0] == "" or folders[0].endswith(":")
            found = self._by_name.get(("", stem), []) if elsewhere and _key(folders[-1]) not in self._folders else []
        if not found and stem.isdecimal() and not folders:
            found = self._by_name.get(("#", stem.lstrip("0")), [])
        if split:  # IDRiD's splits reuse file names: a missing test image must not be answered by a training one.
            named = [(path, self.split_of(path)) for path in found]
            found = [path for path, its in named if its == split] or [
                path for path, its in named if not its or split not in self._splits
            ]
        for prefer in (
            lambda path: _key(path.as_posix()).rsplit("/", 1)[0].endswith(_key("/".join(["", *folders]))),
            lambda path: path.is_relative_to(beside),
            lambda path: path.is_relative_to(beside.parent),
            lambda path: _key(path.name) == _key(name),
        ):
            if len(found) > 1:
                found = [path for path in found if prefer(path)] or found
        if len(found) > 1:
            return direct, f"'{written}' could be {found[0]} or {found[1]}; write its folder and suffix"
        return (found[0], "") if found else (direct, f"'{written}' was not found")

    @cached_property
    def _folders(self) -> set[str]:
        return {folder for folder, _ in self._by_name}

    @cached_property
    def _splits(self) -> set[str]:
        return {self.split_of(path) for path in self.images}
