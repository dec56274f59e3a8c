"""A label file becomes cases. Publishers differ only in what they call their columns."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from drgrade.datasets.cases import Case, View, in_field_order
from drgrade.datasets.files import ImageIndex
from drgrade.datasets.tables import Table, plain, read_tables, read_text
from drgrade.datasets.words import (
    EYE_WORDS,
    SPLIT_WORDS,
    UNGRADABLE,
    parse_field,
    parse_grade,
    parse_name,
    split_named,
)
from drgrade.errors import InputError
from drgrade.imaging.read import SUFFIXES, image_stem

# The first name that a table has wins.
IMAGE = ("imagepath", "filepath", "path", "imagefile", "imagefilename", "filename", "file", "imagename", "image",
         "photograph", "photo", "img", "idcode", "imageid", "id")  # fmt: skip
GRADE = ("grade", "drgrade", "retinopathygrade", "adjudicateddrgrade", "level", "drlevel", "drlevels", "diagnosis",
         "label", "icdr", "severity", "dr", "class")  # fmt: skip
GRADE_BY_EYE = {"left": "lefteyedrlevel", "right": "righteyedrlevel"}  # DeepDRiD
PATIENT = ("patient", "patientid", "patientno", "patientnumber", "subject", "subjectid", "mrn", "pid")
EYE = ("eye", "laterality", "side")
FIELD = ("view", "field")
SPLIT = ("split", "set", "subset", "partition")
VISIT = ("case", "visit", "study", "exam", "date", "studydate", "visitdate", "examdate")
SOURCE = ("source", "dataset")
NUMBERED_VIEW = re.compile(r"(?:id|image|view|file|photo)([1-9])")  # MFIDDR's id1 to id4


@dataclass
class Labelled:
    """What label files gave."""

    cases: list[Case] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # rows that cannot be used, each with its number
    ungradable: int = 0  # rows that their publisher marks so
    files: list[Path] = field(default_factory=list)


def _names_images(header: list[str]) -> bool:
    return any(name in IMAGE or NUMBERED_VIEW.fullmatch(name) for name in header)


def _names_grades(header: list[str]) -> bool:
    return _names_images(header) and any(name in GRADE or name in GRADE_BY_EYE.values() for name in header)


def _is_labelled_row(cells: list[str]) -> bool:
    """`<file> <grade>`, as in DDR's lists."""
    return len(cells) >= 2 and cells[0].lower().endswith(SUFFIXES) and not any(cells[2:]) and _is_grade(cells[1])


def _is_grade(text: str) -> bool:
    return text.isdecimal() or parse_grade(text) is not None


def label_tables(path: Path, graded: bool = True) -> list[Table]:
    """The tables of `path` that list images, with their grades unless `graded` is off."""
    if path.suffix.lower() == ".json":
        return _datalist(path)
    if graded:
        return read_tables(path, _names_grades, _is_labelled_row)
    return read_tables(path, _names_images, lambda cells: cells[0].lower().endswith(SUFFIXES))


def _datalist(path: Path) -> list[Table]:
    """A MONAI datalist: `training`, `validation` and `test` lists of `image` and `label`."""
    try:
        content = json.loads(read_text(path))
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None
    tables = []
    for section, entries in content.items() if isinstance(content, dict) else [("", content)]:
        if not isinstance(entries, list) or (section and not split_named(section)):
            continue
        rows = []
        for number, entry in enumerate(entries, 1):
            if isinstance(entry, dict) and "image" in entry:
                images = entry["image"] if isinstance(entry["image"], list) else [entry["image"]]
                rest = [str(entry.get(key, "")) for key in ("label", "patient", "eye")]
                for view, image in enumerate(images, 1):
                    place = [str(view), f"{section}-{number}"] if len(images) > 1 else [str(entry.get("view", "")), ""]
                    rows.append((number, [str(image), *rest, *place]))
        if any(cells[1] for _, cells in rows):
            header = ["image", "label", "patient", "eye", "view", "case"]
            tables.append(Table(f"{path.name}, {section}" if section else path.name, section, header, rows))
    return tables


