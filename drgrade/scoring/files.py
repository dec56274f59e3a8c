"""Predictions files, and the folder of scores that training and evaluation leave."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from drgrade.datasets.cases import GRADES, Case
from drgrade.datasets.labels import PATIENT
from drgrade.datasets.tables import as_text, read_tables
from drgrade.datasets.words import parse_grade
from drgrade.errors import InputError
from drgrade.scoring.calibration import Calibration
from drgrade.scoring.metrics import Predictions, score
from drgrade.storage import replacing, write_json

PROBABILITIES = [f"p{grade}" for grade in range(GRADES)]


def read_predictions(path: Path) -> Predictions:
    """Read `label, p0..p4`. A `grade` column holds the reported grades, and a `patient` column groups the rows."""
    tables = read_tables(path, lambda header: {"label", *PROBABILITIES} <= set(header))
    if len(tables) != 1 or not tables[0].rows:
        raise InputError(f"{path} must hold one table, with rows under the columns label, {', '.join(PROBABILITIES)}.")
    table = tables[0]
    label_at, grade_at, patient_at = table.column(["label"]), table.column(["grade"]), table.column(PATIENT)
    columns = [table.column([name]) or 0 for name in PROBABILITIES]
    labels, grades, rows, faults = [], [], [], []
    for number, cells in table.rows:
        try:
            row = [_fraction(cells[at]) for at in columns]
            if not (min(row) >= 0 and abs(sum(row) - 1) <= 0.03):
                raise ValueError("p0 to p4 must be probabilities that sum to 1")
            if any(cells[len(table.header) :]):
                raise ValueError("has more cells than the header")
            grades.append(row.index(max(row)) if grade_at is None else _grade(cells[grade_at]))
            labels.append(_grade(cells[label_at or 0]))
            rows.append(row)
        except ValueError as error:
            faults.append(f"{table.name}, row {number}: {error}")
    if faults:
        raise InputError("\n  ".join([f"{len(faults)} rows cannot be scored:", *faults]))
    patients = None if patient_at is None else [cells[patient_at] or number for number, cells in table.rows]
    return Predictions(np.array(labels), np.array(rows), np.array(grades), patients)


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
    cases: Sequence[Case], calibration: Calibration, logits: np.ndarray, owners: np.ndarray, folder: Path
) -> dict[str, Any]:
    """Grade each case from its rows of `logits`. Write `predictions.csv`, `metrics.json` and the plots."""
    probabilities = calibration.probabilities(logits[calibration.worst(logits, owners)])
    grades = calibration.grades(probabilities)
    people: dict[object, int] = {}
    patients = [people.setdefault(case.person, len(people) + 1) for case in cases]
    with (
        replacing(folder / "predictions.csv") as draft,
        draft.open("w", newline="", encoding="utf-8-sig", errors="backslashreplace") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(["case", "source", "patient", "label", "grade", *PROBABILITIES])
        for case, patient, grade, row in zip(cases, patients, grades, probabilities, strict=True):
            writer.writerow([as_text(case.name), as_text(case.source), patient, case.grade, grade, *row.tolist()])
    predictions = Predictions(np.array([case.grade for case in cases]), probabilities, grades, patients)
    scores = score(predictions)
    write_results(predictions, scores, folder)
    return scores


def write_results(predictions: Predictions, scores: dict[str, Any], folder: Path) -> None:
    from drgrade.scoring.plots import plot_confusion, plot_roc

    write_json(folder / "metrics.json", scores)
    plot_confusion(predictions, folder / "confusion_matrix.png")
    plot_roc(predictions, folder / "roc.png")
