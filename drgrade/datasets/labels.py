"""A label file becomes eyes. Publishers differ only in what they call their columns."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.eyes import SPLITS, Eye, Side, View, in_field_order, patient_key
from ..core.heads import DEFECTS, Head
from ..core.reasons import Reason
from ..errors import InputError, require_choice
from ..imaging.formats import image_stem, names_picture
from ..intake.names import Named, clean_patient, parse_name
from ..intake.tables import Table, read_sections, read_tables
from ..intake.words import FIELD, IMAGE, NUMBERED_VIEW, PATIENT, SIDE, VISIT, bare_word, parse_field, parse_side
from . import odir
from .index import ImageIndex
from .words import SPLIT_WORDS, UNGRADABLE, parse_grade, parse_yes_or_no, split_named

# The first name that a table has wins.
GRADE = ("grade", "drgrade", "retinopathygrade", "adjudicateddrgrade", "level", "drlevel", "drlevels", "diagnosis",
         "label", "icdr", "severity", "dr", "class")  # fmt: skip
GRADE_BY_SIDE = {Side.LEFT: "lefteyedrlevel", Side.RIGHT: "righteyedrlevel"}  # DeepDRiD
SPLIT = ("split", "set", "subset", "partition")
IDRID_RISK = "riskofmacularedema"  # 2 means exudates within a disc's width of the fovea
LABELS = {
    Head.OEDEMA: ("oedema", "edema", "macularoedema", "macularedema", "dme", "dmo", "adjudicateddme", IDRID_RISK),
    Head.OTHER: ("otherfinding",),
    Head.UNGRADABLE: ("ungradable",),
    Head.NO_MACULA: ("nomacula",),
    Head.DEFECT: ("defect",),
}
ROLES = {
    "image": IMAGE,
    "patient": PATIENT,
    "eye": SIDE,
    "field": FIELD,
    "split": SPLIT,
    "visit": ("case", *VISIT),
    "source": ("source", "dataset"),
    "gradable": ("adjudicatedgradable",),  # Messidor-2
}


@dataclass
class Labelled:
    """What label files gave."""

    eyes: list[Eye] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # rows that cannot be used, each with its number
    ungradable: int = 0  # rows that are marked so or label only other findings, and that no head learns from
    files: list[Path] = field(default_factory=list)


def _names_grades(header: list[str]) -> bool:
    names_images = any(name in IMAGE or NUMBERED_VIEW.fullmatch(name) for name in header)
    return names_images and any(name in GRADE or name in GRADE_BY_SIDE.values() for name in header)


def _is_labelled_row(cells: list[str]) -> bool:
    """`<file> <grade>`, as in DDR's lists."""
    return len(cells) >= 2 and names_picture(cells[0]) and not any(cells[2:]) and _is_grade(cells[1])


def _is_grade(text: str) -> bool:
    return text.isdecimal() or parse_grade(text) is not None


def label_tables(path: Path) -> list[Table]:
    """The tables of `path` that list images with their grades."""
    if path.suffix.lower() == ".json":
        return _datalist(path)
    tables = read_tables(path, lambda header: _names_grades(header) or odir.is_odir(header), _is_labelled_row)
    return [odir.by_eye(table) if odir.is_odir(table.header) else table for table in tables]


def _datalist(path: Path) -> list[Table]:
    """A MONAI datalist: `training`, `validation` and `test` lists of `image` and `label`."""
    tables = []
    keys = ["label", "patient", "eye", "oedema", "other_finding", "ungradable", "no_macula"]
    for section, entries in read_sections(path).items():
        if not isinstance(entries, list) or (section and not split_named(section)):
            continue
        rows = []
        for number, entry in enumerate(entries, 1):
            if isinstance(entry, dict) and "image" in entry:
                images = entry["image"] if isinstance(entry["image"], list) else [entry["image"]]
                rest = ["" if entry.get(key) is None else str(entry[key]) for key in keys]
                for view, image in enumerate(images, 1):
                    place = [str(view), f"{section}-{number}"] if len(images) > 1 else [str(entry.get("view", "")), ""]
                    rows.append((number, [str(image), *rest, *place]))
        if any(cells[1] for _, cells in rows):
            header = ["image", *map(bare_word, keys), "view", "case"]
            tables.append(Table(f"{path.name}, {section}" if section else path.name, section, header, rows))
    return tables


