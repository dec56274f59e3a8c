"""Photographs with lesion masks: IDRiD's and DDR's mask for each lesion, or one mask for all."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from drgrade.datasets.cases import Case, View
from drgrade.datasets.discover import Sources, as_paths, is_list
from drgrade.datasets.files import ImageIndex
from drgrade.datasets.labels import IMAGE, PATIENT, SPLIT, Labelled
from drgrade.datasets.tables import TABLE_SUFFIXES, Table, plain, read_tables
from drgrade.datasets.words import SPLIT_WORDS, parse_name
from drgrade.errors import InputError
from drgrade.imaging.read import UnreadableImage, image_stem, read_photograph

ANY_LESION = "lesion"
LESIONS = {"ma": "microaneurysm", "he": "haemorrhage", "ex": "hard_exudate", "se": "soft_exudate"}
MASK = ("mask", "maskpath", "maskfile", "segmentation")


@dataclass(frozen=True)
class LesionSet:
    classes: tuple[str, ...]
    labelled: Labelled
    masks: dict[Path, dict[str, Path]]  # for each photograph; a class with no file is absent from it

    def read(self, photograph: Path, size: tuple[int, int]) -> np.ndarray:
        """One byte a pixel, with bit `n` set where class `n` is."""
        planes = [
            read_mask(path, size).astype(np.uint8) << (self.classes.index(name) if len(self.classes) > 1 else 0)
            for name, path in self.masks[photograph].items()
        ]
        return np.bitwise_or.reduce(planes)


def read_mask(path: Path, size: tuple[int, int]) -> np.ndarray:
    """True on lesions. The mask covers all of a photograph of `size`, at any scale."""
    mask = read_photograph(path).image
    if abs(mask.width * size[1] / (mask.height * size[0]) - 1) > 0.02:
        raise UnreadableImage(f"its mask is {mask.width}x{mask.height}, another shape than its own {size[0]}x{size[1]}")
    red, green, blue = (np.asarray(band) for band in mask.split())
    strength = np.maximum(np.maximum(red, green), blue)
    # JPEG leaves faint ripples round each lesion; in other formats 1 may be a class number.
    return strength > (strength.max() // 3 if path.suffix.lower() in (".jpg", ".jpeg") else 0)


def discover_lesions(sources: Sources | None, merge: bool = False) -> LesionSet:
    """With `merge`, or where any photograph has one mask for all lesions, there is a single class."""
    found = Labelled()
    masks: dict[Path, dict[str, Path]] = {}
    for path in as_paths(sources):
        root = path if path.is_dir() else path.parent
        index = ImageIndex(root)
        lists = [file for file in (index.files if path == root else [path]) if is_list(file) and file.suffix != ".json"]
        tables = [(file, table) for file in lists for table in read_tables(file, _names_masks)]
        before = len(found.cases)
        for file, table in tables:
            _read_list(table, file.parent, index, found, masks)
        if not tables and path.suffix.lower() not in TABLE_SUFFIXES:
            _read_folders(index, found, masks)
        if len(found.cases) == before and not found.faults:
            raise InputError(
                f"No lesion masks found in {path}. Name them <photograph>_mask.png, or _MA, _HE, _EX and _SE, "
                "or give a list with the columns 'image' and 'mask'."
            )
    named = {name for classes in masks.values() for name in classes}
    classes = (ANY_LESION,) if merge or ANY_LESION in named else tuple(n for n in LESIONS.values() if n in named)
    return LesionSet(classes, found, masks)


def _names_masks(header: list[str]) -> bool:
    return any(name in IMAGE for name in header) and any(name in MASK for name in header)


def _case(view: View, patient: str, split: str, index: ImageIndex) -> Case:
    named = parse_name(image_stem(view.path.name))
    patient = patient or (named.patient if named else "")
    return Case(view.path.name, (view,), patient=patient, split=split, source=index.root.name)


def _read_list(table: Table, folder: Path, index: ImageIndex, found: Labelled, masks: dict) -> None:
    columns = [table.column(names) for names in (IMAGE, MASK, PATIENT, SPLIT)]
    for number, cells in table.rows:
        origin = f"{table.name}, row {number}"
        image, mask, patient, split = ("" if at is None else cells[at] for at in columns)
        if split and plain(split) not in SPLIT_WORDS:
            found.faults.append(f"{origin}: split '{split}' is not train, validation or test")
            continue
        (photograph, problem), (mask_path, mask_problem) = index.find(image, folder), index.find(mask, folder)
        masks[photograph] = {ANY_LESION: mask_path}
        view = View(photograph, None, origin, problem or mask_problem)
        found.cases.append(_case(view, patient, SPLIT_WORDS.get(plain(split), ""), index))


def _read_folders(index: ImageIndex, found: Labelled, masks: dict) -> None:
    by_photograph: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    photographs = []
    for path in index.images:
        stem = image_stem(path.name).casefold()
        start, _, ending = stem.rpartition("_")
        folder = path.parent.name.casefold()
        if ending in LESIONS or ending == "mask":  # IDRiD
            by_photograph[start, index.split_of(path)][LESIONS.get(ending, ANY_LESION)] = path
        elif folder in LESIONS or folder in ("mask", "masks"):  # DDR
            by_photograph[stem, index.split_of(path)][LESIONS.get(folder, ANY_LESION)] = path
        else:
            photographs.append((stem, path))
    taken: dict[tuple[str, str], Path] = {}
    for stem, path in photographs:
        key = stem, index.split_of(path)
        if key in taken:
            found.faults.append(f"{taken[key]} and {path} could both own the masks named after them")
        elif key in by_photograph:
            taken[key], masks[path] = path, by_photograph[key]
            found.cases.append(_case(View(path), "", key[1], index))
    found.faults += [
        f"{next(iter(paths.values()))}: has no photograph" for key, paths in by_photograph.items() if key not in taken
    ]
