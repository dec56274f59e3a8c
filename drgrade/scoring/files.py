"""Predictions files, and the folder of scores that training and evaluation leave."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..core.eyes import Eye
from ..core.heads import GRADES
from ..core.reasons import Action
from ..datasets.words import parse_grade
from ..errors import InputError, listing
from ..intake.tables import read_tables, write_table
from ..intake.words import PATIENT
from ..storage import write_json
from .metrics import Predictions, score

PROBABILITIES = [f"p{grade}" for grade in range(GRADES)]


def read_predictions(path: Path) -> Predictions:
    """Read `label, p0..p4`. `grade` and `action` hold what was reported, and `patient` groups the rows."""
    tables = read_tables(path, lambda header: {"label", *PROBABILITIES} <= set(header))
    if len(tables) != 1 or not tables[0].rows:
        raise InputError(f"{path} must hold one table, with rows under the columns label, {', '.join(PROBABILITIES)}.")
    table = tables[0]
    label_at, grade_at, patient_at = table.column(["label"]), table.column(["grade"]), table.column(PATIENT)
    columns = [table.column([name]) or 0 for name in PROBABILITIES]
    # Without its grades, a file is scored by the likeliest grade alone, as the papers do.
    action_at = None if grade_at is None else table.column(["action"])
    labels, grades, actions, rows, faults = [], [], [], [], []
    for number, cells in table.rows:
        try:
            row = [_fraction(cells[at]) for at in columns]
            if not (min(row) >= 0 and abs(sum(row) - 1) <= 0.03):
                raise ValueError("p0 to p4 must be probabilities that sum to 1")
            if any(cells[len(table.header) :]):
                raise ValueError("has more cells than the header")
            grades.append(row.index(max(row)) if grade_at is None else _grade(cells[grade_at]))
            labels.append(_grade(cells[label_at or 0]))
            actions += [] if action_at is None else [Action(cells[action_at].casefold())]
            rows.append(row)
        except ValueError as error:
            faults.append(f"{table.name}, row {number}: {error}")
    if faults:
        raise InputError(listing(f"{len(faults)} rows cannot be scored:", faults))
    patients = None if patient_at is None else [cells[patient_at] or number for number, cells in table.rows]
    return Predictions(np.array(labels), np.array(rows), np.array(grades), patients, actions or None)


def _fraction(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise ValueError(f"'{text}' is not a probability") from None


def _grade(text: str) -> int:
    grade = parse_grade(text)
    if grade is None or grade < 0:
        raise ValueError(f"'{text}' is not a grade from 0 to 4")
    return grade


def write_scores(
    eyes: Sequence[Eye], predictions: Predictions, folder: Path, others: dict[str, float]
) -> dict[str, Any]:
    """Write `predictions.csv`, the plots, and `metrics.json` with the figures of `others` added."""
    assert predictions.patients is not None and predictions.actions is not None
    columns = (
        predictions.patients,
        predictions.labels,
        predictions.grades,
        predictions.probabilities,
        predictions.actions,
    )
    rows = (
        [eye.name, eye.source, patient, label, grade, *probabilities.tolist(), action]
        for eye, patient, label, grade, probabilities, action in zip(eyes, *columns, strict=True)
    )
    header = ["case", "source", "patient", "label", "grade", *PROBABILITIES, "action"]
    write_table(folder / "predictions.csv", header, rows, "utf-8-sig")
    scores = score(predictions) | others
    write_results(predictions, scores, folder)
    return scores


def write_results(predictions: Predictions, scores: dict[str, Any], folder: Path) -> None:
    from .plots import plot_confusion, plot_roc

    write_json(folder / "metrics.json", scores)
    plot_confusion(predictions, folder / "confusion_matrix.png")
    plot_roc(predictions, folder / "roc.png")
