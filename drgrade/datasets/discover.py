"""Work out what a dataset folder holds, from its label files or from folders named after grades."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from drgrade.datasets.cases import Case
from drgrade.datasets.eyes import Intake, find_eyes, group_files
from drgrade.datasets.files import ImageIndex
from drgrade.datasets.labels import Labelled, label_tables, read_cases
from drgrade.datasets.tables import TABLE_SUFFIXES, read_tables
from drgrade.datasets.words import UNGRADABLE, parse_grade
from drgrade.errors import InputError
from drgrade.imaging.read import image_stem

LIST_SUFFIXES = (*TABLE_SUFFIXES, ".json")
Sources = str | Path | Sequence[str | Path]


def as_paths(sources: Sources | None, setting: str = "dataset_dir") -> list[Path]:
    if sources is None or sources == "":
        raise InputError(f"Say where the photographs are: --{setting} DIR.")
    several = sources if isinstance(sources, list | tuple) else [sources]
    paths = [Path(str(source)).expanduser().resolve() for source in several]
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
    return list(dict.fromkeys(paths))


def intake_of(sources: Sources | None) -> Intake:
    """Empty with no `sources`, since MONAI's `check_properties` builds a bundle's parts before any are named."""
    return find_eyes(as_paths(sources)) if sources else Intake([], 0)


def is_list(path: Path) -> bool:
    return path.suffix.lower() in LIST_SUFFIXES and not path.name.startswith((".", "~$"))


def discover(sources: Sources | None) -> Labelled:
    """The labelled cases of one or more dataset folders or label files."""
    found = Labelled()
    for path in as_paths(sources):
        start = len(found.cases)
        _read_source(path, found)
        taken = {case.source for case in found.cases[:start]}
        # Two sites may both call their folder `data`, and both have a patient 1.
        found.cases[start:] = [
            replace(case, source=f"{case.source}-{len(taken) + 1}") if case.source in taken else case
            for case in found.cases[start:]
        ]
    found.cases = _once_each(found)
    return found


def _read_source(path: Path, found: Labelled) -> None:
    root = path if path.is_dir() else path.parent
    index = ImageIndex(root)
    # Kaggle's sample submission grades every test image 0.
    lists = (
        [file for file in index.files if is_list(file) and "submission" not in file.name.lower()]
        if path == root
        else [path]
    )
    start, used = len(found.cases), len(found.files)
    for file in lists:
        tables = label_tables(file) if is_list(file) else []
        for table in tables:
            read_cases(table, file, index, found)
        found.files += [file] if tables else []
    if len(found.files) == used and not (path == root and _read_grade_folders(index, found)):
        looked = f" Looked in {', '.join(file.name for file in lists[:8])}." if lists else ""
        raise InputError(
            f"No labels found in {path}.{looked} Give a CSV or Excel list with the columns 'image' and 'grade', "
            "or put the photographs in folders named 0 to 4."
        )
    for file in lists:
        if "messidor" in file.name.lower() and file not in found.files:
            found.cases[start:] = _paired(found.cases[start:], file)


def _read_grade_folders(index: ImageIndex, found: Labelled) -> bool:
    by_grade: dict[tuple[int, str], list[Path]] = {}
    outside = []
    for image in index.images:
        grades = (parse_grade(part) for part in image.parts[len(index.root.parts) : -1])
        grade = next((grade for grade in grades if grade is not None), None)
        if grade is None:
            outside.append(f"{image.relative_to(index.root)}: is in no folder named after a grade from 0 to 4")
        else:
            by_grade.setdefault((grade, index.split_of(image)), []).append(image)
    for (grade, split), images in by_grade.items():
        if grade == UNGRADABLE:
            found.ungradable += len(images)
        else:
            cases = group_files(images, index.root)
            found.cases += [replace(case, grade=grade, split=split, source=index.root.name) for case in cases]
    found.faults += outside if by_grade else []
    return bool(by_grade)


def _paired(cases: list[Case], path: Path) -> list[Case]:
    """Messidor-2 names each patient's two photographs in a file of its own, apart from the grades."""
    sides = {
        image_stem(cells[table.header.index(eye)]).casefold(): (f"pair-{number}", eye)
        for table in read_tables(path, lambda header: {"left", "right"} <= set(header))
        for number, cells in table.rows
        for eye in ("left", "right")
    }
    known = (sides.get(image_stem(case.views[0].path.name).casefold()) for case in cases)
    return [replace(case, patient=it[0], eye=it[1]) if it else case for case, it in zip(cases, known, strict=True)]


def _once_each(found: Labelled) -> list[Case]:
    """A list saved both as CSV and as Excel counts once, and the two must agree."""
    first: dict[tuple[Path, str], Case] = {}
    for case in found.cases:
        view = case.views[0]
        earlier = first.setdefault((view.path, case.split), case)
        if earlier.grade != case.grade:
            found.faults.append(f"{view.origin}: contradicts {earlier.views[0].origin} about the same image")
    assigned = {path for path, split in first if split}
    return [case for (path, split), case in first.items() if split or path not in assigned]
