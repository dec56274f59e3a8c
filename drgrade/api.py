"""The Python API.

>>> from drgrade.api import grade, patients
>>> for patient in patients(grade("photographs/")):
...     print(patient.id, patient.action, patient.reason)
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .core.eyes import Eye, Side, View
from .core.reasons import Action, Reason
from .core.results import Patient, Result, ViewResult
from .errors import InputError
from .grading.decide import decide_patients
from .grading.grader import Grader
from .intake.eyes import find_eyes
from .intake.files import PassedOver
from .intake.words import parse_side
from .models.bundle import DEFAULT, Bundle, load_bundle
from .models.ensemble import Names

__all__ = ["Action", "Bundle", "Case", "Eye", "Grader", "InputError", "Patient", "Reason", "Result", "Results", "Side",
           "View", "ViewResult", "grade", "load_bundle", "patients"]  # fmt: skip


class Results(list[Result]):
    """A result for each eye, and what else the job came to."""

    patients: list[Patient]
    passed_over: list[PassedOver]


def Case(name: str, views: Sequence[View], eye: str = "unknown", patient: str = "", *more: Any, **rest: Any) -> Eye:
    """One eye to give a `Grader`. Its side may be written as in a list."""
    return Eye(name, tuple(views), parse_side(eye), patient, *more, **rest)


def grade(*paths: str | Path, bundle: Names = DEFAULT, pattern: str | None = None) -> Results:
    """Grade these folders, photographs or lists. To grade many times, keep a `Grader`."""
    intake = find_eyes(paths, pattern)
    graded, decided = decide_patients(list(Grader(bundle).grade(intake.eyes)))
    results = Results(graded)
    results.patients, results.passed_over = decided, intake.passed_over
    return results


def patients(results: Iterable[Result]) -> list[Patient]:
    """The decision for each patient and visit."""
    return decide_patients(list(results))[1]
