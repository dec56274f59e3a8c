"""An eye and its views. Training, the command line and the PACS service all speak of eyes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from .heads import Head
from .reasons import Reason

FIELDS = ("macula", "disc", "above", "below")
SPLITS = ("train", "validation", "test")
OUT_OF_FOLD = "out_of_fold"  # in cross-validation, the eyes that one fold's run neither learns from nor validates on
Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture


class Side(StrEnum):
    RIGHT = "right"
    LEFT = "left"
    UNKNOWN = "unknown"


SIDES = (Side.RIGHT, Side.LEFT)  # the order in which a clinician faces them


@dataclass(frozen=True, slots=True)
class View:
    path: Path
    field: int | None = None  # an index into FIELDS, when known
    origin: str = ""  # the list and row that named it
    problem: Reason | None = None  # why it cannot be used, when that is known without decoding it
    detail: str = ""  # more about the problem
    tags_read: bool = False  # whether its DICOM tags, if any, have been held against its eye
    sha256: str = ""  # of the file, where a job has taken it
    labels: tuple[tuple[Head, int], ...] = ()  # in a dataset: those that it has, other than its eye's grade


@dataclass(frozen=True, slots=True)
class Eye:
    name: str
    views: tuple[View, ...]
    side: Side = Side.UNKNOWN
    patient: str = ""
    grade: int | None = None  # this and the next two are for datasets
    split: str = ""  # one of SPLITS, OUT_OF_FOLD, "excluded", or empty if not yet assigned
    source: str = ""  # the dataset that it belongs to
    visit: str = ""

    @property
    def person(self) -> tuple[str, str]:
        """Equal for eyes that a split must keep together. With no patient id, an eye stands alone."""
        # One patient is easily typed as `007` and `7`.
        return self.source, patient_key(self.patient).lstrip("0") if self.patient else str(self.views[0].path)


def patient_key(patient: str) -> str:
    """Equal for ids that differ only in spacing and letter case."""
    return "".join(patient.split()).casefold()


def in_field_order(views: Sequence[View]) -> tuple[View, ...]:
    return tuple(sorted(views, key=lambda view: (view.field is None, view.field or 0, view.path.name)))


def assign_slots(fields: Sequence[int | None], slots: int) -> list[list[int | None]]:
    """Put views, given by their fields, in a network's view slots. Returns the view in each slot, input by input.

    A view of a known field takes that field's slot. Views that find none go into a further input, so none is lost.
    """
    inputs: list[list[int | None]] = []
    waiting = list(range(len(fields)))
    while waiting:
        taken: list[int | None] = [None] * slots
        left = []
        for view in sorted(waiting, key=lambda view: fields[view] not in range(slots)):
            field = fields[view]
            free = [
                slot for slot in range(slots) if taken[slot] is None and (field not in range(slots) or slot == field)
            ]
            if free:
                taken[free[0]] = view
            else:
                left.append(view)
        inputs.append(taken)
        waiting = left
    return inputs


def network_input(views: Sequence[np.ndarray | None]) -> tuple[np.ndarray, np.ndarray]:
    """`(slots, size, size, channels)` bytes, and which slots hold a view."""
    blank = np.zeros_like(next(view for view in views if view is not None))
    return np.stack([blank if view is None else view for view in views]), np.array([view is not None for view in views])


def labels_of(eye: Eye, views: Sequence[View]) -> dict[Head, int]:
    """The labels of a network input that holds `views`: what any one shows, they show together."""
    labels = dict(sorted(label for view in views for label in view.labels))
    return labels if eye.grade is None else labels | {Head.GRADE: eye.grade}
