"""A case is one eye. Training, the command line and the PACS service all speak in cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

GRADE_NAMES = ("No DR", "Mild", "Moderate", "Severe", "Proliferative")
GRADES = len(GRADE_NAMES)
REFERABLE = 2
SIGHT_THREATENING = 3
FIELDS = ("macula", "disc", "above", "below")
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True)
class View:
    path: Path
    field: int | None = None  # an index into FIELDS, when known
    origin: str = ""  # the label file and row that named it
    problem: str = ""  # why it cannot be used, when that is known without decoding it


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    views: tuple[View, ...]
    eye: str = "unknown"  # left, right or unknown
    patient: str = ""
    grade: int | None = None
    split: str = ""  # one of SPLITS, "excluded", or empty if not yet assigned
    source: str = ""  # the dataset that it belongs to

    @property
    def person(self) -> tuple[str, str]:
        """Equal for cases that must stay together. With no patient id, an eye stands alone."""
        # One patient is easily typed as `p7` and `P7`, or `007` and `7`.
        return self.source, self.patient.casefold().lstrip("0") if self.patient else str(self.views[0].path)


def in_field_order(views: Sequence[View]) -> tuple[View, ...]:
    return tuple(sorted(views, key=lambda view: (view.field is None, view.field or 0, view.path.name)))


def arrange(fields: Sequence[int | None], slots: int) -> list[list[int | None]]:
    """Seat views, given by their fields, in a network's `slots`. Returns the view in each slot, pass by pass.

    A view of a known field sits in that field's slot. Views that find no seat go into a further pass, so none is lost.
    """
    passes: list[list[int | None]] = []
    waiting = list(range(len(fields)))
    while waiting:
        seats: list[int | None] = [None] * slots
        left = []
        for view in sorted(waiting, key=lambda view: fields[view] not in range(slots)):
            field = fields[view]
            free = [
                slot for slot in range(slots) if seats[slot] is None and (field not in range(slots) or slot == field)
            ]
            if free:
                seats[free[0]] = view
            else:
                left.append(view)
        passes.append(seats)
        waiting = left
    return passes


def seat_pixels(views: Sequence[np.ndarray | None]) -> tuple[np.ndarray, np.ndarray]:
    """`(slots, size, size, channels)` bytes, and which slots hold a view."""
    blank = np.zeros_like(next(view for view in views if view is not None))
    return np.stack([blank if view is None else view for view in views]), np.array([view is not None for view in views])
