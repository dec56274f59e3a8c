"""Read a structured report as a receiving system would: by its codes, with none of drgrade's own code."""

from dataclasses import dataclass
from pathlib import Path

import pydicom
from pydicom import Dataset

from tests.pacs.programs import run

SIDES = {"7771000": "left", "24028007": "right"}
GRADES = {"DR0": 0, "312903003": 1, "312904009": 2, "312905005": 3, "59276001": 4, "UNGRADABLE": None}
ANSWERS = {"373066001": True, "373067005": False}
ACTIONS = {"URGENT": "urgent", "ROUTINE_REFERRAL": "refer", "RETAKE": "retake", "RESCREEN": "rescreen"}
QUALITIES = {"111235": "unusable", "111236": "partial", "111237": "good"}


@dataclass(frozen=True)
class Eye:
    side: str
    grade: int | None
    refer: bool
    action: str
    quality: str
    probabilities: list[float]
    images: set[str]


def items(parent: Dataset, code: str) -> list[Dataset]:
    """Those named `code`, at any depth."""
    found = []
    for item in parent.get("ContentSequence", []):
        if item.ConceptNameCodeSequence[0].CodeValue == code:
            found.append(item)
        found += items(item, code)
    return found


def _value(group: Dataset, code: str) -> str:
    (item,) = items(group, code)
    return item.ConceptCodeSequence[0].CodeValue


def eyes_in(report: Dataset) -> list[Eye]:
    return [
        Eye(
            side=SIDES[_value(group, "272741003")] if items(group, "272741003") else "unknown",
            grade=GRADES[_value(group, "GRADE")],
            refer=ANSWERS[_value(group, "REFER")],
            action=ACTIONS[_value(group, "EYE_ACTION")],
            quality=QUALITIES[_value(group, "111050")],
            probabilities=[
                float(item.MeasuredValueSequence[0].NumericValue) for n in range(5) for item in items(group, f"P{n}")
            ],
            images={
                item.ReferencedSOPSequence[0].ReferencedSOPInstanceUID
                for item in group.ContentSequence
                if item.ValueType == "IMAGE"
            },
        )
        for group in items(report, "125007")
    ]


def action_in(report: Dataset) -> str:
    return ACTIONS[_value(report, "ACTION")]


def referral_in(report: Dataset) -> str:
    """The study's: Yes, No or Undetermined."""
    return items(report, "REFER")[-1].ConceptCodeSequence[0].CodeMeaning


def text_of(pdf: bytes, folder: Path) -> str:
    (folder / "shown.pdf").write_bytes(pdf)
    return run("pdftotext", "-layout", folder / "shown.pdf", "-")


def page_text(path: Path) -> str:
    document = pydicom.dcmread(path)
    text = text_of(document.EncapsulatedDocument[: document.EncapsulatedDocumentLength], path.parent)
    assert text.count("\f") == 1, "not one page"
    return text


def comments_in(report: Dataset) -> str:
    return "\n".join(item.TextValue for item in items(report, "121106"))


def predecessors_of(document: Dataset) -> list[str]:
    return [
        item.ReferencedSOPInstanceUID
        for study in document.get("PredecessorDocumentsSequence", [])
        for series in study.ReferencedSeriesSequence
        for item in series.ReferencedSOPSequence
    ]


def current(reports: list[Dataset]) -> list[Dataset]:
    replaced = {instance for report in reports for instance in predecessors_of(report)}
    return [report for report in reports if report.SOPInstanceUID not in replaced]
