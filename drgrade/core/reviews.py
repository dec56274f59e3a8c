"""What a grader has said of a patient."""

from dataclasses import dataclass

from .eyes import Side
from .reasons import Action


@dataclass(frozen=True)
class EyeReview:
    side: Side
    photographs: tuple[str, ...]  # the checksums of the files that the grader was shown
    grade: int | None  # None for an ungradable eye
    oedema: bool | None  # None if the grader did not say


@dataclass(frozen=True)
class Review:
    patient: str  # the id; for an unknown patient, the photograph's name
    visit: str
    reviewer: str
    at: str
    action: Action
    eyes: tuple[EyeReview, ...]
    agrees: bool
    note: str = ""
    number: int = 0  # counts a folder's reviews, once it is stored
    stale: bool = False  # whether the patient's photographs have changed since

    def grade(self, side: Side) -> int | None:
        return max((eye.grade for eye in self.eyes if eye.side == side and eye.grade is not None), default=None)
