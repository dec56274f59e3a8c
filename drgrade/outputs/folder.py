"""Everything that a results folder shows, written from one set of decisions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..core.results import Patient, Result, ViewResult
from ..core.reviews import Review
from ..grading.decide import decide_patients, in_worklist_order
from ..grading.reviewed import with_reviews
from ..storage import checksum
from ..store.results import DICOM, EARLIER, GRADES, PASSED_OVER, PATIENTS, PICTURES, REPORT, About, Entry, ResultsFolder
from .pictures import Pictures
from .summary import Summary
from .tables import EYE_COLUMNS, PATIENT_COLUMNS, REVIEW_COLUMNS, eye_row, patient_row, write_rows


@dataclass(frozen=True)
class Publisher:
    folder: ResultsFolder
    about: About
    results: Sequence[Result]
    patients: Sequence[Patient]

    @property
    def pictures(self) -> Pictures:
        return Pictures(self.folder.path / PICTURES)

    @staticmethod
    def remove(folder: ResultsFolder) -> None:
        """Only what drgrade wrote: its folders may hold the user's own files too."""
        folder.clear()
        Pictures(folder.path / PICTURES).prune([])
        _remove_dicom(folder, set())

    def write_all(self, earlier: Sequence[Entry], report: bool) -> None:
        """`earlier` are results that newer ones have replaced."""
        path = self.folder.path
        (path / REPORT).unlink(missing_ok=True)  # It must never lag behind the tables beside it.
        with self.folder.writing():
            self.folder.write_records(self.about, self.results)
            write_rows(path / GRADES, EYE_COLUMNS, map(eye_row, self.results))
            self.write_patients()
            write_rows(path / PASSED_OVER, ("path", "reason"), self.about.passed_over)
            if earlier:
                rows = (eye_row(entry.result) | {"graded_at": entry.graded_at} for entry in earlier)
                write_rows(path / EARLIER, (*EYE_COLUMNS, "graded_at"), rows)
        self.pictures.prune(self.results)
        if report:
            self.write_report()

    def write_patients(self) -> None:
        columns = PATIENT_COLUMNS + REVIEW_COLUMNS * any(patient.review for patient in self.patients)
        write_rows(self.folder.path / PATIENTS, columns, map(patient_row, self.patients))

    def renew_report(self) -> None:
        """A report of format 1 stays, since its pictures are its own."""
        if self.about.format_version > 1 and (self.folder.path / REPORT).exists():
            self.write_report()

    def letters(self, patients: Sequence[Patient]) -> bytes:
        from .letter import Letter, letters

        def letter(patient: Patient) -> Letter:
            known = ("Patient ID", [patient.id]) if patient.id else ("Photograph", [patient.eyes[0].views[0].path.name])
            visit = ("Visit", [re.sub(r"\s*\[.*", "", patient.visit)])  # In brackets is the folder.
            return Letter(
                self.summary(patient), [known, *[visit] * bool(visit[1][0]), ("Graded", [self.about.created[:10]])]
            )

        return letters(map(letter, in_worklist_order(patients)))

    def write_report(self) -> None:
        from .html import write_report

        write_report(self.patients, self.about, self.folder.path / REPORT)

    def summary(self, patient: Patient) -> Summary:
        views = [view for eye in patient.eyes for view in eye.views if view.decisive or eye.findings is None]
        pictures = {view.path: picture for view in views if (picture := self.pictures.preview(view))}
        thresholds = self.about.calibration.thresholds
        return Summary(patient=patient, model=self.about.model, thresholds=thresholds, pictures=pictures)

    def write_dicom(self) -> int:
        """Returns how many studies there are."""
        from .dicom.export import write_dicom

        studies = write_dicom(self.patients, self.summary, self.folder.path / DICOM)
        _remove_dicom(self.folder, studies)
        return len(studies)


def open_results(folder: ResultsFolder, reviews: Sequence[Review] = ()) -> Publisher:
    about, results = folder.read()
    if about.format_version == 1:  # It kept no checksums, by which pictures and reviews know their photographs.
        results = [replace(result, views=tuple(map(_with_checksum, result.views))) for result in results]
    results, patients = decide_patients(results)
    return Publisher(folder, about, results, with_reviews(patients, reviews))


def _with_checksum(view: ViewResult) -> ViewResult:
    return replace(view, sha256=checksum(view.path)) if view.path.is_file() else view


def _remove_dicom(folder: ResultsFolder, kept: set[str]) -> None:
    for study in (folder.path / DICOM).glob("*"):
        if re.fullmatch("[0-9a-f]{16}", study.name) and study.name not in kept:
            for kind in ("report", "capture", "pdf"):
                (study / f"{kind}.dcm").unlink(missing_ok=True)
            with suppress(OSError):
                study.rmdir()
