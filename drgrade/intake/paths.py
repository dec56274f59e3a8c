"""The file that a list names. A path is taken as written, so that nobody gets a namesake's photograph."""

import os
import re
import unicodedata
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from ..core.eyes import patient_key
from ..imaging.formats import image_stem, names_picture
from .files import walk

COMMON_FOLDER = re.compile(r"(?:[\W_]*(?:images?|imgs?|photos?|photographs|pictures|fundus|files|data|jpe?g|png|dicom"
                           r"|train|training|test|val|valid|validation))+", re.IGNORECASE)  # fmt: skip


def name_key(text: str) -> str:
    """Equal for names that macOS and Windows would take as one."""
    return unicodedata.normalize("NFC", text).casefold()


def written_file(folder: Path, text: str) -> Path | None:
    """The file at that very path from `folder`. macOS and Windows spell accents differently."""
    spellings = dict.fromkeys([text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)])
    return next(filter(os.path.isfile, (folder / spelling for spelling in spellings)), None)


class ListedFiles:
    """The files that a list in `folder` can name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._resolved = cache(Path.resolve)

    def existing(self, written: str) -> Path | None:
        path = written_file(self.folder, written.replace("\\", "/"))
        return path and self._resolved(path.parent) / path.name

    @cached_property
    def _pictures(self) -> dict[str, list[Path]]:
        """By stem. Listed only when needed: a list of full paths may well lie in a home folder."""
        pictures = defaultdict(list)
        for path in walk(self.folder):
            if isinstance(path, Path) and names_picture(path.name):
                inner = "/".join(path.parts[len(self.folder.parts) : -1])
                stem = name_key(image_stem(path.name))
                stem = stem.lstrip("0") if stem.isdecimal() else stem  # Spreadsheets drop leading zeros.
                for key in {stem, f"{name_key(inner)}/{stem}"}:
                    pictures[key].append(path)
        return pictures

    def find(self, written: str, patient: str) -> tuple[Path, str | None]:
        """The file, and if it is not there, what more can be said of that.

        Letter case and the suffix may differ. A bare name may be that of the one such file in any subfolder, unless
        that subfolder could be another patient's.
        """
        if path := self.existing(written):
            return path, None
        text = os.path.normpath(written.replace("\\", "/")).replace(os.sep, "/")
        folders, _, name = text.rpartition("/")
        stem = name_key(image_stem(name))
        key = stem.lstrip("0") if stem.isdecimal() else stem
        found = [] if Path(text).is_absolute() else self._pictures.get(f"{name_key(folders)}/{key}", [])
        if not found and "/" not in text:
            found = [path for path in self._pictures.get(key, []) if self._could_be(path, patient)]
        if stem != key:  # Zeros get lost, but never added.
            found = [path for path in found if len(image_stem(path.name)) >= len(stem)]
        for same in (lambda it: name_key(it) == name_key(name), lambda it: name_key(image_stem(it)) == stem):
            found = [path for path in found if same(path.name)] or found
        if len(found) == 1:
            return found[0], None
        return self.folder / text, "several files have this name; write its folder and suffix" if found else ""

    def _could_be(self, path: Path, patient: str) -> bool:
        inner = path.parts[len(self.folder.parts) :]
        if not patient or all(map(COMMON_FOLDER.fullmatch, inner[:-1])):
            return True
        return bool(re.search(rf"(?<![^\W_]){re.escape(patient_key(patient))}(?![^\W_])", patient_key("/".join(inner))))
