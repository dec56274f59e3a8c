"""Work out what a dataset folder holds, from its label files or from folders named after grades."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..core.eyes import SIDES, Eye
from ..core.heads import Head
from ..errors import InputError
from ..imaging.formats import image_stem
from ..intake.eyes import describe, group
from ..intake.files import Sources, as_paths
from ..intake.tables import LIST_SUFFIXES, read_tables
from .index import ImageIndex
from .labels import Labelled, label_tables, read_eyes
from .words import UNGRADABLE, parse_grade

# Forms to send answers in on, blank or all 0, and DeepDRiD's wide-field set, which lies beside its usual one.
NOT_LABELS = re.compile(r"(submission|_upload)[^/]*$|ultra.?wide", re.IGNORECASE)


def is_list(path: Path) -> bool:
    return path.suffix.lower() in LIST_SUFFIXES and not path.name.startswith((".", "~$"))


def discover(sources: Sources | None, heads: Collection[str] = (Head.GRADE,)) -> Labelled:
    """The labelled eyes of one or more dataset folders or label files. Only the columns of `heads` are read."""
    found = Labelled()
    for path in as_paths(sources):
        start = len(found.eyes)
        _read_source(path, heads, found)
        taken = {eye.source for eye in found.eyes[:start]}
        # Two sites may both call their folder `data`, and both have a patient 1.
        found.eyes[start:] = [
            replace(eye, source=f"{eye.source}-{len(taken) + 1}") if eye.source in taken else eye
            for eye in found.eyes[start:]
        ]
    found.eyes = _once_each(found)
    return found


def _read_source(path: Path, heads: Collection[str], found: Labelled) -> None:
    root = path if path.is_dir() else path.parent
    index = ImageIndex(root)
    lists = [path]
    if path == root:
        lists = [it for it in index.files if is_list(it) and not NOT_LABELS.search(it.relative_to(root).as_posix())]
        if any(it.name == "data.xlsx" for it in lists):  # Kaggle's ODIR-5K adds a list of shrunken copies.
            lists = [it for it in lists if it.name != "full_df.csv"]
    start, used = len(found.eyes), len(found.files)
    for file in lists:
        tables = label_tables(file) if is_list(file) else []
        for table in tables:
            read_eyes(table, file, index, heads, found)
        found.files += [file] if tables else []
    if len(found.files) == used and not (path == root and _read_grade_folders(index, found)):
        looked = f" Looked in {', '.join(file.name for file in lists[:8])}." if lists else ""
        raise InputError(
            f"No labels found in {path}.{looked} Give a CSV or Excel list with the columns 'image' and 'grade', "
            "or put the photographs in folders named 0 to 4."
        )
    for file in lists:
        if "messidor" in file.name.lower() and file not in found.files:
            found.eyes[start:] = _paired(found.eyes[start:], file)


def _read_grade_folders(index: ImageIndex, found: Labelled) -> bool:
    by_grade: dict[tuple[int, str], list[Path]] = {}
    outside, faults = [], len(found.faults)
    for image in index.images:
        grades = [it for part in image.parts[len(index.root.parts) : -1] if (it := parse_grade(part)) is not None]
        # Under `severe/`, a folder `3` or `1` may be a patient's. Under `0/`, a folder `severe` leaves the grade open.
        named = {parse_grade(part) for part in image.parts[len(index.root.parts) : -1] if not part.isdecimal()} - {None}
        if not grades:
            outside.append(f"{image.relative_to(index.root)}: is in no folder named after a grade from 0 to 4")
        elif named - {grades[0]} or (not named and len(set(grades)) > 1):
            found.faults.append(f"{image.relative_to(index.root)}: is in folders named after different grades")
        else:
            by_grade.setdefault((grades[0], index.split_of(image)), []).append(image)
    for (grade, split), images in by_grade.items():
        if grade == UNGRADABLE:
            found.ungradable += len(images)
        else:
            eyes = group(list(filter(None, (describe(image, index.root) for image in images))))
            found.eyes += [replace(eye, grade=grade, split=split, source=index.root.name) for eye in eyes]
    found.faults += outside if by_grade else []
    return bool(by_grade) or len(found.faults) > faults


def _paired(eyes: list[Eye], path: Path) -> list[Eye]:
    """Messidor-2 names each patient's two photographs in a file of its own, apart from the grades."""
    sides = {
        image_stem(cells[table.header.index(side)]).casefold(): (f"pair-{number}", side)
        for table in read_tables(path, lambda header: {"left", "right"} <= set(header))
        for number, cells in table.rows
        for side in SIDES
    }
    known = (sides.get(image_stem(eye.views[0].path.name).casefold()) for eye in eyes)
    return [replace(eye, patient=it[0], side=it[1]) if it else eye for eye, it in zip(eyes, known, strict=True)]


def _once_each(found: Labelled) -> list[Eye]:
    """A list saved both as CSV and as Excel counts once, and the two must agree."""
    first: dict[tuple[Path, str], Eye] = {}
    for eye in found.eyes:
        view = eye.views[0]
        earlier = first.setdefault((view.path, eye.split), eye)
        if earlier.grade != eye.grade:
            found.faults.append(f"{view.origin}: contradicts {earlier.views[0].origin} about the same image")
    assigned = {path for path, split in first if split}
    return [eye for (path, split), eye in first.items() if split or path not in assigned]
