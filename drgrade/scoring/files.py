"""Predictions files, and the folder of scores that training and evaluation leave."""

from pathlib import Path
from typing import Any

import numpy as np

from ..core.heads import GRADES
from ..core.reasons import Action
from ..datasets.words import parse_grade
from ..errors import InputError, listing
from ..intake.tables import read_tables, write_table
from ..intake.words import IMAGE, PATIENT
from ..storage import write_json
from .metrics import Predictions, score_by_source

PROBABILITIES = [f"p{grade}" for grade in range(GRADES)]


def read_predictions(path: Path) -> Predictions:
    """Read `label, p0..p4`. `grade` and `action` hold what was reported, and `patient` groups the rows.

    `case` or `image` names a row, and `source` its dataset.
    """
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
    cases, sources = (
        None if at is None else [cells[at] for _, cells in table.rows]
        for at in map(table.column, (("case", *IMAGE), ("source", "dataset")))
    )
    # Two sources may both have a patient 1.
    within = zip(sources or [""] * len(rows), table.rows, strict=True)
    patients = None if patient_at is None else [(source, cells[patient_at] or row) for source, (row, cells) in within]
    return Predictions(np.array(labels), np.array(rows), np.array(grades), patients, actions or None, cases, sources)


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


def write_scores(predictions: Predictions, folder: Path, others: dict[str, Any]) -> dict[str, Any]:
    """Write `predictions.csv`, with patients as numbers, the plots, and `metrics.json` with `others` added."""
    assert predictions.cases and predictions.sources and predictions.actions
    columns = predictions.cases, predictions.sources, predictions.person + 1, predictions.labels, predictions.grades
    rows = zip(*columns, *predictions.probabilities.T.tolist(), predictions.actions, strict=True)
    header = ["case", "source", "patient", "label", "grade", *PROBABILITIES, "action"]
    write_table(folder / "predictions.csv", header, rows, "utf-8-sig")
    scores = score_by_source(predictions) | others
    write_results(predictions, scores, folder)
    return scores


def write_results(predictions: Predictions, scores: dict[str, Any], folder: Path) -> None:
    from .plots import plot_confusion, plot_reliability, plot_roc

    write_json(folder / "metrics.json", scores)
    plot_confusion(predictions, folder / "confusion_matrix")
    plot_roc(predictions, folder / "roc")
    plot_reliability({"The model": predictions}, folder / "reliability")


def unnamed(scores: dict[str, Any]) -> dict[str, Any]:
    """What can be shared. A source is named after its folder, so here it is numbered."""
    own = {f"source{number}": it for number, it in enumerate(scores.get("by_source", {}).values(), 1)}
    return scores | ({"by_source": own} if own else {})
