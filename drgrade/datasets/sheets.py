"""A graders' sheet: grades by patient and eye, or by image, on the international scale or the British one."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..core.eyes import Side
from ..core.heads import Head
from ..errors import InputError, listing
from ..intake.names import clean_patient, visit_of
from ..intake.tables import read_tables
from ..intake.words import IMAGE, PATIENT, SIDE, VISIT, parse_side
from .labels import GRADE, LABELS
from .words import UNGRADABLE, parse_grade, parse_yes_or_no

# R1 spans mild and some moderate disease, and is not referred. R2 spans the rest of moderate, and severe.
BRITISH_GRADES = {"0": 0, "1": 1, "2": 2, "3": 4}
BRITISH = re.compile(r"r([0-3])[as]?(?:m([01]))?(?:p[01]?)?")
BRITISH_MAPPING = "R0, R1, R2 and R3 are read as grades 0, 1, 2 and 4, M1 as macular oedema, and U as ungradable."
COLUMNS = {
    "patient": PATIENT,
    "side": SIDE,
    "image": IMAGE[:-1],
    "visit": VISIT,
    "grade": (*(title for title in GRADE if title != "dr"), "retinopathy", "r", "rgrade"),
    "oedema": (*LABELS[Head.OEDEMA][:-1], "maculopathy", "m", "mgrade"),
}


@dataclass(frozen=True)
class SheetRow:
    origin: str
    patient: str
    side: Side
    visit: str
    image: str
    grade: int | None  # None for an ungradable eye
    oedema: bool
    british: bool


def _is_header(titles: list[str]) -> bool:
    has = {role for role, names in COLUMNS.items() if set(names) & set(titles)}
    return "grade" in has and ("image" in has or {"patient", "side"} <= has)


def read_sheet(path: Path) -> list[SheetRow]:
    rows, faults = [], []
    for table in read_tables(path, _is_header):
        columns = {role: at for role, names in COLUMNS.items() if (at := table.column(names)) is not None}
        table.require_agreement(
            [it for it in COLUMNS["grade"] if it in table.header and it != "diagnosis"], str.casefold
        )
        bare = table.header[columns["grade"]] in ("r", "rgrade")  # Under these, `3` is R3.
        for number, cells in table.rows:
            given = dict.fromkeys(COLUMNS, "") | {role: cells[at] for role, at in columns.items()}
            try:
                rows.append(_row(f"{table.name}, row {number}", given, bare))
            except InputError as fault:
                faults.append(f"{table.name}, row {number}: {fault}")
    if faults:
        raise InputError(listing("The sheet has rows that cannot be used:", faults))
    if not rows:
        raise InputError(f"{path} must have rows under the columns patient, eye and grade, or image and grade.")
    return rows


def _row(origin: str, given: dict[str, str], bare: bool) -> SheetRow:
    word = re.sub(r"[\s/_-]+", "", given["grade"].casefold())
    british = BRITISH.fullmatch(f"r{word}" if bare and word[:1].isdecimal() else word)
    grade = BRITISH_GRADES[british[1]] if british else UNGRADABLE if word == "u" else parse_grade(given["grade"])
    if grade is None:
        raise InputError(f"grade '{given['grade']}' is not 0 to 4, R0 to R3, a grade's name or ungradable")
    marked = given["oedema"].casefold().removeprefix("m")
    oedema = 0 if not marked or grade == UNGRADABLE else parse_yes_or_no(marked)
    if oedema is None:
        raise InputError(f"oedema '{given['oedema']}' is not M0, M1, yes or no")
    patient, side = clean_patient(given["patient"]), parse_side(given["side"])
    if not given["image"] and (not patient or side is Side.UNKNOWN):
        raise InputError("names no image, and no patient and eye; if cells are merged, fill in each row")
    has_oedema = bool(oedema or (british and british[2] == "1"))
    known = None if grade == UNGRADABLE else grade
    return SheetRow(origin, patient, side, visit_of(given["visit"]), given["image"], known, has_oedema, bool(british))
