"""Find the image that a label names, wherever its publisher put it."""

import os
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..imaging.formats import SUFFIXES, Format, format_of, image_stem
from ..intake.files import Why, walk
from ..intake.paths import name_key, written_file
from .words import split_named


def is_image(path: Path) -> bool:
    """By its suffix, which spares opening each file of a large dataset, and else by its first bytes."""
    if path.name.lower().endswith(SUFFIXES):
        return not path.name.startswith("._")  # macOS's notes on the file of the same name
    try:
        return path.name.upper() != "DICOMDIR" and path.is_file() and format_of(path) not in (None, Format.UNSUPPORTED)
    except OSError:
        return True  # It will be reported as unreadable rather than passed over.


class ImageIndex:
    """The images under a folder by name, whatever their suffix, letter case or subfolder."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def files(self) -> list[Path]:
        """Listed only when needed: a list of full paths may well lie in a home folder."""
        files = []
        for found in walk(self.root):
            if not isinstance(found, Path):
                if found.why is Why.UNLISTABLE:
                    raise InputError(f"Cannot list {found.path}: {found.detail}.")
            elif not any(folder.startswith(".") for folder in found.parts[len(self.root.parts) : -1]):
                files.append(found)
        return files

    @cached_property
    def images(self) -> list[Path]:
        return [path for path in self.files if is_image(path)]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Path]]:
        """Keyed by the folder's name too, so that thousands of `left.jpg` are not searched one by one."""
        by_name = defaultdict(list)
        for path in self.images:
            stem = name_key(image_stem(path.name))
            by_name["", stem].append(path)
            by_name[name_key(path.parts[-2]), stem].append(path)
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
        if (folders or name != image_stem(name)) and (exact := written_file(beside, text)):
            return Path(os.path.normpath(exact)), ""
        stem = name_key(image_stem(name))
        found = self._by_name.get((name_key(folders[-1]) if folders else "", stem), [])
        if not found and folders:
            # A list made on another machine names other folders; those of a list made here are taken at their word.
            elsewhere = folders[0] == "" or folders[0].endswith(":")
            found = (
                self._by_name.get(("", stem), []) if elsewhere and name_key(folders[-1]) not in self._folders else []
            )
        if not found and stem.isdecimal() and not folders:
            found = self._by_name.get(("#", stem.lstrip("0")), [])
        if split:  # IDRiD's splits reuse file names: a missing test image must not be answered by a training one.
            named = [(path, self.split_of(path)) for path in found]
            found = [path for path, its in named if its == split] or [
                path for path, its in named if not its or split not in self._splits
            ]
        for prefer in (
            lambda path: name_key(path.as_posix()).rsplit("/", 1)[0].endswith(name_key("/".join(["", *folders]))),
            lambda path: path.is_relative_to(beside),
            lambda path: path.is_relative_to(beside.parent),
            lambda path: name_key(path.name) == name_key(name),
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
