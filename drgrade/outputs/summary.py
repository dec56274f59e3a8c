"""One patient's decision with all that a letter, a picture or a message says beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from ..core.results import Patient, Result, Thresholds, ViewResult
from .wording import HEADLINES, grade_of, limits_of, sentence


@dataclass(frozen=True, kw_only=True)
class Summary:
    patient: Patient
    model: Mapping[str, str]
    thresholds: Thresholds
    pictures: Mapping[Path, Image.Image] = field(default_factory=dict)  # of the views that can be shown
    remarks: tuple[str, ...] = ()

    @property
    def eyes(self) -> tuple[Result, ...]:
        return self.patient.eyes

    @property
    def headline(self) -> str:
        return HEADLINES[self.patient.final_action]

    @property
    def notes(self) -> list[str]:
        notes = [sentence(reason.text) for reason in self.patient.reasons]
        if aside := [view for eye in (*self.eyes, *self.patient.aside) for view in eye.views if view.set_aside]:
            notes.append(f"{len(aside)} set aside: {_reasons(aside)}.")
        if self.patient.final_action is not self.patient.action:
            notes.append(f"This is a grader's decision. The model said: {self.patient.action.text.lower()}.")
        return [*notes, *self.remarks]

    @property
    def limits(self) -> str:
        return limits_of(self.thresholds)

    @property
    def model_line(self) -> str:
        return printable("Model {name} {version}, SHA-256 {checksum}".format_map(self.model))

    def shown(self, eye: Result) -> tuple[ViewResult, Image.Image] | None:
        """The view that speaks for the eye, and its picture."""
        views = [view for view in eye.views if view.path in self.pictures]
        view = max(views, key=lambda view: (view.decisive, np.sum(view.heat or 0)), default=None)
        return (view, self.pictures[view.path]) if view else None


def printable(text: str) -> str:
    """ASCII, which every DICOM character set can hold."""
    return "".join(letter if " " <= letter <= "}" and letter != "\\" else "?" for letter in text)


def _reasons(views: Iterable[ViewResult]) -> str:
    return printable("; ".join(dict.fromkeys(view.reason for view in views)))


def verdict_of(eye: Result) -> str:
    return f"{grade_of(eye)}, {eye.action.text.lower()}"


def findings_of(eye: Result) -> str:
    return "; ".join(reason.text for reason in eye.own_reasons)


def quality_of(eye: Result) -> str:
    left_out = [view for view in eye.views if view.problem]
    used = f"{len(eye.views) - len(left_out)} of {len(eye.views)} images usable"
    return f"{used}: {_reasons(left_out)}" if left_out else used
