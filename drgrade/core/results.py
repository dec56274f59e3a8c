"""What the models find in a view, and what is decided for an eye and for a patient."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_
from pathlib import Path

from ..storage import digest
from .eyes import Box, Side, patient_key
from .heads import REFERABLE, SIGHT_THREATENING
from .reasons import SET_ASIDE, UNREAD, Action, Reason
from .reviews import Review

NOTICE = "Research software, not a cleared medical device."
Heat = tuple[tuple[float, ...], ...]


class Status(StrEnum):
    GRADED = "graded"
    PARTIAL = "partial"  # graded, though a view was unusable
    UNGRADABLE = "ungradable"
    ERROR = "error"  # no file could be read


@dataclass(frozen=True)
class Thresholds:
    """The probabilities from which to act. None means that the bundle does not look for that finding."""

    referable: float = 0.5
    urgent: float = 0.5
    oedema: float | None = None
    other: float | None = None


@dataclass(frozen=True)
class Findings:
    grade: int  # the best estimate, whatever the thresholds
    probabilities: tuple[float, ...]
    oedema: float | None = None
    other: float | None = None
    engine: str = ""  # as openvino-int8

    @property
    def referable(self) -> float:
        return sum(self.probabilities[REFERABLE:])

    @property
    def sight_threatening(self) -> float:
        return sum(self.probabilities[SIGHT_THREATENING:])


@dataclass(frozen=True)
class Lesion:
    kind: str
    outline: tuple[tuple[float, float], ...]  # x and y, as shares of the upright photograph


@dataclass(frozen=True)
class ViewResult:
    path: Path
    field: int | None = None
    problem: Reason | None = None  # why it cannot clear its eye
    detail: str = ""  # more about the problem; names no file
    findings: Findings | None = None
    shows_macula: bool = True
    box: Box | None = None  # the retinal field, as shares of the upright photograph
    ellipse: Box | None = None  # its centre and radii, likewise, if it has a round edge
    heat: Heat | None = None  # evidence of retinopathy from 0 to 1, in rows of cells over the box
    lesions: tuple[Lesion, ...] | None = None  # None if they were not looked for
    sha256: str = ""  # of the file, where a job has taken it
    pattern: str = ""  # of its vessels; alike for copies of a photograph
    decisive: bool = False  # whether the eye's grade came from this view

    @property
    def status(self) -> Status:
        return Status.GRADED if self.problem is None else Status.ERROR if self.problem in UNREAD else Status.UNGRADABLE

    @property
    def lesion_counts(self) -> Counter[str] | None:
        return None if self.lesions is None else Counter(lesion.kind for lesion in self.lesions)

    @property
    def set_aside(self) -> bool:
        """Whether its tags show another kind of image, rather than a poor photograph."""
        return self.problem in SET_ASIDE

    @property
    def reason(self) -> str:
        return self.problem.with_detail(self.detail) if self.problem else ""


@dataclass(frozen=True)
class Result:
    """The decision for one eye. Only `drgrade.grading.decide` makes one."""

    case: str
    eye: Side
    views: tuple[ViewResult, ...]
    action: Action
    reasons: tuple[Reason, ...] = ()
    findings: Findings | None = None  # its worst view's, with each other finding from the view that shows it most
    patient: str = ""
    visit: str = ""

    @property
    def status(self) -> Status:
        if self.findings is None:
            return Status.ERROR if all(view.problem in UNREAD for view in self.views) else Status.UNGRADABLE
        return Status.PARTIAL if any(view.problem for view in self.views) else Status.GRADED

    @property
    def grade(self) -> int | None:
        return self.findings.grade if self.findings else None

    @property
    def probabilities(self) -> tuple[float, ...] | None:
        return self.findings.probabilities if self.findings else None

    @property
    def p_referable(self) -> float | None:
        return self.findings.referable if self.findings else None

    @property
    def p_oedema(self) -> float | None:
        return self.findings.oedema if self.findings else None

    @property
    def p_other(self) -> float | None:
        return self.findings.other if self.findings else None

    @property
    def oedema(self) -> bool | None:
        return None if self.p_oedema is None else Reason.OEDEMA in self.reasons

    @property
    def lesion_counts(self) -> Counter[str] | None:
        """Of each kind, the most in any one view: views overlap, so a sum would count some lesions twice."""
        counts = [it for view in self.views if (it := view.lesion_counts) is not None]
        return reduce(or_, counts) if counts else None

    @property
    def engine(self) -> str:
        return self.findings.engine if self.findings else ""

    @property
    def refer(self) -> bool:
        return self.action is not Action.RESCREEN

    @property
    def failed(self) -> bool:
        """Whether any of its files could not be read."""
        return any(view.problem in UNREAD for view in self.views)

    @property
    def own_reasons(self) -> list[Reason]:
        """Those that are about the eye rather than one of its photographs."""
        problems = {view.problem for view in self.views}
        return [reason for reason in self.reasons if reason not in problems]

    @property
    def reason(self) -> str:
        """The reasons in words, and why each unused view was not used."""
        own = [reason.text for reason in self.own_reasons]
        prefix = "view {}: " if len(self.views) > 1 else ""
        unused = [prefix.format(number) + view.reason for number, view in enumerate(self.views, 1) if view.problem]
        return "; ".join(own + unused)


@dataclass(frozen=True)
class Patient:
    """The decision for one visit of one person. An eye whose patient is unknown stands alone."""

    id: str
    visit: str
    eyes: tuple[Result, ...]  # right, left, then those of unknown side, the most pressing first
    action: Action
    reasons: tuple[Reason, ...] = ()  # beyond those of its eyes
    aside: tuple[Result, ...] = ()  # other kinds of image, of no stated side, that came with both eyes
    review: Review | None = None  # the latest

    @property
    def final_action(self) -> Action:
        """A grader's, else the model's. A stale review clears nobody, but its referral stands until the next one."""
        if self.review is None:
            return self.action
        if not self.review.stale:
            return self.review.action
        return (
            self.review.action if self.review.action.rank < min(self.action.rank, Action.RETAKE.rank) else self.action
        )

    @property
    def key(self) -> str:
        """Names the visit in an address, and says nothing of the patient."""
        return digest(patient_key(self.id) or [self.label], self.visit)[:12]

    @property
    def label(self) -> str:
        return self.id or self.eyes[0].case

    def grade(self, side: Side) -> int | None:
        return max((eye.grade for eye in self.eyes if eye.eye == side and eye.grade is not None), default=None)

    @property
    def reason(self) -> str:
        sides = {Side.UNKNOWN: "side unknown"}
        of_eyes = [f"{sides.get(eye.eye, f'{eye.eye} eye')}: {eye.reason}" for eye in self.eyes if eye.reasons]
        return "; ".join(dict.fromkeys(of_eyes + [reason.text for reason in self.reasons]))
