"""A results folder while it is being reviewed. It follows a rerun of the grading, and other servers' reviews."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from ...core.reasons import Action
from ...core.results import Patient
from ...core.reviews import EyeReview, Review
from ...errors import InputError
from ...grading.decide import least_action
from ...grading.reviewed import photographs_of, with_reviews
from ...outputs.folder import Publisher, open_results
from ...outputs.html import photographs_mark
from ...outputs.pictures import names_of
from ...storage import exclusive, stamp
from ...store.results import PATIENTS, RECORDS, ResultsFolder
from ...store.reviews import Reviews

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]


class GivenEye(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    grade: Annotated[int, Field(ge=0, le=4)] | None
    oedema: bool | None


class GivenReview(BaseModel):
    """With no `action` and no `eyes`, it agrees with the model."""

    model_config = ConfigDict(extra="forbid")
    patient: str
    photographs: str  # as the page showed them
    after: int  # the number of the review that the page showed
    reviewer: Annotated[Name, Field(min_length=1)]
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = ""
    action: Action | None = None
    eyes: list[GivenEye] | None = None


class Overtaken(InputError):
    """The patient is no longer as the page showed them."""


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder, self.reviews = ResultsFolder(folder), Reviews(folder)
        self._lock, self._writing = threading.RLock(), threading.Lock()
        self._stamp: object = None
        self.refresh()

    def refresh(self) -> Publisher:
        with self._lock:
            now = stamp(self.folder.path / RECORDS) if (self.folder.path / RECORDS).exists() else ()
            if now != self._stamp:
                self.publisher, self._stamp, self.latest = open_results(self.folder), now, 0
                views = (view for result in self.publisher.results for view in result.views)
                self.pictures = {name: view for view in views for name in names_of(view).values()}
                self.patients = {patient.key: patient for patient in self.publisher.patients}
            if fresh := self.reviews.since(self.latest):
                patients = with_reviews(self.publisher.patients, fresh)
                self.publisher, self.latest = replace(self.publisher, patients=patients), fresh[-1].number
                self.patients = {patient.key: patient for patient in patients}
            return self.publisher

    def add(self, given: GivenReview) -> None:
        """When this returns, the review is on disk."""
        with self._lock:
            while True:  # Again, if another server has stored a review meanwhile.
                self.refresh()
                if (patient := self.patients.get(given.patient)) is None:
                    raise Overtaken("This patient is no longer in the results. Reload the page.")
                if given.photographs != photographs_mark(patient):
                    raise Overtaken("The photographs have changed. Look at them again.")
                if patient.review and patient.review.number != given.after:
                    other = patient.review.reviewer
                    raise Overtaken(f"{other} has just reviewed this patient. Read their review, then save again.")
                if self.reviews.add(_review(patient, given), self.latest):
                    self.refresh()
                    return

    def publish(self, report: bool) -> str:
        """Bring `patients.csv`, and perhaps the report, up to the reviews. Says what kept it from that, if anything."""
        try:
            with self._writing, exclusive(self.folder.path):
                publisher = self.refresh()
                if report:
                    publisher.renew_report()
                if PATIENTS in self.folder.edited():
                    return f"{PATIENTS} was edited, so it is left as it is. Move it elsewhere to get a new one."
                with self.folder.writing([PATIENTS]):
                    publisher.write_patients()
        except (InputError, OSError) as error:
            return f"{PATIENTS} is not up to date yet: {error}"
        return ""


def _review(patient: Patient, given: GivenReview) -> Review:
    found = [GivenEye(grade=eye.grade, oedema=eye.oedema) for eye in patient.eyes]
    eyes: Sequence[GivenEye] = found if given.eyes is None else given.eyes
    action = given.action or patient.action
    if len(eyes) != len(found):
        raise InputError(f"This patient has {len(found)} eyes to grade.")
    least = min((least_action(eye.grade, bool(eye.oedema)) for eye in eyes), key=lambda it: it.rank)
    if action.rank > least.rank and (given.eyes is not None or given.action):
        raise InputError(f"Those grades call for '{least.text}' at least. Change the action or the grades.")
    return Review(
        patient=patient.label,
        visit=patient.visit,
        reviewer=given.reviewer,
        at=datetime.now().astimezone().isoformat(timespec="seconds"),
        action=action,
        eyes=tuple(
            EyeReview(eye.eye, photographs_of(eye), it.grade, it.oedema)
            for eye, it in zip(patient.eyes, eyes, strict=True)
        ),
        agrees=(action, list(eyes)) == (patient.action, found),
        note=given.note,
    )