def read_eyes(table: Table, path: Path, index: ImageIndex, heads: Collection[str], into: Labelled) -> None:
    """Add the table's rows to `into`, the views of each eye together, with the labels of `heads`."""
    reader = RowReader(table, path, index, heads)
    eyes: dict[object, Eye] = {}
    listed: dict[Path, Eye] = {}
    into.faults += [
        f"{table.name}, row {number}: stands above the table, and is no row of it"
        for number, cells in table.above
        if any(map(names_picture, cells))
    ]
    for number, cells in reader.table.rows:
        origin = f"{table.name}, row {number}"
        try:
            eye = reader.read(cells, origin)
        except InputError as fault:
            into.faults.append(f"{origin}: {fault}")
            continue
        if eye is None:
            into.ungradable += 1
            continue
        first = listed.setdefault(eye.views[0].path, eye)
        if first is not eye:
            if (first.grade, first.side, first.patient) != (eye.grade, eye.side, eye.patient):
                into.faults.append(f"{origin}: contradicts {first.views[0].origin} about the same image")
            if first.split == eye.split:
                continue
        has_name = bool(eye.visit) and "case" in table.header
        together = len(eye.views) == 1 and (has_name or (eye.patient and eye.side is not Side.UNKNOWN))
        key = (
            (eye.source, patient_key(eye.patient), eye.side, eye.visit, eye.grade, eye.split) if together else len(eyes)
        )
        if key in eyes:
            name = " ".join(filter(None, [eye.patient, eye.visit, eye.side]))
            eye = replace(eye, name=name, views=in_field_order(eyes[key].views + eye.views))
        eyes[key] = replace(eye, name=eye.visit) if has_name else eye
    into.eyes += eyes.values()