def read_cases(table: Table, path: Path, index: ImageIndex, into: Labelled, graded: bool = True) -> None:
    """Add the table's rows to `into`, the views of each eye together."""
    eyes: dict[object, Case] = {}
    split = split_named(table.sheet) or split_named(path.stem) or index.split_of(path)
    listed: dict[Path, Case] = {}
    for visit, case in _rows(table, path.parent, index, split, into, graded):
        first = listed.setdefault(case.views[0].path, case)
        if first is not case:
            if (first.grade, first.eye, first.patient) != (case.grade, case.eye, case.patient):
                into.faults.append(f"{case.views[0].origin}: contradicts {first.views[0].origin} about the same image")
            if first.split == case.split:
                continue
        whole = len(case.views) > 1
        together = not whole and ((case.patient and case.eye != "unknown") or (visit and "case" in table.header))
        key = (case.source, case.patient, case.eye, visit, case.grade, case.split) if together else len(eyes)
        if key in eyes:
            name = (
                visit if "case" in table.header and visit else " ".join(filter(None, [case.patient, visit, case.eye]))
            )
            case = replace(case, name=name, views=in_field_order(eyes[key].views + case.views))
        eyes[key] = case
    into.cases += eyes.values()


def _rows(
    table: Table, folder: Path, index: ImageIndex, file_split: str, into: Labelled, graded: bool
) -> Iterator[tuple[str, Case]]:
    is_ddr = not table.header and table.separator == " "
    if not table.header:
        table = replace(table, header=["image", "grade"], rows=[(n, [*cells, ""]) for n, cells in table.rows])
    if graded:
        # `class` or `diagnosis` may well hold something else, beside a column that is plainly the grade.
        titles = [name for name in GRADE if name in table.header]
        likely = [
            name for name in titles if any(_is_grade(row[table.header.index(name)]) for _, row in table.rows[:99])
        ]
        table.require_agreement(likely, parse_grade)
    grade_at = table.column(likely or titles) if graded else None
    numbered = {
        int(found[1]) - 1: at for at, name in enumerate(table.header) if (found := NUMBERED_VIEW.fullmatch(name))
    }
    image_at = table.column(IMAGE)
    columns = [table.column(names) for names in (PATIENT, EYE, FIELD, SPLIT, VISIT, SOURCE, ["adjudicatedgradable"])]
    by_eye = {eye: table.header.index(name) for eye, name in GRADE_BY_EYE.items() if name in table.header}

    for number, cells in table.rows:
        origin = f"{table.name}, row {number}"
        patient, side, field_name, split_name, visit, source, gradable = (
            "" if at is None else cells[at] for at in columns
        )
        images = [(place, cells[at]) for place, at in numbered.items() if cells[at]] if numbered else []
        written = images[0][1] if images else "" if numbered or image_at is None else cells[image_at]
        stem = image_stem(written.replace("\\", "/").rsplit("/", 1)[-1])
        named = parse_name(stem)
        eye = EYE_WORDS.get(plain(side)) if side else "unknown"
        split = SPLIT_WORDS.get(plain(split_name)) if split_name and graded else file_split
        text = cells[grade_at] if grade_at is not None else cells[by_eye[named.eye]] if named and by_eye else ""
        grade = parse_grade(text) if graded else None
        if graded and (grade == UNGRADABLE or gradable == "0" or (is_ddr and text == "5")):
            into.ungradable += 1
            continue
        fault = (
            "names no image" if not written
            else f"grade '{text}' is not 0 to 4 or the name of a grade" if graded and grade is None and text
            else "has no grade" if graded and grade is None
            else f"eye '{side}' is not left or right" if eye is None
            else f"the eye is {eye}, but the file's name says {named.eye}" if named and eye not in ("unknown", named.eye)
            else f"split '{split_name}' is not train, validation or test" if split is None
            else ""
        )  # fmt: skip
        if fault or eye is None or split is None:
            into.faults.append(f"{origin}: {fault}")
            continue
        views = []
        for place, image in images or [(parse_field(field_name) if field_name else named and named.field, written)]:
            found, problem = index.find(image, folder, split if split in ("train", "validation", "test") else "")
            views.append(View(found, place if isinstance(place, int) else None, origin, problem))
        name = cells[image_at] if numbered and image_at is not None and cells[image_at] else written
        if named:
            # A patient read from a file's name holds within its folder only.
            eye, patient = named.eye, patient or named.patient
            visit = visit or ("" if columns[0] is not None else written.replace("\\", "/").rpartition("/")[0])
        split = split or index.split_of(views[0].path)
        yield visit, Case(name, tuple(views), eye, patient, grade, split, source or index.root.name)
