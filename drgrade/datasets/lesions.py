"""Photographs with lesion masks: IDRiD's and DDR's mask for each lesion, or one mask for all."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..core.eyes import Eye, View
from ..core.heads import LESION_KINDS
from ..core.reasons import Reason
from ..errors import InputError
from ..imaging.formats import image_stem
from ..imaging.read import UnreadableImage, read_photograph
from ..intake.files import Sources, as_paths
from ..intake.names import parse_name
from ..intake.tables import TABLE_SUFFIXES, Table, read_tables
from ..intake.words import IMAGE, PATIENT, bare_word
from ..storage import digest
from .discover import discover, is_list
from .index import ImageIndex
from .labels import SPLIT, Labelled
from .words import SPLIT_WORDS

ANY_LESION = "lesion"
LESIONS = dict(zip(("ma", "he", "ex", "se"), LESION_KINDS, strict=True))
MASK = ("mask", "maskpath", "maskfile", "segmentation")
KIND_COLUMNS = {bare_word(kind): kind for kind in LESION_KINDS}


@dataclass(frozen=True)
class LesionSet:
    classes: tuple[str, ...]
    labelled: Labelled
    masks: dict[Path, dict[str, Path]]  # for each photograph; a class with no file is absent from it,
    marked: dict[Path, tuple[bool, ...]]  # if it is marked: if its source has masks of that class at all

    def read(self, photograph: Path, size: tuple[int, int]) -> np.ndarray:
        """One byte a pixel, with bit `n` set where class `n` is."""
        planes = [
            read_mask(path, size).astype(np.uint8) << (self.classes.index(name) if len(self.classes) > 1 else 0)
            for name, path in self.masks[photograph].items()
        ]
        return np.bitwise_or.reduce(planes) if planes else np.zeros(size[::-1], np.uint8)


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
    kinds: dict[Path, frozenset[str]] = {}
    for path in as_paths(sources):
        root = path if path.is_dir() else path.parent
        index = ImageIndex(root)
        lists = [file for file in (index.files if path == root else [path]) if is_list(file) and file.suffix != ".json"]
        tables = [(file, table) for file in lists for table in read_tables(file, _names_masks)]
        before = len(found.eyes)
        for file, table in tables:
            _read_list(table, file.parent, index, found, masks)
        if not tables and path.suffix.lower() not in TABLE_SUFFIXES:
            _read_folders(index, found, masks)
        if len(found.eyes) == before and not found.faults:
            raise InputError(
                f"No lesion masks found in {path}. Name them <photograph>_mask.png, or _MA, _HE, _EX and _SE, "
                "or give a list with the columns 'image' and 'mask'."
            )
        own = [eye.views[0].path for eye in found.eyes[before:]]
        kinds |= dict.fromkeys(own, frozenset(name for photograph in own for name in masks[photograph]))
    named = {name for classes in masks.values() for name in classes}
    classes = (ANY_LESION,) if merge or ANY_LESION in named else tuple(n for n in LESIONS.values() if n in named)
    marked = {path: tuple(name in its or name == ANY_LESION for name in classes) for path, its in kinds.items()}
    return LesionSet(classes, found, masks, marked)


def with_healthy(lesions: LesionSet, sources: Sources, each: int) -> LesionSet:
    """With up to `each` grade-0 eyes of every source as well, which have no lesion of any class."""
    by_source: dict[str, list[Eye]] = defaultdict(list)
    graded = discover(sources)
    for eye in sorted(graded.eyes, key=lambda eye: digest(eye.name)):
        if eye.grade == 0 and eye.split in ("", "train", "validation") and eye.views[0].path not in lesions.masks:
            by_source[eye.source].append(replace(eye, views=eye.views[:1], source=f"healthy {eye.source}"))
    if not (eyes := [eye for own in by_source.values() for eye in own[:each]]):
        raise InputError("healthy_dir has no eye of grade 0 outside its test split.")
    paths = [eye.views[0].path for eye in eyes]
    return LesionSet(
        lesions.classes,
        Labelled(lesions.labelled.eyes + eyes, lesions.labelled.faults + graded.faults),
        lesions.masks | {path: {} for path in paths},
        lesions.marked | dict.fromkeys(paths, (True,) * len(lesions.classes)),
    )


def _names_masks(header: list[str]) -> bool:
    return any(name in IMAGE for name in header) and any(name in MASK or name in KIND_COLUMNS for name in header)


def _eye(view: View, patient: str, split: str, index: ImageIndex) -> Eye:
    patient = patient or parse_name(image_stem(view.path.name)).patient
    return Eye(view.path.name, (view,), patient=patient, split=split, source=index.root.name)


def _read_list(table: Table, folder: Path, index: ImageIndex, found: Labelled, masks: dict) -> None:
    columns = [table.column(names) for names in (IMAGE, PATIENT, SPLIT)]
    kinds = {kind: at for title, kind in KIND_COLUMNS.items() if (at := table.column([title])) is not None}
    kinds = kinds or {ANY_LESION: table.column(MASK) or 0}
    for number, cells in table.rows:
        origin = f"{table.name}, row {number}"
        image, patient, split = ("" if at is None else cells[at] for at in columns)
        if split and bare_word(split) not in SPLIT_WORDS:
            found.faults.append(f"{origin}: split '{split}' is not train, validation or test")
            continue
        photograph, problem = index.find(image, folder)
        marked = {kind: index.find(cells[at], folder) for kind, at in kinds.items() if cells[at]}
        masks[photograph] = {kind: path for kind, (path, _) in marked.items()}
        problem = problem or next(filter(None, (it for _, it in marked.values())), "" if marked else "names no mask")
        view = View(photograph, None, origin, Reason.MISSING if problem else None, problem)
        found.eyes.append(_eye(view, patient, SPLIT_WORDS.get(bare_word(split), ""), index))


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
            found.eyes.append(_eye(View(path), "", key[1], index))
    found.faults += [
        f"{next(iter(paths.values()))}: has no photograph" for key, paths in by_photograph.items() if key not in taken
    ]