class RowReader:
    """Knows which column of one table holds what."""

    def __init__(self, table: Table, path: Path, index: ImageIndex, heads: Collection[str]) -> None:
        self.is_ddr = not table.header and table.separator == " "
        if not table.header:
            table = replace(table, header=["image", "grade"], rows=[(n, [*cells, ""]) for n, cells in table.rows])
        self.table, self.folder, self.index, self.heads = table, path.parent, index, heads
        self.split = split_named(table.sheet) or split_named(path.stem) or index.split_of(path)
        self.numbered = {
            int(found[1]) - 1: at for at, name in enumerate(table.header) if (found := NUMBERED_VIEW.fullmatch(name))
        }
        self.by_side = {side: table.header.index(name) for side, name in GRADE_BY_SIDE.items() if name in table.header}
        self.columns = {role: at for role, names in ROLES.items() if (at := table.column(names)) is not None}
        if 0 not in self.numbered and self.numbered and (at := self.columns.get("image")) is not None:
            self.numbered = {0: at} | self.numbered  # `image` beside `image2`
        self.labels = {
            head: at for head, names in LABELS.items() if head in heads and (at := table.column(names)) is not None
        }
        # An eye with another disease, or a photograph that is too poor, need have no grade.
        self.excuses = [at for at, name in enumerate(table.header) if name in ("otherfinding", "ungradable")]
        if titles := [name for name in GRADE if name in table.header]:
            self.columns["grade"] = table.header.index(self._grade_title(titles))
        self.has_numbers = self._any(self.columns.get("grade"), lambda text: text[:1].isdecimal())
        # A list that joins several sources may have patients for only some.
        self.has_patients = "source" not in self.columns and self._any(self.columns.get("patient"), clean_patient)

    def _grade_title(self, titles: list[str]) -> str:
        """`class`, `diagnosis` or `DR` may well hold something else, beside a column that is plainly the grade."""
        header = self.table.header
        if "dr" in titles and not self._any(header.index("dr"), lambda text: (parse_grade(text) or 0) > 1):
            titles.remove("dr")
            if not titles:
                raise InputError(
                    f"{self.table.name}: the column 'DR' holds only 0 and 1, so it says whether there is retinopathy "
                    "and not its grade. Training needs grades from 0 to 4."
                )
        likely = [name for name in titles if self._any(header.index(name), _is_grade)]
        self.table.require_agreement(likely, parse_grade)
        return (likely or titles)[0]

    def _any(self, column: int | None, test: Callable[[str], object]) -> bool:
        return column is not None and any(test(cells[column]) for _, cells in self.table.rows)

    def read(self, cells: list[str], origin: str) -> Eye | None:
        """The row as an eye. None if it has no grade, and none of `heads` learns from what it has."""
        row = dict.fromkeys([*ROLES, "grade"], "") | {role: cells[at] for role, at in self.columns.items()}
        images: list[tuple[int | None, str]] = [(place, cells[at]) for place, at in self.numbered.items() if cells[at]]
        written = images[0][1] if images else "" if self.numbered else row["image"]
        if not written:
            raise InputError("names no image")
        folder, _, file = written.replace("\\", "/").rpartition("/")
        named = parse_name(image_stem(file))
        named = named if named.patient else Named()
        if self.by_side and "grade" not in self.columns:
            named, row["grade"] = self._sided_grade(cells, named)
        labels = {head: self._label(head, cells[at]) for head, at in self.labels.items() if cells[at]}
        grade = self._grade(row, bool(labels) or any(cells[at] for at in self.excuses))
        if grade is None and not labels:
            return None
        if grade == UNGRADABLE:
            if Head.UNGRADABLE not in self.heads:
                return None
            grade, labels = None, {Head.UNGRADABLE: 1}
        side, patient = _side(row["eye"], named), clean_patient(row["patient"]) or named.patient
        if self.has_patients and not patient and not row["patient"]:
            raise InputError("has no patient, though other rows do; if cells are merged, fill in each row")
        split = SPLIT_WORDS.get(bare_word(row["split"])) if row["split"] else self.split
        if split is None:
            raise InputError(f"split '{row['split']}' is not train, validation or test")
        views = []
        for place, image in images or [(parse_field(row["field"]) if row["field"] else named.field, written)]:
            path, missing = self.index.find(image, self.folder, split if split in SPLITS else "")
            views.append(
                View(path, place, origin, Reason.MISSING if missing else None, missing, labels=(*labels.items(),))
            )
        split, source = split or self.index.split_of(views[0].path), row["source"] or self.index.root.name
        # A patient read from a file's name holds within its folder only.
        visit = row["visit"] or " ".join(filter(None, ["" if row["patient"] else folder, named.visit]))
        return Eye(row["image"] or written, tuple(views), side, patient, grade, split, source, visit)

    def _sided_grade(self, cells: list[str], named: Named) -> tuple[Named, str]:
        """DeepDRiD misnames a few files, such as `56_r3`. The column that is filled tells the true side."""
        filled = {side: cells[at] for side, at in self.by_side.items() if cells[at]}
        side = next(iter(filled)) if len(filled) == 1 else named.side
        return replace(named, side=side), filled.get(side, "")

    def _label(self, head: Head, text: str) -> int:
        if self.table.header[self.labels[head]] == IDRID_RISK and text in ("0", "1", "2"):
            return int(text == "2")
        if head is Head.DEFECT:
            require_choice("defect", word := text.casefold().replace(" ", "_"), DEFECTS)
            return DEFECTS.index(word)
        if (label := parse_yes_or_no(text)) is None:
            raise InputError(f"{head} is '{text}'; it must be 1, 0 or empty")
        return label

    def _grade(self, row: dict[str, str], optional: bool) -> int | None:
        text = row["grade"]
        if row["gradable"] == "0" or (self.is_ddr and text == "5"):
            return UNGRADABLE
        if not text or (self.has_numbers and text.casefold() == "none"):  # Python's word for a missing value
            if optional:
                return None
            raise InputError("has no grade")
        if (grade := parse_grade(text)) is None:
            raise InputError(f"grade '{text}' is not 0 to 4 or the name of a grade")
        return grade


def _side(text: str, named: Named) -> Side:
    sides = {parse_side(text), named.side} - {Side.UNKNOWN}
    if len(sides) > 1:
        raise InputError(f"the eye is {parse_side(text)}, but the file's name says {named.side}")
    return sides.pop() if sides else Side.UNKNOWN
