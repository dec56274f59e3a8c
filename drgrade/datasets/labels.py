"""A label file becomes cases. Publishers differ only in what they call their columns."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from drgrade.datasets.cases import SPLITS, Case, View, in_field_order
from drgrade.datasets.files import ImageIndex
from drgrade.datasets.tables import Table, plain, read_tables, read_text
from drgrade.datasets.words import (
    EYE_WORDS,
    SPLIT_WORDS,
    UNGRADABLE,
    Named,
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
SPLIT = ("split", "set", "subset", "partition")
ROLES = {
    "image": IMAGE,
    "patient": PATIENT,
    "eye": ("eye", "laterality", "side"),
    "field": ("view", "field"),
    "split": SPLIT,
    "visit": ("case", "visit", "study", "exam", "date", "studydate", "visitdate", "examdate"),
    "source": ("source", "dataset"),
    "gradable": ("adjudicatedgradable",),  # Messidor-2
}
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
                rest = ["" if entry.get(key) is None else str(entry[key]) for key in ("label", "patient", "eye")]
                for view, image in enumerate(images, 1):
                    place = [str(view), f"{section}-{number}"] if len(images) > 1 else [str(entry.get("view", "")), ""]
                    rows.append((number, [str(image), *rest, *place]))
        if any(cells[1] for _, cells in rows):
            header = ["image", "label", "patient", "eye", "view", "case"]
            tables.append(Table(f"{path.name}, {section}" if section else path.name, section, header, rows))
    return tables


def read_cases(table: Table, path: Path, index: ImageIndex, into: Labelled, graded: bool = True) -> None:
    """Add the table's rows to `into`, the views of each eye together."""
    reader = RowReader(table, path, index, graded)
    eyes: dict[object, Case] = {}
    listed: dict[Path, Case] = {}
    for number, cells in reader.table.rows:
        origin = f"{table.name}, row {number}"
        try:
            read = reader.read(cells, origin)
        except InputError as fault:
            into.faults.append(f"{origin}: {fault}")
            continue
        if read is None:
            into.ungradable += 1
            continue
        case, visit = read
        first = listed.setdefault(case.views[0].path, case)
        if first is not case:
            if (first.grade, first.eye, first.patient) != (case.grade, case.eye, case.patient):
                into.faults.append(f"{origin}: contradicts {first.views[0].origin} about the same image")
            if first.split == case.split:
                continue
        has_name = bool(visit) and "case" in table.header
        together = len(case.views) == 1 and (has_name or (case.patient and case.eye != "unknown"))
        key = (case.source, case.patient, case.eye, visit, case.grade, case.split) if together else len(eyes)
        if key in eyes:
            name = " ".join(filter(None, [case.patient, visit, case.eye]))
            case = replace(case, name=name, views=in_field_order(eyes[key].views + case.views))
        eyes[key] = replace(case, name=visit) if has_name else case
    into.cases += eyes.values()


class RowReader:
    """Knows which column of one table holds what."""

    def __init__(self, table: Table, path: Path, index: ImageIndex, graded: bool) -> None:
        self.is_ddr = not table.header and table.separator == " "
        if not table.header:
            table = replace(table, header=["image", "grade"], rows=[(n, [*cells, ""]) for n, cells in table.rows])
        self.table, self.folder, self.index, self.graded = table, path.parent, index, graded
        self.split = split_named(table.sheet) or split_named(path.stem) or index.split_of(path)
        self.numbered = {
            int(found[1]) - 1: at for at, name in enumerate(table.header) if (found := NUMBERED_VIEW.fullmatch(name))
        }
        self.by_eye = {eye: table.header.index(name) for eye, name in GRADE_BY_EYE.items() if name in table.header}
        self.columns = {role: at for role, names in ROLES.items() if (at := table.column(names)) is not None}
        titles = [name for name in GRADE if name in table.header]
        if graded and titles:
            # `class` or `diagnosis` may well hold something else, beside a column that is plainly the grade.
            likely = [name for name in titles if self._any(table.header.index(name), _is_grade)]
            table.require_agreement(likely, parse_grade)
            self.columns["grade"] = table.header.index((likely or titles)[0])
        self.has_numbers = self._any(self.columns.get("grade"), lambda text: text[:1].isdecimal())
        # A list that joins several sources may have patients for only some.
        self.has_patients = graded and "source" not in self.columns and self._any(self.columns.get("patient"), bool)

    def _any(self, column: int | None, test: Callable[[str], bool]) -> bool:
        return column is not None and any(test(cells[column]) for _, cells in self.table.rows)

    def read(self, cells: list[str], origin: str) -> tuple[Case, str] | None:
        """The row as a case, with what tells its visit from the eye's others. None if it is marked ungradable."""
        row = dict.fromkeys([*ROLES, "grade"], "") | {role: cells[at] for role, at in self.columns.items()}
        images: list[tuple[int | None, str]] = [(place, cells[at]) for place, at in self.numbered.items() if cells[at]]
        written = images[0][1] if images else "" if self.numbered else row["image"]
        if not written:
            raise InputError("names no image")
        folder, _, file = written.replace("\\", "/").rpartition("/")
        named = parse_name(image_stem(file))
        if named and self.by_eye and "grade" not in self.columns:
            row["grade"] = cells[self.by_eye[named.eye]] if named.eye in self.by_eye else ""
        grade = self._grade(row) if self.graded else None
        if grade == UNGRADABLE:
            return None
        eye, patient = _eye(row["eye"], named), row["patient"] or (named.patient if named else "")
        if self.has_patients and not patient:
            raise InputError("has no patient, though other rows do; if cells are merged, fill in each row")
        split = SPLIT_WORDS.get(plain(row["split"])) if row["split"] and self.graded else self.split
        if split is None:
            raise InputError(f"split '{row['split']}' is not train, validation or test")
        views = []
        for place, image in images or [
            (parse_field(row["field"]) if row["field"] else named.field if named else None, written)
        ]:
            path, problem = self.index.find(image, self.folder, split if split in SPLITS else "")
            views.append(View(path, place, origin, problem))
        split, source = split or self.index.split_of(views[0].path), row["source"] or self.index.root.name
        # A patient read from a file's name holds within its folder only.
        visit = row["visit"] or ("" if row["patient"] else folder)
        return Case(row["image"] or written, tuple(views), eye, patient, grade, split, source), visit

    def _grade(self, row: dict[str, str]) -> int:
        text = row["grade"]
        if row["gradable"] == "0" or (self.is_ddr and text == "5"):
            return UNGRADABLE
        if not text or (self.has_numbers and text.casefold() == "none"):  # Python's word for a missing value
            raise InputError("has no grade")
        if (grade := parse_grade(text)) is None:
            raise InputError(f"grade '{text}' is not 0 to 4 or the name of a grade")
        return grade


def _eye(text: str, named: Named | None) -> str:
    eye = EYE_WORDS.get(plain(text)) if text else "unknown"
    if eye is None:
        raise InputError(f"eye '{text}' is not left or right")
    if named and eye not in ("unknown", named.eye):
        raise InputError(f"the eye is {eye}, but the file's name says {named.eye}")
    return named.eye if named else eye
