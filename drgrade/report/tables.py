"""`grades.csv` and `grades.json`."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from drgrade.datasets.cases import GRADES
from drgrade.datasets.tables import as_text
from drgrade.grading.results import Result
from drgrade.storage import replacing

COLUMNS = ("case", "eye", "files", "status", "grade", "p0", "p1", "p2", "p3", "p4", "p_referable", "refer", "reason")


def row_of(result: Result) -> dict[str, Any]:
    numbers = [None] * (GRADES + 1) if result.probabilities is None else [*result.probabilities, result.p_referable]
    files = ";".join(str(view.path) for view in result.views)
    values = [result.case, result.eye, files, result.status, result.grade, *numbers, result.refer, result.reason]
    return dict(zip(COLUMNS, values, strict=True))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.5f}" if isinstance(value, float) else as_text(value) if isinstance(value, str) else value


def write_csv(results: Sequence[Result], path: Path) -> None:
    with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8", errors="backslashreplace") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(map(_cell, row_of(result).values()) for result in results)


def write_results_json(results: Sequence[Result], about: dict[str, Any], path: Path) -> None:
    """One result a line, so that neither writing nor reading by eye needs the whole in memory."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(about, indent=2).removesuffix("\n}") + ',\n  "results": [')
        for index, result in enumerate(results):
            file.write(("," if index else "") + "\n    " + json.dumps(result.to_json()))
        file.write("\n  ]\n}\n")
