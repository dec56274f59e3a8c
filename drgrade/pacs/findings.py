"""What a study's result says, in the words that the report, the picture and the PDF share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydicom.uid import UID

from drgrade.datasets.cases import GRADE_NAMES
from drgrade.grading.results import Result, ViewResult
from drgrade.pacs.identity import Reference

SIDES = ("right", "left")  # the order in which a clinician faces them


@dataclass(frozen=True)
class Findings:
    results: tuple[Result, ...]
    sources: Mapping[Path, Reference]  # in order of arrival
    model: Mapping[str, str]
    threshold: float
    number: int = 1  # counts the study's results
    replaces: tuple[Reference, ...] = ()

    @property
    def eyes(self) -> list[Result]:
        """Right, left, then photographs of no stated side, the most urgent first."""
        sided = [result for side in SIDES for result in self.results if result.eye == side]
        # A set-aside frame of no stated side may be all there is of an eye, unless both eyes are accounted for.
        rest = [
            result
            for result in self.results
            if result.eye not in SIDES and (self.absent or not all(map(is_set_aside, result.views)))
        ]
        return sided + sorted(rest, key=lambda result: (result.refer, severity(result)), reverse=True)

    @property
    def identity(self) -> Path:
        """The image whose patient and study the result takes: the latest, which has any correction."""
        aside = {view.path for result in self.results for view in result.views if is_set_aside(view)}
        return max(reversed(list(self.sources)), key=lambda path: (path.exists(), path not in aside))

    @property
    def complete(self) -> bool:
        return not self.absent and not any(map(unusable, self.eyes))

    @property
    def absent(self) -> list[str]:
        return [side for side in SIDES if all(result.eye != side for result in self.results)]

    @property
    def refer(self) -> bool:
        return any(eye.refer for eye in self.eyes)

    @property
    def headline(self) -> str:
        if any(eye.refer and eye.grade is not None for eye in self.eyes):
            return "Refer: referable diabetic retinopathy found"
        if self.refer:
            return "Refer: not every eye could be graded"
        if self.complete:
            return "No referable diabetic retinopathy found"
        return "Incomplete: nothing referable in the photographs that were graded"

    @property
    def notes(self) -> list[str]:
        notes = [f"No photograph is marked as the {side} eye." for side in self.absent]
        if aside := [view for result in self.results for view in result.views if is_set_aside(view)]:
            notes.append(f"{len(aside)} set aside: {reasons(aside)}.")
        return notes + [f"Replaces {earlier.instance}." for earlier in self.replaced("SR")]

    @property
    def model_line(self) -> str:
        return plain("Model {name} {version}, SHA-256 {checksum}".format_map(self.model))

    def replaced(self, kind: str) -> list[Reference]:
        """The replaced objects whose SOP class has the word `kind` in its name."""
        return [earlier for earlier in self.replaces if kind in UID(earlier.sop_class).name.split()]

    def references(self, views: Iterable[ViewResult]) -> list[Reference]:
        return list(dict.fromkeys(self.sources[view.path] for view in views if view.path in self.sources))


def plain(text: str) -> str:
    """Printable ASCII, which every DICOM character set can hold."""
    return "".join(letter if " " <= letter <= "}" and letter != "\\" else "?" for letter in text)


def severity(result: Result) -> tuple[int, float]:
    return -1 if result.grade is None else result.grade, result.p_referable or 0


def is_set_aside(view: ViewResult) -> bool:
    """Whether its tags or its pixels show another kind of image, rather than a poor photograph."""
    return "not a colour photograph" in view.reason


def unusable(result: Result) -> list[ViewResult]:
    return [view for view in result.views if view.status != "graded" and not is_set_aside(view)]


def reasons(views: Iterable[ViewResult]) -> str:
    return plain("; ".join(dict.fromkeys(view.reason for view in views)))


def side_of(result: Result) -> str:
    return f"{result.eye.capitalize()} eye" if result.eye in SIDES else "Side unknown"


def verdict_of(result: Result) -> str:
    grade = "Ungradable" if result.grade is None else f"{GRADE_NAMES[result.grade]} (grade {result.grade})"
    return f"{grade}, {'refer' if result.refer else 'not referable'}"


def quality_of(result: Result) -> str:
    left_out = [view for view in result.views if view.status != "graded"]
    used = f"{len(result.views) - len(left_out)} of {len(result.views)} images used"
    remarks = [view for view in result.views if view.reason]
    return f"{used}: {reasons(remarks)}" if remarks else used
