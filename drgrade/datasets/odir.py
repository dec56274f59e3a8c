"""ODIR-5K as its publisher ships it: a row for each patient, with both eyes' files and their clinicians' keywords."""

import re
from dataclasses import replace

from ..core.eyes import SIDES
from ..intake.tables import Table

COLUMNS = {f"{side}{what}" for side in SIDES for what in ("fundus", "diagnostickeywords")}
STAGE = re.compile(r"(?:(mild|moderate|severe) ?non[ -]?|(?:severe )?)proliferative (?:diabetic )?retinopathy")
STAGES = {"mild": 1, "moderate": 2, "severe": 3, None: 4}
# Keywords that name no abnormality but diabetic retinopathy and its treatment, or only speak of the photograph.
NOT_ANOTHER = re.compile(r"normal fundus|proliferative|diabetic retinopathy|laser|lens dust|image|photographically")
UNGRADABLE = re.compile(r"low image quality|no fundus image|anterior segment image")


def is_odir(header: list[str]) -> bool:
    return COLUMNS.issubset(header)


def _words(keywords: str) -> list[str]:
    return list(filter(None, (" ".join(word.split()) for word in re.split("[,;\uff0c]", keywords.casefold()))))


def grade_of(keywords: str) -> int | None:
    """None where the keywords give no stage: an eye with cataract or glaucoma is not said to be free of retinopathy."""
    words = _words(keywords)
    stages = [STAGES[found[1]] for found in map(STAGE.fullmatch, words) if found]
    healthy = "normal fundus" in words and set(words) <= {"normal fundus", "lens dust"}
    return max(stages, default=0 if healthy else None)


def has_another_finding(keywords: str) -> bool:
    return any(not NOT_ANOTHER.search(word) for word in _words(keywords))


def by_eye(table: Table) -> Table:
    """The same labels with a row for each eye."""
    patient, rows = table.column(["id"]), []
    for number, cells in table.rows:
        for side in SIDES:
            image, keywords = (cells[table.header.index(f"{side}{it}")] for it in ("fundus", "diagnostickeywords"))
            grade, other = grade_of(keywords), str(int(has_another_finding(keywords)))
            if grade is None and UNGRADABLE.search(keywords.casefold()):
                labels = ["ungradable", ""]
            else:
                labels = ["" if grade is None else str(grade), other] if keywords else ["", ""]
            if image or keywords:
                rows.append((number, [image, "" if patient is None else cells[patient], side, *labels]))
    return replace(table, header=["image", "patient", "eye", "grade", "otherfinding"], rows=rows)
