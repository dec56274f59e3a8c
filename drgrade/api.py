"""The Python API.

>>> from drgrade.api import grade
>>> for result in grade("photographs/"):
...     print(result.case, result.grade, result.refer)
"""

from pathlib import Path

from drgrade.datasets.cases import Case, View
from drgrade.datasets.discover import as_paths
from drgrade.datasets.eyes import find_eyes
from drgrade.errors import InputError
from drgrade.grading.grader import Grader
from drgrade.grading.results import Result, ViewResult
from drgrade.runtime.bundle import DEFAULT, Bundle, load_bundle

__all__ = ["Bundle", "Case", "Grader", "InputError", "Result", "View", "ViewResult", "grade", "load_bundle"]


def grade(*paths: str | Path, bundle: str | Path = DEFAULT) -> list[Result]:
    """A result for each eye in these folders, photographs or lists. To grade many times, keep a `Grader`."""
    return list(Grader(bundle).grade(find_eyes(as_paths(paths)).cases))
