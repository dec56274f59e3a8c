"""Group unlabelled files into eyes: by DICOM tags, by a list, or by a known naming pattern."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from drgrade.datasets.cases import Case, View, in_field_order
from drgrade.datasets.files import ImageIndex, is_image, walk
from drgrade.datasets.labels import Labelled, label_tables, read_cases
from drgrade.datasets.tables import TABLE_SUFFIXES
from drgrade.datasets.words import parse_name
from drgrade.errors import InputError
from drgrade.imaging.read import image_stem, is_dicom

# Pictures that drgrade cannot read. They get a row that says so, where a stray file is only counted.
OTHER_PICTURES = (".heic", ".heif", ".webp", ".gif", ".jp2", ".j2k", ".jxl", ".avif", ".ppm", ".cr2", ".nef", ".dng")


@dataclass(frozen=True)
class Intake:
    cases: list[Case]
    stray: int  # files that are not photographs


def find_eyes(paths: list[Path]) -> Intake:
    """Every photograph in or named by `paths`, each in exactly one case."""
    listed = Labelled()
    files: dict[Path, None] = {}
    stray = 0
    for path in paths:
        if path.is_dir() or path.name.upper() == "DICOMDIR":
            for file in walk(path if path.is_dir() else path.parent):
                if is_image(file) or file.suffix.lower() in OTHER_PICTURES:
                    files[file] = None
                else:
                    stray += 1
        elif path.suffix.lower() in (*TABLE_SUFFIXES, ".json"):
            tables = label_tables(path, graded=False)
            if not tables:
                raise InputError(f"{path} has no column named 'image'.")
            index = ImageIndex(path.parent)
            for table in tables:
                read_cases(table, path, index, listed, graded=False)
        else:
            files[path] = None
    if listed.faults:
        raise InputError("\n  ".join(["The list has rows that cannot be used:", *listed.faults]))
    for case in listed.cases:
        for view in case.views:
            files.pop(view.path, None)
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    grouped = group_files(files, root)
    stray += len(files) - sum(len(case.views) for case in grouped)
    cases = _with_unique_names(listed.cases + grouped)
    if not cases:
        raise InputError(f"No photographs found in {', '.join(map(str, paths))}.")
    return Intake(cases, stray)


def group_files(files: Iterable[Path], root: Path) -> list[Case]:
    """Cases named relative to `root`. DICOM reports and the like are left out."""
    eyes: dict[object, tuple[Case, list[View]]] = {}
    for path in files:
        identity = _identify(path, path.relative_to(root))
        if identity:
            key, case = identity
            eyes.setdefault(key, (case, []))[1].extend(case.views)
    return [replace(case, views=in_field_order(views)) for case, views in eyes.values()]


def _identify(path: Path, relative: Path) -> tuple[object, Case] | None:
    """What the views of the file's eye have in common, and the file as a case."""
    alone = Case(relative.as_posix(), (View(path),))
    try:
        if is_dicom(path):
            from drgrade.imaging.dicom import read_tags

            tags = read_tags(path)
            if not tags.is_photograph:
                return None
            alone = Case(alone.name, (View(path, tags.field, problem=tags.unsuitable),), tags.eye, tags.patient)
            if tags.eye == "unknown" or not tags.study:
                return path, alone
            name = f"{tags.patient or tags.study} {tags.eye}"
            return (tags.patient, tags.study, tags.eye), replace(alone, name=name)
    except Exception:  # Decoding will meet the same fault, and report it in this file's row.
        return path, alone
    if named := parse_name(image_stem(path.name)):
        name = relative.with_name(f"{named.patient}_{named.eye}").as_posix()
        return name, Case(name, (View(path, named.field),), named.eye, named.patient)
    return path, alone


def _with_unique_names(cases: list[Case]) -> list[Case]:
    seen: Counter[str] = Counter()
    renamed = []
    for case in cases:
        seen[case.name] += 1
        renamed.append(case if seen[case.name] == 1 else replace(case, name=f"{case.name} ({seen[case.name]})"))
    return renamed
