"""`grades.csv`, `patients.csv` and the other tables of a results folder."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..core.eyes import Side
from ..core.heads import GRADES
from ..core.results import Patient, Result
from ..intake.tables import write_table
from .wording import reason_of

EYE_COLUMNS = ("case", "eye", "files", "status", "grade", "p0", "p1", "p2", "p3", "p4", "p_referable", "refer",
               "reason", "patient", "action", "p_oedema", "p_other")  # fmt: skip
PATIENT_COLUMNS = ("patient", "visit", "action", "reason", "left_grade", "right_grade")
REVIEW_COLUMNS = ("model_action", "model_left_grade", "model_right_grade", "review", "reviewed_action", "left_oedema",
                  "right_oedema", "reviewer", "reviewed_at", "note")  # fmt: skip


def eye_row(result: Result) -> dict[str, Any]:
    # A `;` within a path is written as in a URL, so that the cell splits into its files.
    files = ";".join(re.sub("%(?=3B|25)", "%25", str(view.path)).replace(";", "%3B") for view in result.views)
    chances = [*(result.probabilities or [None] * GRADES), result.p_referable]
    values = [result.case, str(result.eye), files, str(result.status), result.grade, *chances, result.refer]
    values += [result.reason, result.patient, str(result.action), result.p_oedema, result.p_other]
    return dict(zip(EYE_COLUMNS, values, strict=True))


def patient_row(patient: Patient) -> dict[str, Any]:
    """The first columns are what stands: a grader's word where there is one. The model's is beside it."""
    review, sides = patient.review, (Side.LEFT, Side.RIGHT)
    standing = review if review and not review.stale else patient
    reason = reason_of(patient)
    if review and patient.final_action is not patient.action:
        reason = f"a grader's decision; the model found: {reason or 'nothing to refer'}"
    values = [patient.id, patient.visit, str(patient.final_action), reason, *map(standing.grade, sides)]
    values += [str(patient.action), *map(patient.grade, sides)]
    if review:
        oedema = [next((eye.oedema for eye in review.eyes if eye.side == side), None) for side in sides]
        state = "stale" if review.stale else "agreed" if review.agrees else "overruled"
        values += [state, str(review.action), *oedema, review.reviewer, review.at, review.note]
    return dict(zip(PATIENT_COLUMNS + REVIEW_COLUMNS, values, strict=False))


def write_rows(path: Path, columns: Iterable[str], rows: Iterable[Mapping[str, Any]]) -> None:
    def cell(value: object) -> object:
        return str(value).lower() if isinstance(value, bool) else f"{value:.5f}" if isinstance(value, float) else value

    header = list(columns)
    write_table(path, header, ([cell(row.get(name)) for name in header] for row in rows))
